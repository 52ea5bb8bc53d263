/** Checks the rows of a long list that are not built, without building them. */
import type { Definition } from '../catalog/check.js';
import type { JsonObject } from '../protocol/json.js';
import { limitError } from '../protocol/limits.js';
import { toProblem } from '../protocol/problem.js';
import { templateItems } from '../protocol/templates.js';
import { Binding } from './binding.js';
import { resolvePath, slotName } from './evaluation.js';
import { UiNode } from './node.js';
import type { Rows } from './rows.js';
import type { Scope } from './scope.js';
import { failsCheck, isInput } from './forms.js';

/** Whether a new instance of a component shows the children of a slot. */
export type ShowsSlot = (definition: Definition, props: JsonObject, slot: string) => boolean;

/** A limit was reached before a fault or the last row. */
export const UNCHECKED = Symbol();

/** What it costs to look at one instance of a component. */
const PROBE_STEPS = 20;

/** The index of the first row of `list`'s template that is not built and has an input at fault. */
export function firstUnbuiltFault(
  list: UiNode,
  rows: Rows,
  showsSlot: ShowsSlot,
): number | typeof UNCHECKED | undefined {
  const { tree } = list;
  const { surface } = tree;
  const { components, model, engine, dialect } = surface;

  /** The components that have checks, or hold one that does. The rest need no look. */
  const checked = new Set([...components.values()].filter(({ props }) => '@checks' in props).map(({ id }) => id));
  for (const id of checked) for (const parent of surface.parents.get(id) ?? []) checked.add(parent);

  /** A node that is in no tree, with its checks as they are now, and whatever may decide which children show. */
  function probe(parent: UiNode, definition: Definition, scope: Scope): UiNode {
    const node = new UiNode(tree, parent, definition.id, scope, '');
    node.definition = definition;
    node.props = { ...node.constants(definition) };
    for (const key of definition.dynamic) {
      if (key !== '@checks' && !definition.children.length) continue;
      const binding = new Binding(node, key);
      node.props[key] = binding.evaluate();
      tree.forget(binding);
    }
    return node;
  }

  function scopesOf(pointer: string, { scope: parent, definition }: UiNode): Scope[] {
    const path = resolvePath(pointer, parent, definition!.dialect);
    const { items, keys } = templateItems(dialect, path, model.peek(path));
    return Array.from(items, (_, index) => ({
      key: '',
      copies: 1,
      parent,
      index,
      path: [...path, keys?.[index] ?? `${index}`],
    }));
  }

  /** What can't be afforded counts as a fault, which ends the search. */
  function hasFault(parent: UiNode, id: string, scope: Scope): boolean {
    const definition = components.get(id);
    if (!definition || !checked.has(id) || parent.depth >= engine.limits.treeDepth) return false;
    if (!surface.spend(PROBE_STEPS)) return true;
    const node = probe(parent, definition, scope);
    if (isInput(node) && failsCheck(node)) return true;
    return definition.children.some(({ at, ids, template }) => {
      if (!showsSlot(definition, node.props, slotName(at))) return false;
      if (template === undefined) return ids.some((child) => hasFault(node, child, scope));
      return checked.has(ids[0]) && scopesOf(template, node).some((row) => hasFault(node, ids[0], row));
    });
  }

  const id = list.definition?.children.find(({ at }) => at === rows.at)?.ids[0];
  if (id === undefined || !checked.has(id)) return undefined;
  const built = new Set(list.children.map(({ scope }) => scope.index));
  // The row that was found last time goes again unless it is found again.
  built.delete(rows.sought);
  const scopes = scopesOf(rows.pointer, list).slice(0, rows.window.length);
  return surface.checkUnbuilt(() => {
    const faulty = scopes.find((scope) => !built.has(scope.index) && hasFault(list, id, scope));
    const isWithinLimit = surface.spend(0);
    if (isWithinLimit) return faulty?.index ?? (rows.window.refused ? UNCHECKED : undefined);
    surface.report(toProblem(limitError('steps', engine.limits, list.definition?.path), ''), true);
    return UNCHECKED;
  });
}
