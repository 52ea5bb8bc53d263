import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import ts from 'typescript';
import { common, kit, own, ROOT, workspace } from '../support/catalogs.js';
import { BASIC, call, column, create, create09, remove, text, update } from '../support/messages.js';
import { printedFiles } from '../support/docs.js';

const jsonl = (...messages) =>
  messages
    .flat()
    .map((message) => JSON.stringify(message))
    .join('\n');
const findings = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
    .map(({ line, severity, code, path }) => [line, severity, code, path].join(' '));

test('validate prints what the manual shows', (t) => {
  const blocks = printedFiles('cli');
  const [command, ...output] = blocks.validate.split('\n');
  const { status, stdout } = workspace(t, blocks).run(command.slice(2));
  assert.deepEqual([status, stdout], [1, output.join('\n')]);
});

test('validate gives the line of the value, however the stream is laid out', (t) => {
  const messages = [create(), update([column('root', ['a']), text('a', 12345)])];
  const layouts = {
    'crlf.jsonl': `\uFEFF\n${jsonl(messages).replaceAll('\n', '\r\n\r\n')}`,
    'list.json': JSON.stringify(messages, null, 2),
    'wrapped.json': `\n${JSON.stringify({ messages }, null, '\t')}`,
    'several.json': messages.map((message) => JSON.stringify(message, null, 1)).join('\n'),
    'events.sse': messages.map((message, id) => `: hello\nid: ${id}\ndata: ${JSON.stringify(message)}\n\n`).join(''),
  };
  assert.deepEqual(
    findings(workspace(t, layouts).run(`validate --json ${Object.keys(layouts).join(' ')}`)),
    Object.values(layouts).map(
      (layout) => `${layout.split('12345')[0].split('\n').length} error VALIDATION_FAILED /components/1/text`,
    ),
  );
});

test('validate gives the line on which pretty-printed JSON breaks', (t) => {
  const input = '[\n  {\n    "version": "1.0",\n    "deleteSurface": NaN\n  }\n]';
  assert.deepEqual(findings(workspace(t).run('validate --json', input)), ['4 error PARSE_ERROR /']);
});

test('validate finds the faults of the graph, and goes on after a broken line', (t) => {
  const input = jsonl(
    create([column('root', ['loop']), text('unused', '')]),
    update([column('loop', ['root'])]),
    remove(),
    create([text('top', '')]),
    create([text('root', call('formatString', { value: '${' }))], undefined, { surfaceId: 'other' }),
  );
  const result = workspace(t).run('validate --json', `{"version": \n${input}`);
  assert.deepEqual(findings(result), [
    '1 error PARSE_ERROR /',
    '2 warning INTEGRITY_ERROR /components/1',
    '2 error RECURSION_LIMIT_EXCEEDED /components/0',
    '5 error INTEGRITY_ERROR /',
    '6 error EXPRESSION_ERROR /components/0/text',
  ]);
  assert.equal(result.status, 1);
});

test('validate knows a catalog only through --catalog, and fails on warnings only with --strict', (t) => {
  const { run } = workspace(t, {
    'kit.json': kit({ Pill: { label: common('DynamicString') } }, { functions: { mine: {} } }),
  });
  const input = jsonl(
    create09([{ id: 'root', component: 'Pill', label: call('mine', {}), extra: 1 }], {}, { catalogId: 'kit' }),
  );
  assert.match(run('validate -', input).stdout, /^stdin:1: error .*CATALOG_NOT_FOUND/);
  const lenient = run('validate --catalog kit.json', input);
  assert.match(lenient.stdout, /3 messages, 0 errors, 1 warning\n/);
  assert.deepEqual([lenient.status, run('validate -c kit.json --strict', input).status], [0, 1]);
});

test('validate allows the catalogs of the module tag, unless told otherwise', (t) => {
  const { run } = workspace(t);
  const badge = { id: 'root', component: 'Badge', '@catalogId': 'urn:a2ui-surface:extended:v1', label: 'Paid' };
  const input = jsonl(create([badge]));
  assert.deepEqual([run('validate', input).status, run('validate --basic', input).status], [0, 1]);
});

