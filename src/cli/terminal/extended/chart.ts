import type { ChartProps } from '../../../../catalogs/extended/catalog.generated.js';
import type { Draw } from '../painter.js';
import { Table } from './table.js';

/** A chart is the table of its data. */
export const Chart: Draw<ChartProps> = (props, width, node, painter) => {
  const { title, description, data, labelKey, series, variant, format, currency } = props;
  const drawn = variant === 'pie' ? series.slice(0, 1) : series;
  const columns = [{ key: labelKey, label: '' }, ...drawn.map((each) => ({ ...each, format, currency }))];
  const caption = [title, description].filter(Boolean).join('\n');
  return Table({ caption, columns, rows: data }, width, node, painter);
};
