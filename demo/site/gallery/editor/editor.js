import '../../lib/action-log.js';
import { loadExamples } from '../../lib/examples.js';
import { drafts } from './drafts.js';
import { formatJson } from './format-json.js';

const { html, render } = A2UI.lit;
const examples = await loadExamples();
const [picker, messages, gutter, preview, problemList] = ['example', 'messages', 'gutter', 'preview', 'problems'].map(
  (id) => document.getElementById(id),
);
const MOST_PROBLEMS = 20;
const all = Object.values(examples).flat();
let current;
let frame;
/** What the checker found in the text, each with its line. */
let findings = [];
/** What only the preview can know, such as a function that there is no agent to ask for. */
let heard = [];

/** Without the server's answer, the preview's own errors still show, with no lines. */
const check = (text) =>
  fetch('/gallery/editor/check', { method: 'POST', body: text })
    .then((response) => response.json())
    .catch(() => []);

function goToLine(line) {
  const lines = messages.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  messages.focus();
  messages.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  messages.scrollTop = (messages.scrollHeight * (line - 1)) / lines.length - messages.clientHeight / 2;
}

function showLineNumbers() {
  gutter.textContent = messages.value
    .split('\n')
    .map((_, index) => index + 1)
    .join('\n');
  gutter.scrollTop = messages.scrollTop;
}

function showProblems() {
  const problems = [
    ...findings,
    ...heard.filter(({ message }) => !findings.some((found) => found.message === message)),
  ];
  const place = (line) => line && html`<button class="line" @click=${() => goToLine(line)}>Line ${line}</button>`;
  const entry = ({ severity, message, path, line }) =>
    html`<li class=${severity}><b>${severity === 'error' ? 'Error' : 'Warning'}:</b> ${message} <code>${path}</code> ${place(line)}</li>`;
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
async function redraw() {
  const text = messages.value;
  showLineNumbers();
  const found = await check(text);
  if (text !== messages.value) return;
  // Half-typed JSON keeps the last drawing. What follows its first fault is noise.
  const syntax = found.find(({ code }) => code === 'PARSE_ERROR');
  findings = syntax ? [syntax] : found;
  const errors = (heard = []);
  showProblems();
  if (syntax) return;
  const surface = document.createElement('a2ui-surface');
  surface.addEventListener('a2ui-error', ({ detail }) => {
    if (errors.push(detail) <= MOST_PROBLEMS) showProblems();
  });
  surface.push(text);
  preview.replaceChildren(surface);
}

function openExample() {
  current = all.find(({ id }) => `#${id}` === location.hash) ?? current ?? all[0];
  picker.value = current.id;
  messages.value = drafts.get(current.id) ?? formatJson(current.messages);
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
  drafts.set(current.id, messages.value);
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(redraw);
});
messages.addEventListener('scroll', () => (gutter.scrollTop = messages.scrollTop));
document.getElementById('reset').addEventListener('click', () => {
  drafts.delete(current.id);
  openExample();
});
openExample();
