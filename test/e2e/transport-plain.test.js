import assert from 'node:assert/strict';
import { test } from 'node:test';
import { form } from '../support/agents/desk.js';
import { example } from '../support/agents/manual.js';
import { note, press, reaches, reported, shows, surface } from '../support/agents/page.js';
import { line, plainAgent, sse, stream } from '../support/agents/plain.js';
import { open, until } from '../support/browser.js';
import { data } from '../support/messages.js';
import { TAG_CATALOGS } from '../support/module-tag.js';

const sendsForm = (status, more) => ({ get: (response) => stream(response).write(sse(form(status, more))) });
const queryOf = (request) => new URL(request.url, 'http://agent').searchParams;

const KINDS = {
  SSE: sendsForm(),
  WebSocket: { socket: (socket) => socket.send(line(form())) },
};

for (const [kind, behaviour] of Object.entries(KINDS)) {
  test(`${kind}: the documented embed draws, sends a click and shows the answer`, async (t) => {
    const agent = await plainAgent(t, behaviour);
    const page = await open(t, example('Plain A2UI').replace('https://agent.example/ui', `${agent.url}?a=b%20c&flag`), {
      head: '',
    });
    await note(page).fill('window seat');
    await press(page, 'Save');
    await until(() => agent.received.length);
    agent.push({ messages: [data('/status', 'Saved')] });
    await shows(page, 'Saved');

    const [action] = await page.seen('action');
    assert.deepEqual(agent.received, [{ version: '1.0', action }]);
    assert.deepEqual(action.context, { note: 'window seat' });
    assert.match(agent.gets[0].url, /^\/ui\?a=b%20c&flag&a2uiContextId=\w{32}&/);
    const announced = JSON.parse(queryOf(agent.gets[0]).get('a2uiCapabilities'))['1.0'];
    assert.deepEqual(announced, { supportedCatalogIds: TAG_CATALOGS });
    for (const post of agent.posts) assert.equal(`${post.url}&a2uiVouch=1`, agent.gets[0].url);
    assert.deepEqual([await page.seen('error'), page.errors], [[], []]);
  });

  test(`${kind}: elements share a connection, keep it when moved, and close it when the last one goes`, async (t) => {
    const agent = await plainAgent(t, behaviour);
    const page = await open(t, `${surface(agent.url, 'id="a"')}${surface(agent.url, 'id="b"')}<aside></aside>`);
    await note(page.locator('#a')).fill('kept');
    await page.evaluate(() => {
      document.querySelector('#a').remove();
      document.querySelector('aside').append(document.querySelector('#b'));
    });
    agent.push(data('/status', 'Still here'));
    await shows(page, 'Still here');
    assert.deepEqual([await note(page).inputValue(), agent.gets.length], ['kept', 1]);
    await page.$eval('#b', (element) => element.remove());
    await until(() => !agent.open.size);
  });
}

test('JSONL draws as it streams, goes past a bad line, and a POST reply updates it after the end', async (t) => {
  let body;
  const agent = await plainAgent(t, {
    get: (response) => (body = stream(response, 'application/jsonl')).write(line(form())),
    post: (response, { action }) => response.json(action ? [data('/status', 'Saved')] : []),
  });
  const page = await open(t, surface(agent.url));
  await shows(page, 'Ready');
  body.end(`{"version":\n${JSON.stringify(data('/status', 'Last'))}`);
  await shows(page, 'Last');
  await reported(page, /Line 2 is not JSON/);
  await reaches(page, 'closed');
  await press(page, 'Save');
  await shows(page, 'Saved');
  assert.equal(agent.gets.length, 1);
});

test('static files draw with a BOM, CRLF, blank lines and pretty-printing', async (t) => {
  const messages = (name) => [form(), data('/status', name)];
  const pretty = (value) => JSON.stringify(value, null, 2);
  const files = {
    'list.json': pretty(messages('list.json')),
    'wrapped.json': pretty({ messages: messages('wrapped.json') }),
    'lines.jsonl': messages('lines.jsonl').map(line).join('\n'),
    'pretty.txt': messages('pretty.txt').map(pretty).join('\n\n'),
  };
  const routes = (app) =>
    app.get('/ui/:name', ({ params: { name } }, response) =>
      response.type(name).send(`\uFEFF${files[name].replaceAll('\n', '\r\n')}`),
    );
  const page = await open(
    t,
    Object.keys(files)
      .map((name) => surface(`ui/${name}`))
      .join(''),
    { routes },
  );
  for (const name in files) await shows(page, name);
  assert.deepEqual(await page.seen('error'), []);
});

test('changing transport drops the old agent and its surfaces', async (t) => {
  const [first, second] = [await plainAgent(t, sendsForm('First')), await plainAgent(t, sendsForm('Second'))];
  const page = await open(t, surface(first.url));
  await note(page).fill('for the first only');
  await page.$eval('a2ui-surface', (element, url) => element.setAttribute('transport', url), second.url);
  await shows(page, 'Second');
  await until(() => !first.open.size);
  assert.equal(await note(page).inputValue(), '');
  assert.notEqual(queryOf(first.gets[0]).get('a2uiContextId'), queryOf(second.gets[0]).get('a2uiContextId'));
});

test('action-url, no-handshake, prompt and sendDataModel shape what is posted', async (t) => {
  const agent = await plainAgent(t, sendsForm('Ready', { sendDataModel: true }));
  const page = await open(t, surface(agent.url, `action-url="${agent.origin}/act" no-handshake prompt="Hello"`));
  await note(page).fill('typed');
  await press(page, 'Save');
  await until(() => agent.received.length === 2);
  assert.deepEqual(
    [...agent.gets, ...agent.posts].map(({ url }) => url),
    ['/ui', '/act', '/act'],
  );
  assert.equal(agent.received[0].text, 'Hello');
  assert.deepEqual(agent.received[1].metadata, {
    a2uiRendererDataModel: { version: '1.0', surfaces: { s: { status: 'Ready', note: 'typed' } } },
  });
});

test('cookies cross origins only with with-credentials', async (t) => {
  const agent = await plainAgent(t, sendsForm());
  const headers = { 'Set-Cookie': 'user=ada' };
  await open(t, surface(agent.url, 'with-credentials') + surface(agent.url), { headers });
  await until(() => agent.gets.length === 2);
  assert.deepEqual(agent.gets.map((request) => request.headers.cookie).sort(), ['user=ada', undefined]);
});

test('the documented fetch signs every request with a fresh token', async (t) => {
  const agent = await plainAgent(t, sendsForm());
  const setup = `let count = 0; const getToken = async () => ++count, agentUrl = '${agent.url}';`;
  const page = await open(t, `<a2ui-surface></a2ui-surface><script>${setup}${example('Signing in')}</script>`);
  await press(page, 'Save');
  await until(() => agent.posts.length);
  assert.deepEqual(
    [...agent.gets, ...agent.posts].map(({ headers }) => headers.authorization),
    ['Bearer 1', 'Bearer 2'],
  );
});

test("the documented host's own connection talks to a worker", async (t) => {
  const source = `onmessage = ({ data }) => postMessage(data.action ? ${line(data('/status', 'Saved'))} : ${line(form())})`;
  const routes = (app) => app.get('/worker.js', (_, response) => response.type('js').send(source));
  const script = `const worker = new Worker('/worker.js'); ${example('Your own connection')}`;
  const page = await open(t, `<a2ui-surface></a2ui-surface><script>${script}</script>`, { routes });
  await press(page, 'Save');
  await shows(page, 'Saved');
});
