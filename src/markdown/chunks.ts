/** Cuts Markdown where the pieces can be lexed alone, so that growing text needs only its last piece lexed again. */

export interface Chunk {
  /** Where it starts in the text. */
  start: number;
  source: string;
  /** For a table row: the header and delimiter lines that it needs in order to be one. */
  header: string;
}

const ITEM = /^([-*+]|\d{1,9}[.)]) +\S/;
const FENCE = /^( *(?:[-*+] |\d+[.)] )?)(`{3,}(?!`)(?!.*`)|~{3,})/;
const DELIMITER_ROW = /^(?=.*\|)(?=.*-)[ :|-]+\n/;

/** Splits `text` from the start of an earlier chunk on: between blocks, top-level list items and table rows. */
export function split(text: string, { start, header }: Omit<Chunk, 'source'>): Chunk[] {
  const chunks: Chunk[] = [];
  let chunk: Chunk | undefined;
  let lines = 0;
  let inItem = false;
  let afterBlank = false;
  let fence = '';
  let topLevelFence = false;

  for (const line of text.slice(start).match(/[^\n]*\n|[^\n]+/g) ?? []) {
    const [, indent, marks] = FENCE.exec(line) ?? [];
    if (!fence) {
      if (!line.includes('|')) header = '';
      const opens =
        header || indent === '' || (afterBlank ? /^\S/ : /^#{1,6} /).test(line) || (inItem && ITEM.test(line));
      if (!chunk || opens || topLevelFence) {
        chunks.push((chunk = { start, source: '', header }));
        lines = 0;
        inItem = false;
      }
      inItem ||= ITEM.test(line) && (!lines || !/^(?!1\D)\d/.test(line));
      fence = marks ?? '';
      topLevelFence = indent === '';
    } else if (marks?.startsWith(fence) && line.trim() === marks && (!topLevelFence || indent.length < 4)) fence = '';

    chunk!.source += line;
    start += line.length;
    afterBlank = !line.trim();
    if (++lines === 2 && !fence && !inItem && DELIMITER_ROW.test(line)) header = chunk!.source;
  }
  return chunks;
}
