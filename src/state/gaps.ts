import type { Definition } from '../catalog/check.js';
import { quote, type Problem } from '../protocol/problem.js';
import type { Surface } from './surface.js';

export interface Gap {
  problem: Problem;
  /** The component that names the missing one. The root has none. */
  definition?: Definition;
}

/** The root and the children that a surface lacks, less those that were refused, which have been reported already. */
export function* gapsIn(surface: Surface, refused: Set<unknown> = surface.refused): Generator<Gap> {
  const { id: surfaceId, components, parents, root } = surface;
  const gap = (message: string, path?: string, definition?: Definition): Gap => ({
    problem: { code: 'INTEGRITY_ERROR', severity: 'error', message, surfaceId, path },
    definition,
  });
  const isMissing = (id: string) => !components.has(id) && !refused.has(id);
  if (isMissing(root)) yield gap(`No component has the id ${quote(root)}, so nothing is drawn.`);
  const waiting = new Set([...parents].flatMap(([child, ids]) => (isMissing(child) ? [...ids] : [])));
  for (const id of waiting) {
    const definition = components.get(id);
    for (const { at, ids, single, template } of definition?.children ?? []) {
      for (const [index, child] of ids.entries()) {
        const entry = single ? '' : `/${template === undefined ? index : 'componentId'}`;
        if (isMissing(child))
          yield gap(`The child ${quote(child)} is never sent.`, `${definition?.path}/${at}${entry}`, definition);
      }
    }
  }
}
