import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';

/** The source files that one imports, be it only for their types or only on demand. */
const importsOf = (file) =>
  ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => join(dirname(file), fileName.replace(/\.js$/, '.ts')))
    .filter((path) => path.endsWith('.ts') && existsSync(path));

test('no source file leads back to itself through its imports', () => {
  const circles = [];
  const cleared = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) return circles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    if (cleared.has(file)) return;
    for (const next of importsOf(file)) visit(next, [...trail, file]);
    cleared.add(file);
  };
  for (const folder of ['src', 'catalogs'])
    for (const name of readdirSync(folder, { recursive: true }))
      if (name.endsWith('.ts')) visit(join(folder, name), []);
  assert.ok(cleared.has('src/state/engine.ts'));
  assert.deepEqual(circles, []);
});
