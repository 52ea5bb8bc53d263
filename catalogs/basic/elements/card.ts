import type { CardProps } from '../catalog.generated.js';
import { Container } from './container.js';

/**
 * A framed box around one child.
 *
 * @tag a2s-card
 */
export class CardElement extends Container<CardProps> {}
