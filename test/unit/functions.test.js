import assert from 'node:assert/strict';
import { test } from 'node:test';
import { functions } from '../../catalogs/basic/functions.js';
import { callFunction as run } from '../support/functions.js';

/** Each row ends with the expected result. */
const table = (rows, compute) =>
  rows.forEach((row) => assert.deepEqual(compute(...row.slice(0, -1)), row.at(-1), JSON.stringify(row)));

test('required fails only on nothing, an empty text and an empty list', () => {
  for (const value of [undefined, null, '', []]) assert.equal(run('required', { value }).valid, false);
  for (const value of [false, 0, {}, ' ', ['']]) assert.deepEqual(run('required', { value }), { valid: true });
});

test('length and numeric have inclusive bounds and name the one that fails', () => {
  table(
    [
      ['length', { max: 3 }, undefined],
      ['length', { min: 1 }, 'Minimum length is 1.'],
      ['length', { value: '😀', max: 1 }, 'Maximum length is 1.'],
      ['length', { value: ['a', 'b'], min: 2, max: 2 }, undefined],
      ['numeric', { value: ' -1.5e3 ', min: -1500, max: 0 }, undefined],
      ['numeric', { value: 0, min: 1 }, 'Minimum value is 1.'],
      ['numeric', { value: '1', max: 0 }, 'Maximum value is 0.'],
      ...['', null, '0x10', '1,000', true].map((value) => [
        'numeric',
        { value, min: 0 },
        'Value must be a valid number.',
      ]),
    ],
    (name, args) => run(name, args).message,
  );
});

test('email', () => {
  assert.equal(run('email', { value: 'a.b+c@mail.example.org' }).valid, true);
  for (const value of [undefined, '', 'a@b', 'a b@c.de', 'a@c..de', 'a@c.de\nb'])
    assert.equal(run('email', { value }).code, 'INVALID_EMAIL');
});

test('and, or and not coerce their arguments', () => {
  table(
    [
      ['and', { values: ['TRUE', 2, { valid: true }] }, true],
      ['and', { values: [true, { valid: false }] }, false],
      ['and', { values: [true, undefined] }, false],
      ['or', { values: ['yes', [1], [true], 0] }, false],
      ['or', { values: [undefined, true] }, true],
      ['not', {}, true],
    ],
    run,
  );
});

test('numbers, money and plurals follow the locale', () => {
  const forms = { one: 'plik', few: 'pliki', many: 'plików', other: 'pliku' };
  table(
    [
      ['formatNumber', { value: 1234.5678 }, 'en', '1,234.568'],
      ['formatNumber', { value: '1234.5', decimals: 2, grouping: false }, 'en', '1234.50'],
      ['formatNumber', { value: 73105.2, decimals: 2 }, 'pl', '73\u00a0105,20'],
      ['formatNumber', { value: '' }, 'en', ''],
      ['formatCurrency', { value: 1234, currency: 'jpy' }, 'en', '¥1,234'],
      ['formatCurrency', { value: 1, currency: 'KWD' }, 'en', 'KWD\u00a01.000'],
      ['formatCurrency', { value: 9.5, currency: 'EUR' }, 'de', '9,50\u00a0€'],
      ['formatCurrency', { value: 9.5, currency: 'USD', decimals: 0 }, 'en', '$10'],
      ['formatCurrency', { value: 9.5, currency: '$' }, 'en', '$\u00a09.50'],
      ['formatCurrency', { value: 9.5 }, 'en', '9.50'],
      ['formatCurrency', { currency: '$' }, 'en', ''],
      ['pluralize', { value: 22, ...forms }, 'pl', 'pliki'],
      ['pluralize', { value: 12, ...forms }, 'pl', 'plików'],
      ['pluralize', { value: 0, zero: '', other: 'x' }, 'en', ''],
      ['pluralize', { value: '1', one: 'a', other: 'x' }, 'ja', 'a'],
      ['pluralize', { zero: 'none', other: 'x' }, 'en', 'x'],
      ['capitalize', { value: 'izmir' }, 'tr', 'İzmir'],
    ],
    (name, args, locale) => run(name, args, { locale }),
  );
  assert.throws(() => run('formatNumber', { value: 1, decimals: -1 }));
});

