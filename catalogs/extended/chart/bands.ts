import type { Series } from './data.js';

/** The part of one series that is on one side of zero, in a stacked area chart. */
export interface Band {
  series: number;
  /** Its outer edge at each point. */
  edge: number[];
  /** The band that it lies on, if not on zero. */
  on?: number;
  /** Whether a value belongs to this side. */
  holds(value: number | null): boolean;
}

const SIDES = [(value: number | null) => value !== null && value >= 0, (value: number | null) => (value ?? 0) < 0];

/**
 * Positive values pile up from zero and negative ones down, so each band is as thick as its value and none overlap. At a
 * gap it has no thickness. Chart.js would fill down to zero there, across the bands below.
 */
export function stackBands(series: Series[]): Band[] {
  const bands: Band[] = [];
  for (const holds of SIDES) {
    let on: number | undefined;
    series.forEach(({ values }, index) => {
      if (!values.some(holds)) return;
      const base = on === undefined ? [] : bands[on].edge;
      const edge = values.map((value, at) => (base[at] ?? 0) + (holds(value) ? Number(value) : 0));
      on = bands.push({ series: index, edge, on, holds }) - 1;
    });
  }
  return bands;
}
