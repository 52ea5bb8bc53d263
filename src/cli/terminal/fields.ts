/** What the drawings of inputs share. */
import { failsCheck, type UiNode } from '../../core.js';
import { flow, type Block } from './layout.js';
import { failuresOf, labelled, paged, type Draw, type Painter } from './painter.js';
import { HIDDEN, wrap } from './text.js';

export const messagesOf = (node: UiNode) => failuresOf(node).map(({ message }) => message || 'Not valid');

/** The user's edit of a node's `value`. */
export function write(node: UiNode, painter: Painter, value: unknown): void {
  painter.local(node).touched = true;
  node.write('value', value);
}

/** Adds an input's failing checks, which show once the user has edited it. */
export const withChecks =
  <Props>(draw: Draw<Props>): Draw<Props> =>
  (props, width, node, painter) => {
    inputsAround(node, painter)?.push(node);
    const messages = painter.local(node).touched ? messagesOf(node) : [];
    return [...draw(props, width, node, painter), ...messages.flatMap((message) => labelled('  ! ', message, width))];
  };

/** The inputs of the form that a node is in, if it is in one. A dialog is no part of the form around it. */
function inputsAround(node: UiNode, painter: Painter): UiNode[] | undefined {
  const { parent } = node;
  if (!parent || (parent.definition?.type === 'Modal' && node.slot === 'content')) return undefined;
  return painter.local(parent).inputs ?? inputsAround(parent, painter);
}

/** Shows the messages of a button's form, and throws the first error among them. */
export function checkForm(button: UiNode, painter: Painter): void {
  const inputs = inputsAround(button, painter) ?? [];
  for (const input of inputs) painter.local(input).touched = true;
  const faulty = inputs.find(failsCheck);
  if (faulty) throw new Error(`${faulty.props.label || 'An input'}: ${messagesOf(faulty).join('; ')}`);
}

interface Typed {
  label: string;
  value?: string;
  placeholder?: string;
  secret?: boolean;
  read(text: string): { value: string; fault?: string };
}

/** An input that is typed into. */
export const typed: Draw<Typed> = ({ label, value, placeholder, secret, read }, width, node, painter) => {
  const set = (text: string) => {
    const reading = read(text);
    if (reading.fault) throw new Error(reading.fault);
    write(node, painter, reading.value);
  };
  const blank = placeholder ? `____ (${placeholder})` : '____';
  const shown = value && secret ? HIDDEN : value || blank;
  return labelled(painter.offer(node, '', { label, secret, set }), `${label}: ${shown}`, width);
};

export const toggled = (picked: string[], item: string): string[] =>
  picked.includes(item) ? picked.filter((other) => other !== item) : [...picked, item];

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
