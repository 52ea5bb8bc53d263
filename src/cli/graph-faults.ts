import { quote, Tree, type Definition, type Problem, type Surface } from '../core.js';

export interface GraphFault {
  problem: Problem;
  /** The component at fault; otherwise it is the surface. */
  definition?: Definition;
}

/**
 * What is wrong with a surface that gets no more messages: missing and unused components.
 * `sent` holds every id that a message had, valid or not, as an invalid one has been reported already.
 */
export function* graphFaults({ components, parents, root }: Surface, sent: Set<unknown>): Generator<GraphFault> {
  const fault = (severity: Problem['severity'], message: string, path?: string, definition?: Definition) => ({
    problem: { code: 'INTEGRITY_ERROR', severity, message, path },
    definition,
  });
  const missing = (id: string) => !components.has(id) && !sent.has(id);
  // Without the refused components, there is no telling what would have been used.
  const complete = components.has(root) && [...sent].every((id) => components.has(id as string));
  if (missing(root)) yield fault('error', `No component has the id ${quote(root)}, so nothing is drawn.`);
  for (const definition of components.values()) {
    const { id, path, children } = definition;
    for (const { at, ids, single, template } of children) {
      for (const [index, child] of ids.entries()) {
        const place = `${path}/${at}${single ? '' : `/${template === undefined ? index : 'componentId'}`}`;
        if (missing(child)) yield fault('error', `The child ${quote(child)} is never sent.`, place, definition);
      }
    }
    if (complete && id !== root && !parents.has(id))
      yield fault('warning', `No component has ${quote(id)} as a child, so it is never drawn.`, path, definition);
  }
}

/** Builds a surface as the widget would, which reports cycles, limits and expressions that fail. */
export function dryRun(surface: Surface): void {
  const tree = new Tree(surface, {
    locale: 'en',
    schedule() {},
    navigate() {},
    activated: () => false,
    focused: () => undefined,
    windowed: ({ type }) => type === 'List' || type === 'Column',
  });
  tree.flush();
  tree.dispose();
}
