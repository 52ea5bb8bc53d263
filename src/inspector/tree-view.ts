import { html, nothing } from 'lit';
import type { Masker, Surface } from '../core.js';
import { count, jsonView } from './json-view.js';

interface Line {
  id: string;
  depth: number;
  /** The list that it repeats for. */
  template?: string;
  /** It is further up too, with its children. */
  again: boolean;
}

/** A surface's components from the root down, then those that nothing leads to. */
function* lines({ components, root }: Surface): Generator<Line | 'unused'> {
  const seen = new Set<string>();
  function* from(id: string): Generator<Line> {
    const stack: Omit<Line, 'again'>[] = [{ id, depth: 0 }];
    for (let line; (line = stack.pop());) {
      const { id, depth } = line;
      const again = seen.has(id);
      yield { ...line, again };
      seen.add(id);
      const children = (!again && components.get(id)?.children) || [];
      for (const child of children.flatMap(({ ids, template }) => ids.map((id) => ({ id, template }))).reverse())
        stack.push({ ...child, depth: depth + 1 });
    }
  }
  yield* from(root);
  const unused = [...components.keys()].filter((id) => !seen.has(id));
  if (unused.length) yield 'unused';
  for (const id of unused) if (!seen.has(id)) yield* from(id);
}

/** Indents a line, but never so far that a narrow panel has no room left for it. */
const guides = (depth: number) => Array.from({ length: Math.min(depth, 12) }, () => html`<i></i>`);

export interface TreeOptions {
  masker: Masker;
  /** The components whose properties show. */
  opened: Set<string>;
  toggle(key: string): void;
  /** How many more lines may be drawn. It goes below zero if some were left out. */
  room: number;
}

/** The component tree of one surface. */
export function treeView(surface: Surface, options: TreeOptions) {
  const { masker, opened, toggle } = options;
  const rows = [];
  for (const line of lines(surface)) {
    if (--options.room < 0) break;
    if (line === 'unused') {
      rows.push(html`<p class="aside">Not reached from the root</p>`);
      continue;
    }
    const { id, depth, template, again } = line;
    const definition = surface.components.get(id);
    const key = JSON.stringify([surface.id, id]);
    const open = opened.has(key) && !again;
    const props = definition && (masker.message(definition.props, 'component') as Record<string, unknown>);
    const main = props?.text ?? props?.label ?? props?.value ?? props?.name ?? props?.url;
    const gist =
      typeof main === 'string' ? `“${main.slice(0, 100)}”` : (main as Record<string, string> | undefined)?.['@path'];
    const label = html`${guides(depth)}<span class="line"><b class=${definition ? '' : 'missing'}>${definition?.type ?? 'Missing'}</b>
      <span class="id">${id}</span> ${template === undefined ? nothing : html`<span class="tag">each of ${template}</span>`}
      <span class="gist">${again ? 'as above' : gist}</span><span class="hidden">, level ${depth + 1}</span></span>`;
    rows.push(
      props && !again
        ? html`<button class="node" aria-expanded=${open} @click=${() => toggle(key)}>${label}</button>${open ? jsonView(props) : nothing}`
        : html`<div class="node">${label}</div>`,
    );
  }
  return html`<div class="tree">${rows}</div>`;
}

/** The line above a surface's tree or data. */
export const surfaceHeading = ({ id, dialect, components, catalogId }: Surface) =>
  html`<div class="group"><b>${id}</b><span class="tag" title=${catalogId ?? nothing}>${dialect.version ?? 'v0.8'}</span><span
    >${count(components.size, 'component')}</span></div>`;
