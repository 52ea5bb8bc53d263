import assert from 'node:assert/strict';
import { test } from 'node:test';
import express from 'express';
import { legacyA2aRouter } from '../support/agents/sdk/a2a-0.3.js';
import { EXTENSION } from '../support/agents/sdk/a2a-card.js';
import { a2aRouter } from '../support/agents/sdk/a2a.js';
import { desk, form } from '../support/agents/desk.js';
import { action, connect, KIT } from '../support/agents/link.js';
import { sse, stream } from '../support/agents/plain.js';
import { serveAgent, SERVERS } from '../support/agents/servers.js';
import { serve, until } from '../support/browser.js';
import { BASIC, BASIC_09, data } from '../support/messages.js';

const CARD = '/.well-known/agent-card.json';
const FORM = form('Ready', { sendDataModel: true });

/** Says hello to the agent that `routes` mounts, and returns the client and the messages that it posts. */
async function greet(t, routes, path = '') {
  const posts = [];
  const { origin } = await serve(t, (app) => {
    app.use(express.json(), ({ body, headers }, _, next) => {
      if (body?.params?.message) posts.push({ ...body.params.message, requested: headers['x-a2a-extensions'] ?? '' });
      next();
    });
    routes(app, desk().agent);
  });
  const client = connect(t, { url: origin + path, protocol: 'a2a' });
  await client.send({ text: 'Hello' });
  assert.deepEqual([client.received, client.said()], [[FORM], ['Good day']]);
  return { client, posts };
}

const noCard = (app) => app.get(/agent-card/, (_, response) => response.sendStatus(404));

test('an agent is found by its card, by a root card that names it, or with no card', async (t) => {
  await greet(t, (app, agent) => app.use('/a', a2aRouter(agent)), `/a${CARD}`);
  await greet(t, (app, agent) => noCard(app).use(a2aRouter(agent)));
  await greet(t, (app, agent) => noCard(app).use(legacyA2aRouter(agent)));
  const rootCard = (url) => (app, agent) => {
    app.get(CARD, (_, response) => response.json({ url, capabilities: { extensions: [{ uri: `${EXTENSION}v0.9` }] } }));
    noCard(app).use('/mine', legacyA2aRouter(agent));
  };
  const asked = async (url) => (await greet(t, rootCard(url), '/mine')).posts[0].extensions.length;
  assert.deepEqual([await asked('/mine'), await asked('/theirs')], [1, 4]);
});

test('a card cannot send requests to another origin', async (t) => {
  let reached = 0;
  const cardFor = (app, url) => app.get(/agent-card/, (_, response) => response.json({ url }));
  const other = await serve(t, (app) => app.use((_, response) => (reached++, response.sendStatus(500))));
  await greet(t, (app, agent) => cardFor(app, `${other.origin}/`).use('/proxied', legacyA2aRouter(agent)), '/proxied');

  const { origin } = await serve(t, (app) => cardFor(app, `${other.origin}/rpc`));
  for (const url of [origin, origin + CARD]) {
    const client = connect(t, { url, protocol: 'a2a' });
    await assert.rejects(client.send({ text: 'secret' }), {
      message: new RegExp(`set transport to ${other.origin}/rpc`),
    });
  }
  assert.equal(reached, 0);
});

test('agents that do not stream are asked in one go, and nothing shows twice', async (t) => {
  await greet(t, (app, agent) => app.use(a2aRouter(agent, { streaming: false })));
  await greet(t, (app, agent) => app.use(a2aRouter(agent, { streaming: false, binding: 'HTTP+JSON' })));
  await greet(t, (app, agent) => noCard(app).use(a2aRouter(agent, { streaming: false })));
  const { client, posts } = await greet(t, (app, agent) => app.use(legacyA2aRouter(agent, { streaming: false })));
  await client.send(action('save', { note: 1 }));
  assert.deepEqual(client.received, [FORM, data('/status', 'Saving'), data('/status', 'Saved 1')]);
  assert.ok(posts[1].taskId, 'the waiting task is continued');
});

