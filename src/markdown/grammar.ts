/** Where our Markdown departs from GitHub's: it has no HTML, and it reads text as models write it. */
import { Tokenizer, type Tokens } from 'marked';

/** Scripts that put no space between a word and what follows it, with their punctuation. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{sc=Thai}\u3000-\u303f\uff00-\uffef]`;
const PUNCTUATION = String.raw`(?![*_~])[\p{P}\p{S}]`;

const HAS_UNSPACED = new RegExp(UNSPACED, 'u');
const PUNCTUATION_BEFORE_CLOSER = new RegExp(
  String.raw`${PUNCTUATION}(?=[*~]+${UNSPACED})|(?=${UNSPACED})${PUNCTUATION}(?=[*~]+[\p{L}\p{N}])`,
  'gu',
);
const OPENS_ON_UNSPACED = new RegExp(`^[*~]+${UNSPACED}`, 'u');

const BARE_LINK = /^(?:https?:\/\/|www\.)[^\s<]+/i;
/** Punctuation of another script, or a word of one that runs on from a Latin one. `/wiki/北京` is still an address. */
const AFTER_BARE_LINK = new RegExp(
  String.raw`(?![・·–’])(?=\P{ASCII})[\p{P}｜～]|(?<=[a-z]|\d(?!年)|\w[.,!])${UNSPACED}`,
  'iu',
);
const LINE_WITHOUT_CELLS = /(?<=\n.*\n)[^|\n]+$/m;

/**
 * CommonMark wants a space beside punctuation that touches a mark, as in `**Note:** text`, and these scripts have
 * none. So such punctuation is presented to marked as a letter before a closing mark, and as spaced after an opening one.
 */
function loosened(source: string, masked: string, before = ''): [source: string, masked: string, before: string] {
  if (!/^[*~]/.test(source) || !HAS_UNSPACED.test(masked)) return [source, masked, before];
  const opens = HAS_UNSPACED.test(before) || OPENS_ON_UNSPACED.test(source);
  return [source, masked.replace(PUNCTUATION_BEFORE_CLOSER, (mark) => 'a'.repeat(mark.length)), opens ? ' ' : before];
}

export class Grammar extends Tokenizer {
  /** A table cell has no other way to break a line than `<br>`. */
  inCell = false;

  override html(): undefined {}

  /** Reference links show as text, as they would tie a growing text's blocks together. */
  override def(): undefined {}

  /** The only tag that is ever a token is a cell's `<br>`. */
  override tag(source: string): Tokens.Tag | undefined {
    return this.inCell && /^<br ?\/?>/i.test(source) ? super.tag(source) : undefined;
  }

  /** A sentence straight after a table is not one more row. */
  override table(source: string): Tokens.Table | undefined {
    const table = super.table(source);
    const end = table?.raw.search(LINE_WITHOUT_CELLS) ?? -1;
    return end < 0 ? table : super.table(source.slice(0, end));
  }

  override emStrong(source: string, masked: string, before?: string): Tokens.Em | Tokens.Strong | undefined {
    return super.emStrong(...loosened(source, masked, before));
  }

  /** Prices and estimates such as ~5 to 10~ are not struck out. */
  override del(source: string, masked: string, before?: string): Tokens.Del | undefined {
    return source.startsWith('~~') ? super.del(...loosened(source, masked, before)) : undefined;
  }

  /** Web addresses only: a bare email address stays text. */
  override url(source: string): Tokens.Link | undefined {
    const [address] = BARE_LINK.exec(source) ?? [];
    return address ? super.url(address.split(AFTER_BARE_LINK, 1)[0]) : undefined;
  }
}
