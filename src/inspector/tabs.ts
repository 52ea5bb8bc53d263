import { html, nothing } from 'lit';
import type { Log } from './log.js';

const LABELS = { log: 'Log', problems: 'Problems', components: 'Tree', data: 'Data', capabilities: 'Capabilities' };
export type Tab = keyof typeof LABELS;
const TABS = Object.keys(LABELS) as Tab[];

/** The tab that an attribute names, or else the first. */
export const tabNamed = (name?: string): Tab => TABS.find((tab) => tab === name) ?? 'log';

function badge(problems?: Log) {
  const entries = [...(problems?.entries ?? [])];
  if (!entries.length) return nothing;
  const worst = entries.some(({ kind }) => kind === 'error') ? 'error' : 'warning';
  return html`<span class="badge ${worst}">${entries.length}</span>`;
}

/** The row of tabs, for the panel with the id `view`. */
export function tabsView(current: Tab, problems: Log | undefined, select: (tab: Tab) => void) {
  const onKey = (event: KeyboardEvent) => {
    const at = TABS.indexOf(current);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const tab = TABS.at(to)!;
    select(tab);
    (event.currentTarget as Element).querySelector<HTMLElement>(`#${tab}`)!.focus();
  };
  const button = (tab: Tab) =>
    html`<button role="tab" part="tab" id=${tab} aria-selected=${tab === current} aria-controls="view"
      tabindex=${tab === current ? 0 : -1} @click=${() => select(tab)}
      >${LABELS[tab]}${tab === 'problems' ? badge(problems) : nothing}</button>`;
  return html`<div class="tabs" role="tablist" aria-label="Views" @keydown=${onKey}>${TABS.map(button)}</div>`;
}
