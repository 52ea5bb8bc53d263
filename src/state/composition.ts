import type { Definition } from '../catalog/check.js';
import { A2uiError, quote } from '../protocol/problem.js';
import type { Surface } from './surface.js';

/** The fault, if any, in putting `child` inside `parent`, which is the surface itself if undefined. */
function mismatch(
  parent: Definition | undefined,
  child: Definition,
  childPath: string,
  referencePath: string,
): A2uiError | undefined {
  const { allowedParents } = child.shape;
  const allowedChildren = parent?.shape.allowedChildren;
  if (allowedParents?.includes(parent?.type ?? 'Surface') === false) {
    return new A2uiError(
      'UNALLOWED_PARENT',
      `${child.type} may be only inside: ${allowedParents.join(', ')}.`,
      childPath,
    );
  }
  if (allowedChildren?.includes(child.type) === false) {
    return new A2uiError(
      'UNALLOWED_CHILD',
      `${parent!.type} may hold only: ${allowedChildren.join(', ')}.`,
      referencePath,
    );
  }
}

/**
 * Takes out of `incoming` each component that would break `allowedParents` or `allowedChildren`. If parent and child
 * are both new, the child goes, so that its siblings still draw.
 */
export function checkComposition(
  surface: Surface,
  incoming: Map<string, Definition>,
  fault: (error: A2uiError) => void,
): void {
  for (const { shape } of incoming.values())
    if (shape.allowedParents || shape.allowedChildren) surface.constrained = true;
  if (!surface.constrained) return;
  const refuse = (id: string, error?: A2uiError) => error && incoming.delete(id) && fault(error);
  for (const definition of incoming.values()) {
    const { id, path } = definition;
    if (id === surface.root) refuse(id, mismatch(undefined, definition, path, path));
    for (const parent of surface.parents.get(id) ?? []) {
      if (!incoming.has(parent)) refuse(id, mismatch(surface.components.get(parent), definition, path, path));
    }
    for (const { at, ids, single, template } of definition.children) {
      ids.forEach((childId, index) => {
        const place = `${path}/${at}${single ? '' : `/${template === undefined ? index : 'componentId'}`}`;
        const fresh = incoming.get(childId);
        if (fresh) refuse(childId, mismatch(definition, fresh, fresh.path, place));
        const kept = !incoming.has(childId) && surface.components.get(childId);
        if (kept) refuse(id, mismatch(definition, kept, place, place));
      });
    }
  }
}

export const cycleError = ({ id, path }: Definition) =>
  new A2uiError('RECURSION_LIMIT_EXCEEDED', `The component ${quote(id)} contains itself.`, path);

/** Throws if fixed children would lead from an incoming component back to it. */
export function checkCycles(surface: Surface, incoming: Map<string, Definition>): void {
  const cleared = new Set<string>();
  const visit = (id: string, trail: string[]) => {
    const definition = incoming.get(id) ?? surface.components.get(id);
    if (!definition || cleared.has(id) || trail.length > surface.engine.limits.treeDepth) return;
    if (trail.includes(id)) throw cycleError(definition);
    for (const { ids, template } of definition.children)
      if (template === undefined) for (const child of ids) visit(child, [...trail, id]);
    cleared.add(id);
  };
  for (const id of incoming.keys()) visit(id, []);
}
