import { css } from 'lit';
import { theme } from '../../../src/api.js';
import type { RowProps } from '../catalog.generated.js';
import { Container, flexStyles } from './container.js';
import { reflect } from './reflect.js';

/**
 * Children side by side. Their text wraps first, and the row itself wraps when they would be too narrow to read.
 *
 * @tag a2s-row
 */
export class RowElement extends Container<RowProps> {
  static override styles = [
    flexStyles,
    css`
      :host {
        flex-wrap: wrap;
        gap: calc(${theme.space} * 5 / 6);
      }
      ::slotted(:not(a2s-text)) {
        max-width: 100%;
      }
      /* These ask for little room, then grow to their full width. A child with a weight has an inline flex. */
      ::slotted(a2s-text),
      ::slotted(a2s-check-box),
      ::slotted(a2s-choice-picker),
      ::slotted(a2s-column),
      ::slotted(a2s-row),
      ::slotted(a2s-list),
      ::slotted(a2s-card) {
        flex: 1 1 7em;
        min-width: 0;
        max-width: max-content;
      }
      ::slotted(a2s-choice-picker),
      ::slotted(a2s-card) {
        flex-basis: 11em;
      }
      ::slotted(a2s-text-field),
      ::slotted(a2s-date-time-input),
      ::slotted(a2s-slider),
      ::slotted(a2s-tabs),
      ::slotted(a2s-video),
      ::slotted(a2s-audio-player) {
        flex: 1 1 10em;
        width: auto;
      }
      ::slotted([style*='flex']),
      :host([data-justify='stretch']) ::slotted(*) {
        max-width: 100%;
      }
      /* Panels move to the next line before their words break. Cells of a table keep to their columns instead. */
      ::slotted(:is(a2s-column, a2s-card)[style*='flex']) {
        overflow-wrap: break-word;
      }
      /* Inputs know their own least width. */
      ::slotted([style*='flex']:not([data-one-line], a2s-slider)) {
        min-width: auto;
      }
      ::slotted(a2s-image:not([data-variant])) {
        width: clamp(4em, 22%, 20em);
        aspect-ratio: 1;
      }
      :host(:not([data-justify='stretch'])) ::slotted(a2s-button:not([style*='flex'])) {
        justify-items: start;
      }
      /* Text and controls don't stretch, so they line up by their words. */
      :host(:not([data-align])) ::slotted(:is(a2s-text, a2s-button, a2s-modal, a2s-check-box, [data-one-line])) {
        align-self: baseline;
      }
      :host(:not([data-align])) ::slotted(a2s-image) {
        align-self: start;
      }
    `,
  ];

  protected override willUpdate() {
    reflect(this, 'justify', this.props.justify, 'start');
    reflect(this, 'align', this.props.align, 'stretch');
  }
}
