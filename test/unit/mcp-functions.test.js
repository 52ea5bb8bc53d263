import assert from 'node:assert/strict';
import { test } from 'node:test';
import catalog from '../../catalogs/mcp/catalog.generated.js';
import { functions } from '../../catalogs/mcp/functions.js';
import { headless, settle } from '../support/engine.js';
import { bind, button, call, column, create, text } from '../support/messages.js';

function spender() {
  let steps = 0;
  return { spend: (more) => assert.ok((steps += more) <= 1_000_000, 'over the limit') };
}
const run = async (name, args) => functions[name](args, spender());

/** A surface whose button runs `functionCall`, over a server that lists `listed` and answers with `result`. */
async function withServer(functionCall, result, listed = ['list']) {
  const calls = [];
  const server = {
    allows: (name) => listed.includes(name),
    callTool: async (...args) => (calls.push(args), result),
  };
  const connection = { connect: (link) => link.serve(server), send() {} };
  const widget = headless({ catalogs: [{ catalog, functions }], connection });
  widget.session.open();
  await settle();
  widget.push(create(button('root', 'Go', { functionCall }), { folder: '/a' }, { catalogId: catalog.catalogId }));
  await widget.node('root').props.action();
  return { ...widget, calls };
}

test('every function that the catalog announces has an implementation', () => {
  const own = Object.keys(catalog.functions).filter((name) => !catalog.functions[name].basic);
  assert.deepEqual(own.sort(), Object.keys(functions).sort());
});

test('the text functions take one text or a list', async () => {
  assert.deepEqual(await run('split', { value: ['a,b', 'c'], separator: ',' }), [['a', 'b'], ['c']]);
  assert.deepEqual(await run('split', { value: 'a😀', separator: '' }), ['a', '😀']);
  assert.deepEqual(await run('regexCapture', { value: ['k=1', 'k=', '?'], pattern: '(\\w)=(\\d)?' }), [
    ['k', '1'],
    ['k', ''],
    null,
  ]);
  assert.equal(await run('regexReplace', { value: 'a1b22', pattern: '(\\d+)', replacement: '$1\\' }), 'a$1\\b$1\\');
});

test('no pattern or expression runs away', async () => {
  assert.equal(await run('regexCapture', { value: `${'a'.repeat(50_000)}!`, pattern: '^(a+)+$' }), null);
  await assert.rejects(
    run('regexReplace', { value: 'a'.repeat(50_000), pattern: 'a', replacement: 'b'.repeat(50_000) }),
    /over the limit/,
  );
  const doubling = '[@,@]|'.repeat(60);
  for (const expression of [`${doubling}to_string(@)`, `map(&(${doubling}@), [@])`])
    await assert.rejects(run('jmespath', { expression, data: 1 }), /over the limit/);
  await assert.rejects(run('jmespath', { expression: `let $a = @ in ${doubling}@`, data: 1 }), /"let"/);
  assert.equal(await run('jmespath', { expression: 'constructor', data: {} }), null);
});

test('JMESPath has room for a large result', async () => {
  const data = { rows: Array.from({ length: 20_000 }, (_, id) => ({ id, name: `Row ${id}`, open: id % 2 === 0 })) };
  const found = await run('jmespath', { expression: 'sort_by(rows[?open], &id)[].{id: id, label: name}', data });
  assert.deepEqual([found.length, found[1]], [10_000, { id: 2, label: 'Row 2' }]);
});

test('a chain of calls runs its tool once, and writes the result', async () => {
  const listing = call('callMcpTool', { name: 'list', arguments: { path: bind('/folder') }, targetDataPath: '/raw' });
  const lines = call('split', {
    value: call('jmespath', { expression: 'content[0].text', data: listing }),
    separator: '\n',
  });
  const pairs = call('regexCapture', { value: lines, pattern: '^(\\w+) (\\d+)$' });
  const updates = call('transformData', { jmespath: '{"/files": [?@].{name: [0]}}', data: pairs });
  const result = { content: [{ type: 'text', text: 'one 1\n\ntwo 2' }] };
  const { calls, data, problems } = await withServer(call('updateDataModel', { updates }), result);
  assert.deepEqual(problems(), []);
  assert.deepEqual(calls, [['list', { path: '/a' }]]);
  assert.deepEqual(data(), { folder: '/a', raw: { ...result, json: null }, files: [{ name: 'one' }, { name: 'two' }] });
});

test('a tool that is not listed is not called, and one that fails writes nothing', async () => {
  const functionCall = call('callMcpTool', { name: 'list', targetDataPath: '/raw' });
  const unlisted = await withServer(functionCall, {}, []);
  assert.deepEqual(unlisted.calls, []);
  assert.match(unlisted.seen.error[0].message, /"tools" attribute does not list "list"/);
  const failed = await withServer(functionCall, { isError: true, content: [{ type: 'text', text: 'No such folder' }] });
  assert.match(failed.seen.error[0].message, /No such folder/);
  assert.deepEqual(failed.data(), { folder: '/a' });
});

test('only an action may write', () => {
  const { push, data, seen } = headless({ catalogs: [{ catalog, functions }] });
  const writing = text('loop', call('updateDataModel', { updates: { '/n': 2 } }));
  push(create([column('root', ['loop']), writing], { n: 1 }, { catalogId: catalog.catalogId }));
  assert.deepEqual(data(), { n: 1 });
  assert.match(seen.error[0].message, /Only an action/);
});
