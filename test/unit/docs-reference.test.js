import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MODEL_LIMITS } from '../../src/agent/ai/options.js';
import { SERVING_LIMITS } from '../../src/agent/limits.js';
import { SettingsElement } from '../../src/element/settings-element.js';
import { EVENTS } from '../../src/hosts/members.js';
import { DEFAULT_LIMITS } from '../../src/protocol/limits.js';
import { docsPage } from '../support/docs.js';

const SETTINGS = Object.entries(SettingsElement.properties).map(([name, { attribute }]) => attribute || name);

for (const [page, what, names] of [
  ['element', 'setting and event', [...SETTINGS, ...Object.values(EVENTS)]],
  ['errors', 'limit', Object.keys(DEFAULT_LIMITS)],
  ['agent-kit', 'limit', Object.keys(SERVING_LIMITS)],
  ['models', 'limit', Object.keys(MODEL_LIMITS)],
]) {
  test(`docs/${page}.md has a row for every ${what}`, () => {
    const firstCells = docsPage(page)
      .match(/^\|[^|]+/gm)
      .join('');
    const missing = names.filter((name) => !firstCells.includes(`\`${name}\``));
    assert.deepEqual(missing, []);
  });
}
