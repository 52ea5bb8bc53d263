import './lib/action-log.js';
import './lib/code-sample.js';
import { embedCode, socketUrl } from './lib/embed.js';

const URLS = { sse: '/agent', websocket: socketUrl('/agent') };
const surface = document.querySelector('a2ui-surface');
const status = document.querySelector('#status');

function show() {
  document.querySelector('#embed').code = embedCode(surface);
  status.dataset.status = surface.status;
  status.textContent = surface.status === 'open' ? 'connected' : surface.status;
}

document.querySelector('#transport').addEventListener('change', ({ target }) => {
  surface.setAttribute('transport', URLS[target.value]);
  show();
});
surface.addEventListener('a2ui-status', show);
show();
