import basic from '../../catalogs/basic/catalog.generated.js';
import { functions } from '../../catalogs/basic/functions.js';
import { Registry, Session, Tree } from '../../src/core.js';

/** Lets promises and zero-delay work settle. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

/** A session with no DOM and no connection. `seen` lists the details of its events by type. */
export function headless({ catalogs = [], strict = false, limits, activated = () => true, connection } = {}) {
  const registry = new Registry();
  for (const registration of [{ catalog: basic, functions }, ...catalogs]) registry.register(registration);
  const seen = { action: [], send: [], error: [], text: [], status: [], trace: [], 'surface-change': [], navigate: [] };
  const trees = new Map();
  const dirty = new Set();
  const flush = () => dirty.forEach((tree) => dirty.delete(tree) && tree.flush());
  const host = {
    locale: 'en-US',
    activated,
    navigate: (url) => seen.navigate.push(url),
    schedule: (tree) => dirty.add(tree) && queueMicrotask(flush),
    windowed: () => false,
    focused: () => undefined,
  };
  const emit = (type, detail) => {
    if (type === 'surface-change') {
      const { surfaceId, change } = detail;
      dirty.delete(trees.get(surfaceId));
      trees.get(surfaceId)?.dispose();
      if (change === 'created') trees.set(surfaceId, new Tree(engine.surfaces.get(surfaceId), host));
      else trees.delete(surfaceId);
    }
    return seen[type].push(detail) > 0;
  };
  const session = new Session(registry, { emit, locale: () => host.locale }, connection);
  const { engine } = session;
  engine.strict = strict;
  Object.assign(engine.limits, limits);

  const nodes = (surfaceId = 's') => {
    flush();
    const below = (node) => (node?.definition ? [node, ...node.children.flatMap(below)] : []);
    return below(trees.get(surfaceId)?.root);
  };
  return {
    session,
    seen,
    nodes,
    push: (...inputs) => inputs.forEach((input) => (session.push(input), flush())),
    node: (id, surfaceId) => nodes(surfaceId).find((node) => node.id === id),
    /** The text of every Text, in order. */
    texts: (surfaceId) => nodes(surfaceId).flatMap(({ props }) => props.text ?? []),
    data: (surfaceId = 's') => JSON.parse(JSON.stringify(engine.surfaces.get(surfaceId).model.peek([]))),
    /** The bodies of one kind, such as `error`, among the messages to the agent. */
    sent: (kind) => seen.send.flatMap((message) => message[kind] ?? []),
    /** What the host has been told, as `severity code path`. */
    problems: () => seen.error.map(({ severity, code, path }) => [severity, code, path].join(' ').trim()),
  };
}
