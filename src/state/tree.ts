import type { Definition } from '../catalog/check.js';
import { limitError } from '../protocol/limits.js';
import { toProblem } from '../protocol/problem.js';
import type { Binding } from './binding.js';
import type { Environment } from './evaluation.js';
import { UiNode, type NodeOwner } from './node.js';
import type { Scope } from './scope.js';
import type { Surface } from './surface.js';

export interface TreeHost extends Environment {
  /** Asks for a call to `flush` soon. */
  schedule(tree: Tree): void;
  /** Whether this component can show just a window of a long template. */
  windowed(definition: Definition): boolean;
  /** The node that the user is in, in any tree. */
  focused(): UiNode | undefined;
}

/** What a flush did. */
export interface Changes {
  /** Nodes that are new, or have another definition or other properties. Parents come before their new children. */
  changed: Set<UiNode>;
  /** Nodes that were there before, and have other children now. */
  rearranged: Set<UiNode>;
  removed: UiNode[];
}

/** After a refusal each further build gets half the room, down to this, so that one flush can't build for long. */
const LEAST_ROOM = 500;
const MOST_REFUSALS = 100;

/** The live instances of a surface's components, with resolved properties. It has no DOM: a view draws it. */
export class Tree implements Changes, NodeOwner {
  /** Holds the root as its only child. */
  readonly top: UiNode = new UiNode(this, undefined, '', { key: '', path: [], copies: 1 }, '');
  changed = new Set<UiNode>();
  rearranged = new Set<UiNode>();
  removed: UiNode[] = [];
  /** How many nodes the current build may add, and the count at which it must stop. */
  room = 0;
  ceiling = 0;
  #credit = 0;
  #refusals = 0;
  #instances = new Map<string, Set<UiNode>>();
  /** Nodes to arrange; true if their definition changed too. */
  #structure = new Map<UiNode, boolean>();
  #bindings = new Set<Binding>();
  #refused = new Set<UiNode>();
  #scheduled = false;

  constructor(
    readonly surface: Surface,
    readonly host: TreeHost,
  ) {
    surface.listeners.add(this.redefine);
    this.redefine();
  }

  get root(): UiNode | undefined {
    return this.top.children[0];
  }

  /** Marks the instances of a component as out of date; with no id, the choice of root. */
  redefine = (id?: string): void => {
    if (id === undefined) this.restructure(this.top);
    for (const node of this.#instances.get(id!) ?? []) this.restructure(node, true);
    // The change may have made room for what was refused.
    for (const node of this.#refused) this.restructure(node);
    this.#refused.clear();
  };

  /** Has the instances of a component drawn again as they are. */
  redraw(id: string): void {
    for (const node of this.#instances.get(id) ?? []) {
      // A changed node's properties are written in place, so no element may hold that object yet.
      node.props = { ...node.props };
      this.changed.add(node);
    }
    this.schedule();
  }

  schedule(): void {
    if (!this.#scheduled) this.host.schedule(this);
    this.#scheduled = true;
  }

  restructure(node: UiNode, redefined = false): void {
    if (!this.#structure.get(node)) this.#structure.set(node, redefined);
    this.schedule();
  }

  reevaluate(binding: Binding): void {
    this.#bindings.add(binding);
    this.schedule();
  }

  forget(binding: Binding): void {
    binding.stop();
    this.#bindings.delete(binding);
  }

  hasFocus(key: string): boolean {
    const node = this.host.focused();
    return node?.tree === this && node.key === key;
  }

  focusedScope(): Scope | undefined {
    return this.host.focused()?.scope;
  }

  focusIsOnAction(): boolean {
    return Object.values(this.host.focused()?.props ?? {}).some((value) => typeof value === 'function');
  }

  add(node: UiNode): UiNode {
    this.surface.engine.alive++;
    if (!this.#instances.get(node.id)?.add(node)) this.#instances.set(node.id, new Set([node]));
    return node;
  }

  remove(node: UiNode): void {
    this.surface.engine.alive--;
    const instances = this.#instances.get(node.id)!;
    if (instances.delete(node) && !instances.size) this.#instances.delete(node.id);
    this.changed.delete(node);
    this.#refused.delete(node);
    this.removed.push(node);
  }

  /** Sets the room for a build, which `credit` nodes will leave at its end. */
  allow(credit = this.#credit): void {
    const { alive, borrowed, limits } = this.surface.engine;
    const most = limits.elements + borrowed;
    const share = this.#refusals > MOST_REFUSALS ? 0 : Math.max(LEAST_ROOM, most / 2 ** this.#refusals);
    this.#credit = credit;
    this.room = Math.min(most - alive + credit, share);
    this.ceiling = alive + this.room;
  }

  /** A node keeps the children it had, as the new ones were too many. */
  refuse(node: UiNode): void {
    const error = limitError('elements', this.surface.engine.limits, node.definition?.path);
    if (!this.#refusals) this.surface.report(toProblem(error, ''), true);
    this.#refusals++;
    this.#refused.add(node);
    this.allow();
  }

  /** Applies what has happened since the last flush. The structure comes first, so nothing is evaluated in vain. */
  flush(): Changes {
    this.#scheduled = true;
    this.#refusals = 0;
    while (this.#structure.size || this.#bindings.size) {
      const structure = [...this.#structure].sort(([a], [b]) => a.depth - b.depth);
      this.#structure.clear();
      for (const [node, redefined] of structure) {
        if (node.disposed) continue;
        if (redefined) node.define(true);
        else node.arrange(true);
      }
      if (this.#structure.size) continue;
      for (const binding of this.#bindings) {
        this.#bindings.delete(binding);
        binding.node.set(binding.key, binding.evaluate());
      }
    }
    const { changed, rearranged, removed } = this;
    if (removed.length) this.surface.locals.closeRemoved(this);
    Object.assign(this, { changed: new Set(), rearranged: new Set(), removed: [] });
    this.#scheduled = false;
    return { changed, rearranged, removed };
  }

  dispose(): void {
    this.surface.listeners.delete(this.redefine);
    this.surface.locals.release(this);
    this.top.dispose();
  }
}
