/** Drives a surface from inside the browser, for the element tests. */
import { expect, fixture, waitUntil } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { create } from './messages.js';

export const PIXEL =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

/** Every match under a root, through shadow roots. */
export const deepAll = (root, selector) =>
  [...(root.shadowRoot?.children ?? []), ...root.children].flatMap((child) => [
    ...(child.matches(selector) ? [child] : []),
    ...deepAll(child, selector),
  ]);

export function focused() {
  let element = document.activeElement;
  while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

/** Waits until `check` gives a truthy value. */
export const eventually = (check) => waitUntil(check, String(check), { timeout: 60_000 });

/** Clicks the middle of an element with the real mouse, once nothing that it is in is still sliding into place. */
export async function clickOn(element) {
  for (let root = element.getRootNode(); root; root = root.host?.getRootNode()) {
    const ending = root.getAnimations().filter(({ effect }) => effect.getComputedTiming().endTime < Infinity);
    await Promise.allSettled(ending.map(({ finished }) => finished));
  }
  const { x, y, width, height } = element.getBoundingClientRect();
  await sendMouse({ type: 'click', position: [Math.round(x + width / 2), Math.round(y + height / 2)] });
}

/** Draws components after a button that has focus, so that Tab enters them. */
export async function draw(components, model, attributes = '') {
  const page = await fixture(
    `<main><button>Start</button><a2ui-surface ${attributes}></a2ui-surface><button>End</button></main>`,
  );
  const surface = page.querySelector('a2ui-surface');
  const actions = [];
  const errors = [];
  surface.addEventListener('a2ui-action', ({ detail }) => actions.push(detail));
  surface.addEventListener('a2ui-error', ({ detail }) => errors.push(detail.message));
  const settle = async () => {
    await new Promise((resolve) => setTimeout(resolve));
    await surface.updateComplete;
  };
  const ui = {
    page,
    surface,
    actions,
    settle,
    all: (selector) => deepAll(surface, selector),
    one: (selector) => deepAll(surface, selector)[0],
    /** The text of the visible matches. */
    texts: (selector) =>
      ui
        .all(selector)
        .filter((each) => each.checkVisibility())
        .map((each) => each.textContent.trim()),
    model: () => surface.getDataModel('s'),
    push: (input) => (surface.push(input), settle()),
    type: (text) => sendKeys({ type: text }).then(settle),
    async press(...keys) {
      for (const key of keys) await sendKeys({ press: key === 'Space' ? ' ' : key }).then(settle);
    },
    click: (element) => clickOn(element).then(settle),
  };
  await ui.push(create(components, model));
  expect(errors).to.eql([]);
  page.firstElementChild.focus();
  return ui;
}
