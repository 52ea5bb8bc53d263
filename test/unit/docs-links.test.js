import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { marked } from 'marked';

const ROOT = new URL('../../', import.meta.url);
const MANUAL = readdirSync(new URL('docs', ROOT), { recursive: true }).filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', 'CONTRIBUTING.md', ...MANUAL.map((name) => `docs/${name}`)];

function tokensOf(url, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(url, 'utf8')), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** A heading's anchor, as GitHub makes it. */
const anchorOf = ({ text }) =>
  `#${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-')}`;

const resolves = (url) => existsSync(url) && (!url.hash || tokensOf(url, 'heading').map(anchorOf).includes(url.hash));

for (const name of PAGES) {
  test(`every relative link and anchor in ${name} resolves`, () => {
    const page = new URL(name, ROOT);
    const relative = tokensOf(page, 'link', 'image')
      .map(({ href }) => href)
      .filter((href) => !URL.canParse(href));
    const broken = relative.filter((href) => !resolves(new URL(href, page)));
    assert.deepEqual(broken, []);
  });
}
