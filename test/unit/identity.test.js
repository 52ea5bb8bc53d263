import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { followItems } from '../../src/state/identity.js';
import { headless } from '../support/engine.js';
import { column, create, data, field } from '../support/messages.js';

/** Each old item's new index, with `?` if that is only a guess. */
const follow = (before, after) =>
  followItems(before, after).map((next) => next && (next.certain ? next.index : `${next.index}?`));

test('items with no id go by the field that tells them apart, or else by their content', () => {
  const priced = (...pairs) => pairs.map(([name, price]) => ({ status: 'open', name, price }));
  assert.deepEqual(follow(priced(['a', 1], ['b', 2]), priced(['z', 1], ['a', 2], ['b', 3])), [1, 2]);
  const ranked = (...names) => names.map((name, index) => ({ rank: index + 1, name }));
  assert.deepEqual(follow(ranked('a', 'b'), ranked('z', 'a', 'b')), [1, 2]);
  assert.deepEqual(follow(['a', 'b', 'b', 'c'], ['c', 'b', 'a']), [2, 1, undefined, 0]);
  assert.deepEqual(follow(['a', 'b', 'c'], ['z', 'a', 'x', 'c']), [1, '2?', 3]);
  assert.deepEqual(follow([{ id: 1, name: 'a' }], [{ id: 2, name: 'a' }]), [undefined]);
});

test('no two items get one place, and an item that is still there is found', () => {
  const lists = fc.array(
    fc.oneof(
      fc.nat(6),
      fc.nat(6).map((name) => ({ name })),
      fc.nat(6).map((id) => ({ id })),
    ),
  );
  const property = fc.property(lists, lists, (before, after) => {
    const found = followItems(before, after).flatMap((next, was) => (next ? { was, ...next } : []));
    assert.equal(new Set(found.map(({ index }) => index)).size, found.length);
    for (const { was, index } of found.filter(({ certain }) => certain)) assert.deepEqual(after[index], before[was]);
    const count = (list, item) => list.filter((other) => isDeepStrictEqual(other, item)).length;
    const followed = found.filter(({ certain }) => certain).map(({ was }) => before[was]);
    for (const item of before) assert.equal(count(followed, item), Math.min(count(before, item), count(after, item)));
  });
  fc.assert(property, { seed: 19, numRuns: 500 });
});

test('what the user typed stays in its row when the agent adds one above', () => {
  const rows = [{ name: 'Ann' }, { name: 'Bo' }];
  const fields = [column('row', ['name', 'note']), field('name', 'Name', 'name'), field('note', 'Note', 'note')];
  const page = headless();
  page.push(create([column('root', { componentId: 'row', path: '/rows' }), ...fields], { rows }));
  page.node('name').write('value', 'Anne');
  page.node('note').write('value', 'vegan');
  page.push(data('/rows', [{ name: 'Cy' }, ...rows]));
  assert.deepEqual(page.data().rows, [{ name: 'Cy' }, { name: 'Anne', note: 'vegan' }, { name: 'Bo' }]);
});
