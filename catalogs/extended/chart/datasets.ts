import type { ChartDataset } from 'chart.js';
import type { ChartProps } from '../catalog.generated.js';
import { stackBands, type Band } from './bands.js';
import type { ChartData, Series } from './data.js';
import { colorAt, dashAt, fillAt, type Look } from './look.js';
import { markAt } from './marks.js';

/** Beyond this many, points would run together. */
export const MOST_POINTS = 40;

/** What is drawn for a series, and which of its values that stands for. */
export interface Layer extends Pick<Band, 'series' | 'holds'> {
  dataset: ChartDataset;
}

const NO_LINE = { borderWidth: 0, pointRadius: 0, pointHoverRadius: 0, pointHitRadius: 0 };

const isValue = (value: number | null) => value !== null;
const filled = <Fill>(fill: Fill) => ({ backgroundColor: fill, hoverBackgroundColor: fill });

function slices({ values }: Series, look: Look) {
  return {
    ...filled(values.map((_, slice) => fillAt(slice, look))),
    borderColor: look.surface,
    hoverBorderColor: look.surface,
    borderWidth: 2,
    hoverOffset: 6,
  };
}

function line(index: number, values: Series['values'], look: Look) {
  const color = colorAt(index, look);
  const crowded = values.length > MOST_POINTS;
  const lonely = (at: number) => values[at - 1] == null && values[at + 1] == null;
  return {
    ...filled(fillAt(index, look, true)),
    borderColor: color,
    hoverBorderColor: color,
    borderWidth: 2,
    borderDash: dashAt(index),
    pointStyle: markAt(index).shape,
    pointBackgroundColor: color,
    pointHoverBackgroundColor: color,
    pointRadius: crowded ? values.map((_, at) => (lonely(at) ? 2 : 0)) : 3,
    pointHoverRadius: 5,
    // Points at the ends of an axis are drawn whole.
    clip: 8,
  };
}

export function layersOf({ variant, stacked }: ChartProps, { series, times }: ChartData, look: Look): Layer[] {
  const layer = (index: number, heights: (number | null)[], style: object, holds: Band['holds'] = isValue): Layer => {
    const data = times ? heights.map((y, at) => ({ x: times[at], y })) : heights;
    return { series: index, holds, dataset: { label: series[index].label, data, ...style } as ChartDataset };
  };
  if (variant === 'area' && stacked) {
    // Edges are straight, as curves could cross. A band's line is apart from its fill, as it breaks where it has no value.
    const bands = stackBands(series);
    const fills = bands.map(({ series: index, edge, on }) => {
      const style = { ...filled(fillAt(index, look, true)), ...NO_LINE, fill: on ?? 'origin', order: 1 };
      return layer(index, edge, style, () => false);
    });
    const lines = bands.map(({ series: index, edge, holds }) => {
      const heights = edge.map((height, at) => (holds(series[index].values[at]) ? height : null));
      return layer(index, heights, line(index, heights, look), holds);
    });
    return [...fills, ...lines];
  }

  const styleOf = (data: Series, index: number) => {
    if (variant === 'pie') return slices(data, look);
    if (variant === 'bar')
      return { ...filled(fillAt(index, look)), borderRadius: stacked ? 0 : 4, maxBarThickness: 44 };
    return {
      ...line(index, data.values, look),
      cubicInterpolationMode: data.values.length > MOST_POINTS ? 'default' : 'monotone',
      fill: variant === 'area' && 'origin',
    };
  };
  return series.map((data, index) => layer(index, data.values, styleOf(data, index)));
}
