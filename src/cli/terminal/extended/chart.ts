import type { ChartProps } from '../../../../catalogs/extended/catalog.generated.js';
import { drawnSeries } from '../../../../catalogs/extended/chart/data.js';
import type { Draw } from '../painter.js';
import { Table } from './table.js';

/** A chart is the table of its data. */
export const Chart: Draw<ChartProps> = (props, width, node, painter) => {
  const { title, description, data, labelKey, format, currency } = props;
  const columns = [{ key: labelKey, label: '' }, ...drawnSeries(props).map((each) => ({ ...each, format, currency }))];
  const caption = [title, description].filter(Boolean).join('\n');
  return Table({ caption, columns, rows: data, rowKey: 'id', sortable: false }, width, node, painter);
};