test("validate keeps an agent's control characters off the terminal, and tells bad input from none", (t) => {
  const { run } = workspace(t);
  const { stdout } = run('validate', jsonl(create([text('root', '', { '\x1b[2J\nx': 1 })], {}, { catalogId: BASIC })));
  assert.deepEqual([stdout.includes('\x1b'), stdout.trim().split('\n').length], [false, 2]);
  assert.equal(run('validate').status, 1);
  const missing = run('validate gone.jsonl');
  assert.deepEqual([missing.status, /gone\.jsonl/.test(missing.stderr)], [2, true]);
});

test('compile writes a module and types that fit the library', async (t) => {
  const json = kit({
    Pill: { label: common('DynamicString'), tone: { enum: ['é', 'b'], default: 'é' }, go: common('Action') },
  });
  const use = `import { registerCatalog } from 'a2ui-surface';
    import catalog, { type PillProps } from './out/kit.mjs';
    registerCatalog({ catalog, components: { Pill: 'my-pill' } });
    export const good: PillProps = { label: '', tone: 'b', go: async () => {} };
    export const bad: PillProps = { tone: 'c' };`;
  const { run, folder } = workspace(t, { 'kit.json': `\uFEFF${JSON.stringify(json)}`, 'use.mts': use });
  assert.equal(run('compile kit.json -o out/kit.mjs').status, 0);
  const { default: catalog } = await import(`${folder}/out/kit.mjs`);
  assert.deepEqual([catalog.format, catalog.source], [1, json]);
  const program = ts.createProgram([`${folder}/use.mts`], {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    paths: { 'a2ui-surface': [`${ROOT}src/index.ts`], 'a2ui-surface/catalog': [`${ROOT}src/catalog-api.ts`] },
  });
  const faults = ['use.mts', 'out/kit.d.mts'].flatMap((file) =>
    program.getSemanticDiagnostics(program.getSourceFile(`${folder}/${file}`)),
  );
  assert.deepEqual(
    faults.map(({ messageText }) => messageText.split(' to ')[0]),
    [`Type '"c"' is not assignable`],
  );
});

test('compile names the file, component and property of a fault, and writes nothing', (t) => {
  const { run, folder } = workspace(t, {
    'kit.json': kit({ Pill: { label: { type: 'text' } } }),
    'ok.jsonl': create([own('root', 'Pill')]),
  });
  for (const { status, stderr } of [run('compile kit.json'), run('validate ok.jsonl -c kit.json')]) {
    assert.match(stderr, /^error: kit\.json: Pill\.label: /);
    assert.equal(status, 2);
  }
  assert.equal(existsSync(`${folder}/kit.compiled.js`), false);
});

test('a file that is not UTF-8 is refused by every command, with the cause', (t) => {
  const commands = {
    'validate --strict': JSON.stringify(create([text('root', 'Café')])),
    'express --basic': '<a2ui>\nroot = Text("Café")\n</a2ui>',
    compile: JSON.stringify({ catalogId: 'Café' }),
    'embed --script': 'console.log("Café")',
    'embed --style': 'p::after { content: "Café" }',
  };
  for (const [command, content] of Object.entries(commands)) {
    const { run } = workspace(t, {
      marked: `\uFEFF${content}`,
      windows: Buffer.from(content, 'latin1'),
      wide: Buffer.from(`\uFEFF${content}`, 'utf16le'),
      unmarked: Buffer.from(content.replace('é', 'e'), 'utf16le'),
    });
    assert.equal(run(`${command} marked`).status, 0, command);
    for (const file of ['windows', 'wide', 'unmarked']) {
      const { status, stdout, stderr } = run(`${command} ${file}`);
      assert.notEqual(status, 0);
      assert.match(stdout + stderr, /not UTF-8/);
    }
  }
});
