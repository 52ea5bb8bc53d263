import type { FailedCheck, UiNode } from '../../core.js';
import { hang, type Block } from './layout.js';
import { plainText } from './markdown.js';
import { wrap } from './text.js';

/** Something to press: a button, a tab, a box to tick, an option or a row. */
export interface Pressable {
  /** What a person would call it. */
  name: string;
  /** The label of the picker that it is an option of. */
  group?: string;
  /** Whether it is ticked or picked, if it can be. */
  chosen?: boolean;
  press(): unknown;
}

/** Something to type in. */
export interface Field {
  label: string;
  /** The form that a value takes. */
  hint?: string;
  secret?: boolean;
  set(text: string): unknown;
}

/** What a number does. Either kind may throw an error that tells the user why not. */
export type Control = Pressable | Field;

/** What only this client knows of a node. */
export interface Local {
  tab?: number;
  open?: boolean;
  /** The user has edited it, so its failing checks show. */
  touched?: boolean;
  /** How many pages of a long list are showing. */
  pages?: number;
  /** Of a form: the inputs that show in it. */
  inputs?: UiNode[];
}

/** What a drawing function may ask for. */
export interface Painter {
  /** The locale for numbers and dates. */
  locale: string;
  /** Draws any node. */
  draw(node: UiNode, width: number): Block;
  /** Gives a control of a node its number, as a marker such as `[3] `. `key` tells a node's controls apart. */
  offer(node: UiNode, key: string, control: Control): string;
  local(node: UiNode): Local;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each function names its own component's properties
export type Draw<Props = any> = (props: Props, width: number, node: UiNode, painter: Painter) => Block;

export const labelled = (marker: string, text: string, width: number): Block =>
  hang(marker, (rest) => wrap(text, rest), width);

export const failuresOf = (node: UiNode) => (node.props['@checks'] ?? []) as FailedCheck[];

export const slotted = (node: UiNode, slot: string, width: number, painter: Painter): Block =>
  node.children.filter((child) => child.slot === slot).flatMap((child) => painter.draw(child, width));

export const accessibleLabel = (node: UiNode) =>
  (node.props['@accessibility'] as { label?: string } | undefined)?.label;

/** The words on a node, such as a button's. An icon counts by its name. */
export function nameOf(node: UiNode): string {
  const { text, name } = node.props;
  const type = node.definition?.type;
  const label = accessibleLabel(node);
  if (label) return label;
  if (type === 'Text') return plainText(String(text ?? ''));
  if (type === 'Icon') return typeof name === 'string' ? name : '';
  const words = node.children.filter((child) => child.definition?.type !== 'Icon').map(nameOf);
  return (words.length ? words : node.children.map(nameOf)).filter(Boolean).join(' ');
}

const PAGE = 50;

/** The part of a long list that is showing, and the control that shows more of it. */
export function paged<Item>(items: Item[], node: UiNode, painter: Painter) {
  const local = painter.local(node);
  const pages = local.pages ?? 1;
  const shown = items.slice(0, pages * PAGE);
  const more = (width: number): Block => {
    if (shown.length === items.length) return [];
    const marker = painter.offer(node, 'more', { name: 'Show more', press: () => (local.pages = pages + 1) });
    return labelled(marker, `Show more (${shown.length} of ${items.length})`, width);
  };
  return { shown, more };
}
