import { readFileSync } from 'node:fs';

/** The code blocks of a page in docs/hosts, each with the heading above it. */
export function codeBlocks(name) {
  const page = readFileSync(new URL(`../../../docs/hosts/${name}.md`, import.meta.url), 'utf8');
  let heading;
  return [...page.matchAll(/^#+ (.*)$|^```(\w+)\n([^]*?)^```$/gm)].flatMap(([, title, language, code]) =>
    title ? ((heading = title), []) : { heading, language, code },
  );
}
