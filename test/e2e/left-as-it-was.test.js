/** What the user has set outside the data comes back after a reload, and after a long chat has put its card away. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import extended from '../../catalogs/extended/catalog.generated.js';
import { kitBehindProxy } from '../support/agents/behind-proxy.js';
import { surface } from '../support/agents/page.js';
import { plainAgent, sse, stream } from '../support/agents/plain.js';
import { visit, WITH_CHAT } from '../support/agents/site.js';
import { TAG, until } from '../support/browser.js';
import { bind, column, create, data, remove, text, update } from '../support/messages.js';

const unbound = (id, label, more) => ({ id, component: 'TextField', label, value: '', ...more });
const CLAIM = [
  {
    id: 'root',
    component: 'Tabs',
    tabs: [
      { title: 'Summary', child: 'summary' },
      { title: 'Details', child: 'details' },
    ],
  },
  text('summary', 'Claim 7'),
  column('details', ['pin', 'rows', 'modal']),
  unbound('pin', 'PIN', { variant: 'obscured' }),
  column('rows', { componentId: 'remark', path: '/items' }),
  unbound('remark', bind('name')),
  { id: 'modal', component: 'Modal', trigger: 'open', content: 'reason' },
  text('open', 'Appeal'),
  unbound('reason', 'Reason', { value: 'Because' }),
];
const items = (...names) => names.map((name) => ({ name }));
const claim = create(CLAIM, { items: items('Coat', 'Scarf') });
const others = (count) =>
  Array.from({ length: count }, (_, n) =>
    create([column('root', Array(40).fill('line')), text('line', `Card ${n}`)], undefined, { surfaceId: `s${n}` }),
  );

const valuesOf = (page, ...labels) => Promise.all(labels.map((label) => page.getByLabel(label).inputValue()));
const details = (page) => page.getByRole('tab', { name: 'Details' });
const dialog = (page) => page.getByRole('dialog', { name: 'Appeal' });

async function fillIn(page) {
  await details(page).click();
  await page.getByLabel('PIN').fill('hunter2');
  await page.getByLabel('Scarf').fill('torn');
}

test('a reload of a chat on the kit brings back the tab, the dialog and unbound fields, but no secret', async (t) => {
  const { url, handler } = await kitBehindProxy(t, function* ({ message }) {
    if (message.text) yield claim;
  });
  const options = { head: TAG, viewport: { width: 360, height: 640 } };
  const page = await visit(t, `<a2ui-chat launcher transport="${url()}"></a2ui-chat>`, options);
  await page.press('Open chat');
  await page.say('My claim');
  await fillIn(page);
  await page.press('Appeal');
  await page.getByLabel('Reason').fill('It was new');
  const id = await page.locator('a2ui-chat').evaluate((chat) => chat.conversationId);
  await handler.push(id, [data('/items', items('Bag', 'Coat', 'Scarf')), ...others(30)]);
  await page.getByText('Card 29').first().waitFor({ state: 'attached' });

  await page.reload();
  await page.getByLabel('Reason').click();
  assert.deepEqual(await valuesOf(page, 'Reason', 'Coat', 'Scarf', 'PIN'), ['It was new', '', 'torn', '']);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage])), /hunter2/);

  // In a chat that is closed, the dialog would lock the page unseen.
  await page.locator('a2ui-chat').evaluate((chat) => (chat.open = false));
  await page.reload();
  await until(() => page.locator('a2s-modal').evaluate(({ props }) => props['@view']?.dialog === false));
  await page.press('Open chat');
  await page.composer().click();
  assert.deepEqual([await page.seen('error'), page.errors], [[], []]);
});

test('a kept surface comes back as it was left, though its server draws it afresh', async (t) => {
  const table = {
    id: 'root',
    component: 'Table',
    rows: bind('/rows'),
    columns: [{ key: 'name', label: 'City' }],
    filterable: true,
  };
  const list = create([table], { rows: items('Oslo', 'Rome') }, { surfaceId: 't', catalogId: extended.catalogId });
  const agent = await plainAgent(t, {
    get: (response, count) => stream(response).write(sse([remove(), claim, list, data('/visit', count)])),
  });
  const head = `${WITH_CHAT}<script src="/dist/a2ui-extended.min.js"></script>`;
  const page = await visit(t, surface(agent.url, 'persist="tab"'), { head });
  await fillIn(page);
  await page.getByRole('searchbox').fill('ro');
  await page.getByRole('cell', { name: 'Oslo' }).waitFor({ state: 'detached' });
  await page.press('Appeal');
  await page.keyboard.press('Escape');
  await page.locator('a2s-modal:not(:state(open))').waitFor();

  await page.reload();
  await page.waitForFunction(() => document.querySelector('a2ui-surface').getDataModel('s')?.visit === 2);
  await page.getByLabel('Scarf').click();
  assert.deepEqual([await valuesOf(page, 'Scarf'), await page.getByRole('searchbox').inputValue()], [['torn'], 'ro']);
  assert.equal(await dialog(page).count(), 0);
});

test('a card that a long chat has put away comes back as it was left, and never in another item’s row', async (t) => {
  const page = await visit(t, `<a2ui-chat limits='{"elements": 1000}'></a2ui-chat>`);
  async function putAwayAndBack(...meanwhile) {
    await until(async () => {
      await page.push(others(6), 'a2ui-chat');
      await page.say('More');
      return !(await details(page).count());
    });
    await page.push(meanwhile, 'a2ui-chat');
    await page.locator('.seat').first().scrollIntoViewIfNeeded();
    await page.getByLabel('Scarf').waitFor();
  }
  await page.push(claim, 'a2ui-chat');
  await fillIn(page);
  await page.push(data('/items', items('Bag', 'Coat', 'Scarf')), 'a2ui-chat');
  await putAwayAndBack();
  assert.deepEqual(await valuesOf(page, 'Coat', 'Scarf', 'PIN'), ['', 'torn', 'hunter2']);
  await putAwayAndBack(data('/items', items('Scarf', 'Bag', 'Coat')));
  assert.deepEqual(await valuesOf(page, 'Bag', 'Coat', 'PIN'), ['', '', 'hunter2']);
});

test('a dialog that the agent takes away is closed when it returns, and no agent can open one', async (t) => {
  const page = await visit(t, '<a2ui-surface></a2ui-surface>');
  await page.push(claim);
  await fillIn(page);
  await page.press('Appeal');
  await page.push(update([column('details', ['pin'])]));
  await page.push(update(CLAIM));
  await page.push(update([{ ...CLAIM.find(({ id }) => id === 'modal'), '@view': { dialog: true } }]));
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.deepEqual([await dialog(page).count(), await valuesOf(page, 'PIN')], [0, ['hunter2']]);
});
