import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { locales } from '../../src/locales/index.js';

const files = ['src', 'catalogs']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((file) => file.endsWith('.ts') && /const \w+: Vocabulary</.test(readFileSync(file, 'utf8')));

const marksOf = (word) => `${word}`.match(/\{\w+\}/g)?.sort() ?? [];

for (const file of files) {
  test(`${file} has every word in every language`, async () => {
    const vocabularies = Object.values(await import(`../../${file}`)).filter((value) => value.english);
    assert.ok(vocabularies.length, 'It must export its vocabulary.');
    for (const { english, translations } of vocabularies)
      for (const lang of Object.keys(locales))
        for (const [key, word] of Object.entries(english).filter(([, word]) => typeof word === 'string')) {
          assert.ok(translations[lang]?.[key], `${lang}: ${key}`);
          assert.deepEqual(marksOf(translations[lang][key]), marksOf(word), `${lang}: ${key}`);
        }
  });
}
