import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { readNumber, spellNumber } from '../../catalogs/basic/elements/typed-number.js';
import { callFunction } from '../support/functions.js';

test('an email address may have any script, apostrophes and spaces around it, but no empty part', () => {
  const isValid = (value) => callFunction('email', { value }).valid;
  const good = [
    "o'neil@example.com",
    'a@example.com ',
    'jörg@bücher.example',
    '用户@例子.中国',
    'a+b@xn--p1ai.xn--p1ai',
  ];
  const bad = ['a@b..com', 'a@.b.com', 'a..b@c.com', '.a@b.com', 'a@b', 'a@b.c', 'a@-b.com', 'a b@c.com', 'a@b@c.com'];
  assert.deepEqual(good.filter(isValid), good);
  assert.deepEqual([...bad, 'a@b.com.', 'a@b,com', '', `${'a'.repeat(1e6)}@b.com`].filter(isValid), []);
});

test('a typed number is the number meant, or none', () => {
  for (const [locale, text, meant] of [
    ['en', '12,50', '12.50'],
    ['en', '1,250', '1250'],
    ['en', '1.250', '1.250'],
    ['en', '0,250', '0.250'],
    ['en', '1.234,56', '1234.56'],
    ['en', ' -.5 ', '-0.5'],
    ['en', '12.', '12'],
    ['en', '1e3', '1e3'],
    ['en', '12,34,567.5', '1234567.5'],
    ['de', '1.250', '1250'],
    ['de', '1,250', '1.250'],
    ['de', '12.5', '12.5'],
    ['fr', '1 234,5', '1234.5'],
    ['de-CH', "1'234.50", '1234.50'],
    ['ja', '－１２．５', '-12.5'],
    ['ar', '١٢٫٥', '12.5'],
    ...['1-2', '-', '.', '1.2.3', '1,2,3', '1,234,56', '1 2', '12 kg', '--1', 'e'].map((text) => [
      'en',
      text,
      undefined,
    ]),
  ])
    assert.equal(readNumber(text, locale), meant, `${text} in ${locale}`);
});

test('whatever a language prints, or the field shows, reads back as the same number', () => {
  const locales = fc.constantFrom('en', 'en-IN', 'de', 'de-CH', 'es', 'fr', 'pt', 'sv', 'ar-EG', 'fa', 'bn', 'ja');
  const property = fc.property(locales, fc.integer(), fc.constantFrom(1, 100, 1000), (locale, whole, divisor) => {
    const number = whole / divisor;
    for (const text of [number.toLocaleString(locale), spellNumber(`${number}`, locale)])
      assert.equal(Number(readNumber(text, locale)), number, `${text} in ${locale}`);
  });
  fc.assert(property, { seed: 19, numRuns: 500 });
});

test('what rounds to zero has no minus sign', () => {
  assert.equal(callFunction('formatCurrency', { value: -0.001, currency: 'USD' }), '$0.00');
});
