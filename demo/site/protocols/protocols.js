import '../lib/code-sample.js';
import { embedCode, socketUrl } from '../lib/embed.js';

const { html, render } = A2UI.lit;
/** An A2A or AG-UI agent speaks only when spoken to. */
const prompt = 'Show my case';
const SUGGESTIONS = ['Find other flights', 'Can I talk to a person?'];
const PROTOCOLS = {
  sse: { name: 'SSE', about: 'Plain A2UI: a stream down, and a POST up.', attributes: { transport: '/agent' } },
  websocket: {
    name: 'WebSocket',
    about: 'Plain A2UI, with one message in each frame.',
    attributes: { transport: socketUrl('/agent') },
  },
  a2a: {
    name: 'A2A 1.0',
    about: 'Found by its agent card. Each turn is a task.',
    attributes: { protocol: 'a2a', transport: '/a2a', prompt },
  },
  'a2a-0.3': {
    name: 'A2A 0.3',
    about: 'This card offers only A2UI v0.9.1, so both sides speak that.',
    attributes: { protocol: 'a2a', transport: '/a2a-0.3', prompt },
  },
  'ag-ui': {
    name: 'AG-UI',
    about: 'Each turn is a run, and each surface an activity.',
    attributes: { protocol: 'ag-ui', transport: '/ag-ui', prompt },
  },
  mcp: {
    name: 'MCP',
    about: 'Each turn is a tool call, over Streamable HTTP.',
    attributes: { protocol: 'mcp', transport: '/mcp', tool: 'show' },
  },
};

/** Each protocol has a conversation of its own, which a reload brings back. */
function connect() {
  const chosen = Object.keys(PROTOCOLS).find((id) => `#${id}` === location.hash) ?? 'sse';
  const { about, attributes } = PROTOCOLS[chosen];
  const chat = Object.assign(document.createElement('a2ui-chat'), {
    id: 'chat',
    heading: 'Passenger care',
    suggestions: SUGGESTIONS,
  });
  for (const [name, value] of Object.entries({ ...attributes, persist: 'tab' })) chat.setAttribute(name, value);
  const inspector = document.createElement('a2ui-inspector');
  inspector.setAttribute('for', chat.id);

  document.querySelector('#talk').replaceChildren(chat, inspector);
  document.querySelector('#about').textContent = about;
  document.querySelector('#embed').code = embedCode(chat);
  document.querySelector(`#protocol [value="${chosen}"]`).checked = true;
}

const picker = document.querySelector('#protocol');
const option = ([id, { name }]) => html`<label><input type="radio" name="protocol" value=${id}>${name}</label>`;
render(Object.entries(PROTOCOLS).map(option), picker);
picker.addEventListener('change', ({ target }) => location.replace(`#${target.value}`));
addEventListener('hashchange', connect);
connect();
