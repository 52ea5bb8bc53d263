import { css } from 'lit';
import type { ColumnProps } from '../catalog.generated.js';
import { Container, flexStyles } from './container.js';
import { reflect } from './reflect.js';

/**
 * Children top to bottom.
 *
 * @tag a2s-column
 */
export class ColumnElement extends Container<ColumnProps> {
  static windowed = true;
  static override styles = [
    flexStyles,
    css`
      :host {
        flex-direction: column;
      }
      :host([data-align]) ::slotted(a2s-row) {
        align-self: stretch;
      }
      :host([data-align='center']) ::slotted(a2s-row:not([data-justify])) {
        justify-content: center;
      }
      :host([data-align='end']) ::slotted(a2s-row:not([data-justify])) {
        justify-content: end;
      }
      :host([data-align='center']) ::slotted(:is(a2s-text, a2s-button)) {
        justify-items: center;
        text-align: center;
      }
      :host([data-align='end']) ::slotted(a2s-text) {
        text-align: end;
      }
      /* An icon or an avatar at the head of a centred column is its emblem. */
      :host([data-align='center']) ::slotted(:is(a2s-icon, [data-variant='avatar']):first-child) {
        font-size: 1.6em;
      }
    `,
  ];

  protected override willUpdate() {
    reflect(this, 'justify', this.props.justify, 'start');
    reflect(this, 'align', this.props.align, 'stretch');
  }
}
