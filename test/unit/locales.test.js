import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ICONS } from '../../catalogs/basic/icons.generated.js';
import { length } from '../../catalogs/basic/functions/validators.js';
import { locales } from '../../src/locales/index.js';
import { DEFAULT_STRINGS, WIDGET_WORDS } from '../../src/i18n/strings.js';
import { registerStrings, wordsFor, wordsIn } from '../../src/i18n/words.js';

test('each language has every string and names every icon', () => {
  for (const [lang, strings] of Object.entries(locales)) {
    assert.deepEqual([...Object.keys(strings), 'messages'].sort(), Object.keys(DEFAULT_STRINGS).sort(), lang);
    assert.deepEqual(Object.keys(strings.icons), Object.keys(ICONS), lang);
    assert.match(strings.loadFrom, /\{host\}/, lang);
  }
});

test('a built-in check speaks the language, unless the page replaces it by key or by its English', () => {
  const said = (...language) => length({ value: 'ab', min: 7 }, { words: wordsIn(...language) }).message;
  assert.equal(said('en'), 'Minimum length is 7.');
  assert.equal(said('de'), 'Die Mindestlänge ist 7.');
  assert.equal(said('de', { mustBeLonger: 'Ab {n}!' }), 'Ab 7!');
  assert.equal(said('de', { messages: { 'Minimum length is {n}.': 'Wenigstens {n}.' } }), 'Wenigstens 7.');
});

test('a registered word wins over our translation, even if it equals the English', () => {
  const vocabulary = { english: { send: 'Send' }, translations: { nl: { send: 'Verstuur' } } };
  assert.equal(wordsFor(vocabulary, 'nl-BE').send, 'Verstuur');
  registerStrings('nl', { send: 'Send' });
  assert.equal(wordsFor(vocabulary, 'nl-BE').send, 'Send');
});

test('a region falls back to its language, and an unknown language to English', () => {
  const strings = wordsFor(WIDGET_WORDS, 'FR-ca', { close: 'Quitter', icons: { add: 'Plus' } });
  assert.deepEqual(
    [strings.retry, strings.close, strings.icons.add, strings.icons.edit],
    ['Réessayer', 'Quitter', 'Plus', 'Modifier'],
  );
  assert.equal(wordsFor(WIDGET_WORDS, 'tlh').retry, 'Retry');
});
