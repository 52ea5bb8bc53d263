import type { Definition } from '../catalog/check.js';
import { equal, isObject, own, toJsonAfter, type JsonObject } from '../protocol/json.js';
import { limitError } from '../protocol/limits.js';
import { splitPointer, step, type Path } from '../protocol/pointer.js';
import { A2uiError, toProblem } from '../protocol/problem.js';
import { Binding } from './binding.js';
import { cycleError } from './composition.js';
import { DataModel } from './data-model.js';
import { resolvePath, slotName, type Environment } from './evaluation.js';
import { VIEW } from './locals.js';
import { Rows } from './rows.js';
import { markEdited, type Scope } from './scope.js';
import type { Surface } from './surface.js';

/** What a node needs from the tree that it is in. */
export interface NodeOwner {
  readonly surface: Surface;
  readonly host: Environment & { windowed(definition: Definition): boolean };
  readonly changed: Set<UiNode>;
  readonly rearranged: Set<UiNode>;
  readonly room: number;
  readonly ceiling: number;
  add(node: UiNode): UiNode;
  remove(node: UiNode): void;
  allow(credit: number): void;
  refuse(node: UiNode): void;
  restructure(node: UiNode): void;
  reevaluate(binding: Binding): void;
  forget(binding: Binding): void;
  schedule(): void;
  hasFocus(key: string): boolean;
  focusedScope(): Scope | undefined;
  focusIsOnAction(): boolean;
}

/** A child that a node should have. */
interface Wanted {
  id: string;
  scope: Scope;
  slot: string;
  key?: string;
  node?: UiNode;
}

/** Thrown up through a build that has passed the limit on elements. */
const OVERFLOW = Symbol();
const MOST_OF_ROOM = 0.8;
/** An instance that costs fewer steps than this is bounded well enough by the limit on elements. */
const CHEAP = 50;

const NO_PROPS: JsonObject = {};

/** One instance of a component. It exists, empty, while its definition is missing. */
export class UiNode {
  definition?: Definition;
  /** The resolved properties. The object is replaced whenever one changes. */
  props = NO_PROPS;
  children: UiNode[] = [];
  /** Its templates. */
  rows: Rows[] = [];
  /** The parent's slot that it is in, and its place among the parent's children. */
  slot = '';
  position = 0;
  disposed = false;
  readonly depth: number;
  #bindings: Binding[] = [];

  constructor(
    readonly tree: NodeOwner,
    readonly parent: UiNode | undefined,
    readonly id: string,
    readonly scope: Scope,
    /** The same for this component and item wherever in the tree they are put. */
    readonly key: string,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** Takes on the component's current definition. `top` is false inside a subtree that is being built. */
  define(top: boolean): void {
    const { tree } = this;
    const before = this.props;
    const definition = this.#allowed(tree.surface.components.get(this.id));
    const same = definition?.shape === this.definition?.shape;
    this.definition = definition;
    this.#unbind();
    this.props = NO_PROPS;
    if (definition) {
      const props = (this.props = { ...this.constants(definition) });
      tree.surface.locals.apply(this, props);
      if (same)
        for (const key in before)
          if (definition.dynamic.includes(key) || equal(before[key], props[key])) props[key] = before[key];
      this.#bindings = definition.dynamic.map((key) => new Binding(this, key));
      for (const binding of this.#bindings) binding.wake();
    }
    tree.changed.add(this);
    this.arrange(top);
  }

  /** The properties that are the same for every instance. */
  constants(definition: Definition): JsonObject {
    if (!definition.constants) {
      const { shape, props, dynamic } = definition;
      const constants: JsonObject = {};
      for (const key in shape.props)
        if (shape.props[key].default !== undefined) constants[key] = shape.props[key].default;
      for (const key in props) {
        const { kind, items, props: inner, rest } = shape.props[key] ?? {};
        const plain = kind === 'child' ? false : typeof props[key] !== 'object' || !(kind || items || inner || rest);
        if (!dynamic.includes(key)) constants[key] = plain ? props[key] : new Binding(this, key).evaluate();
      }
      definition.constants = constants;
    }
    return definition.constants;
  }

  #allowed(definition?: Definition): Definition | undefined {
    const { surface } = this.tree;
    const { limits } = surface.engine;
    let error: A2uiError | undefined;
    if (!definition) return;
    if (this.depth > limits.treeDepth) error = limitError('treeDepth', limits, definition.path);
    // The first instance costs no more than its message did.
    if (definition.constants && definition.cost > CHEAP && !surface.spend(definition.cost))
      error = limitError('steps', limits, definition.path);
    for (let above = this.parent; definition.children.length && above?.parent; above = above.parent) {
      if (above.id === this.id && equal(above.scope.path, this.scope.path)) error = cycleError(definition);
    }
    if (!error) return definition;
    surface.report(toProblem(error, ''), true);
  }

  #wanted(moved: Set<Scope>): Wanted[] {
    const { tree, scope, definition } = this;
    if (!this.parent) return [{ id: tree.surface.root, scope, slot: '' }];
    const wanted: Wanted[] = [];
    const before = this.rows;
    this.rows = [];
    for (const { at, ids, template } of definition?.children ?? []) {
      const slot = slotName(at);
      if (template === undefined) for (const id of ids) wanted.push({ id, scope, slot });
      else {
        const rows = before.find((old) => old.at === at && old.pointer === template) ?? new Rows(this, at, template);
        this.rows.push(rows);
        for (const row of rows.update(moved, !slot && tree.host.windowed(definition!)))
          wanted.push({ id: ids[0], scope: row, slot });
      }
    }
    for (const rows of before) if (!this.rows.includes(rows)) rows.stop();
    return wanted;
  }

