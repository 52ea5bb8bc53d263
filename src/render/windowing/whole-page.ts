/** The browser prints and searches only what is drawn, so long lists are drawn whole when it is about to. */

export type Purpose = 'find' | 'print';

export interface Expandable {
  /** Draws up to `most` rows before it returns, and says how many it took. */
  expand(most: number, purpose: Purpose): number;
  afterPrint(): void;
}

const MOST_IN_LIST = 5000;
const MOST_ON_PAGE = 20_000;

const lists = new Set<Expandable>();

function expandAll(purpose: Purpose): void {
  let room = MOST_ON_PAGE;
  // Lists inside the new rows join the set, and get their turn.
  for (const list of lists) room -= list.expand(Math.max(0, Math.min(room, MOST_IN_LIST)), purpose);
}

function opensFind({ key = '', code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  // On a keyboard with no Latin letters, shortcuts go by the key's place.
  const letter = /^[a-z]$/i.test(key) ? key : code?.replace('Key', '');
  return key === 'F3' || ((ctrlKey || metaKey) && !altKey && /^[fg]$/i.test(letter));
}

const onKeyDown = (event: KeyboardEvent) => opensFind(event) && expandAll('find');
const onBeforePrint = () => expandAll('print');
const onAfterPrint = () => lists.forEach((list) => list.afterPrint());

export function joinPage(list: Expandable): void {
  lists.add(list);
  addEventListener('keydown', onKeyDown, true);
  addEventListener('beforeprint', onBeforePrint);
  addEventListener('afterprint', onAfterPrint);
}

export function leavePage(list: Expandable): void {
  lists.delete(list);
  if (lists.size) return;
  removeEventListener('keydown', onKeyDown, true);
  removeEventListener('beforeprint', onBeforePrint);
  removeEventListener('afterprint', onAfterPrint);
}
