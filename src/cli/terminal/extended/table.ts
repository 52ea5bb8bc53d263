import type { TableProps } from '../../../../catalogs/extended/catalog.generated.js';
import { toRecords } from '../../../../catalogs/extended/records.js';
import { fitColumns } from '../../../../catalogs/extended/table/columns.js';
import { table } from '../layout.js';
import { paged, type Draw } from '../painter.js';
import { wrap } from '../text.js';

type Props = Pick<TableProps, 'caption' | 'columns' | 'rows' | 'emptyText' | 'action'>;

/** A row that can be picked goes by its first cell. */
export const Table: Draw<Props> = ({ caption, emptyText, action, ...props }, width, node, painter) => {
  const { shown, more } = paged(toRecords(props.rows), node, painter);
  const columns = fitColumns(props.columns, shown, painter.locale);
  const rows = shown.map((row, index) => {
    const [first, ...rest] = columns.map((column) => column.text(row));
    if (!action) return [first, ...rest];
    const press = () => action({ item: `rows/${index}` });
    // The number belongs to what the row says, so it never comes to mean another row.
    const marker = painter.offer(node, JSON.stringify([index, first]), { name: first, press });
    return [marker + first, ...rest];
  });
  const isFigures = (column: number) => columns[column].numeric;
  return [
    ...(caption ? wrap(caption, width) : []),
    ...table([columns.map(({ label }) => label), ...rows], width, { rules: [1], isFigures }),
    ...(rows.length ? more(width) : wrap(emptyText || 'No data', width)),
  ];
};
