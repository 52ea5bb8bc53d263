import { scopesOf } from './scopes.js';

/** By how common they are in code. */
export const LETTERS = [...'etnrisaolcudhpfmgybvwxkSCTEDOAjMNPFILRzBVHUWGKqJYXZQ$_'];

/** The surroundings that are compared, as characters before and after a name, and what a match is worth. */
const CONTEXTS = [
  [2, 2, 2],
  [3, 5, 2],
  [0, 8, 2],
  [5, 0, 1],
  [10, 3, 1],
];
/** How far back gzip looks. */
const WINDOW = 32_000;

/** The nodes of a syntax tree that pass a test. */
function find(tree, test) {
  const found = [];
  JSON.stringify(tree, (_, node) => (node && test(node) && found.push(node), node));
  return found;
}

/** A class's private names, as variables of a scope of their own. */
function privateScope({ block }) {
  if (find(block, ({ type }) => type === 'ClassBody').length > 1) throw new Error('A class holds another class.');
  const uses = find(block, ({ type }) => type === 'PrivateIdentifier');
  const variables = [...new Set(uses.map(({ name }) => name))].map((name) => ({
    name,
    identifiers: uses.filter((use) => use.name === name).map(({ start }) => ({ start: start + 1 })),
    references: [],
  }));
  return { variables, through: [] };
}

const placesOf = ({ identifiers, references }) =>
  [...new Set([...identifiers, ...references.map((use) => use.identifier)].map(({ start }) => start))].sort(
    (a, b) => a - b,
  );

/** For each variable, those that may not have its name. */
function findRivals(scopes) {
  const rivals = new Map(scopes.flatMap(({ variables }) => variables.map((each) => [each, new Set(variables)])));
  for (const { type, through, variables, upper, variableScope } of scopes) {
    const outer = new Set(through.map((use) => use.resolved ?? use.identifier));
    // A block can't declare the name of its `catch`, or of a `var` that is hoisted through it, even if that is unused.
    if (type === 'block' && upper.type === 'catch') upper.variables.forEach((each) => outer.add(each));
    for (const each of variableScope?.variables ?? [])
      if (each.defs.some(({ kind }) => kind === 'var')) outer.add(each);
    for (const other of outer) {
      for (const variable of variables) {
        rivals.get(variable).add(other);
        rivals.get(other)?.add(variable);
      }
    }
  }
  return rivals;
}

/**
 * Takes a minified iife, and gives each one-letter local or private name the letter that stood in the same surroundings
 * before, so that gzip finds longer repeats. A minifier hands out letters by order of declaration instead.
 */
export function nameLocals(code) {
  const scopes = scopesOf(code);
  const all = [...scopes, ...scopes.filter(({ type }) => type === 'class').map(privateScope)];
  const rivals = findRivals(all);
  // In `{ a }`, the name is also a key.
  const shorthands = new Set(find(scopes[0].block, (node) => node.shorthand).map(({ start }) => start));
  const locals = all
    .slice(1)
    .flatMap(({ variables }) => variables.map((variable) => ({ variable, places: placesOf(variable) })))
    .filter(({ variable, places }) => variable.name.length === 1 && !places.some((at) => shorthands.has(at)))
    .sort((a, b) => a.places[0] - b.places[0]);
  const names = new Map(locals.map(({ variable }) => [variable, '']));
  const output = code.split('');
  for (const at of locals.flatMap(({ places }) => places)) output[at] = '\0';
  /** For each context, where each letter last stood in it. */
  const seen = new Map();

  for (const { variable, places } of locals) {
    const taken = new Set([...rivals.get(variable)].map((rival) => names.get(rival) ?? rival.name));
    // A rare letter costs more bits at each use.
    const scores = new Map(LETTERS.map((letter, rank) => [letter, -0.7 * places.length * Math.log2(rank + 2)]));
    const uses = places.flatMap((at) =>
      CONTEXTS.map(([before, after, worth], i) => ({
        at,
        worth,
        key: i + output.slice(at - before, at + after + 1).join(''),
      })),
    );
    for (const { at, worth, key } of uses) {
      for (const [letter, last] of seen.get(key) ?? [])
        if (at - last < WINDOW) scores.set(letter, scores.get(letter) + worth);
    }
    const name = LETTERS.filter((letter) => !taken.has(letter)).reduce((a, b) =>
      scores.get(b) > scores.get(a) ? b : a,
    );
    names.set(variable, name);
    for (const { at, key } of uses) seen.set(key, (seen.get(key) ?? new Map()).set((output[at] = name), at));
  }

  const renamed = output.join('');
  const bindings = (list) => JSON.stringify(list.map(({ variables }) => variables.map(placesOf)));
  if (bindings(scopesOf(renamed)) !== bindings(scopes)) throw new Error('Renaming changed what a name refers to.');
  return renamed;
}
