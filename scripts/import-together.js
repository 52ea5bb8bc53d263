/**
 * A Rollup plugin that has each `import()` also ask for the chunks that its target imports. A browser would learn of
 * those only from the target, a round trip later. Chunks with a module that matches `fetchedAnyway` are left out.
 */
export const importTogether = (fetchedAnyway) => ({
  name: 'import-together',
  renderDynamicImport({ getTargetChunkImports }) {
    const isNeeded = ({ chunk }) => !chunk.moduleIds.some((id) => fetchedAnyway.test(id));
    const others = (getTargetChunkImports() ?? []).filter(isNeeded);
    if (!others.length) return null;
    const imports = others.map(({ resolvedImportPath }) => `import(${resolvedImportPath})`);
    return { left: 'Promise.all([import(', right: `), ${imports.join(', ')}]).then(([part]) => part)` };
  },
});
