/** What a chart can draw of its records, and what it can't. */
import { toText } from '../../../src/catalog-api.js';
import type { ChartProps } from '../catalog.generated.js';
import { formatter, readDate } from '../formats.js';
import { numberReader } from '../numbers.js';
import { fieldReader, toRecords } from '../records.js';
import { dateLabels, type DateLabels } from './labels.js';
import { MOST_MARKS } from './marks.js';

export interface Series {
  label: string;
  /** Null is a gap. */
  values: (number | null)[];
}

export interface ChartData {
  labels: string[];
  /** Set if every label is a date. */
  dates?: DateLabels;
  /** Each point's time, rising, if the points go on a time axis. */
  times?: number[];
  series: Series[];
  /** The values that can't be drawn, each with its point's name. */
  leftOut: string[];
}

/** Bars whose closest pair is less than this share of the whole span apart would be too thin to see. */
const THINNEST_BAR = 1 / 120;

export const drawnSeries = ({ variant, series }: ChartProps) => (variant === 'pie' ? series.slice(0, 1) : series);

export const closestGap = (times: number[]) =>
  times.slice(1).reduce((least, time, at) => Math.min(least, time - times[at]), Infinity);

function suitsTimeAxis(times: number[], variant: ChartProps['variant']): boolean {
  if (variant === 'pie' || times.length < 2) return false;
  const share = closestGap(times) / (times[times.length - 1] - times[0]);
  return share > (variant === 'bar' ? Math.min(THINNEST_BAR, 0.25 / times.length) : 0);
}

/** The smallest slices become one, so that every slice has a mark of its own. */
function joinSmallSlices(data: ChartData, otherLabel: string): ChartData {
  const [{ label, values }] = data.series;
  if (values.length <= MOST_MARKS) return data;
  const bySize = [...values.keys()].sort((a, b) => (values[b] ?? 0) - (values[a] ?? 0));
  const kept = bySize.slice(0, MOST_MARKS - 1).sort((a, b) => a - b);
  const rest = bySize.slice(MOST_MARKS - 1).reduce((sum, at) => sum + (values[at] ?? 0), 0);
  return {
    labels: [...kept.map((at) => data.labels[at]), `${otherLabel} (${values.length - kept.length})`],
    series: [{ label, values: [...kept.map((at) => values[at]), rest] }],
    leftOut: data.leftOut,
  };
}

export function chartData(props: ChartProps, locale: string, otherLabel: string): ChartData {
  const { variant, format } = props;
  const nameOf = fieldReader(props.labelKey);
  const points = toRecords(props.data)
    .filter((record) => record != null)
    .map((record) => ({ record, date: readDate(nameOf(record)) }));
  const moments = points.flatMap(({ date }) => date ?? []);
  const dates = moments.length && moments.length === points.length ? dateLabels(moments, locale) : undefined;
  const rising = moments.map(({ time }) => time).sort((a, b) => a - b);
  const times = dates && suitsTimeAxis(rising, variant) ? rising : undefined;
  if (times) points.sort((a, b) => (a.date?.time ?? 0) - (b.date?.time ?? 0));
  const writeName = formatter({ format: 'date' }, locale);
  const labels = points.map(({ record, date }) => (dates && date ? dates.full(date.time) : writeName(nameOf(record))));

  const leftOut: string[] = [];
  const drawn = drawnSeries(props);
  const write = formatter(props, locale);
  const series = drawn.map(({ key, label }) => {
    const read = fieldReader(key);
    const cells = points.map(({ record }) => read(record));
    const readNumber = numberReader(cells);
    const values = cells.map((cell, at) => {
      const text = toText(cell).trim();
      const number = readNumber(cell);
      // A pie would draw a negative value as a positive one.
      const drawable = number !== undefined && !(variant === 'pie' && number < 0);
      if (drawable) return format === 'percent' && text.endsWith('%') ? number / 100 : number;
      if (text) leftOut.push(`${labels[at]} (${drawn.length > 1 ? `${label}: ` : ''}${write(cell).slice(0, 30)})`);
      return null;
    });
    return { label, values };
  });
  const data = { labels, dates, times, series, leftOut };
  return variant === 'pie' ? joinSmallSlices(data, otherLabel) : data;
}
