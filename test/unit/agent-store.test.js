import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { memoryStore } from '../../src/agent/index.js';
import { storeSuite } from '../support/kit/store-suite.js';
import { startKit, Visitor } from '../support/kit/visitor.js';

storeSuite(() => {
  const store = memoryStore();
  return () => store;
});

test('the memory store makes room, but not at the cost of a conversation in use', async () => {
  const store = memoryStore({ conversations: 3, memoryLength: 100 });
  const open = (id) => store.open(id, { epoch: id, checkpoint: '', lifetime: 60_000 });
  const held = async () => (await Promise.all([...'abcd'].map((id) => store.open(id)))).map((log) => log?.epoch ?? '-');
  await (await open('a')).watch(() => {});
  for (const id of 'bcd') await open(id);
  assert.deepEqual(await held(), [...'a-cd']);
  await (await open('c')).append(['x'.repeat(60)]);
  await (await open('d')).append(['x'.repeat(60)]);
  assert.deepEqual(await held(), [...'a--d']);
});

const stored = JSON.parse(readFileSync(new URL('../fixtures/stored-conversation-1.json', import.meta.url), 'utf8'));

async function serveStored(t, checkpoint) {
  const store = memoryStore();
  const log = await store.open('c', { epoch: 'e', checkpoint: JSON.stringify(checkpoint), lifetime: 60_000 });
  await log.append(
    stored.records.map(({ enclosure, ...record }) => JSON.stringify(record)),
    stored.records.map(({ enclosure }) => JSON.stringify(enclosure)),
  );
  const agent = ({ message, state }) => [`${message.text}: ${JSON.stringify(state)}`];
  return { log, ...(await startKit(t, agent, { store, authorize: () => 41 })) };
}

test('a conversation that was stored in format 1 opens whole, and its waiting turn runs', async (t) => {
  const visitor = await Visitor.join(t, await serveStored(t, stored.checkpoint));
  await visitor.send({ text: 'A repeat' }, 'm1');
  await visitor.ask('Last');
  const state = '{"claim":7,"fee":150}';
  assert.deepEqual(visitor.rows, [
    ...['[s]', '> Fee?', 'The fee is 150', 'Paid', '> Waiting', `Waiting: ${state}`],
    ...['> Last', `Last: ${state}`],
  ]);
  assert.ok(visitor.history.surfaces.get('s').components.has('root'));
});

test('a conversation from a newer release is refused, named in the log and left as it is', async (t) => {
  const site = await serveStored(t, { ...stored.checkpoint, format: 2 });
  const before = await site.log.read(-1);
  const visitor = await Visitor.join(t, site);
  assert.deepEqual([visitor.refused, await site.log.read(-1)], [500, before]);
  assert.match(site.errors[0], /format 1, not 2/);
});
