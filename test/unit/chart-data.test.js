import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { stackBands } from '../../catalogs/extended/chart/bands.js';
import { chartData } from '../../catalogs/extended/chart/data.js';
import { shortLabels, valueLabel } from '../../catalogs/extended/chart/labels.js';
import { markAt, MOST_MARKS } from '../../catalogs/extended/chart/marks.js';

const SEEDED = { seed: 19, numRuns: 300 };

function read(points, more) {
  const data = points.map(([label, n]) => ({ label, n }));
  return chartData(
    { variant: 'line', labelKey: 'label', series: [{ key: 'n', label: 'N' }], data, ...more },
    'en',
    'Other',
  );
}

test('each band of a stacked area is as thick as its value, and none overlap', () => {
  const values = fc.array(fc.option(fc.integer({ min: -9, max: 9 })), { minLength: 3, maxLength: 3 });
  const property = fc.property(fc.array(values), (table) => {
    const bands = stackBands(table.map((values) => ({ values })));
    for (const at of [0, 1, 2]) {
      const spans = bands.map(({ series, edge, on }) => ({ series, from: bands[on]?.edge[at] ?? 0, to: edge[at] }));
      table.forEach((values, index) => {
        const own = spans.filter(({ series }) => series === index);
        assert.equal(
          own.reduce((sum, { from, to }) => sum + to - from, 0),
          values[at] ?? 0,
        );
      });
      const ends = spans.flatMap(({ from, to }) => [from, to]);
      const covered = spans.reduce((sum, { from, to }) => sum + Math.abs(to - from), 0);
      assert.equal(covered, Math.max(0, ...ends) - Math.min(0, ...ends));
    }
  });
  fc.assert(property, SEEDED);
});

test('every series and slice has a mark of its own', () => {
  const marks = Array.from({ length: MOST_MARKS }, (_, index) => markAt(index));
  assert.equal(new Set(marks.map(({ hue, texture }) => hue + texture)).size, MOST_MARKS);
  const { labels, series } = read(
    Array.from({ length: 30 }, (_, i) => [`P${i}`, i]),
    { variant: 'pie' },
  );
  assert.deepEqual([labels.length, labels[0], labels.at(-1), series[0].values.at(-1)], [24, 'P7', 'Other (7)', 21]);
});

test('dates are put in order of time, and written for the reader', () => {
  const { times, labels, series, dates } = read([
    ['2026-03-20', 3],
    ['2026-01-02', 1],
    ['2026-01-03', 2],
  ]);
  assert.deepEqual(
    times.map((time) => (time - times[0]) / 864e5),
    [0, 1, 77],
  );
  assert.deepEqual([labels[0], dates.short(times[0]), series[0].values], ['Jan 2, 2026', 'Jan 2', [1, 2, 3]]);
  assert.deepEqual(
    read([
      ['2025-12', 1],
      ['2026-01', 1],
    ]).labels,
    ['Dec 2025', 'Jan 2026'],
  );
  const seconds = read([
    ['2026-01-02T10:00:01Z', 1],
    ['2026-01-02T10:00:02Z', 1],
  ]);
  assert.equal(new Set(seconds.times.map(seconds.dates.short)).size, 2);
  const mixed = read([
    ['2026-01-02', 1],
    ['Total', 1],
  ]);
  assert.deepEqual([mixed.times, mixed.labels], [undefined, ['Jan 2, 2026', 'Total']]);
  assert.equal(
    read([
      ['2026-01-02', 1],
      ['2026-01-02', 2],
    ]).times,
    undefined,
  );
});

test('a value is drawn, or said to be left out', () => {
  const { series, leftOut } = read(
    [
      ['a', '1,200'],
      ['b', -4],
      ['c', 'n/a'],
      ['d', null],
    ],
    { variant: 'pie' },
  );
  assert.deepEqual(
    [series[0].values, leftOut],
    [
      [1200, null, null, null],
      ['b (-4)', 'c (n/a)'],
    ],
  );
  assert.deepEqual(
    read(
      [
        ['a', '12%'],
        ['b', 0.5],
      ],
      { format: 'percent' },
    ).series[0].values,
    [0.12, 0.5],
  );
});

test('labels that differ still differ once they are shortened', () => {
  const regions = ['North', 'South'].map((name) => `Quarterly revenue of the region ${name}`);
  assert.deepEqual(shortLabels(regions), ['Quarterly…North', 'Quarterly…South']);
  const label = fc.array(fc.constantFrom('Department of ', 'Sales ', 'x', 'y', '😀')).map((words) => words.join(''));
  const distinct = (labels) => new Set(shortLabels(labels)).size === new Set(labels).size;
  fc.assert(fc.property(fc.array(label), distinct), SEEDED);
});

test('figures on an axis are compact only if that loses no digit', () => {
  const axis = (values, format) => values.map((value) => valueLabel(value, values, { format }, 'en'));
  assert.deepEqual(axis([0, 1.5e6]), ['0', '1.5M']);
  assert.deepEqual(axis([1_000_001, 1_000_002]), ['1,000,001', '1,000,002']);
  assert.deepEqual(axis([0.9999999, 1], 'percent'), ['99.99999%', '100%']);
});

test('thousands and millions are drawn at their size, but a letter that all values share is a unit', () => {
  const drawn = (...values) => read(values.map((n) => ['x', n])).series[0].values;
  assert.deepEqual(drawn(900, '1.1k', '2M'), [900, 1100, 2_000_000]);
  assert.deepEqual(drawn('280 K', '300 K'), [280, 300]);
});
