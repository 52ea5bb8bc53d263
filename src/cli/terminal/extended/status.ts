import type { AlertProps, BadgeProps, ProgressProps } from '../../../../catalogs/extended/catalog.generated.js';
import { percentDone } from '../../../../catalogs/extended/progress.js';
import { formatPercent, own } from '../../../core.js';
import { stack } from '../basic-display.js';
import { bar, box } from '../layout.js';
import { markdown } from '../markdown.js';
import type { Draw } from '../painter.js';
import { wrap } from '../text.js';

const MARKS: Record<string, string> = { success: '✓ ', warning: '! ', danger: '!! ' };
const BAR_WIDTH = 20;

/** A tone shows as a mark, as there is no colour. */
const marked = (text: string, tone: unknown) => (own(MARKS, String(tone)) ?? '') + text;

export const badge = (label: string, tone: unknown) => `(${marked(label, tone)})`;

export const Badge: Draw<BadgeProps> = ({ label, tone }, width) => (label ? wrap(badge(label, tone), width) : []);

export const Alert: Draw<AlertProps> = (props, width, node, painter) => {
  const heading = marked(props.title ?? '', props.tone).trim();
  const content = (rest: number) => [
    ...(heading ? wrap(heading, rest) : []),
    ...markdown(props.text, rest),
    ...stack(props, rest, node, painter),
  ];
  return box(content, width);
};

export const Progress: Draw<ProgressProps> = ({ label, value, max }, width, _node, { locale }) => {
  const done = percentDone(value, max);
  if (!done) return wrap(`${label}: …`, width);
  return wrap(`${label}: ${bar(done.whole / 100, BAR_WIDTH)} ${formatPercent(done.exact / 100, locale)}`, width);
};