  /** Brings the children in line with the definition and the data, keeping those that stay. */
  arrange(top: boolean): void {
    const isLeaf = this.parent && !this.definition?.children.length && !this.children.length && !this.rows.length;
    if (isLeaf) return;
    const { tree } = this;
    const moved = new Set<Scope>();
    const wanted = this.#wanted(moved);
    const leaving = this.#keep(wanted);
    for (const child of this.children) if (moved.has(child.scope)) child.refresh();
    if (top) tree.allow(leaving.reduce((sum, child) => sum + child.size, 0));
    if (!this.#build(wanted, top)) return tree.refuse(this);
    for (const child of leaving) child.dispose();
    let changed = wanted.length !== this.children.length || this.rows.length > 0;
    this.children = wanted.map(({ node, slot }, position) => {
      changed ||= node !== this.children[position] || node!.slot !== slot;
      node!.slot = slot;
      node!.position = position;
      return node!;
    });
    if (top && changed) tree.rearranged.add(this);
  }

  /** Gives each wanted child its key, and its node if it has one already. Returns the children that are left over. */
  #keep(wanted: Wanted[]): UiNode[] {
    const leaving = new Map<string, UiNode>();
    for (const child of this.children) leaving.set(child.key, child);
    const repeats = new Map<string, number>();
    for (const child of wanted) {
      const key = child.scope.key + child.id;
      const repeat = repeats.get(key) ?? 0;
      repeats.set(key, repeat + 1);
      child.key = repeat ? `${key}\0${repeat}` : key;
      const kept = leaving.get(child.key);
      if (kept?.scope !== child.scope) continue;
      child.node = kept;
      leaving.delete(child.key);
    }
    return [...leaving.values()];
  }

  /** Makes the nodes that are missing. Returns false, having made none, if they would be too many. */
  #build(wanted: Wanted[], top: boolean): boolean {
    const { tree } = this;
    const { engine } = tree.surface;
    const made: UiNode[] = [];
    const start = engine.alive;
    try {
      for (const child of wanted) {
        if (child.node) continue;
        child.node = tree.add(new UiNode(tree, this, child.id, child.scope, child.key!));
        made.push(child.node);
        if (engine.alive > tree.ceiling) throw OVERFLOW;
        child.node.define(false);
      }
      return true;
    } catch (error) {
      // The gap is left at the lowest node that accounts for most of the excess, so that its neighbours still draw.
      const isToBlame = top || engine.alive - start > MOST_OF_ROOM * tree.room;
      if (error === OVERFLOW && isToBlame) {
        for (const node of made) node.dispose();
        return false;
      }
      this.children = this.children.concat(made);
      throw error;
    }
  }

  restructure(): void {
    this.tree.restructure(this);
  }

  /** How many nodes it is, with those below it. */
  get size(): number {
    return this.children.reduce((sum, child) => sum + child.size, 1);
  }

  /** Evaluates everything here and below again. */
  refresh(): void {
    for (const watcher of [...this.#bindings, ...this.rows]) watcher.wake();
    for (const child of this.children) child.refresh();
  }

  set(key: string, value: unknown): void {
    if (key in this.props && equal(this.props[key], value)) return;
    if (!this.tree.changed.has(this)) this.props = { ...this.props };
    this.tree.changed.add(this);
    this.props[key] = value;
  }

  /** The data path behind a pointer into the properties, if a binding is on the way. */
  boundPath(pointer: string): Path | undefined {
    const segments = [...splitPointer(pointer)];
    let value: unknown = this.definition?.props;
    while (segments.length) {
      value = step(value, segments.shift()!);
      if (isObject(value) && '@path' in value)
        return [...resolvePath(value['@path'] as string, this.scope, this.definition!.dialect), ...segments];
    }
  }

  /** The user's edit of a property, or of a place inside one. A literal property keeps it locally. */
  write(pointer: string, input: unknown): void {
    const { tree, key: nodeKey, definition } = this;
    if (!definition || this.disposed) return;
    try {
      const value = toJsonAfter(own(this.props, pointer), input);
      const path = this.boundPath(pointer);
      const [key, ...inside] = splitPointer(pointer);
      if (key !== VIEW) tree.surface.lastChoice = { componentId: this.id, value };
      markEdited(this.scope);
      if (path) return tree.surface.userWrite(path, value, () => tree.hasFocus(nodeKey));
      if (key !== VIEW && !own(definition.shape.props, key))
        throw new A2uiError('DATA_ERROR', `${definition.type} has no property "${key}" to write.`);
      const copy = new DataModel(tree.surface.engine.limits);
      copy.set([key], this.props[key]);
      copy.set([key, ...inside], value);
      const edited = copy.get([key]);
      tree.surface.locals.set(this, key, edited);
      this.set(key, edited);
      this.#bindings.find((binding) => binding.key === '@checks')?.wake();
      tree.schedule();
    } catch (error) {
      tree.surface.report(toProblem(error, 'DATA_ERROR'));
    }
  }

  #unbind(): void {
    for (const binding of this.#bindings) this.tree.forget(binding);
    this.#bindings = [];
  }

  dispose(): void {
    this.disposed = true;
    this.#unbind();
    for (const rows of this.rows) rows.stop();
    for (const child of this.children) child.dispose();
    if (this.parent) this.tree.remove(this);
  }
}
