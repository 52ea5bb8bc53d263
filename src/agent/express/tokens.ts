export interface Token {
  type: 'string' | 'number' | 'path' | 'check' | 'name' | 'mark' | 'unclosed' | 'end';
  text: string;
  line: number;
  /** How far its line is indented, if it is the first token there. */
  indent?: number;
}

const NAME = String.raw`[\p{XID_Start}_]\p{XID_Continue}*`;

/** In the order tried. Whatever is left open runs to the end, so that nothing is searched twice. */
const PATTERNS = {
  skip: String.raw`[\s;]+|(?:#|//|\x60{3}).*|/\*[^]*?(?:\*/|$)`,
  string: String.raw`[rR]"""[^]*?"""|(?:"""(?:\\[^]|[^\\])*?"""|[rR]"(?!"")[^"\n]*"|"(?!"")[^"\\]*(?:\\[^][^"\\]*)*")`,
  unclosed: String.raw`[rR]"(?!"").*|[rR]?"[^]*`,
  number: String.raw`-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?`,
  path: String.raw`\$[\p{XID_Continue}/~\-]*`,
  check: String.raw`\?${NAME}`,
  name: NAME,
  mark: '[^]',
};

const TYPES = Object.keys(PATTERNS) as (Token['type'] | 'skip')[];
const TOKEN = new RegExp(
  Object.values(PATTERNS)
    .map((pattern) => `(${pattern})`)
    .join('|'),
  'guy',
);

export function tokenize(source: string, line: number): Token[] {
  const tokens: Token[] = [];
  let indent: number | undefined = 0;
  for (const match of source.matchAll(TOKEN)) {
    const [text] = match;
    const type = TYPES[match.indexOf(text, 1) - 1];
    const lines = type === 'skip' || type === 'string' ? text.split('\n') : [text];
    if (type !== 'skip') {
      tokens.push({ type, text, line, indent });
      indent = undefined;
    } else if (lines.length > 1 || !match.index) indent = lines.at(-1)!.length;
    line += lines.length - 1;
  }
  return [...tokens, { type: 'end', text: '', line, indent: 0 }];
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

/** An unknown escape keeps its backslash, which is what a pattern such as "\d+" needs. */
export function stringValue({ text }: Token): string {
  const [opening, raw, quotes] = /^([rR]?)("""|")/.exec(text)!;
  const body = text.slice(opening.length, -quotes.length);
  if (raw) return body;
  return body.replace(/\\(?:u([\da-fA-F]{4})|([^]))/g, (escape, hex, letter) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPES[letter] ?? escape),
  );
}
