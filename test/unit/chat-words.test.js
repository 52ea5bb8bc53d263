import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { CHAT_STRINGS } from '../../src/chat/words.js';
import { TRANSLATIONS } from '../../src/chat/translations.js';
import { locales } from '../../src/locales.js';

test("the chat has the widget's languages, and its page lists every word", () => {
  const manual = readFileSync(new URL('../../docs/chat.md', import.meta.url), 'utf8');
  assert.deepEqual(Object.keys(TRANSLATIONS), Object.keys(locales));
  for (const [lang, words] of Object.entries(TRANSLATIONS)) {
    for (const key of Object.keys({ ...CHAT_STRINGS, ...words })) {
      assert.ok(words[key], `${lang}: ${key}`);
      assert.ok(manual.includes(`\`${key}\``), key);
    }
  }
});
