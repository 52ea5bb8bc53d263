/** The blocks of Unicode that hold Hebrew, Arabic and the other scripts that run right to left. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]|[\ud802\ud803\ud83a]/;
/** Code and addresses say nothing of the language around them. */
const NOT_PROSE = /`[^`]*`|https?:\/\/\S+/g;
const WORD = /[\p{L}\p{M}]+/gu;
/** Enough of a text to judge by. */
const SAMPLE = 500;
/** The share of words at which a text runs right to left though it starts otherwise, as with a product's name. */
const SHARE = 0.4;

export function isRightToLeft(text: string): boolean {
  const sample = text.slice(0, SAMPLE);
  if (!RIGHT_TO_LEFT.test(sample)) return false;
  const words = sample.replace(NOT_PROSE, ' ').match(WORD) ?? [];
  const rightToLeft = words.filter((word) => RIGHT_TO_LEFT.test(word));
  return rightToLeft[0] === words[0] || rightToLeft.length >= words.length * SHARE;
}

/** Which way a block of text runs. Undefined if it has no letters. */
export function directionOf(text: string): 'ltr' | 'rtl' | undefined {
  if (isRightToLeft(text)) return 'rtl';
  return /\p{L}/u.test(text) ? 'ltr' : undefined;
}