test('the newest version with a shared catalog is asked for', async (t) => {
  const ask = async (params) => {
    const { posts } = await greet(t, (app, agent) =>
      app.use(legacyA2aRouter(agent, { versions: Object.keys(params), params })),
    );
    return [posts[0].requested.replace(EXTENSION, ''), posts[0].metadata];
  };
  const ids = { supportedCatalogIds: [BASIC, KIT.catalogId] };
  assert.deepEqual(await ask({ 'v0.9': {}, 'v1.0': {} }), [
    'v1.0',
    { a2uiRendererCapabilities: { '1.0': ids, 'v1.0': ids } },
  ]);
  const inline = { ...ids, inlineCatalogs: [KIT] };
  assert.deepEqual(await ask({ 'v1.0': { acceptsInlineCatalogs: true } }), [
    'v1.0',
    { a2uiRendererCapabilities: { '1.0': inline, 'v1.0': inline } },
  ]);
  const old = 'https://a2ui.org/specification/v0_9/basic_catalog.json';
  const both = { supportedCatalogIds: [BASIC_09, KIT.catalogId, old] };
  assert.deepEqual(await ask({ 'v1.0': { supportedCatalogIds: ['theirs'] }, 'v0.9': { supportedCatalogIds: [old] } }), [
    'v0.9',
    { a2uiClientCapabilities: { 'v0.9': both, 'v0.9.1': both } },
  ]);
  assert.deepEqual(await ask({ 'v0.8': {} }), [
    'v0.8',
    {
      a2uiClientCapabilities: {
        supportedCatalogIds: ['https://a2ui.org/specification/v0_8/standard_catalog_definition.json'],
      },
    },
  ]);
  assert.equal((await ask({}))[0], '');
});

for (const name of ['A2A 0.3', 'A2A 1.0', 'A2A 1.0 over HTTP+JSON']) {
  test(`${name}: a task that is still running is resubscribed to, and nothing shows twice`, async (t) => {
    const state = desk();
    let release;
    state.hold = new Promise((resolve) => (release = resolve));
    const server = await serveAgent(t, SERVERS[name], state.agent);
    let resubscribed;
    const spy = (url, init) => fetch(url, init).finally(() => (resubscribed ||= /subscribe/i.test(url + init.body)));
    const client = connect(t, { url: server.url, protocol: 'a2a', fetch: spy });
    const turn = client.send(action('save', { note: 1 }));
    await until(() => client.received.length);
    server.cut();
    await until(() => resubscribed);
    release();
    await turn;
    assert.deepEqual(client.received, [data('/status', 'Saving'), data('/status', 'Saved 1')]);
  });
}

test('wrapped lists, replaced artifacts and a stream left open at input-required', async (t) => {
  const [one, two] = [data('/a', 1), data('/a', 2)];
  const wrapped = { data: { value: [one] }, metadata: { mimeType: 'application/a2ui+json', data_part_compat: true } };
  const artifact = (parts, append) => ({ taskId: 't', artifact: { artifactId: 'a', parts }, append });
  const events = [
    artifact([wrapped, { text: 'Hel' }]),
    artifact([{ text: 'lo' }], true),
    artifact([wrapped, { text: 'Hello there' }, { data: { weather: 'fine' } }]),
    artifact([wrapped, { text: 'Bye' }, { data: two, mediaType: 'application/a2ui+json' }]),
    { taskId: 't', status: { state: 'input-required' } },
  ];
  const { origin } = await serve(t, (app) =>
    app
      .get(CARD, (_, response) => response.json({ url: '/', capabilities: { streaming: true } }))
      .post('/', express.json(), (_, response) =>
        stream(response).write(events.map((result) => sse({ result })).join('')),
      ),
  );
  const client = connect(t, { url: origin, protocol: 'a2a' });
  await client.send({ text: 'Hello' });
  assert.deepEqual([client.received, client.said()], [[one, two], ['Bye']]);
});
