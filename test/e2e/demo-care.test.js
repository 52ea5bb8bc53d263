import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../support/browser.js';
import { openDemo } from '../support/demo.js';

const REVIEW = 'Request human review';

for (const [transport, embed] of [
  ['SSE', /transport="\/agent"/],
  ['WebSocket', /transport="ws:\/\/127\.0\.0\.1:\d+\/agent"/],
]) {
  test(`over ${transport}, the agent refuses another case and reviews its own`, async (t) => {
    const page = await openDemo(t, '/');
    const frames = [];
    page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => frames.push(payload)));
    await page.getByRole('radio', { name: transport }).check();
    await page.button(REVIEW).waitFor();
    assert.match(await page.locator('#embed pre').textContent(), embed);

    await page.$eval('a2ui-surface', (surface) =>
      surface.send({
        name: 'request_human_review',
        surfaceId: 'case',
        sourceComponentId: 'review',
        timestamp: new Date().toISOString(),
        context: { caseId: 'CASE-9999' },
      }),
    );
    await page.getByText('That case is not on your booking').waitFor();
    assert.ok(await page.getByText('Not approved').isVisible());

    await page.button(REVIEW).click();
    await page.getByText('With the care team').waitFor();
    await page.getByText('Review requested').waitFor();
    await page.button(REVIEW).waitFor({ state: 'detached' });
    assert.match(await page.getByRole('log').textContent(), /request_human_review {"caseId":"CASE-1047"}/);
    assert.equal(frames.length, transport === 'WebSocket' ? 2 : 0);
    await page.assertClean();
  });
}

for (const [protocol, version, embed] of [
  ['SSE', '1.0', 'transport="/agent"'],
  ['WebSocket', '1.0', 'transport="ws://'],
  ['A2A 1.0', '1.0', 'protocol="a2a" transport="/a2a"'],
  ['A2A 0.3', 'v0.9.1', 'protocol="a2a" transport="/a2a-0.3"'],
  ['AG-UI', '1.0', 'protocol="ag-ui"'],
  ['MCP', '1.0', 'protocol="mcp" transport="/mcp" tool="show"'],
]) {
  test(`the chat goes through the whole case over ${protocol}`, async (t) => {
    const page = await openDemo(t, '/protocols/');
    const chat = page.locator('a2ui-chat');
    const say = async (text) => {
      await chat.getByRole('textbox', { name: 'Message' }).fill(text);
      await chat.getByRole('button', { name: 'Send' }).click();
    };
    await page.getByRole('radio', { name: protocol }).check();
    await page.locator('#embed', { hasText: embed }).waitFor();
    await page.button(REVIEW).waitFor();

    await say('Is there a later flight?');
    await chat.getByRole('radio', { name: 'ZZ 202' }).check();
    await page.button('Change flight').click();
    await chat.getByRole('log').getByText('You are now on').waitFor();
    await until(() => chat.evaluate((chat) => chat.getDataModel('case').flight.includes('ZZ 202')));

    await say('I want to talk to a person');
    await chat.getByRole('log').getByText('a person will take over').waitFor();
    await until(async () =>
      (await page.seen('surface-change')).some(({ surfaceId, change }) => surfaceId === 'case' && change === 'deleted'),
    );
    await page.button(REVIEW).click();
    await chat.getByText('With the care team').waitFor();

    const sent = (await page.seen('send')).findLast(({ action }) => action);
    assert.deepEqual([sent.version, sent.action.context], [version, { caseId: 'CASE-1047' }]);
    await page.locator('a2ui-inspector').getByText('request_human_review').first().waitFor();
    await page.assertClean();
  });
}
