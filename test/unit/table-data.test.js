import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatter } from '../../catalogs/extended/formats.js';
import { toCsv } from '../../catalogs/extended/table/csv.js';
import { TableModel } from '../../catalogs/extended/table/model.js';
import { formatPercent } from '../../src/i18n/percent.js';

/** A table of one column. */
function tableOf(values, query, column = {}) {
  const model = new TableModel();
  model.update({ rows: values.map((v) => ({ v })), columns: [{ key: 'v', label: 'V', ...column }], query }, 'en');
  return model;
}
const shown = (...args) => tableOf(...args).shown.map(({ record }) => record.v);

for (const [kind, numbers, rest = []] of [
  ['numbers among words', [-12, -5.5, 2.25, 2.5], ['n/a', '']],
  ['numbers as strings', ['-1,000', '−5', '9.5', 20, '950.00', '1,200', '10,000.00', '1,00,000'], ['tbd', null]],
  ['decimal commas', ['-3,5', '2,25', '2,5', '1.200', '10.000,00', '12 000,5']],
  ['amounts', ['-$20', '$-3', '$2.25', '$2.5', '$1,000']],
  ['units', ['-12 °C', '-5 °C', '2.25 °C', '2.5 °C']],
  ['long serial numbers', ['90071992547409921', '90071992547409922', '90071992547409923']],
  ['times in several zones', ['2026-03-01T09:00+02:00', '2026-03-01T08:00Z', '2026-03-01T04:00-05:00'], ['soon']],
  ['thousands and millions', [900, '1.2k', '15K', '3M', '1.1B']],
  ['large amounts', ['-$2k', '$950', '$1.2M']],
  ['house numbers', ['12', '12B', '13']],
  ['versions', ['1.2.3', '1.9', '1.10', 2, '10.0.1']],
  ['IP addresses', ['10.0.0.9', '10.0.0.10', '10.100.100.100', '192.168.1.1']],
  ['words', ['ann', 'Bo', 'Émile', 'item 9', 'Item 10', 'Zoë'], ['']],
  ['addresses', ['4 Low Rd', '12 High St', '30 Low Rd']],
]) {
  test(`${kind} sort in order, with the rest last either way`, () => {
    const mixed = [...rest, ...numbers.slice(1), numbers[0]].reverse();
    assert.deepEqual(shown(mixed, { sort: 'v' }), [...numbers, ...rest]);
    assert.deepEqual(shown(mixed, { sort: 'v', descending: true }), [...numbers.toReversed(), ...rest]);
  });
}

test('equal cells keep the order of the data either way, and a change of it is sorted in', () => {
  const model = new TableModel();
  const columns = [{ key: 'v', label: 'V' }];
  const ids = (values, descending) => {
    model.update({ rows: values.map((v, id) => ({ id, v })), columns, query: { sort: 'v', descending } }, 'en');
    return model.shown.map(({ record }) => record.id);
  };
  assert.deepEqual(ids(['b', 1, 'a', 'b', 1], false), [1, 4, 2, 0, 3]);
  assert.deepEqual(ids(['b', 1, 'a', 'b', 1], true), [1, 4, 0, 3, 2]);
  assert.deepEqual(ids(['b', 2, 'c', 'B2', 1], false), [4, 1, 0, 3, 2]);
});

test('a text column sorts as text', () => {
  assert.deepEqual(shown(['1.10', '1.9'], { sort: 'v' }, { format: 'text' }), ['1.9', '1.10']);
});

test('the filter needs every word, ignores case and accents, and sees cells as shown and as stored', () => {
  assert.deepEqual(shown(['Zoë Müller', 'Zoe Miller', 'Al Müller'], { filter: ' MULLER zoe' }), ['Zoë Müller']);
  assert.deepEqual(shown(['ガス', 'カス', 'ｶﾞｽ'], { filter: 'ガ' }), ['ガス', 'ｶﾞｽ']);
  assert.deepEqual(shown(['a.c', 'abc'], { filter: 'a.c' }), ['a.c']);
  for (const filter of ['1200', '$1,200'])
    assert.deepEqual(shown([12, 1200], { filter }, { format: 'currency', currency: 'USD' }), [1200]);
});

test('in CSV, a cell that starts like a formula stays text, and a number stays a number', () => {
  const fields = [
    ['=1+1', "'=1+1"],
    [' @SUM(A1)', "' @SUM(A1)"],
    ['+49 30', "'+49 30"],
    ['-2+3', "'-2+3"],
    ['＝A1', "'＝A1"],
    ['\t=A1', `"'\t=A1"`],
    ['a;=A1', `"a;'=A1"`],
    ['say "hi",\nthen', '"say ""hi"",\nthen"'],
    [-5.5, '-5.5'],
    ['-5.5', '-5.5'],
    [null, ''],
  ];
  const { matching, columns } = tableOf(
    fields.map(([value]) => value),
    {},
    { label: '=V' },
  );
  assert.equal(toCsv(matching, columns), `\ufeff'=V\r\n${fields.map(([, field]) => `${field}\r\n`).join('')}`);
});

test('rounding never claims none, all, or less than none', () => {
  const percent = formatter({ format: 'percent' }, 'en');
  const shares = [-0.0001, 0.9996, 1.00004, 0.9995, 0.12345, 0, -0, 1, 0.1 * 3 - 0.3, 0.7 + 0.2 + 0.1];
  const texts = ['-0.01%', '99.96%', '100.004%', '99.95%', '12.3%', '0%', '0%', '100%', '0%', '100%'];
  assert.deepEqual(shares.map(percent), texts);
  assert.deepEqual(
    [0.004, 0.996, 0.55].map((share) => formatPercent(share, 'en')),
    ['0.4%', '99.6%', '55%'],
  );
  assert.equal(formatter({ format: 'number' }, 'en')(-0.00000012), '-0.00000012');
  assert.equal(formatter({ format: 'currency', currency: 'USD' }, 'en')(-0.001), '$0.00');
});
