import MagicString from 'magic-string';
import { scopesOf } from './scopes.js';

/** These methods leave no state in a regex that they are given. */
const STATELESS_USE = /\.(replace|match|matchAll|split)\($/;

/**
 * Takes an iife, and does what the minifiers leave undone because they count bytes before gzip. At its top level,
 * constants are written where they are used, and functions and classes join the `let` lists around them.
 */
export function foldDeclarations(code) {
  const output = new MagicString(code);
  const scopes = scopesOf(code);
  const text = ({ start, end }) => code.slice(start, end);
  const before = ({ start }) => code.slice(start - 12, start);

  function inline({ init }, references) {
    const uses = references.filter((use) => !use.init);
    const literal = init?.type === 'Literal' || init?.expressions?.length === 0;
    if (!literal || uses.some((use) => use.isWrite())) return;
    if (init.regex) {
      const stateless =
        !/[gy]/.test(init.regex.flags) || uses.every((use) => STATELESS_USE.test(before(use.identifier)));
      if (!stateless || (uses.length > 1 && text(init).length > 40)) return;
    }
    for (const { identifier } of uses) output.overwrite(identifier.start, identifier.end, `(${text(init)})`);
  }

  for (const { name, defs, references } of scopes[0].variables) {
    const node = defs[0]?.node;
    if (node?.type === 'VariableDeclarator' && node.id.name === name) inline(node, references);
    else if (node?.type === 'ClassDeclaration')
      output.overwrite(node.start, node.id.end, `let ${name}=class `).appendLeft(node.end, ';');
    else if (node?.type === 'FunctionDeclaration' && !node.generator && !/\b(this|arguments)\b/.test(text(node))) {
      output.overwrite(node.start, node.id.end, `let ${name}=${node.async ? 'async' : ''}`);
      output.appendLeft(node.body.start, '=>').appendLeft(node.end, ';');
    }
  }
  // As in the source, which is compiled without `useDefineForClassFields`, a public field with no value is only a type.
  for (const field of scopes.flatMap(({ type, block }) => (type === 'class' ? block.body.body : []))) {
    if (field.key?.type === 'Identifier' && !field.value) output.remove(field.start, field.end);
  }
  return output.toString();
}
