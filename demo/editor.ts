import express, { type Express } from 'express';
import { StreamCheck } from '../src/cli/stream-check.js';
import { DRAWN_CATALOGS, terminalRegistry } from '../src/cli/terminal/catalogs.js';

const registry = terminalRegistry(DRAWN_CATALOGS);

/** Answers the editor's text with what `a2ui-surface validate` finds in it, each fault with its line. */
export function mountEditor(app: Express): void {
  app.post('/gallery/editor/check', express.text({ limit: '2mb' }), async (request, response) => {
    response.json(await new StreamCheck(request.body ?? '', registry).run());
  });
}
