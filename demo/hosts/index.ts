/** The demo's pages under /hosts/. An app is bundled when it is first opened, so that starting takes no longer. */
import { readFileSync } from 'node:fs';
import type { Express } from 'express';
import { createHandler } from '../../src/agent/index.js';
import { toNodeListener } from '../../src/agent/node.js';
import { withHead } from '../pages.js';
import { feedbackAgent } from './agent.js';
import { bundle, FRAMEWORKS } from './bundle.js';

/** The title, the lead and the file to show. */
const HOSTS = {
  vue: [
    'Vue',
    'A typed component with props, events and slots. The stars are a Vue component.',
    'src/feedback-page.vue',
  ],
  angular: [
    'Angular',
    'A standalone directive with inputs and outputs. The stars are an Angular component.',
    'src/feedback-page.ts',
  ],
  react: ['React', 'A typed component, here in Strict Mode. The stars are a React component.', 'src/feedback-page.tsx'],
  cms: ['WordPress and other CMSs', 'A plain div, which a CMS leaves in an author’s post.', 'post.html'],
};

/** The apps compile a catalog in the browser, and their frameworks write style tags. */
const APP_POLICY = "default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'";

const page = (title: string, lead: string, body: string, head = '') =>
  withHead(`<title>${title} · a2ui-surface</title>
<link rel="stylesheet" href="/hosts/hosts.css">
${head}
<site-header></site-header>
<main id="main"><h1>${title}</h1><p class="lead">${lead}</p>${body}</main>`);

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');

function hostPage(name: keyof typeof HOSTS, body: string, head?: string): string {
  const [title, lead, file] = HOSTS[name];
  const source = read(`${name}/${file}`).replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const columns = `<div class="split">
<div class="panel stage host">${body}</div>
<section class="panel code"><header><h2>${file}</h2></header><pre tabindex="0">${source}</pre></section>
</div>
<p class="note">The source is in <code>demo/hosts/${name}</code>, and the guide in <code>docs/hosts/${name}.md</code>.</p>`;
  return page(title, lead, columns, head);
}

/** Returns a function that ends the agent's conversations. */
export function mountHosts(app: Express): () => Promise<void> {
  const agent = createHandler(feedbackAgent);
  app.use('/hosts/agent', toNodeListener(agent));
  app.get('/hosts/hosts.css', (_request, response) => response.type('css').send(read('hosts.css')));
  app.get('/hosts/cms', (_request, response) => response.send(hostPage('cms', read('cms/post.html'))));
  app.get('/hosts', (_request, response) => {
    const tiles = Object.entries(HOSTS).map(
      ([name, [title, lead]]) => `<li><a class="tile" href="/hosts/${name}/"><h2>${title}</h2><p>${lead}</p></a></li>`,
    );
    response.send(page('Hosts', 'One agent’s card in four kinds of site.', `<ul class="tiles">${tiles.join('')}</ul>`));
  });

  for (const name of FRAMEWORKS) {
    let files: ReturnType<typeof bundle> | undefined;
    app.get(`/hosts/${name}/app.:type`, async ({ params: { type } }, response) =>
      response.type(type).send((await (files ??= bundle(name)))[type]),
    );
    app.get(`/hosts/${name}{/*route}`, (_request, response) => {
      const head = `<link rel="stylesheet" href="/hosts/${name}/app.css"><script type="module" src="/hosts/${name}/app.js"></script>`;
      response.set('Content-Security-Policy', APP_POLICY).send(hostPage(name, '<div id="app"></div>', head));
    });
  }
  return agent.close;
}
