import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Lexer } from 'marked';
import { toBlocks } from '../../src/markdown/blocks.js';
import { lexBlocks } from '../../src/markdown/lexer.js';
import { Outline } from '../../src/markdown/outline.js';

const shape = (blocks) =>
  JSON.parse(JSON.stringify(blocks, (key, value) => (['source', 'revision'].includes(key) ? undefined : value)));

function streamed(text, size) {
  const outline = new Outline();
  for (let at = 0; at < text.length; at += size) outline.append(text.slice(at, at + size), true);
  outline.append('');
  return outline.root.children;
}

const indented = (text, first, rest) => first + text.replaceAll('\n', `\n${rest}`);
const some = (arbitrary) => fc.array(arbitrary, { minLength: 1, maxLength: 4 });
const words = fc.constantFrom('one', '**two** words', '[x] three', 'four\nlines');

const { blocks } = fc.letrec((tie) => ({
  blocks: some(tie('block')).map((all) => all.join('\n\n')),
  item: fc.tuple(words, fc.option(tie('blocks'), { freq: 2 })).map((parts) => parts.filter(Boolean).join('\n')),
  block: fc.oneof(
    { maxDepth: 3 },
    words,
    fc.constantFrom('## Title', '***', '```js\na\n\n- b\n\n> c\n```', '| a | b |\n|-|-|\n| 1 | 2 |\n| 3 | 4 |\n| 5 |'),
    fc
      .tuple(fc.constantFrom('- ', '1. ', '*   '), some(tie('item')))
      .map(([marker, items]) => items.map((item) => indented(item, marker, ' '.repeat(marker.length))).join('\n')),
    tie('blocks').map((text) => indented(text, '> ', '> ')),
  ),
}));

test('a text that arrives in pieces is read as marked reads it whole', async () => {
  const same = async (text, size, lineBreak) => {
    // The lexer's budget is renewed between tasks.
    await new Promise((resolve) => setTimeout(resolve));
    assert.deepEqual(shape(streamed(text.replaceAll('\n', lineBreak), size)), shape(toBlocks(lexBlocks(text))));
  };
  const property = fc.asyncProperty(blocks, fc.integer({ min: 3, max: 40 }), fc.constantFrom('\n', '\r\n'), same);
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

for (const [name, start, line] of [
  ['prose', '', 'Some words.\n\n'],
  ['a table', '| a | b |\n|-|-|\n', '| 1 | 2 |\n'],
  ['a nested list', '1. Top\n', '   - Middle\n     - Inner\n'],
  ['a quoted list', '> Intro\n', '> - Item\n'],
  ['code in a list', '- ```\n', '  line\n'],
])
  test(`lexing ${name} as it grows takes work in proportion to its length`, async (t) => {
    const { blockTokens } = Lexer.prototype;
    let characters = 0;
    t.mock.method(Lexer.prototype, 'blockTokens', function (source, ...rest) {
      characters += source.length;
      return blockTokens.call(this, source, ...rest);
    });
    const work = async (lines) => {
      await new Promise((resolve) => setTimeout(resolve));
      characters = 0;
      streamed(start + line.repeat(lines), 7);
      return characters;
    };
    const usual = await work(20);
    assert.ok(usual > 0);
    assert.ok((await work(200)) < usual * 12);
  });
