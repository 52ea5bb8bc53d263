import '../lib/action-log.js';
import '../lib/code-sample.js';
import { loadMessages } from '../lib/examples.js';
import { load } from '../lib/load.js';

const { html, render } = A2UI.lit;
const ACCENTS = {
  Teal: '#0f766e',
  Blue: '#2563eb',
  Violet: '#9333ea',
  Rose: '#e11d48',
  Orange: '#ea580c',
  Yellow: '#facc15',
};
const form = document.querySelector('#tokens');
const accent = form.elements['color-accent'];
const sheet = new CSSStyleSheet();

/** The preview is styled by the very text that is offered for copying. */
function apply() {
  const lines = [...form.querySelectorAll('[name]')]
    .filter((field) => field === accent || field.value !== (field.defaultValue ?? ''))
    .map(({ name, value, type }) => `  --a2ui-${name}: ${value}${type === 'range' ? 'px' : ''};\n`);
  const css = `a2ui-surface {\n${lines.join('')}}`;
  sheet.replaceSync(`#preview { ${css} }`);
  document.querySelector('#css').code = css;
}

function swatch([name, colour]) {
  const choose = () => {
    accent.value = colour;
    apply();
  };
  return html`<button type="button" aria-label=${name} title=${name} @click=${choose}>
    <svg viewBox="0 0 2 2" aria-hidden="true"><circle cx="1" cy="1" r="1" fill=${colour}></circle></svg>
  </button>`;
}

document.adoptedStyleSheets = [sheet];
render(Object.entries(ACCENTS).map(swatch), document.querySelector('#swatches'));
form.addEventListener('input', apply);
// The event comes before the fields have changed.
form.addEventListener('reset', () => setTimeout(apply));
apply();

document.querySelectorAll('[data-example]').forEach(async (surface) => {
  for (const messages of await Promise.all(surface.dataset.example.split(' ').map(loadMessages)))
    surface.push(messages);
});
document.querySelectorAll('[data-source]').forEach(async (sample) => {
  sample.code = await (await load(sample.dataset.source)).text();
});
