/** What any view needs to know of nodes before it lets a button send a form. */
import type { FailedCheck } from '../catalog/types.js';
import { isObject } from '../protocol/json.js';
import { overlaps } from '../protocol/pointer.js';
import { resolvePath } from './evaluation.js';
import type { UiNode } from './node.js';

/** A Button has checks too, but no value: they disable it, and say nothing of its form. */
export function isInput(node: UiNode | undefined): boolean {
  const { props = {} } = node?.definition?.shape ?? {};
  return 'value' in props && '@checks' in props;
}

export const failsCheck = ({ props }: UiNode): boolean =>
  ((props['@checks'] ?? []) as FailedCheck[]).some(({ severity }) => severity === 'error');

/** Whether a node is an input that fails a check, or has one inside. */
export const holdsFault = (node: UiNode): boolean =>
  (isInput(node) && failsCheck(node)) || node.children.some(holdsFault);

function pointersIn(value: unknown): string[] {
  if (isObject(value) && typeof value['@path'] === 'string') return [value['@path']];
  return typeof value === 'object' && value ? Object.values(value).flatMap(pointersIn) : [];
}

/** Whether a control's action takes an input's value with it. */
export function carries(control: UiNode | undefined, input: UiNode | undefined): boolean {
  const path = input?.boundPath('value');
  if (!path || !control?.definition) return false;
  const { props, dialect } = control.definition;
  const sendsEverything = control.tree.surface.sendDataModel && isObject(props.action) && 'event' in props.action;
  return (
    sendsEverything ||
    pointersIn(props.action).some((pointer) => overlaps(resolvePath(pointer, control.scope, dialect), path))
  );
}
