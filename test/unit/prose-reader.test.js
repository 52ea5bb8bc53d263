import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { DEFAULT_LIMITS } from '../../src/protocol/limits.js';
import { ProseReader } from '../../src/protocol/prose-reader.js';
import { data } from '../support/messages.js';

const ONE = data('/a', 'a "}" and </a2ui-json> and\n```\\');
const TWO = data('/b', 2);
const [one, two, list] = [ONE, TWO, [ONE, TWO]].map((value) => JSON.stringify(value));
const tags = (body) => `<a2ui-json>${body}</a2ui-json>`;
const fence = (info, body, marks = '```') => `${marks}${info}\n${body}\n${marks}`;

/** Words, messages and error codes, in order. */
function read(pieces, { end = true, jsonFences, ...limits } = {}) {
  const found = [];
  const reader = new ProseReader(
    { ...DEFAULT_LIMITS, ...limits },
    {
      text: (piece) => found.push(typeof found.at(-1) === 'string' ? found.pop() + piece : piece),
      message: (message) => found.push(message),
      error: ({ code }) => found.push({ code }),
    },
    { jsonFences },
  );
  for (const piece of pieces) reader.write(piece);
  if (end) reader.end();
  return found;
}

const BAD = { code: 'PARSE_ERROR' };
const DRAWN = {
  'a whole message': [one, [ONE]],
  'a whole list, pretty-printed, after a BOM': [`\uFEFF${JSON.stringify([ONE, TWO], null, 2)}\r\n`, [ONE, TWO]],
  'JSON lines, then words': [`${one}\n${two}\n[Done](x).`, [ONE, TWO, '[Done](x).']],
  'wrapped lists': [`{"messages":[${one}]}{"a2ui_operations":[${two}]}`, [ONE, TWO]],
  tags: [`Here.\n${tags(`\n${list}\n`)} Bye.`, ['Here.\n', ONE, TWO, ' Bye.']],
  'two blocks': [`${tags(one)}and${tags(two)}`, [ONE, 'and', TWO]],
  'a fence inside tags': [tags(`\n${fence('json', list)}\n`), [ONE, TWO]],
  'an a2ui fence': [`Here:\r\n${fence('a2ui\r', list)}\nBye \`x\`.`, ['Here:\r\n', ONE, TWO, '\nBye `x`.']],
  'a tilde fence': [fence(' A2UI', two, '~~~~'), [TWO]],
  'tags after another fence': [`${fence('js', 'a')}\n${tags(two)}`, [`${fence('js', 'a')}\n`, TWO]],
  'tags that are never closed': [`<a2ui-json>${list}\nBye.`, [ONE, TWO, 'Bye.']],
  'a bad message among good ones': [tags(`[${one},{"a":,},${two}]`), [ONE, BAD, TWO]],
  'a missing brace': [`${tags(two.slice(0, -1))}Bye.`, [BAD, 'Bye.']],
  'a missing quote': [`${fence('a2ui', '{"a": "b}')}\nBye.`, [BAD, '\nBye.']],
  'a block that is cut short': [`Here.<a2ui-json>[${two},${one.slice(0, 30)}`, ['Here.', TWO, BAD]],
  'a whole message that is cut short': [one.slice(0, -5), [BAD]],
};
const WORDS = [
  fence('json', list),
  fence('', tags(two)),
  fence('markdown', fence('a2ui', two), '````'),
  `- ${fence('html', tags(two))}`,
  `Write \`${tags(two)}\` or \`\`${tags(two)}\`\`.`,
  'Use <a2ui-json> tags, where 1 < 2 ~ 3.',
  `It looks like ${two}`,
  '[1] See [the list](https://example.com).',
  '[{"rows": 3}, {"rows": 4}]',
  '{name} is {"open',
  '{"messages": ["hi"]}',
  '[',
  'Ends with <a2ui-',
];

for (const [name, [text, expected]] of Object.entries(DRAWN))
  test(`A2UI in text: ${name}`, () => {
    assert.deepEqual(read([text]), expected);
    assert.deepEqual(read([...text]), expected);
  });

test('other fences, inline code and other JSON stay words', () => {
  for (const text of WORDS) assert.deepEqual([read([text]), read([...text])], [[text], [text]]);
});

test('with jsonFences, a json or unnamed fence of messages is read too', () => {
  for (const info of ['json', 'jsonl', ''])
    assert.deepEqual(read([...`${fence(info, list)}\nBye.`], { jsonFences: true }), [ONE, TWO, '\nBye.']);
  for (const text of [fence('js', two), `${fence('json', '{"a": 1}')}\n"createSurface": is a key.`])
    assert.deepEqual(read([...text], { jsonFences: true }), [text]);
});

test('words and messages are passed on before the text ends', () => {
  assert.deepEqual(read(['Hel'], { end: false }), ['Hel']);
  assert.deepEqual(read([`Hi <a2ui-json>[${one},{"ver`], { end: false }), ['Hi ', ONE]);
});

test('an oversized message is refused, and reading goes on', () => {
  const text = `${tags(`[${JSON.stringify(data('/a', 'x'.repeat(500)))},${two}]`)}Bye.`;
  assert.deepEqual(read([...text], { messageBytes: 200 }), [{ code: 'LIMIT_EXCEEDED' }, TWO, 'Bye.']);
});

test('where the pieces are cut makes no difference', () => {
  const parts = ['<a2ui-json>', '</a2ui-json>', '```', 'a2ui', '~~~', '`', '\n', ' ', '[', ']', '{', '"', 'x', two];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 14, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      assert.deepEqual(read([...text]), read([text]));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
