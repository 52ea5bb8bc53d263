import assert from 'node:assert/strict';
import { feedbackAgent } from '../../../demo/hosts/agent.js';
import { createHandler } from '../../../src/agent/index.js';
import { toNodeListener } from '../../../src/agent/node.js';

/** Serves the demo's agent at /hosts/agent. `requests` has the headers of each, and `streams` those that are open. */
export function serveFeedback(t, app, options) {
  const agent = { requests: [], streams: new Set() };
  const handler = createHandler(feedbackAgent, options);
  t.after(handler.close);
  app.use(
    '/hosts/agent',
    (request, response, next) => {
      agent.requests.push(request.headers);
      if (request.method === 'GET') agent.streams.add(response.on('close', () => agent.streams.delete(response)));
      next();
    },
    toNodeListener(handler),
  );
  return agent;
}

/** Presses Send on a card, and waits for the agent's answer. */
export async function send(card, stars) {
  await card.getByRole('button', { name: 'Send' }).click();
  await card.getByRole('heading', { name: `Thank you for ${stars} of 5` }).waitFor();
}

/** The pages' `::part(button)` rule has reached the button. */
export async function assertRestyled(card) {
  const button = card.getByRole('button', { name: 'Send' });
  assert.equal(await button.evaluate((element) => getComputedStyle(element).borderRadius), '999px');
}
