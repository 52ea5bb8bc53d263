/** Puts things into a self-contained page, for the build and the CLI, and finds them again for the kit. */

/** A catalog that a page can draw. */
export interface PageCatalog {
  catalogId: string;
  protocolVersion?: string;
}

/** Before the page's last `</body>`, as a script may hold the same text. */
function append(page: string, markup: string): string {
  const end = page.lastIndexOf('</body>');
  return page.slice(0, end) + markup + page.slice(end);
}

/** The HTML parser acts on two sequences inside a script. These spellings mean the same in strings and patterns. */
export function withScript(page: string, script: string): string {
  const inert = script.replace(/<\/(?=script)/gi, '<\\/').replaceAll('<!--', '<!\\x2d-');
  return append(page, `<script>${inert}\n</script>`);
}

export const withStyles = (page: string, styles: string): string =>
  append(page, `<style>${styles.replace(/<\/(?=style)/gi, '<\\/')}</style>`);

/** The server must know what the page can draw before the page has run, so the markup says it. */
export function withCatalog(page: string, { catalogId, protocolVersion }: PageCatalog): string {
  const note = encodeURIComponent(JSON.stringify({ catalogId, protocolVersion }));
  return append(page, `<template data-a2ui-catalog="${note}"></template>`);
}

export const catalogsOf = (page: string): PageCatalog[] =>
  Array.from(page.matchAll(/<template data-a2ui-catalog="([^"]+)">/g), ([, note]) =>
    JSON.parse(decodeURIComponent(note)),
  );
