import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Express } from 'express';

async function bundle(): Promise<string> {
  const entry = fileURLToPath(new URL('check.ts', import.meta.url));
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

/** Serves the editor's checker, which is bundled when it is first asked for. */
export function mountEditor(app: Express): void {
  let script: Promise<string> | undefined;
  app.get('/gallery/editor/check.js', async (_request, response) => {
    script ??= bundle();
    response.type('js').send(await script);
  });
}
