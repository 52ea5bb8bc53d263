import type { Definition } from '../catalog/check.js';
import { equal, type JsonObject } from '../protocol/json.js';
import { step } from '../protocol/pointer.js';
import type { DataModel } from './data-model.js';
import { markEdited, type Scope } from './scope.js';

/** The property that holds how the user has left a component, such as its open tab. No agent can send it. */
export const VIEW = '@view';

/** What locals need from a node. */
interface Holder {
  readonly tree: { readonly surface: { model: DataModel }; hasFocus(key: string): boolean };
  readonly key: string;
  readonly scope: Scope;
  readonly definition?: Definition;
  readonly disposed: boolean;
}

/** What the user has set on one instance of a component. */
export interface Local {
  type: string;
  /** The component's definition when they last did, unless that was on an earlier page. */
  props?: JsonObject;
  /** By property. `base` is the agent's literal. */
  values: Map<string, { base?: unknown; value: unknown }>;
  node?: Holder;
  /** The item of its row, if that has no id, as it was when its tree went. */
  item?: unknown;
}

/** The key that a new tree would give a scope. Rows with no id keep their names as they move, and get new ones there. */
function placeOf({ parent, key, id, path }: Scope): string {
  if (!parent) return '';
  const [pointer] = key.slice(parent.key.length).split('\0');
  return `${placeOf(parent)}${pointer}\0${id === undefined ? path.at(-1) : `#${id}`}\0`;
}

/** The outermost row around a scope that has only its position to go by. */
function anonymousRow(scope: Scope): Scope | undefined {
  return scope.parent && (anonymousRow(scope.parent) ?? (scope.id === undefined ? scope : undefined));
}

/**
 * What the user has set on a surface outside its data: edits of literal properties, and each component's `@view`.
 * It outlives the tree that drew it, so a card that is put away, or a page that is reloaded, gets it back.
 */
export class Locals {
  /** Those that no tree has, by the key of the node that will take each. */
  readonly waiting = new Map<string, Local>();
  /** By tree and node key. */
  #held = new Map<object, Map<string, Local>>();

  /** All of them, by the keys that a new tree would give their nodes. */
  get all(): Map<string, Local> {
    return new Map([...this.waiting, ...[...this.#held.keys()].flatMap((tree) => this.#placed(tree))]);
  }

  get hasOpenDialog(): boolean {
    if (!this.waiting.size && !this.#held.size) return false;
    return [...this.all.values()].some(({ values }) => step(values.get(VIEW)?.value, 'dialog') === true);
  }

  /** Puts a node's values among the properties that it has just been defined with. */
  apply(node: Holder, props: JsonObject): void {
    const local = this.#held.get(node.tree)?.get(node.key) ?? this.#claim(node);
    if (!local) return;
    const { type, constants } = node.definition!;
    if (type !== local.type) local.values.clear();
    this.#hold(node, local);
    for (const [property, edit] of local.values) {
      // A literal that the user has edited gives way only to a different literal, and not while they are at it.
      if (equal(edit.base, props[property]) || node.tree.hasFocus(node.key)) props[property] = edit.value;
      else local.values.delete(property);
      edit.base = constants![property];
    }
  }

  set(node: Holder, property: string, value: unknown): void {
    const { type, props, constants } = node.definition!;
    const values = this.#held.get(node.tree)?.get(node.key)?.values ?? new Map();
    this.#hold(node, { type, props, values: values.set(property, { base: constants![property], value }) });
  }

  /** A component that the agent has taken away comes back with what was typed, but with its dialog closed. */
  closeRemoved(tree: object): void {
    for (const { node, values } of this.#held.get(tree)?.values() ?? []) if (node!.disposed) values.delete(VIEW);
  }

  /** Keeps a tree's locals for the next one. Call it while the tree still stands. */
  release(tree: Holder['tree']): void {
    for (const [place, { node, ...local }] of this.#placed(tree)) {
      const row = anonymousRow(node!.scope);
      this.waiting.set(place, { ...local, item: row && tree.surface.model.get(row.path) });
    }
    this.#held.delete(tree);
  }

  #hold(node: Holder, local: Local): void {
    const held = this.#held.get(node.tree) ?? new Map();
    this.#held.set(node.tree, held.set(node.key, { ...local, node }));
    markEdited(node.scope);
  }

  #claim({ key, scope, tree }: Holder): Local | undefined {
    const local = this.waiting.get(key);
    if (!local) return;
    this.waiting.delete(key);
    // The list may have changed meanwhile, and what was typed must never turn up in another item's row.
    const row = anonymousRow(scope);
    const isOtherRow = row && local.item !== undefined && !equal(local.item, tree.surface.model.get(row.path));
    return isOtherRow ? undefined : local;
  }

  #placed(tree: object): [string, Local][] {
    return [...(this.#held.get(tree)?.values() ?? [])].flatMap((local) => {
      const { key, scope, disposed } = local.node!;
      const hasLostRow = disposed && anonymousRow(scope);
      return hasLostRow || !local.values.size ? [] : [[placeOf(scope) + key.slice(scope.key.length), local]];
    });
  }
}
