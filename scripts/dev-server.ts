/** The demo, with a line added to the widget's script that reloads the page when this server has started again. */
import { readFileSync } from 'node:fs';
import { Router } from 'express';
import { DEFAULT_PORT, startDemo } from '../demo/server.js';

const RELOAD = `{
  const server = new EventSource('/reload');
  server.onerror = () => (server.onopen = () => location.reload());
}`;

const reloading = Router()
  .get('/reload', (_, response) => void response.type('text/event-stream').write('retry: 200\n\n'))
  .get(['/dist/a2ui-surface.min.js', '/dist/a2ui/a2ui.js'], ({ path }, response) => {
    response.type('js').send(`${readFileSync(`.${path}`, 'utf8')}\n${RELOAD}`);
  });

const { url } = await startDemo({ port: Number(process.env.PORT || DEFAULT_PORT), first: reloading });
console.log(`The demo is at ${url}`);
