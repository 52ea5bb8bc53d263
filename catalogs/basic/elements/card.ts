import { css } from 'lit';
import { theme } from '../../../src/api.js';
import type { CardProps } from '../catalog.generated.js';
import { Container } from './container.js';

/**
 * A framed box around one child.
 *
 * @tag a2s-card
 */
export class CardElement extends Container<CardProps> {
  static override styles = css`
    :host {
      display: block;
      box-sizing: border-box;
      max-width: 100%;
      padding: calc(${theme.space} * 1.5);
      border: 1px solid ${theme.border};
      border-radius: calc(${theme.radius} * 1.75);
      background: ${theme.surface};
      box-shadow: ${theme.shadow};
      color: ${theme.text};
    }
  `;
}
