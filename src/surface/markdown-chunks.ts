/** Cuts Markdown where the pieces can be lexed alone, so that growing text needs only its last piece lexed again. */

export interface Chunk {
  /** Where it starts in the text. */
  start: number;
  source: string;
  /** For a table row: the header and delimiter lines that it needs in order to be one. */
  header: string;
}

const ITEM = /^([-*+]|\d{1,9}[.)]) +\S/;
const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;
const DELIMITER_ROW = /^(?=.*\|)(?=.*-)[ :|-]+\n/;

/** Splits `text` from the start of an earlier chunk on: between blocks, top-level list items and table rows. */
export function split(text: string, { start, header }: Omit<Chunk, 'source'>): Chunk[] {
  const chunks: Chunk[] = [];
  let chunk: Chunk | undefined;
  let previous = '';
  let fence = '';
  let lines = 0;

  for (const line of text.slice(start).match(/[^\n]*\n|[^\n]+/g) ?? []) {
    const isRow = header && line.includes('|');
    const opensBlock = /^\S/.test(line) && !previous.trim();
    if (!isRow) header = '';
    if (
      !chunk ||
      (!fence && (isRow || opensBlock || /^#+ /.test(line) || (ITEM.test(line) && ITEM.test(chunk.source))))
    ) {
      chunks.push((chunk = { start, source: '', header }));
      lines = 0;
    }
    chunk.source += line;
    start += line.length;
    previous = line;

    const marks = FENCE.exec(line)?.[1];
    if (!fence) fence = marks ?? '';
    else if (marks?.startsWith(fence) && line.trim() === marks) fence = '';
    if (++lines === 2 && !fence && DELIMITER_ROW.test(line)) header = chunk.source;
  }
  return chunks;
}
