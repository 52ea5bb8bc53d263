import '../lib/action-log.js';
import { loadExamples } from '../lib/examples.js';

const { html, render } = A2UI.lit;
const examples = await loadExamples();

const figure = ({ id, name }) => html`<figure id=${id}>
  <figcaption>${name} <a href="editor/#${id}" aria-label="Edit ${name}">Edit</a></figcaption>
  <a2ui-surface></a2ui-surface>
</figure>`;

for (const [catalog, list] of Object.entries(examples)) {
  render(list.map(figure), document.getElementById(catalog));
  for (const { id, messages } of list) document.querySelector(`#${id} a2ui-surface`).push(messages);
}
