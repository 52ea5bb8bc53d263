import type { ColumnProps } from '../catalog.generated.js';
import { Container } from './container.js';

/**
 * Children top to bottom.
 *
 * @tag a2s-column
 */
export class ColumnElement extends Container<ColumnProps> {
  static windowed = true;
}
