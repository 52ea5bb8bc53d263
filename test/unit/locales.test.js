import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ICONS } from '../../catalogs/basic/icons.generated.js';
import { email, length, numeric, required } from '../../catalogs/basic/functions/validators.js';
import { locales } from '../../src/locales.js';
import { DEFAULT_STRINGS, stringsFor } from '../../src/i18n/strings.js';

test('each language has every string and names every icon', () => {
  for (const [lang, strings] of Object.entries(locales)) {
    assert.deepEqual(Object.keys(strings).sort(), Object.keys(DEFAULT_STRINGS).sort(), lang);
    assert.deepEqual(Object.keys(strings.icons), Object.keys(ICONS), lang);
    assert.match(strings.loadFrom, /\{host\}/, lang);
  }
});

test('each language replaces the messages that the basic checks give', () => {
  const results = [
    required({}),
    email({ value: 'x' }),
    numeric({ value: 'x' }),
    ...[length, numeric].flatMap((check) => [check({ value: '5', min: 7 }), check({ value: '12345678', max: 7 })]),
  ];
  for (const [lang, { messages }] of Object.entries(locales))
    for (const { message } of results) assert.ok(messages[message.replace('7', '{n}')], `${lang}: ${message}`);
});

test('a region falls back to its language, and an unknown language to English', () => {
  const strings = stringsFor('FR-ca', { close: 'Quitter', icons: { add: 'Plus' } });
  assert.deepEqual(
    [strings.retry, strings.close, strings.icons.add, strings.icons.edit],
    ['Réessayer', 'Quitter', 'Plus', 'Modifier'],
  );
  assert.equal(stringsFor('tlh').retry, 'Retry');
});
