/** Everything that needs Chart.js, which is fetched only when there is something to draw. */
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
  type TooltipItem,
} from 'chart.js';
import type { ChartProps } from '../catalog.generated.js';
import { formatter } from '../formats.js';
import { axesOf } from './axes.js';
import type { ChartData } from './data.js';
import { layersOf } from './datasets.js';
import { colorAt, type Look } from './look.js';
import { PALETTE_SIZE } from './marks.js';

// prettier-ignore
Chart.register(ArcElement, BarController, BarElement, CategoryScale, Filler, LinearScale, LineController, LineElement, PieController, PointElement, Tooltip);

function configure(props: ChartProps, data: ChartData, look: Look): ChartConfiguration {
  const { variant } = props;
  const { text, border, surface, font, rtl, locale } = look;
  const pie = variant === 'pie';
  const layers = layersOf(props, data, look);
  const exact = formatter(props, locale);
  const valueOf = ({ datasetIndex, dataIndex }: TooltipItem<'bar'>) =>
    data.series[layers[datasetIndex].series].values[dataIndex];
  // A tooltip that listed more series would not fit.
  const listsAll = !pie && data.series.length <= PALETTE_SIZE;

  const config: ChartConfiguration<'bar'> = {
    type: (variant === 'area' ? 'line' : variant) as 'bar',
    data: {
      labels: data.times ? [] : data.labels,
      datasets: layers.map(({ dataset }) => dataset as ChartDataset<'bar'>),
    },
    options: {
      // Data streams in, and a chart that is always moving can't be read.
      animation: false,
      maintainAspectRatio: false,
      locale,
      layout: { padding: pie ? 6 : 0 },
      interaction: { mode: listsAll ? 'index' : 'nearest', intersect: pie || (!listsAll && variant === 'bar') },
      scales: pie ? {} : axesOf(props, data, look),
      plugins: {
        // A page that uses Chart.js itself may have registered these for all charts.
        legend: { display: false },
        tooltip: {
          rtl,
          textDirection: rtl ? 'rtl' : 'ltr',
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
          filter: (item) => layers[item.datasetIndex].holds(valueOf(item)),
          callbacks: {
            title: (items) => items.slice(0, 1).map(({ dataIndex }) => data.labels[dataIndex]),
            label: (item) => `${item.dataset.label}: ${exact(valueOf(item))}`,
            labelColor({ datasetIndex, dataIndex }) {
              const color = colorAt(pie ? dataIndex : layers[datasetIndex].series, look);
              return { backgroundColor: color, borderColor: color };
            },
          },
        },
      },
    },
  };
  return config;
}

export type Plot = Chart;

/** Draws on a canvas, with the last plot if that can be used again. */
export function drawPlot(
  canvas: HTMLCanvasElement,
  last: Plot | undefined,
  ...content: Parameters<typeof configure>
): Plot {
  const config = configure(...content);
  if (last?.canvas === canvas && 'type' in last.config && last.config.type === config.type) {
    Object.assign(last, { data: config.data, options: config.options }).update();
    return last;
  }
  last?.destroy();
  return new Chart(canvas, config);
}
