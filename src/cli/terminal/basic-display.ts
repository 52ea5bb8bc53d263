import type * as Basic from '../../../catalogs/basic/catalog.generated.js';
import { own, type UiNode } from '../../core.js';
import { beside, box, flow, GAP, hang, LEAST_WIDTH, type Block } from './layout.js';
import { markdown } from './markdown.js';
import { accessibleLabel, labelled, nameOf, slotted, type Draw, type Painter } from './painter.js';
import { widest, wrap } from './text.js';

const SYMBOLS: Record<string, string> = {
  add: '+',
  arrowBack: '←',
  arrowForward: '→',
  check: '✓',
  close: '×',
  star: '★',
  starOff: '☆',
};

/** Nothing is fetched, so the address is there for the user to open. */
const media =
  (kind: string): Draw<{ url: string; description?: string }> =>
  ({ url, description }, width) =>
    wrap(`(${kind}${description ? `: ${description}` : ''}) ${/^data:/i.test(url) ? '' : url}`, width);

export const stack: Draw = (_, width, node, painter) => node.children.flatMap((child) => painter.draw(child, width));

/** Children with a weight share what the others leave, so that rows of the same weights line up. */
const row: Draw = (_, width, { children }, painter) => {
  const weights = children.map(({ props }) => Math.max(0, Number(props.weight) || 0));
  const fixed = children.map((child, index) => (weights[index] ? undefined : painter.draw(child, width)));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const free = fixed.reduce((left, block) => left - GAP - widest(block ?? []), width + GAP);
  const widths = weights.map((weight, index) => (weight ? Math.floor((free * weight) / total) : widest(fixed[index]!)));
  const fits = total > 0 && widths.every((size, index) => fixed[index] || size >= LEAST_WIDTH);
  const blocks = children.map((child, index) => fixed[index] ?? painter.draw(child, fits ? widths[index] : width));
  return fits ? beside(blocks, widths) : flow(blocks, width);
};

const List: Draw<Basic.ListProps> = (props, width, node, painter) => {
  const { direction, listStyle = 'none' } = props;
  if (direction === 'horizontal') return row(props, width, node, painter);
  if (listStyle === 'none') return stack(props, width, node, painter);
  return node.children.flatMap((child, index) =>
    hang(listStyle === 'ordered' ? `${index + 1}. ` : '• ', (rest) => painter.draw(child, rest), width),
  );
};

const Tabs: Draw<Basic.TabsProps> = ({ tabs }, width, node, painter) => {
  const local = painter.local(node);
  const open = local.tab! < tabs.length ? local.tab! : 0;
  const titles = tabs.map(({ title }, tab) =>
    labelled(
      painter.offer(node, `${tab}`, { name: title, press: () => (local.tab = tab) }),
      tab === open ? `«${title}»` : title,
      width,
    ),
  );
  const strip = flow(titles, width);
  return [...strip, '─'.repeat(widest(strip)), ...slotted(node, tabs[open].child, width, painter)];
};

/** Opens each Modal whose trigger holds this node. */
export function openModals(node: UiNode, painter: Painter): void {
  for (let inner = node; inner.parent; inner = inner.parent)
    if (inner.parent.definition?.type === 'Modal' && inner.slot === 'trigger') painter.local(inner.parent).open = true;
}

const Modal: Draw<Basic.ModalProps> = ({ trigger, content }, width, node, painter) => {
  const local = painter.local(node);
  const drawTrigger = (rest: number) => slotted(node, trigger, rest, painter);
  const triggerNode = node.children.find(({ slot }) => slot === trigger);
  const isButton = triggerNode?.definition?.type === 'Button';
  const name = triggerNode ? nameOf(triggerNode) : '';
  const opener = isButton
    ? drawTrigger(width)
    : hang(painter.offer(node, 'open', { name, press: () => (local.open = true) }), drawTrigger, width);
  const dialog = (rest: number): Block => [
    ...slotted(node, content, rest, painter),
    ...labelled(painter.offer(node, 'close', { name: 'Close', press: () => (local.open = false) }), 'Close', rest),
  ];
  return local.open ? [...opener, ...box(dialog, width)] : opener;
};

/** The basic components that show things or hold others. */
export const display: Record<string, Draw> = {
  Text: ({ text, variant }: Basic.TextProps, width) => {
    const level = /^h(\d)$/.exec(variant ?? '')?.[1];
    return markdown(level && text ? text.replace(/^(#+ )?/, `${'#'.repeat(+level)} `) : text, width);
  },
  Icon: ({ name }: Basic.IconProps, width, node) => {
    const label = accessibleLabel(node);
    const word = typeof name === 'string' ? name : 'icon';
    return wrap(label ? `(${label})` : (own(SYMBOLS, word) ?? `(${word})`), width);
  },
  Image: media('Image'),
  Video: media('Video'),
  AudioPlayer: media('Audio'),
  Row: row,
  Column: stack,
  List,
  Card: (props, width, node, painter) => box((rest) => stack(props, rest, node, painter), width),
  Tabs,
  Modal,
  Divider: ({ axis }: Basic.DividerProps, width) => [axis === 'vertical' ? '│' : '─'.repeat(width)],
};
