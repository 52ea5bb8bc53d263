import { gapsIn, quote, Tree, type Gap, type Surface } from '../core.js';

/**
 * What is wrong with a surface that gets no more messages: missing and unused components.
 * `sent` holds every id that a message had, valid or not, as an invalid one has been reported already.
 */
export function* graphFaults(surface: Surface, sent: Set<unknown>): Generator<Gap> {
  const { components, parents, root } = surface;
  yield* gapsIn(surface, sent);
  // Without the refused components, there is no telling what would have been used.
  if (!components.has(root) || ![...sent].every((id) => components.has(id as string))) return;
  for (const definition of components.values()) {
    const { id, path } = definition;
    if (id === root || parents.has(id)) continue;
    const message = `No component has ${quote(id)} as a child, so it is never drawn.`;
    yield { problem: { code: 'INTEGRITY_ERROR', severity: 'warning', message, path }, definition };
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
