import { readFileSync } from 'node:fs';

export const docsPage = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');

/** The code blocks of a page, each with the heading above it and any file name after its language. */
export function codeBlocks(name) {
  let heading;
  return [...docsPage(name).matchAll(/^#+ (.*)$|^```(\w+) ?(\S*)\n([^]*?)^```$/gm)].flatMap(
    ([, title, language, file, code]) => (title ? ((heading = title), []) : { heading, language, file, code }),
  );
}

/** The code of a page's blocks, in one language or in all. */
export const printed = (name, language) =>
  codeBlocks(name)
    .filter((block) => !language || block.language === language)
    .map(({ code }) => code);

/** The blocks that name a file, by that name. */
export const printedFiles = (name) =>
  Object.fromEntries(codeBlocks(name).flatMap(({ file, code }) => (file ? [[file, code]] : [])));
