import { open } from './browser.js';

/** Opens a page with one surface and applies the messages. */
export async function draw(t, messages, { attributes = '', ...options } = {}) {
  const page = await open(t, `<a2ui-surface ${attributes}></a2ui-surface>`, options);
  await page.push(messages);
  return page;
}

/** The pieces of text that are on screen, in reading order, through every shadow root. Fields give `[value]`. */
export const shown = (page, selector = 'a2ui-surface') =>
  page.$eval(selector, async (element) => {
    await element.updateComplete;
    const read = (node) => {
      if (node instanceof Text) return node.data.trim() || [];
      if (!(node instanceof Element) || node.matches('.hidden') || getComputedStyle(node).display === 'none') return [];
      if (node.matches('input, textarea')) return `[${/checkbox|radio/.test(node.type) ? node.checked : node.value}]`;
      const assigned = node.assignedNodes?.();
      return [...(assigned?.length ? assigned : (node.shadowRoot ?? node).childNodes)].flatMap(read);
    };
    return read(element);
  });

/** The bodies of one kind, such as `error`, among the messages to the agent. */
export const sent = async (page, kind) => (await page.seen('send')).flatMap((message) => message[kind] ?? []);

export const dataModel = (page, id = 's') => page.$eval('a2ui-surface', (element, id) => element.getDataModel(id), id);
