import express, { type Express } from 'express';
import basic from '../catalogs/basic/catalog.generated.js';
import { functions } from '../catalogs/basic/functions.js';
import extended from '../catalogs/extended/catalog.generated.js';
import hours from '../catalogs/hours/catalog.generated.js';
import { StreamCheck } from '../src/cli/stream-check.js';
import { Registry } from '../src/core.js';

const registry = new Registry();
registry.register({ catalog: basic, functions });
for (const catalog of [extended, hours]) registry.register({ catalog });

/** Answers the editor's text with what `a2ui-surface validate` finds in it, each fault with its line. */
export function mountEditor(app: Express): void {
  app.post('/gallery/editor/check', express.text({ limit: '2mb' }), async (request, response) => {
    response.json(await new StreamCheck(request.body ?? '', registry).run());
  });
}
