import assert from 'node:assert/strict';
import { open, TAG, until, whenIdle } from '../../support/browser.js';

/** A visitor at a chat. `start` is given the page's origin, and starts the agent on another. */
export async function visit(t, attributes, start) {
  let agent;
  const page = await open(t, '', {
    head: '',
    async routes(app, _, origin) {
      agent = await start(origin);
      const chat = `<a2ui-chat transport="${agent.url}" persist="tab" ${attributes}></a2ui-chat>`;
      app.get('/chat', (_, response) => response.send(`<!doctype html><html lang="en">${TAG}${chat}`));
    },
  });
  await page.goto(`${page.site.origin}/chat`);
  const stop = page.getByRole('button', { name: 'Stop' });
  // Outside the transcript, a live region repeats each answer for a while.
  const transcript = page.getByRole('log');
  const answers = page.locator('[part~=agent-message]');
  const visitor = {
    page,
    agent,
    answers,
    idle: () => stop.waitFor({ state: 'hidden' }),
    async type(words) {
      await page.getByRole('textbox').last().fill(words);
      await page.keyboard.press('Enter');
    },
    press: (name) => whenIdle(page.getByRole('button', { name, exact: true }).last()).click(),
    /** Waits for the words, and for the end of the turn, and checks that they show once. */
    async sees(words) {
      await transcript.getByText(words).first().waitFor();
      await visitor.idle();
      assert.equal(await transcript.getByText(words).count(), 1, `"${words}" shows once`);
    },
    async hears(words, answer) {
      await visitor.type(words);
      await visitor.sees(answer);
    },
    logged: (event) => until(() => agent.events.includes(event), `the agent logs "${event}"`),
    faults: async () => (await page.seen('error')).filter(({ severity }) => severity === 'error'),
  };
  return visitor;
}

/** What every agent must do: text, a card, a click, a memory of it over a reload, Stop and a failure. */
export async function converse(t, visitor, { showsTools = true, stopsTools = true } = {}) {
  const { page } = visitor;
  await t.test('text', async () => {
    await visitor.hears('Hello', 'The pool opens at seven.');
    assert.equal(await visitor.answers.filter({ hasText: /pool|seven/ }).count(), 1);
  });
  await t.test('a card, a click and its answer', async () => {
    await visitor.hears('Show the lanes', 'Lane 4 is free');
    await visitor.press('Book it');
    await visitor.sees('Booked lane 4, from 1 click.');
    assert.equal(await page.getByText(/thought|createSurface|a2ui-json/).count(), 0);
    assert.deepEqual(await visitor.faults(), []);
  });
  await t.test('after a reload, the next turn remembers the click', async () => {
    await visitor.page.reload();
    await visitor.hears('Which lane?', 'You have lane 4, from 1 click.');
    await visitor.sees('Lane 4 is free');
  });
  await t.test('Stop ends the work, and the next message is answered', async () => {
    await visitor.type('Slowly');
    await visitor.logged('started');
    if (showsTools) await page.locator('[part~=activity]').waitFor();
    await visitor.press('Stop');
    if (stopsTools) await visitor.logged('stopped');
    await visitor.hears('onward', 'You said onward.');
    assert.equal(await page.locator('[part~=activity]').count(), 0);
    assert.deepEqual(await visitor.faults(), []);
  });
  await t.test('a failure is told as one, and the conversation goes on', async () => {
    await visitor.type('Fail');
    await until(async () => (await visitor.faults()).some(({ message }) => /agent failed/.test(message)));
    await page.getByRole('button', { name: 'Retry' }).waitFor();
    assert.equal(await page.getByText(/overloaded|may not have/).count(), 0);
    await visitor.hears('again', 'You said again.');
    assert.deepEqual([page.errors, page.blocked], [[], []]);
  });
}

/** A tool that needs approval runs on Approve, and neither on Decline nor when the visitor types something else. */
export async function approve(t, visitor, question) {
  const asked = async (count) => {
    await visitor.type('Cancel it');
    await visitor.page.getByRole('log').getByText(question).nth(count).waitFor();
    await visitor.idle();
  };
  const runs = () => visitor.agent.events.filter((event) => event === 'cancelled').length;
  await t.test('Decline', async () => {
    await asked(0);
    await visitor.press('Decline');
    await visitor.sees('The booking stays.');
    assert.equal(runs(), 0);
  });
  await t.test('other words are no approval, and are answered', async () => {
    await asked(1);
    await visitor.hears('elsewhere', 'You said elsewhere.');
    await visitor.sees('Not answered');
    assert.equal(runs(), 0);
  });
  await t.test('Approve, after a reload', async () => {
    await asked(2);
    await visitor.page.reload();
    await visitor.press('Approve');
    await visitor.sees('The booking is gone.');
    assert.equal(runs(), 1);
    assert.deepEqual(await visitor.faults(), []);
  });
}
