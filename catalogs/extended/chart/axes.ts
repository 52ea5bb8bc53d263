import type { Scale, Tick } from 'chart.js';
import type { ChartProps } from '../catalog.generated.js';
import { closestGap, type ChartData } from './data.js';
import { MOST_POINTS } from './datasets.js';
import { shortLabels, valueLabel, type DateLabels } from './labels.js';
import type { Look } from './look.js';

const LABEL_GAP = 14;
const BAR_LABEL_GAP = 2;

function widestOf(labels: string[], { ctx }: Scale, { font }: Look): number {
  ctx.save();
  ctx.font = `${font.size}px ${font.family}`;
  const widest = Math.max(0, ...labels.map((label) => ctx.measureText(label).width));
  ctx.restore();
  return widest;
}

/** Chart.js makes room for the outer labels as if the axis were not reversed. */
function padReversed(scale: Scale, look: Look): void {
  const { ticks, labelRotation, width, options } = scale;
  const [first, last] = [ticks[0], ticks.at(-1)].map((tick) => widestOf([String(tick?.label ?? '')], scale, look));
  const inset = 'offset' in options && options.offset ? width / ticks.length / 2 : 0;
  const reach = labelRotation ? last * Math.cos((labelRotation * Math.PI) / 180) + look.font.size : last / 2;
  scale.paddingLeft = Math.max(0, reach - inset) + 3;
  scale.paddingRight = Math.max(0, (labelRotation ? 0 : first / 2) - inset) + 3;
}

/** Every bar needs its name, so those may tilt. A line is read by a few. */
function categoryAxis(labels: string[], bars: boolean) {
  const short = shortLabels(labels);
  const namesAll = bars && labels.length <= MOST_POINTS;
  return {
    ticks: {
      maxRotation: namesAll ? 50 : 0,
      autoSkipPadding: namesAll ? BAR_LABEL_GAP : LABEL_GAP,
      sampleSize: MOST_POINTS,
      callback: (at: number | string) => short[Number(at)],
    },
  };
}

/** Points are placed by their time, and as many of them are named as there is room for. */
function timeAxis(times: number[], dates: DateLabels, bars: boolean, look: Look) {
  const margin = bars ? closestGap(times) / 2 : 0;
  const [min, max] = [times[0] - margin, times[times.length - 1] + margin];
  function afterBuildTicks(scale: Scale) {
    const stride = Math.ceil(times.length / MOST_POINTS);
    const samples = times.filter((_, at) => at % stride === 0);
    const widest = widestOf(samples.map(dates.short), scale, look);
    // The first and last labels reach past the ends of the axis.
    const leastApart =
      ((max - min) * (widest + (bars ? BAR_LABEL_GAP : LABEL_GAP))) /
      Math.max(1, scale.width - (bars ? 0 : widest / 2));
    scale.ticks = [];
    for (const value of times)
      if (value - (scale.ticks.at(-1)?.value ?? -Infinity) >= leastApart) scale.ticks.push({ value });
  }
  return {
    type: 'linear' as const,
    min,
    max,
    offset: false,
    afterBuildTicks,
    ticks: { maxRotation: 0, autoSkip: false, callback: (time: number | string) => dates.short(Number(time)) },
  };
}

export function axesOf(props: ChartProps, { labels, dates, times }: ChartData, look: Look) {
  const { variant } = props;
  const { muted, border, font, rtl, locale } = look;
  const bars = variant === 'bar';
  // Areas come stacked already.
  const stacked = props.stacked && variant !== 'area';
  const along = times && dates ? timeAxis(times, dates, bars, look) : categoryAxis(labels, bars);
  const callback = (value: number | string, _: number, ticks: Tick[]) =>
    valueLabel(
      Number(value),
      ticks.map((tick) => tick.value),
      props,
      locale,
    );
  return {
    x: {
      ...along,
      stacked: stacked && bars,
      reverse: rtl,
      afterFit: rtl ? (scale: Scale) => padReversed(scale, look) : undefined,
      grid: { display: false },
      border: { display: false },
      ticks: { ...along.ticks, color: muted, font },
    },
    y: {
      stacked,
      beginAtZero: variant !== 'line',
      position: rtl ? ('right' as const) : ('left' as const),
      grid: { color: border, drawTicks: false },
      border: { display: false },
      ticks: { color: muted, font, padding: 8, maxTicksLimit: 6, callback },
    },
  };
}
