import assert from 'node:assert/strict';
import { test } from 'node:test';
import ts from 'typescript';
import { renamable } from '../../scripts/minify.js';

const { options } = ts.getParsedCommandLineOfConfigFile('tsconfig.json', {}, ts.sys);
const program = ts.createProgram(['src/script.ts'], options);
const checker = program.getTypeChecker();

/** The type in which a property name is looked up. Undefined for other identifiers, and for a literal of its own type. */
function ownerOf(name) {
  const { parent } = name;
  if (ts.isPropertyAccessExpression(parent) && parent.name === name)
    return checker.getTypeAtLocation(parent.expression);
  if (
    ts.isObjectBindingPattern(parent.parent) &&
    (parent.propertyName ?? parent.name) === name &&
    !parent.dotDotDotToken
  )
    return checker.getTypeAtLocation(parent.parent);
  if (ts.isObjectLiteralExpression(parent.parent) && parent.name === name) {
    const expected = checker.getContextualType(parent.parent);
    return expected && !(expected.flags & ts.TypeFlags.TypeParameter) ? expected : undefined;
  }
}

test('the minifier renames no property of the DOM or of untyped JSON', () => {
  const renamed = renamable();
  const foreign = [];
  let checked = 0;
  const isOurs = (type, name) =>
    (type.isUnion() ? type.types : [type]).some((each) =>
      checker
        .getApparentType(each)
        .getProperty(name)
        ?.declarations?.some((declaration) => !program.isSourceFileDefaultLibrary(declaration.getSourceFile())),
    );
  for (const file of program.getSourceFiles().filter(({ isDeclarationFile }) => !isDeclarationFile)) {
    const visit = (node) => {
      const owner = ts.isIdentifier(node) && renamed.test(node.text) && ownerOf(node);
      if (owner && ++checked && !isOurs(owner, node.text))
        foreign.push(`${file.fileName}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1} ${node.text}`);
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  assert.ok(checked > 500);
  // Marked's grammar is bundled and renamed with the rest, but has no types.
  assert.deepEqual(
    foreign.filter((place) => !place.endsWith(' fences')),
    [],
  );
});
