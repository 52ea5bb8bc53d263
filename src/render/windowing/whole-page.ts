/** The browser prints and searches only what is drawn, so long lists are drawn whole when it is about to. */

export type Purpose = 'find' | 'print';

export interface Expandable {
  /** Draws up to `most` rows before it returns, and says how many it took. */
  expand(most: number, purpose: Purpose): number;
  afterPrint(): void;
}

const MOST_IN_LIST = 5000;
const MOST_ON_PAGE = 20_000;

/** Held weakly, as a page may drop a surface without a word. */
const members = new Set<WeakRef<Expandable>>();

/** Lists that join on the way, being inside new rows, get their turn too. */
function* lists(): Iterable<Expandable> {
  for (const member of members) {
    const list = member.deref();
    if (list) yield list;
    else members.delete(member);
  }
}

function expandAll(purpose: Purpose): void {
  let room = MOST_ON_PAGE;
  for (const list of lists()) room -= list.expand(Math.max(0, Math.min(room, MOST_IN_LIST)), purpose);
}

function opensFind({ key = '', code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  // On a keyboard with no Latin letters, shortcuts go by the key's place.
  const letter = /^[a-z]$/i.test(key) ? key : code?.replace('Key', '');
  return key === 'F3' || ((ctrlKey || metaKey) && !altKey && /^[fg]$/i.test(letter));
}

const onKeyDown = (event: KeyboardEvent) => opensFind(event) && expandAll('find');
const onBeforePrint = () => expandAll('print');
const onAfterPrint = () => [...lists()].forEach((list) => list.afterPrint());

/** The list takes part until the returned function is called. */
export function joinPage(list: Expandable): () => void {
  const member = new WeakRef(list);
  members.add(member);
  addEventListener('keydown', onKeyDown, true);
  addEventListener('beforeprint', onBeforePrint);
  addEventListener('afterprint', onAfterPrint);
  return () => members.delete(member);
}
