/** The `embed.html` of this package, with the bundled catalogs. Node is asked for only when it is read. */
export async function readShippedPage(): Promise<string> {
  const { readFile } = await import('node:fs/promises');
  // The build keeps the source's folders, under dist/esm/lib.
  const root = new URL('../../', import.meta.url).href.replace(/dist\/esm\/lib\/$/, '');
  return readFile(new URL('dist/a2ui/embed.html', root), 'utf8');
}
