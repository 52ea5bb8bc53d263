/** What the drawings of inputs share. */
import type { UiNode } from '../../core.js';
import { flow, type Block } from './layout.js';
import { failuresOf, labelled, paged, type Draw, type Painter } from './painter.js';
import { wrap } from './text.js';

export const messagesOf = (node: UiNode) => failuresOf(node).map(({ message }) => message || 'Not valid');

/** The user's edit of a node's `value`. */
export function write(node: UiNode, painter: Painter, value: unknown): void {
  painter.local(node).touched = true;
  node.write('value', value);
}

/** Adds an input's failing checks, which show once the user has edited it. */
export const withChecks =
  <Props>(draw: Draw<Props>): Draw<Props> =>
  (props, width, node, painter) => [
    ...draw(props, width, node, painter),
    ...(painter.local(node).touched ? messagesOf(node) : []).flatMap((message) => labelled('  ! ', message, width)),
  ];

export interface Choice {
  key: string;
  label: string;
  chosen: boolean;
  press(): unknown;
}

/** A labelled set of options. With `many` they are boxes to tick. */
export const choices: Draw<{ label?: string; options: Choice[]; many?: boolean }> = (props, width, node, painter) => {
  const { label: group, options, many } = props;
  const { shown, more } = paged(options, node, painter);
  const drawn = shown.map(({ key, label, chosen, press }): Block => {
    const marker = painter.offer(node, `option ${key}`, { name: label, group, chosen, press });
    const mark = many ? `[${chosen ? 'x' : ' '}] ` : `(${chosen ? '•' : ' '}) `;
    return labelled(marker + mark, label, width);
  });
  return [...(group ? wrap(`${group}:`, width) : []), ...flow(drawn, width), ...more(width)];
};
