import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import express from 'express';
import { serve } from '../browser.js';
import { reloadable } from './link.js';
import { sse, stream } from './plain.js';

export const FINISHED = { type: 'RUN_FINISHED' };
export const say = (messageId, delta) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId, delta });
export const snapshot = (operations, more) => ({
  type: 'ACTIVITY_SNAPSHOT',
  messageId: 'ui',
  activityType: 'a2ui-surface',
  content: { a2ui_operations: operations },
  ...more,
});

/** Answers each run with the next list of events. `inputs` have passed the official schema. */
export async function scripted(t, ...runs) {
  const inputs = [];
  const { origin } = await serve(t, (app) =>
    app.post('/', express.json(), (request, response) => {
      inputs.push(RunAgentInputSchema.parse(request.body));
      stream(response).end(
        runs
          .shift()
          .map((event) => sse(event))
          .join(''),
      );
    }),
  );
  return Object.assign(reloadable(t, { url: origin, protocol: 'ag-ui' }, { messageBytes: 100_000 }), { inputs });
}
