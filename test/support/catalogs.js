import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const ROOT = new URL('../../', import.meta.url).pathname;
export const STRICT_POLICY = {
  'Content-Security-Policy': "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html",
};

export const common = (name) => ({ $ref: `common_types.json#/$defs/${name}` });

/** A catalog with the id `kit`, from each component's properties. */
export const kit = (components, more) => ({
  catalogId: 'kit',
  components: Object.fromEntries(Object.entries(components).map(([name, properties]) => [name, { properties }])),
  ...more,
});

/** A component of that catalog. */
export const own = (id, component, props) => ({ id, component, '@catalogId': 'kit', ...props });

/** A temporary folder with these files, and a way to run the built command line in it. */
export function workspace(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'a2ui-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files))
    writeFileSync(
      join(folder, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  return {
    folder,
    read: (name) => readFileSync(join(folder, name), 'utf8'),
    run: (line, input = '') =>
      spawnSync(
        process.execPath,
        [`${ROOT}dist/esm/cli.js`, ...line.replace('npx a2ui-surface ', '').trim().split(' ')],
        {
          cwd: folder,
          input,
          encoding: 'utf8',
        },
      ),
  };
}
