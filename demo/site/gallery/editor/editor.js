import '../../lib/action-log.js';
import { loadExamples } from '../../lib/examples.js';
import { formatJson } from './format-json.js';

const { html, render } = A2UI.lit;
const examples = await loadExamples();
const [picker, messages, preview, problemList] = ['example', 'messages', 'preview', 'problems'].map((id) =>
  document.getElementById(id),
);
const MOST_PROBLEMS = 20;
const all = Object.values(examples).flat();
/** What the user has typed, by example, so that looking at another loses nothing. */
const drafts = new Map();
let current;
let frame;
let problems = [];

function showProblems() {
  const entry = ({ severity, message, path }) =>
    html`<li class=${severity}><b>${severity === 'error' ? 'Error' : 'Repaired'}:</b> ${message} <code>${path}</code></li>`;
  const more = problems.length - MOST_PROBLEMS;
  render(
    [
      ...problems.slice(0, MOST_PROBLEMS).map(entry),
      more > 0 ? html`<li class="note">And ${more} more.</li>` : null,
      problems.length ? null : html`<li class="note">None.</li>`,
    ],
    problemList,
  );
}

/** Each edit gets a new element, which knows nothing of the messages before. */
function redraw() {
  const surface = document.createElement('a2ui-surface');
  const found = (problems = []);
  surface.addEventListener('a2ui-error', ({ detail }) => {
    if (found.push(detail) <= MOST_PROBLEMS) showProblems();
  });
  surface.push(messages.value);
  // Half-typed JSON keeps the last drawing. What follows its first fault is noise.
  const syntax = found.find(({ code }) => code === 'PARSE_ERROR');
  if (syntax) problems = [syntax];
  else preview.replaceChildren(surface);
  showProblems();
}

function openExample() {
  current = all.find(({ id }) => `#${id}` === location.hash) ?? current ?? all[0];
  picker.value = current.id;
  messages.value = drafts.get(current) ?? formatJson(current.messages);
  preview.classList.toggle('narrow', examples.basic.includes(current));
  preview.replaceChildren();
  redraw();
}

const group = ([catalog, list]) =>
  html`<optgroup label="The ${catalog} catalog">${list.map(({ id, name }) => html`<option value=${id}>${name}</option>`)}</optgroup>`;
render(Object.entries(examples).map(group), picker);

picker.addEventListener('change', () => location.replace(`#${picker.value}`));
addEventListener('hashchange', openExample);
messages.addEventListener('input', () => {
  drafts.set(current, messages.value);
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(redraw);
});
document.getElementById('reset').addEventListener('click', () => {
  drafts.delete(current);
  openExample();
});
openExample();
