/** Draws a block in the editor with the widget itself, from the same div that the site's pages get. */
import type { Problem } from '../../api.js';
import { site, wp, type Attributes } from './globals.js';

const { createElement: h, useEffect, useRef } = wp.element;

/** Typing in the block's form draws it again after this many milliseconds. */
const PAUSE = 300;

interface PreviewProps {
  kind: 'surface' | 'chat';
  attributes: Attributes;
  /** Is given the widget's errors, each time that there are others. */
  onFaults(messages: string[]): void;
}

/** The editor's canvas is a document of its own. */
function loadWidget(canvas: Document): void {
  if (canvas.querySelector('script[data-a2ui-agents]')) return;
  const script = Object.assign(canvas.createElement('script'), { type: 'module', src: site.script });
  for (const [name, value] of Object.entries(site.owner)) script.setAttribute(name, value);
  canvas.head.append(script);
}

function createDiv(canvas: Document, kind: string, attributes: Attributes): HTMLElement {
  const div = canvas.createElement('div');
  for (const [name, value] of Object.entries({ ...attributes, persist: 'none', [`a2ui-${kind}`]: true }))
    if (value) div.setAttribute(`data-${name}`, value === true ? '' : value);
  return div;
}

export function Preview({ kind, attributes, onFaults }: PreviewProps) {
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    const draw = () => {
      const canvas = box.current!.ownerDocument;
      const div = createDiv(canvas, kind, attributes);
      const faults = new Set<string>();
      div.addEventListener('a2ui-error', (event) => {
        const { severity, message } = (event as CustomEvent<Problem>).detail;
        if (severity === 'error') onFaults([...faults.add(message)]);
      });
      onFaults([]);
      loadWidget(canvas);
      box.current!.replaceChildren(div);
    };
    const timer = setTimeout(draw, PAUSE);
    return () => clearTimeout(timer);
  }, [kind, JSON.stringify(attributes)]);
  return h('div', { ref: box });
}
