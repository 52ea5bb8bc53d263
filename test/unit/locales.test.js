import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ICONS } from '../../catalogs/basic/icons.generated.js';
import { locales } from '../../src/locales/index.js';
import { DEFAULT_STRINGS, stringsFor } from '../../src/surface/strings.js';

test('each language has every string and names every icon', () => {
  for (const [lang, strings] of Object.entries(locales)) {
    assert.deepEqual(Object.keys(strings).sort(), Object.keys(DEFAULT_STRINGS).sort(), lang);
    assert.deepEqual(Object.keys(strings.icons), Object.keys(ICONS), lang);
    assert.match(strings.loadFrom, /\{host\}/, lang);
  }
});

test('a region falls back to its language, and an unknown language to English', () => {
  const strings = stringsFor('FR-ca', { close: 'Quitter', icons: { add: 'Plus' } });
  assert.deepEqual([strings.retry, strings.close, strings.icons.add, strings.icons.edit], ['Réessayer', 'Quitter', 'Plus', 'Modifier']);
  assert.deepEqual(stringsFor('tlh'), DEFAULT_STRINGS);
});
