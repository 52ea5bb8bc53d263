import type { RowProps } from '../catalog.generated.js';
import { Container } from './container.js';

/**
 * Children side by side. Their text wraps first, and the row itself wraps when they would be too narrow to read.
 *
 * @tag a2s-row
 */
export class RowElement extends Container<RowProps> {}
