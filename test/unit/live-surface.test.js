import assert from 'node:assert/strict';
import { test } from 'node:test';
import { messagesOf } from '../../src/core.js';
import { headless } from '../support/engine.js';
import { officialExamples } from '../support/official.js';

const screenOf = (ui, id) =>
  JSON.stringify(ui.nodes(id).map(({ id, definition, props }) => [id, definition.type, props]));

for (const version of ['v0_9', 'v1_0']) {
  test(`each official ${version} example, written as it stands, draws the same again`, () => {
    for (const { file, messages } of officialExamples(version)) {
      const [first, second] = [headless(), headless()];
      first.push(messages);
      for (const [id, surface] of first.session.engine.surfaces) {
        second.push(JSON.stringify(messagesOf(surface, first.data(id))));
        assert.deepEqual(
          [JSON.parse(screenOf(second, id)), second.data(id)],
          [JSON.parse(screenOf(first, id)), first.data(id)],
          file,
        );
      }
    }
  });
}
