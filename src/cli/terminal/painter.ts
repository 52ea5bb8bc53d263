import type { FailedCheck, UiNode } from '../../core.js';
import { hang, type Block } from './layout.js';
import { wrap } from './text.js';

/** What a number does. Either may throw an error that tells the user why not. */
export type Control =
  { press(): unknown } | { label: string; hint?: string; secret?: boolean; set(text: string): void };

/** What a drawing function may ask for. */
export interface Painter {
  /** Draws any node. */
  draw(node: UiNode, width: number): Block;
  /** Gives a control of a node its number, as a marker such as `[3] `. */
  offer(node: UiNode, name: string, control: Control): string;
  /** What only this client knows of a node, such as its open tab. */
  local(node: UiNode): { tab?: number; open?: boolean; touched?: boolean };
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each function names its own component's properties
export type Draw<Props = any> = (props: Props, width: number, node: UiNode, painter: Painter) => Block;

export const labelled = (marker: string, text: string, width: number): Block =>
  hang(marker, (rest) => wrap(text, rest), width);

export const failuresOf = (node: UiNode) => (node.props['@checks'] ?? []) as FailedCheck[];

export const slotted = (node: UiNode, slot: string, width: number, painter: Painter): Block =>
  node.children.filter((child) => child.slot === slot).flatMap((child) => painter.draw(child, width));
