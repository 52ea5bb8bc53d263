import { testAgent } from '../../../src/agent/testing/index.js';

/** A conversation with an agent or a handler that ends with the test. */
export async function talkTo(t, agent, options) {
  const ui = await testAgent(agent, options);
  t.after(() => ui.close());
  return ui;
}
