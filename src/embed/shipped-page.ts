/** The `embed.html` of this package, with the bundled catalogs. Node is asked for only when it is read. */
export async function readShippedPage(): Promise<string> {
  const [{ readFile }, { createRequire }] = await Promise.all([import('node:fs/promises'), import('node:module')]);
  return readFile(createRequire(import.meta.url).resolve('a2ui-surface/dist/a2ui/embed.html'), 'utf8');
}
