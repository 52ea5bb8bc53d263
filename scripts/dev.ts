/** Rebuilds on save. The demo's server starts again after any change, which makes its open pages reload. */
import { execSync, spawn } from 'node:child_process';
import { watch as watchFolder } from 'node:fs';
import { watch } from 'rollup';
import { targets } from '../rollup.config.js';

const SERVER =
  'tsx watch --clear-screen=false --include "demo/**" --include "dist/*.min.js" --include dist/a2ui/a2ui.js scripts/dev-server.ts';

for (const folder of ['catalogs', 'src/catalog'])
  watchFolder(folder, { recursive: true }, (_, file) => {
    if (!file?.endsWith('.json')) return;
    try {
      execSync('npm run --silent generate', { stdio: 'inherit' });
    } catch {
      // The compiler has named the fault, and the next save tries again.
    }
  });

let serving = false;
watch(Object.values(targets({ minified: false }))).on('event', (event) => {
  if (event.code === 'ERROR') console.error(event.error.message);
  if (event.code === 'BUNDLE_END') void event.result.close();
  if (event.code !== 'END' || serving) return;
  serving = true;
  spawn(SERVER, { shell: true, stdio: 'inherit' });
});
