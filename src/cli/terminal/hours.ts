import type * as Hours from '../../../catalogs/hours/catalog.generated.js';
import { budgetState, readEntries, STATUS, sum, weekTitle } from '../../../catalogs/hours/figures.js';
import { formatPercent } from '../../core.js';
import { bar, box, table } from './layout.js';
import { labelled, type Draw } from './painter.js';
import { wrap } from './text.js';

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri'];
const BAR_WIDTH = 30;

const figure = (hours: number) => hours.toLocaleString('en');

const WeekGrid: Draw<Hours.WeekGridProps> = ({ week, entries, approved, onApprove }, width, node, painter) => {
  const rows = readEntries(entries);
  const totals = { project: 'Total', hours: DAYS.map((_, day) => sum(rows.map(({ hours }) => hours[day]))) };
  const cells = [...rows, totals].map(({ project, hours }) => [project, ...[...hours, sum(hours)].map(figure)]);
  const content = (rest: number) => [
    ...wrap(`${weekTitle(week)} (${approved ? 'Approved' : 'Not approved'})`, rest),
    ...table([['Project', ...DAYS, 'Total'], ...cells], rest, {
      rules: [1, cells.length],
      isFigures: (column) => column > 0,
    }),
    ...(onApprove && !approved
      ? labelled(painter.offer(node, '', { name: 'Approve week', press: onApprove }), 'Approve week', rest)
      : []),
  ];
  return box(content, width);
};

const ProjectBudgetCard: Draw<Hours.ProjectBudgetCardProps> = (props, width, node, painter) => {
  const { project, client, hoursUsed = 0, budgetHours = 0, onSelect } = props;
  const { share, tone, filled } = budgetState(hoursUsed, budgetHours);
  const marker = onSelect ? painter.offer(node, '', { name: project, press: onSelect }) : '';
  const facts = [
    share === undefined ? '' : formatPercent(share, 'en'),
    `${figure(hoursUsed)} of ${figure(budgetHours)} hours`,
    STATUS[tone],
  ];
  return [
    ...labelled(marker, client ? `${project} (${client})` : project, width),
    ...wrap(`${bar(filled, Math.min(BAR_WIDTH, width))} ${facts.filter(Boolean).join(', ')}`, width),
  ];
};

export const hours: Record<string, Draw> = {
  WeekGrid,
  ProjectBudgetCard,
  StatusPill: ({ label, tone }: Hours.StatusPillProps, width) =>
    wrap(`(${tone === 'ok' ? '✓' : tone === 'over' ? '!!' : '!'} ${label})`, width),
};
