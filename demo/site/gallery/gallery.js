import '../lib/action-log.js';
import { loadExamples } from '../lib/examples.js';

const { html, render } = A2UI.lit;
const examples = await loadExamples();

function figure({ id, name, messages }) {
  const surface = document.createElement('a2ui-surface');
  surface.push(messages);
  return html`<figure id=${id}>
    <figcaption>${name} <a href="editor/#${id}" aria-label="Edit ${name}">Edit</a></figcaption>
    ${surface}
  </figure>`;
}

for (const [catalog, list] of Object.entries(examples)) render(list.map(figure), document.getElementById(catalog));
