import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { test } from 'node:test';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { build } from 'esbuild';
import express from 'express';
import { rollup } from 'rollup';
import pkg from '../../package.json' with { type: 'json' };
import { open } from '../support/browser.js';
import { send, serveFeedback } from './support/feedback.js';
import { install, ROOT, run, TARBALL, temporaryFolder } from './support/project.js';

const ENTRIES = Object.keys(pkg.exports)
  .filter((path) => pkg.exports[path].types)
  .map((path) => pkg.name + path.slice(1));
const NEED_A_PEER = ['vue', 'react', 'angular', 'agent/ai', 'agent/redis', 'agent/a2a', 'agent/mcp'].map(
  (name) => `${pkg.name}/${name}`,
);
const TOOLS = ['publint@0.3.25', '@arethetypeswrong/cli@0.18.5', 'typescript@5.9.3'];

async function project(t, ...packages) {
  const folder = temporaryFolder(t);
  writeFileSync(`${folder}/package.json`, '{"type": "module"}');
  await install(folder, ...packages);
  return folder;
}

const pinned = (name) => `${name}@${JSON.parse(readFileSync(`${ROOT}node_modules/${name}/package.json`)).version}`;
const filesOf = (folder) => readdirSync(`${folder}/node_modules/${pkg.name}`, { recursive: true }).sort();

/** Each in a process of its own, so that none relies on another. */
async function importEach(folder, names, first = '') {
  for (const name of names) await run(folder, ['node', '--input-type=module', '-e', `${first} import '${name}';`]);
}

async function assertEmbeds(t, folder, path = `node_modules/${pkg.name}/dist/a2ui-surface.min.js`) {
  const page = await open(t, '<a2ui-surface transport="/hosts/agent"></a2ui-surface>', {
    head: `<script src="/project/${path}"></script>`,
    routes: (app) => serveFeedback(t, app.use('/project', express.static(folder))),
  });
  await send(page, 3);
  assert.deepEqual(page.errors, []);
}

test('the package', async (t) => {
  const folder = await project(t, TARBALL);

  await t.test('embeds when installed from npm pack', (t) => assertEmbeds(t, folder));

  await t.test('embeds when installed from a git URL, and has the same files', async (t) => {
    const repository = temporaryFolder(t);
    const filter = (path) => !/^(\.git|node_modules|dist)$/.test(relative(ROOT, path));
    cpSync(ROOT, repository, { recursive: true, filter });
    const git = (...args) =>
      run(repository, ['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args]);
    await git('init');
    await git('add', '.');
    await git('commit', '--no-gpg-sign', '-m', 'Test');
    const fromGit = await project(t, `git+file://${repository}`);
    assert.deepEqual(filesOf(fromGit), filesOf(folder));
    await assertEmbeds(t, fromGit);
  });

  await t.test('installs no framework, and imports in Node without one', async () => {
    const installed = readdirSync(`${folder}/node_modules`);
    for (const name of ['vue', 'react', '@angular', 'rxjs']) assert.ok(!installed.includes(name), name);
    await importEach(
      folder,
      ENTRIES.filter((name) => !NEED_A_PEER.includes(name)),
    );
    assert.equal((await run(folder, ['npx', '--no', '--', pkg.name, '--version'])).trim(), pkg.version);
  });

  await t.test('imports each of its dependencies', () => {
    const code = filesOf(folder)
      .filter((file) => /^dist\/(esm\/.*\.js|types\/.*\.ts)$/.test(file))
      .map((file) => readFileSync(`${folder}/node_modules/${pkg.name}/${file}`, 'utf8'))
      .join('');
    const unused = Object.keys(pkg.dependencies).filter(
      (name) => !RegExp(`(from |import\\()['"]${name}['"/]`).test(code),
    );
    assert.deepEqual(unused, []);
  });

  await t.test('keeps its registration through esbuild and Rollup', async (t) => {
    const entry = `${folder}/entry.js`;
    writeFileSync(entry, `import '${pkg.name}';`);
    await build({ entryPoints: [entry], bundle: true, minify: true, outfile: `${folder}/esbuild.js` });
    const bundle = await rollup({ input: entry, plugins: [nodeResolve({ browser: true })], onwarn() {} });
    await bundle.write({ file: `${folder}/rollup.js`, format: 'iife', inlineDynamicImports: true });
    for (const file of ['esbuild.js', 'rollup.js']) await assertEmbeds(t, folder, file);
  });

  await t.test('with its peers', async (t) => {
    // The AI SDK's own declarations need json-schema's.
    const peers = [...Object.keys(pkg.peerDependencies), '@angular/compiler', '@types/node', '@types/json-schema'];
    await install(folder, ...TOOLS, ...peers.map(pinned));

    // Outside Angular's build, its own packages need the compiler loaded too.
    await t.test('imports in Node', () => importEach(folder, NEED_A_PEER, `import '@angular/compiler';`));

    await t.test('has declarations that check on their own', async () => {
      writeFileSync(`${folder}/all.ts`, ENTRIES.map((name) => `import '${name}';`).join('\n'));
      await run(folder, 'npx --no -- tsc --noEmit --strict --target es2022 --module nodenext all.ts'.split(' '));
    });

    await t.test('passes publint', () => run(folder, ['npx', '--no', '--', 'publint', '--strict', TARBALL]));

    await t.test('passes Are the Types Wrong', () =>
      run(folder, [
        'npx',
        '--no',
        '--',
        'attw',
        '--config-path',
        `${ROOT}.attw.json`,
        '--no-definitely-typed',
        TARBALL,
      ]),
    );
  });
});
