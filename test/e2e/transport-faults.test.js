import assert from 'node:assert/strict';
import { test } from 'node:test';
import { form } from '../support/agents/desk.js';
import { note, press, reaches, reported, shows, surface } from '../support/agents/page.js';
import { line, plainAgent, sse, stream } from '../support/agents/plain.js';
import { open, serve, until } from '../support/browser.js';
import { data } from '../support/messages.js';

const OFFLINE = 'Connection lost. Reconnecting…';
const SIGNED_OUT = 'You are signed out.';
const sendsForm = (response) => stream(response).write(sse(form()));
const notes = (agent) => agent.received.map(({ action }) => action.context.note);

test('a server killed mid-event, then a 503, is resumed from the last whole event', async (t) => {
  let healthy = false;
  const agent = await plainAgent(t, {
    get(response, nth) {
      if (nth === 1) stream(response).write(`retry: 100\n${sse(form(), 7)}id: 8\ndata: {"version":"1.0","deleteSu`);
      else if (healthy) stream(response).write(sse(data('/status', 'Back'), 8));
      else response.sendStatus(503);
    },
  });
  const page = await open(t, surface(agent.url));
  await note(page).pressSequentially('half a th');
  agent.open.forEach((response) => response.destroy());
  await shows(page, OFFLINE);
  await until(() => agent.gets.length > 1);
  healthy = true;
  await shows(page, 'Back');
  await page.keyboard.type('ought');
  assert.equal(await note(page).inputValue(), 'half a thought');
  assert.equal(await page.getByText(OFFLINE).count(), 0);
  assert.deepEqual([agent.gets.at(-1).headers['last-event-id'], agent.gets.at(-1).url], ['7', agent.gets[0].url]);
  assert.deepEqual(new Set((await page.seen('error')).map(({ code }) => code)), new Set(['CONNECTION_ERROR']));
});

test('a replay after a reconnect keeps typed text, even in a field that has lost focus', async (t) => {
  const agent = await plainAgent(t, {
    get: (response, nth) => stream(response).write(sse(form()) + sse(data('/', { status: `Round ${nth}`, note: '' }))),
  });
  const page = await open(t, surface(agent.url));
  await note(page).fill('mine');
  await note(page).blur();
  agent.open.forEach((response) => response.destroy());
  await shows(page, 'Round 2');
  assert.equal(await note(page).inputValue(), 'mine');
  await press(page, 'Save');
  await until(() => agent.received.length);
  assert.deepEqual(notes(agent), ['mine']);
});

test('a double click is sent once, and a slow reply does not eat what is typed meanwhile', async (t) => {
  let reply;
  const agent = await plainAgent(t, { get: sendsForm, post: (response) => (reply = response) });
  const page = await open(t, surface(agent.url));
  await note(page).fill('one');
  await page.getByRole('button', { name: 'Save' }).dblclick();
  await until(() => reply);
  await note(page).fill('one two');
  reply.json(data('/', { status: 'Saved', note: 'one' }));
  await shows(page, 'Saved');
  assert.deepEqual([await note(page).inputValue(), notes(agent)], ['one two', ['one']]);
});

test('a POST that fails, offline or with a 503, is sent again only by Retry', async (t) => {
  const agent = await plainAgent(t, {
    get: (response) => response.json(form()),
    post: (response, _, nth) => (nth === 1 ? response.sendStatus(503) : response.json(data('/status', 'Saved'))),
  });
  const page = await open(t, surface(agent.url));
  await note(page).fill('once');
  await page.context().setOffline(true);
  await press(page, 'Save');
  await reported(page, /Could not reach/);
  await page.context().setOffline(false);
  await press(page, 'Retry');
  await reported(page, /POST .* HTTP 503/);
  assert.deepEqual(notes(agent), ['once']);
  await press(page, 'Retry');
  await shows(page, 'Saved');
  assert.deepEqual(agent.received, [agent.received[0], agent.received[0]]);
  assert.equal(await note(page).inputValue(), 'once');
  assert.equal(await page.getByRole('button', { name: 'Retry' }).count(), 0);
});

test('a click while the WebSocket is down goes out once when it is back', async (t) => {
  const agent = await plainAgent(t, { socket: (socket) => socket.send(line(form())) });
  const page = await open(t, surface(agent.url));
  await note(page).fill('queued');
  agent.refusing = true;
  agent.open.forEach((socket) => socket.terminate());
  await shows(page, OFFLINE);
  await press(page, 'Save');
  agent.refusing = false;
  await until(() => agent.received.length);
  agent.open.forEach((socket) => socket.close(1012));
  await until(() => agent.gets.length === 3);
  agent.push(data('/status', 'Third'));
  await shows(page, 'Third');
  assert.deepEqual(notes(agent), ['queued']);
});

test('coming back online reconnects without waiting', async (t) => {
  const agent = await plainAgent(t, {
    get: (response, nth) => stream(response).write(`retry: 600000\n${sse(form(`Round ${nth}`))}`),
  });
  const page = await open(t, surface(agent.url));
  await shows(page, 'Round 1');
  await page.context().setOffline(true);
  agent.open.forEach((response) => response.destroy());
  await reaches(page, 'offline');
  await page.context().setOffline(false);
  await shows(page, 'Round 2');
});

test('loading and failure are shown, and Retry keeps the conversation and sends the prompt once', async (t) => {
  let first;
  const agent = await plainAgent(t, { get: (response, nth) => (nth === 1 ? (first = response) : sendsForm(response)) });
  const page = await open(t, surface(agent.url, 'prompt="Hello"'));
  await page.getByText('Loading…').waitFor({ state: 'attached' });
  (await until(() => first)).sendStatus(401);
  await shows(page, SIGNED_OUT);
  await reported(page, /HTTP 401\. Check the credentials/);
  assert.equal(await page.getByText(/401/).count(), 0);
  await press(page, 'Retry');
  await shows(page, 'Ready');
  await until(() => agent.received.length);
  assert.deepEqual([agent.gets[1].url, agent.received], [agent.gets[0].url, [{ text: 'Hello' }]]);
});

test('errors name missing CORS headers, and an HTML page in place of a stream', async (t) => {
  const { origin } = await serve(t, (app) => app.use((_, response) => response.json({})));
  const page = await open(t, surface(origin) + surface('/') + surface(origin, 'protocol="ag-ui" prompt="Hi"'));
  await reported(page, new RegExp(`CORS headers allow ${page.site.origin}\\.$`));
  await reported(page, /CORS headers allow .* the headers Content-Type/);
  await reported(page, /HTML page/);
});
