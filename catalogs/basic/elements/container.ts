import { css, ReactiveElement, type PropertyValues } from 'lit';
import { CatalogElement, theme } from '../../../src/api.js';

/** An element whose shadow root is one slot. These are the commonest elements, so they skip templating. */
export class Container<Props> extends CatalogElement<Props> {
  protected override createRenderRoot() {
    const root = super.createRenderRoot();
    root.append(document.createElement('slot'));
    return root;
  }

  protected override update(changed: PropertyValues) {
    (ReactiveElement.prototype as Container<Props>).update.call(this, changed);
  }
}

export const flexStyles = css`
  :host {
    display: flex;
    gap: ${theme.space};
    box-sizing: border-box;
    max-width: 100%;
  }
  :host([data-justify='center']) {
    justify-content: center;
  }
  :host([data-justify='end']) {
    justify-content: end;
  }
  :host([data-justify='spaceBetween']) {
    justify-content: space-between;
  }
  :host([data-justify='spaceAround']) {
    justify-content: space-around;
  }
  :host([data-justify='spaceEvenly']) {
    justify-content: space-evenly;
  }
  :host([data-justify='stretch']) ::slotted(:not(a2s-icon, a2s-divider, div)) {
    flex-grow: 1;
  }
  :host([data-align='start']) {
    align-items: start;
  }
  :host([data-align='center']) {
    align-items: center;
  }
  :host([data-align='end']) {
    align-items: end;
  }
`;
