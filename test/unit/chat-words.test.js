import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { LAUNCHER_WORDS } from '../../src/chat/launcher-words.js';
import { CHAT_WORDS } from '../../src/chat/words.js';
import { locales } from '../../src/locales/index.js';

test("the chat has the widget's languages, and its page lists every word", () => {
  const manual = readFileSync(new URL('../../docs/chat.md', import.meta.url), 'utf8');
  for (const { english, translations } of [LAUNCHER_WORDS, CHAT_WORDS]) {
    for (const key of Object.keys(english)) {
      for (const lang of Object.keys(locales)) assert.ok(translations[lang][key], `${lang}: ${key}`);
      assert.ok(manual.includes(`\`${key}\``), key);
    }
  }
});
