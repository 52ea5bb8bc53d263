/** Fuzzes the parsers: `npm run fuzz -- [seconds for each] [seed]`. A failure prints its seed and smallest input. */
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { DocumentReader } from '../../src/protocol/documents.js';
import { DEFAULT_LIMITS } from '../../src/protocol/limits.js';
import { splitPointer, toPointer } from '../../src/protocol/pointer.js';
import { callFunction } from '../support/functions.js';

const [seconds = 3, seed = Date.now() % 2 ** 31] = process.argv.slice(2).map(Number);
const soup = (pieces, maxLength = 14) => fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: 'max' });
const words = (text) => text.split(' ');

const { pattern } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      ...words(
        'a b . \\d \\w \\W [ab] [^a] [\\]a-] [] [^] \\. - 😀 \\u0061 \\x62 \\u{1F600} \\uD83D\\uDE00 \\p{L} \\n \\cJ',
      ),
    ),
    fc.tuple(fc.constantFrom('(', '(?:'), tie('pattern')).map(([opener, inner]) => `${opener}${inner})`),
  ),
  term: fc.oneof(
    { maxDepth: 3 },
    {
      weight: 6,
      arbitrary: fc
        .tuple(tie('atom'), fc.constantFrom('', '', ...words('* + ? *? {2} {0} {1,} {0,2} {2,3}?')))
        .map((parts) => parts.join('')),
    },
    fc.constantFrom('^', '$', '\\b', '\\B', '|'),
    fc
      .tuple(fc.constantFrom('(?=', '(?!', '(?<=', '(?<!'), tie('pattern'))
      .map(([opener, inner]) => `${opener}${inner})`),
  ),
  pattern: fc.array(tie('term'), { maxLength: 4 }).map((terms) => terms.join('')),
}));
const subject = soup([...'aaabb1 .-]\n', '😀'], 7);

function agreesWithNative(pattern, value) {
  let native;
  try {
    // The prefix keeps V8 from trying a position inside a surrogate pair, which the standard rules out.
    new RegExp(pattern, 'u');
    native = new RegExp(`^[^]*?(?:${pattern})`, 'u');
  } catch {
    // We accept a little more than Unicode mode does, so there is nothing to compare with.
  }
  try {
    const { valid } = callFunction('regex', { pattern, value });
    if (native) assert.equal(valid, native.test(value));
  } catch (error) {
    if (!/backreferences/.test(error.message) && (native || !(error instanceof SyntaxError))) throw error;
  }
}

function read(chunks) {
  const seen = [];
  const reader = new DocumentReader(DEFAULT_LIMITS, {
    value: (value) => seen.push(value),
    error: ({ code }) => seen.push(code),
  });
  chunks.forEach((chunk) => reader.write(chunk));
  reader.end();
  return seen;
}
const cut = (text, at) => [text.slice(0, at % (text.length + 1)), text.slice(at % (text.length + 1))];

const properties = {
  'regex: generated patterns agree with RegExp': fc.property(pattern, subject, agreesWithNative),
  'regex: any text is a pattern or a syntax error': fc.property(
    soup([...'ab()[]{}|\\^$*+?.-,12:=!<>dwkcux'], 9),
    subject,
    agreesWithNative,
  ),
  'format string: gives text or a syntax error': fc.property(
    soup([...words('${ ${ } } \\ $ ( ) : , \' " /a not value 1 - . @index é'), ' ']),
    (value) => {
      try {
        assert.equal(typeof callFunction('formatString', { value }), 'string');
      } catch (error) {
        assert.match(error.message, /^Expected/);
      }
    },
  ),
  'format string: escaped and quoted text comes back': fc.property(soup([...'a${}\'"\\ n']), (text) => {
    assert.equal(callFunction('formatString', { value: text.replaceAll('${', () => '\\${') }), text);
    assert.equal(callFunction('formatString', { value: `\${'${text.replace(/['\\]/g, '\\$&')}'}` }), text);
  }),
  'date: any pattern prints, and fields come back': fc.property(
    fc.date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true }),
    soup([..."yYMLdDEcaAHhkKmsSzZXxq'' -"]),
    fc.constantFrom('en', 'pl', 'ja', 'ar', 'fa'),
    (date, format, locale) => {
      const value = date.toJSON();
      assert.doesNotMatch(callFunction('formatDate', { value, format }, { locale }), /undefined|NaN|Invalid/);
      assert.equal(callFunction('formatDate', { value, format: "yyyy-MM-dd'T'HH:mm:ss.SSSX" }, { locale }), value);
    },
  ),
  'pointer: segments survive a round trip': fc.property(fc.array(soup([...'a0~1/.é ']).filter(Boolean)), (path) => {
    assert.deepEqual(splitPointer(toPointer(path)), path);
  }),
  'documents: any layout and any cut give the values': fc.property(
    fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })), { maxLength: 4 }),
    fc.constantFrom(0, 2, '\t'),
    fc.constantFrom('\n', '\r\n', '\n\n'),
    fc.nat(),
    (values, indent, newline, at) => {
      const text = values
        .map((value) => JSON.stringify(value, null, indent))
        .join('\n')
        .replaceAll('\n', newline);
      assert.equal(JSON.stringify(read(cut(text, at))), JSON.stringify(values));
    },
  ),
  'documents: a cut changes nothing in broken text': fc.property(
    soup([...'{}[]":,1\\ \n\r', '{"a":1}'], 24),
    fc.nat(),
    (text, at) => {
      assert.deepEqual(read(cut(text, at)), read([text]));
    },
  ),
};

console.log(`Seed ${seed}`);
for (const [name, property] of Object.entries(properties)) {
  const result = fc.check(property, { seed, numRuns: Infinity, interruptAfterTimeLimit: seconds * 1000 });
  console.log(`${result.failed ? 'FAIL' : 'ok'}  ${name} (${result.numRuns} runs)`);
  if (result.failed) {
    console.log(fc.defaultReportMessage(result), result.errorInstance);
    process.exitCode = 1;
  }
}
