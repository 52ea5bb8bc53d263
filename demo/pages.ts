import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import express, { type Express } from 'express';

const SITE = fileURLToPath(new URL('site', import.meta.url));

/** A whole page. `content` goes on with its title, its own styles and scripts, and its body. */
export const withHead = (content: string) => `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<link rel="icon" href="/icon.svg" />
<link rel="stylesheet" href="/site.css" />
<script src="/site.js"></script>
${content}`;

/** Serves the folder `site`. Each `page.html` in it is its folder's page. */
export function mountSite(app: Express): void {
  // First, as it adds the slash to a folder's address.
  app.use(express.static(SITE));
  for (const file of readdirSync(SITE, { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('page.html')) continue;
    const path = `/${file.replace('page.html', '').replaceAll('\\', '/')}`;
    app.get(path, (_request, response) => response.send(withHead(readFileSync(`${SITE}/${file}`, 'utf8'))));
  }
}
