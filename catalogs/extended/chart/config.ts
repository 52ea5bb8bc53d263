import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PieController,
  PointElement,
  Tooltip,
  type ChartConfiguration,
  type ChartDataset,
} from 'chart.js';
import type { ChartProps } from '../catalog.generated.js';
import { formatter } from '../records.js';

// prettier-ignore
Chart.register(ArcElement, BarController, BarElement, CategoryScale, Filler, LinearScale, LineController, LineElement, PieController, PointElement, Tooltip);

export { Chart as Plot };

export interface ChartData {
  labels: string[];
  series: { label: string; values: (number | null)[] }[];
}

/** The theme as computed values, as a canvas knows nothing of custom properties. */
export interface Look {
  palette: string[];
  text: string;
  muted: string;
  border: string;
  surface: string;
  font: { family: string; size: number };
  rtl: boolean;
  locale: string;
}

/** Lines differ by their points as well as by colour. The legend has the same shapes. */
export const SHAPES = ['circle', 'rect', 'triangle', 'rectRot'] as const;
/** Beyond this many, points would run together. */
const MOST_POINTS = 40;

export function chartConfig(props: ChartProps, { labels, series }: ChartData, look: Look): ChartConfiguration {
  const { variant, stacked } = props;
  const { palette, text, muted, border, surface, font, rtl, locale } = look;
  const pie = variant === 'pie';
  const colorAt = (index: number) => palette[index % palette.length];
  const exact = formatter(props, locale);

  const datasets = series.map(({ label, values }, index): ChartDataset => {
    const color = colorAt(index);
    const common = { label, data: values, backgroundColor: color, hoverBackgroundColor: color };
    if (pie) {
      const colors = values.map((_, slice) => colorAt(slice));
      return {
        ...common,
        backgroundColor: colors,
        hoverBackgroundColor: colors,
        borderColor: surface,
        hoverBorderColor: surface,
        borderWidth: values.length > MOST_POINTS ? 0 : 2,
        hoverOffset: 6,
      };
    }
    if (variant === 'bar') return { ...common, borderRadius: stacked ? 0 : 4, maxBarThickness: 44 };
    const wash = `color-mix(in srgb,${color} 20%,transparent)`;
    const lonely = (at: number) => values[at - 1] == null && values[at + 1] == null;
    return {
      ...common,
      backgroundColor: wash,
      hoverBackgroundColor: wash,
      borderColor: color,
      hoverBorderColor: color,
      borderWidth: 2,
      cubicInterpolationMode: values.length > MOST_POINTS ? 'default' : 'monotone',
      fill: variant === 'area' && (stacked ? 'stack' : 'origin'),
      pointStyle: SHAPES[index % SHAPES.length],
      pointBackgroundColor: color,
      pointHoverBackgroundColor: color,
      pointRadius: values.length > MOST_POINTS ? values.map((_, at) => (lonely(at) ? 2 : 0)) : 3,
      pointHoverRadius: 5,
    };
  });

  return {
    type: variant === 'area' ? 'line' : variant,
    data: { labels, datasets },
    options: {
      // Data streams in, and a chart that is always moving can't be read.
      animation: false,
      maintainAspectRatio: false,
      locale,
      // Chart.js leaves no room for the last label of a reversed axis.
      layout: { padding: pie ? 6 : { left: rtl && variant !== 'bar' ? font.size * 1.5 : 0 } },
      interaction: pie ? { mode: 'nearest', intersect: true } : { mode: 'index', intersect: false },
      scales: pie
        ? {}
        : {
            x: {
              stacked,
              reverse: rtl,
              grid: { display: false },
              border: { display: false },
              ticks: {
                color: muted,
                font,
                // Every bar needs its name, so those may tilt. A line is read by a few.
                maxRotation: variant === 'bar' && labels.length <= MOST_POINTS ? 50 : 0,
                autoSkipPadding: variant === 'bar' && labels.length <= MOST_POINTS ? 2 : 14,
                sampleSize: MOST_POINTS,
                callback: (at) => labels[at as number].replace(/^(.{19}).{2,}/su, '$1…'),
              },
            },
            y: {
              stacked,
              beginAtZero: variant !== 'line',
              position: rtl ? 'right' : 'left',
              grid: { color: border, drawTicks: false },
              border: { display: false },
              ticks: { color: muted, font, padding: 8, maxTicksLimit: 6, callback: formatter(props, locale, true) },
            },
          },
      plugins: {
        // A page that uses Chart.js itself may have registered these for all charts.
        legend: { display: false },
        tooltip: {
          rtl,
          backgroundColor: surface,
          borderColor: border,
          borderWidth: 1,
          padding: 10,
          boxPadding: 4,
          boxWidth: 8,
          boxHeight: 8,
          titleColor: text,
          bodyColor: text,
          titleFont: font,
          bodyFont: font,
          callbacks: {
            label: ({ dataset, raw }) => `${dataset.label}: ${exact(raw)}`,
            labelColor({ datasetIndex, dataIndex }) {
              const color = colorAt(pie ? dataIndex : datasetIndex);
              return { backgroundColor: color, borderColor: color };
            },
          },
        },
      },
    },
  };
}
