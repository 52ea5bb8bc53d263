import { css, html, nothing, type PropertyValues } from 'lit';
import { CatalogElement, focusStyles, theme } from '../../../src/catalog-api.js';
import type { TabsProps } from '../catalog.generated.js';

/**
 * Shows one child at a time. The arrow keys, Home and End move between tabs.
 *
 * @tag a2s-tabs
 * @csspart tablist - The row of tabs.
 * @csspart tab - A tab.
 * @csspart selected - A tab, while its child shows.
 * @csspart panel - The box around that child.
 */
export class TabsElement extends CatalogElement<TabsProps> {
  static namesItself = true;
  static parts = ['tablist', 'tab', 'selected', 'panel'];
  static showsSlot = ({ tabs }: TabsProps, slot: string) => slot === tabs[0]?.child;
  static override styles = [
    focusStyles,
    css`
      :host {
        display: block;
        width: 100%;
      }
      [role='tablist'] {
        display: flex;
        overflow-x: auto;
        box-shadow: inset 0 -1px ${theme.border};
        scrollbar-width: thin;
      }
      button {
        flex: none;
        max-width: 100%;
        min-height: 2.667em;
        margin: 0;
        padding: 0 0.65em;
        border: 0;
        background: none;
        color: ${theme.muted};
        font: inherit;
        font-size: 0.933em;
        font-weight: 500;
        cursor: pointer;
      }
      button:hover {
        color: ${theme.text};
      }
      button:focus-visible {
        outline-offset: -2px;
      }
      button[aria-selected='true'] {
        padding-top: 2px;
        border-bottom: 2px solid;
        color: ${theme.accentText};
      }
      [role='tabpanel'] {
        margin-top: calc(${theme.space} * 4 / 3);
      }
    `,
  ];

  #selected = 0;

  protected override willUpdate(changed: PropertyValues) {
    const { tabs, '@view': view } = this.props;
    const before = (changed.has('props') ? changed.get('props') : this.props) as this['props'] | undefined;
    const title = before?.tabs[this.#selected]?.title;
    if (view?.tab !== before?.['@view']?.tab && Number.isInteger(view?.tab)) this.#selected = view?.tab as number;
    else if (title && tabs[this.#selected]?.title !== title) {
      // The open tab stays open when others come or go before it.
      const moved = tabs.findIndex((tab) => tab.title === title);
      if (moved >= 0) this.#show(moved);
    }
    if (!tabs[this.#selected]) this.#selected = 0;
  }

  protected override updated() {
    if (this.shadowRoot!.activeElement?.role === 'tab') this.#focusSelected();
  }

  protected override render() {
    const { tabs, '@accessibility': { label, description } = {} } = this.props;
    const buttons = tabs.map(({ title }, index) => {
      const selected = index === this.#selected;
      return html`<button type="button" role="tab" id="tab${index}" part=${selected ? 'tab selected' : 'tab'}
        aria-selected=${selected} aria-controls="panel" tabindex=${selected ? 0 : -1}
        @click=${() => this.#select(index)}>${title || index + 1}</button>`;
    });
    return html`<div role="tablist" part="tablist" aria-label=${label || nothing}
      aria-description=${description || nothing} @keydown=${this.#onKeyDown}>${buttons}</div><div role="tabpanel"
      id="panel" part="panel" tabindex="0" aria-labelledby="tab${this.#selected}"
      ><slot name=${tabs[this.#selected]?.child ?? nothing}></slot></div>`;
  }

  #show(tab: number) {
    this.#selected = tab;
    this.write('@view', { tab });
  }

  #select(index: number) {
    this.#show(index);
    this.#focusSelected();
  }

  #focusSelected() {
    this.renderRoot.querySelectorAll('button')[this.#selected].focus();
  }

  #onKeyDown(event: KeyboardEvent) {
    const count = this.props.tabs.length;
    const forward = this.matches(':dir(rtl)') ? -1 : 1;
    const targets: Record<string, number> = {
      ArrowRight: this.#selected + forward,
      ArrowLeft: this.#selected - forward,
      Home: 0,
      End: -1,
    };
    if (!(event.key in targets) || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#select((targets[event.key] + count) % count);
  }
}
