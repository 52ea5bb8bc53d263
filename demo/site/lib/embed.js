const MODULE_TAG = '<script type="module" src="/dist/a2ui/a2ui.js"></script>';
const SHOWN = ['protocol', 'transport', 'tool', 'prompt'];

export const socketUrl = (path) => `${location.origin.replace(/^http/, 'ws')}${path}`;

/** The HTML that gives this element, read from the element so that it is always true. */
export function embedCode(element) {
  const tag = element.localName;
  const attributes = SHOWN.filter((name) => element.hasAttribute(name))
    .map((name) => ` ${name}="${element.getAttribute(name)}"`)
    .join('');
  return `${MODULE_TAG}\n<${tag}${attributes}></${tag}>`;
}
