import type { Path } from '../protocol/pointer.js';

/** Where relative paths start: the whole model, or a template's item. */
export interface Place {
  path: Path;
  index?: number;
}

/** The whole model, or one item of a template. It stays the same object when its item moves. */
export interface Scope extends Place {
  /** Names the item wherever it is in its list. */
  readonly key: string;
  readonly parent?: Scope;
  readonly id?: string | number;
  /** How many scopes there would be at this level if every list around it were as long as its own. */
  readonly copies: number;
  /** The user has changed something inside. */
  edited?: boolean;
}

export function markEdited(scope: Scope): void {
  for (let around: Scope | undefined = scope; around; around = around.parent) around.edited = true;
}
