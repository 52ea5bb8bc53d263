import { WIRE, type Definition } from '../catalog/check.js';
import type { ActionHandler } from '../catalog/types.js';
import type { JsonObject } from '../protocol/json.js';
import type { Path } from '../protocol/pointer.js';
import { toProblem, type A2uiError } from '../protocol/problem.js';
import { runAction } from './actions.js';
import { CANCELLED, PENDING } from './calls.js';
import { coerce, Evaluation, type Environment } from './evaluation.js';
import type { Scope } from './scope.js';
import type { Surface } from './surface.js';
import { Watcher } from './watcher.js';

/** What a binding needs from the node whose property it is. */
export interface BindingOwner {
  readonly tree: { surface: Surface; host: Environment; reevaluate(binding: Binding): void };
  readonly definition?: Definition;
  readonly scope: Scope;
  readonly props: JsonObject;
  readonly disposed: boolean;
  boundPath(pointer: string): Path | undefined;
  set(key: string, value: unknown): void;
}

/** Resolves one property of a node. */
class PropertyEvaluation extends Evaluation {
  readonly caller = 'binding';
  declare readonly watcher: Binding;

  constructor(binding: Binding) {
    const { tree, definition, scope } = binding.node;
    super(tree.surface, tree.host, definition!.dialect, scope, binding);
  }

  protected read(path: Path): unknown {
    const { model } = this.surface;
    model.watch(path, this.watcher);
    return model.get(path);
  }

  report(error: unknown): void {
    const { node, key } = this.watcher;
    const problem = toProblem(error, 'EXPRESSION_ERROR');
    if (problem.message !== this.watcher.lastFault)
      this.surface.report({ ...problem, path: `${node.definition!.path}/${key}` }, /LIMIT/.test(problem.code));
    this.watcher.lastFault = problem.message;
  }

  protected override ownProperty(key: string): unknown {
    return this.watcher.node.props[key];
  }

  protected override handler(action: JsonObject): ActionHandler {
    const { node } = this.watcher;
    return async (options) => {
      const { tree, definition } = node;
      if (!definition || node.disposed) return;
      const path =
        options && 'item' in options && options.item !== undefined ? node.boundPath(options.item) : undefined;
      await runAction(
        tree.surface,
        tree.host,
        definition,
        path ? { path, index: Number(path.at(-1)) } : node.scope,
        action,
      );
    };
  }
}

/** Keeps one property of a node in step with the data that it reads. */
export class Binding extends Watcher {
  lastFault?: string;
  #action?: unknown;

  constructor(
    readonly node: BindingOwner,
    readonly key: string,
  ) {
    super();
  }

  wake(): void {
    this.node.tree.reevaluate(this);
  }

  /** The property's value now. While a call is under way, it keeps the one it had. */
  evaluate(): unknown {
    const { node, key } = this;
    const { props, shape } = node.definition!;
    const property = key === '@accessibility' ? WIRE.Accessibility : shape.props[key];
    const evaluation = new PropertyEvaluation(this);
    // An action reads nothing until it runs, and the same function spares its element a render.
    if (property?.kind === 'action') return (this.#action ??= evaluation.value(props[key], property));
    try {
      return this.track(() => evaluation.value(props[key], property, key));
    } catch (error) {
      const waiting = error === PENDING || error === CANCELLED;
      if (!waiting) evaluation.report(error);
      const keep = waiting || /LIMIT/.test((error as A2uiError)?.code);
      const kept = keep ? node.props[key] : undefined;
      return kept ?? (Array.isArray(props[key]) ? [] : coerce(undefined, property?.kind));
    }
  }
}