test('formatDate reads TR35 patterns and converts no zone', () => {
  const at = '2026-01-16T14:05:09.25-05:00';
  table(
    [
      [at, "EEEE, MMM d 'at' h:mm a", 'en', 'Friday, Jan 16 at 2:05 PM'],
      [at, "EEE EEEEE yy M/dd HH:mm:ss.SSS ''h 'o''clock'", 'en', "Fri F 26 1/16 14:05:09.250 '2 o'clock"],
      [at, 'dddd YYYY-MM-DD', 'en', 'Friday 2026-01-16'],
      [at, 'XXX', 'en', '-05:00'],
      [at, '', 'en', '2026-01-16'],
      [at, 'ISO', 'en', '2026-01-16T19:05:09.250Z'],
      [at, 'd MMMM', 'pl', '16 stycznia'],
      [at, 'MMMM yyyy', 'pl', 'styczeń 2026'],
      [at, 'MMMd日 ah時', 'ja', '1月16日 午後2時'],
      [at, 'd MMMM yyyy', 'th', '16 มกราคม 2026'],
      ['2028-02-29', 'd MMM hh:mm', 'en', '29 Feb 12:00'],
      ['0099-03-01 08:00', 'yyyy H', 'en', '0099 8'],
    ],
    (value, format, locale) => run('formatDate', { value, format }, { locale }),
  );
  for (const value of [
    undefined,
    '2027-02-29',
    '2027-06-31',
    '2027-13-01',
    '2027-01-01T25:00',
    '14:30',
    1.7e12,
    'soon',
  ]) {
    assert.equal(run('formatDate', { value, format: 'd MMMM yyyy' }), '');
  }
});

test('formatString interpolates paths, literals and calls', () => {
  const data = {
    '/name': 'Ada',
    '/due': '2026-03-04',
    '/list': [1, { a: null }],
    '/trap': '${/name}',
    qty: 0,
    '/昼': 'x',
  };
  table(
    [
      ['Hi ${/name}, ${ qty } ${/nothing}${null}${}.', 'Hi Ada, 0 .'],
      ['${formatDate(value:${/due}, format:\'MMM d\')} ${formatDate( value : /due format : "y" )}', 'Mar 4 2026'],
      ['\\${/name} $5 \\ {} $', '${/name} $5 \\ {} $'],
      ["${'a\\'}\\n'}${-1.5e1}${true}${''}", "a'}\n-15true"],
      ['${/list} ${/trap} ${/昼}', '[1,{"a":null}] ${/name} x'],
      ['${not(value: not(value: ${${true}}))}', 'true'],
      [undefined, ''],
    ],
    (value) => run('formatString', { value }, { data }),
  );
  for (const value of ['${/a', '${a b}', '${f(1)}', '${f(a:1', "${'a}", '${1 * 2}']) {
    assert.throws(() => run('formatString', { value }), /Expected/, value);
  }
  assert.throws(() => run('formatString', { value: '${'.repeat(5000) }), /nest/);
  assert.throws(() => run('formatString', { value: '${a}'.repeat(500) }, { data: { a: 'x'.repeat(1e6) } }), /steps/);
});

test('regex takes the patterns that people write', () => {
  for (const [pattern, good, bad] of [
    ['^[a-z]+(-[a-z]+)*$', 'one-two', 'one--two'],
    ['^(?=.*\\d)(?=.*[A-Z])(?!.*\\s).{8,}$', 'Abcdefg1', 'Abcd efg1'],
    ['^\\d{3}\\-\\d{2,4}$', '123-45', '123-45678'],
    ['^[\\w-.]+\\@[_-\\w]+$', 'a-b.c@d-e', 'a,b@d'],
    ["^[\\p{L}\\' ]+$", "Zoë O'Ré", 'R2'],
    ['(?<!-)\\b(?<n>\\d+)\\b', 'a 12', 'a -12'],
    ['^.$', '😀', 'ab'],
    ['^(\\w+\\s?)*$', 'word '.repeat(2000), `${'word '.repeat(2000)}!`],
    ['(?=.*\\d)x', `${'x'.repeat(20_000)}1`, 'x'.repeat(20_000)],
    ['^((a|a)b?)*$', 'a'.repeat(4000), `${'a'.repeat(4000)}!`],
    ['(a+)+$', 'a'.repeat(4000), `${'a'.repeat(4000)}!`],
  ]) {
    assert.equal(run('regex', { pattern, value: good }).valid, true, pattern);
    assert.equal(run('regex', { pattern, value: bad }).valid, false, pattern);
  }
  assert.equal(run('regex', { pattern: '^$' }).valid, true);
});

test('regex refuses what it cannot bound', () => {
  assert.throws(() => run('regex', { pattern: '(a)\\1', value: 'aa' }), /backreferences/);
  assert.throws(() => run('regex', { pattern: '(', value: '' }), SyntaxError);
  assert.throws(() => run('regex', { pattern: 'a'.repeat(2001), value: '' }), /2000/);
  assert.throws(() => run('regex', { pattern: '((a?){9999}){9999}', value: 'a' }), /steps/);
});

test('openUrl goes through the link policy', () => {
  const opened = [];
  functions.openUrl({ url: '/terms' }, { navigate: (url) => opened.push(url) });
  assert.deepEqual(opened, ['/terms']);
});
