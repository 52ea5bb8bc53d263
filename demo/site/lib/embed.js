const SHOWN = ['protocol', 'transport', 'tool', 'prompt'];

export const socketUrl = (path) => `${location.origin.replace(/^http/, 'ws')}${path}`;

/** The HTML that gives this element, read from the element so that it is always true. */
export function embedCode(element) {
  const tag = element.localName;
  const attributes = SHOWN.filter((name) => element.hasAttribute(name))
    .map((name) => ` ${name}="${element.getAttribute(name)}"`)
    .join('');
  const scripts = [...new Set(['a2ui-surface', tag])].map((name) => `<script src="/dist/${name}.min.js"></script>`);
  return [...scripts, `<${tag}${attributes}></${tag}>`].join('\n');
}
