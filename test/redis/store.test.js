import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { after, test } from 'node:test';
import { createClient } from 'redis';
import { redisStore } from '../../src/agent/redis.js';
import { until } from '../support/browser.js';
import { startRedis } from '../support/kit/redis-server.js';
import { storeSuite } from '../support/kit/store-suite.js';
import { startKit, Visitor } from '../support/kit/visitor.js';
import { faultyProxy } from '../support/proxy.js';

const redis = await startRedis();
after(redis.stop);

storeSuite(() => {
  const prefix = `${randomUUID()}:`;
  return () => redisStore(redis.url, { prefix });
});

const echo = ({ message }) => [message.text ?? 'Hello'];

test("the application's own client stays open, every key expires, and an ended conversation leaves none", async (t) => {
  const client = await createClient({ url: redis.url }).connect();
  t.after(() => client.destroy());
  const site = await startKit(t, echo, { store: redisStore(client, { prefix: 'own:' }), authorize: () => 'ada' });
  await (await Visitor.join(t, site)).ask('Hi');
  await until(async () => !(await client.exists('own:busy')));
  const keys = await client.keys('own:*');
  assert.deepEqual(keys.toSorted(), ['own:conversation:c', 'own:log:c', 'own:user:ada']);
  for (const key of keys) assert.ok((await client.ttl(key)) > 0, key);
  await site.handler.end({ user: 'ada' });
  await site.handler.close();
  assert.deepEqual(await client.keys('own:*'), []);
});

test('a kit that starts before Redis answers 503, and recovers by itself', async (t) => {
  await redis.kill();
  const site = await startKit(t, echo, { store: redisStore(redis.url) });
  const visitor = await Visitor.join(t, site);
  assert.equal(visitor.refused, 503);
  await redis.start();
  await until(async () => !(await visitor.join()).refused);
  assert.deepEqual([await visitor.ask('Hi'), site.errors.length], ['done', 1]);
});

test('connections to Redis that go silent are replaced', async (t) => {
  const proxy = await faultyProxy(t, redis.url);
  const site = await startKit(t, echo, {
    store: redisStore(proxy.origin.replace('http', 'redis'), { prefix: 'silent:' }),
  });
  const visitor = await Visitor.join(t, site);
  await visitor.ending('opening');
  proxy.mute();
  const newcomer = new Visitor(t, site, { id: 'new' });
  assert.equal(await visitor.send({ text: 'Hi' }, 'm'), 503);
  await until(async () => (await visitor.send({ text: 'Hi' }, 'm')) === 202);
  await visitor.sees('Hi');
  await until(async () => !(await newcomer.join()).refused);
});
