/** Tells which item of a list is which after the list has changed. */
import { equal, isObject } from '../protocol/json.js';
import { step } from '../protocol/pointer.js';

export type ItemId = string | number;

const asId = (value: unknown) => (typeof value === 'string' || typeof value === 'number' ? value : undefined);

/** What identifies a list item wherever it moves to. */
export const itemId = (item: unknown, field = 'id'): ItemId | undefined => asId(step(item, field));

/** Where the item with this id is now, looking first where it was; -1 if it has gone. */
export const findItem = (list: unknown[], id: ItemId, was: number): number =>
  itemId(list[was]) === id ? was : list.findIndex((item) => itemId(item) === id);

export interface Successor {
  index: number;
  /** False if the new item only stands in the old one's place: it may be that one changed, or another. */
  certain: boolean;
}

function isDistinct(list: unknown[], field: string): boolean {
  const seen = new Set<ItemId | undefined>([undefined]);
  return list.every((item) => item == null || seen.size < seen.add(itemId(item, field)).size);
}

/** A rank or a line number belongs to the place, and not to the item. */
const countsRows = (list: unknown[], field: string) =>
  [0, 1].some((first) => list.every((item, index) => Number(itemId(item, field)) === first + index));

/** The first field that tells the items apart in both lists, such as a name or an order number. */
function namingField(lists: unknown[][]): string | undefined {
  return Object.keys(lists[0].find(isObject) ?? {}).find(
    (field) => lists.every((list) => isDistinct(list, field)) && !lists.every((list) => countsRows(list, field)),
  );
}

/**
 * For each item of `before`, where it is in `after`; undefined if it has gone. Items go by their id. Those with none go
 * by the first field that tells them apart, or else by their whole content.
 */
export function followItems(before: unknown[], after: unknown[], idField = 'id'): (Successor | undefined)[] {
  const successors = Array<Successor | undefined>(before.length).fill(undefined);
  const hasNoId = (item: unknown) => itemId(item, idField) === undefined;

  // Most changes leave both ends of a list as they were.
  let [start, beforeEnd, afterEnd] = [0, before.length, after.length];
  const inBoth = () => start < beforeEnd && start < afterEnd;
  for (; inBoth() && equal(before[start], after[start]); start++) successors[start] = { index: start, certain: true };
  while (inBoth() && equal(before[beforeEnd - 1], after[afterEnd - 1]))
    successors[--beforeEnd] = { index: --afterEnd, certain: true };

  const rangeTo = (end: number) => Array.from({ length: end - start }, (_, offset) => start + offset);
  let lost = rangeTo(beforeEnd);
  const unclaimed = new Set(rangeTo(afterEnd));
  const mayPair = () => unclaimed.size > 0 && lost.some((index) => hasNoId(before[index]));

  /** Items that share a key pair up in order. */
  function pairBy(keyOf: (item: unknown) => unknown): void {
    const places = new Map<unknown, number[]>();
    for (const index of [...unclaimed].reverse()) {
      const key = keyOf(after[index]);
      if (key !== undefined && !places.get(key)?.push(index)) places.set(key, [index]);
    }
    lost = lost.filter((was) => {
      const index = places.get(keyOf(before[was]))?.pop();
      if (index === undefined) return true;
      successors[was] = { index, certain: true };
      unclaimed.delete(index);
    });
  }

  pairBy((item) => itemId(item, idField));
  if (mayPair()) {
    const field = namingField([before, after]);
    const nameOf = (item: unknown) => (field === undefined ? JSON.stringify(item) : itemId(item, field));
    pairBy((item) => (hasNoId(item) ? nameOf(item) : undefined));
  }

  // What is left may have changed where it stood: next to the same neighbour, or else at the same index.
  const standIn = (was: number, index: number | undefined) => {
    if (index === undefined || successors[was] || !hasNoId(before[was]) || !hasNoId(after[index])) return;
    if (unclaimed.delete(index)) successors[was] = { index, certain: false };
  };
  const beside = (neighbour: Successor | undefined, offset: number) => neighbour && neighbour.index + offset;
  for (const was of lost) standIn(was, beside(successors[was - 1], 1));
  for (const was of lost.toReversed()) standIn(was, beside(successors[was + 1], -1));
  for (const was of lost) standIn(was, was);
  return successors;
}
