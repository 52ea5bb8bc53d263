/** Faults seen in real payloads, and reports against other renderers, as the user meets them. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { becomes, open } from '../support/browser.js';
import { bind, button, call, column, create, create09, data, event, field, text, update } from '../support/messages.js';
import { dataModel, draw, sent, shown } from '../support/screen.js';

const contexts = async (page) => (await page.seen('action')).map((action) => action.context);
const withSend = (component) => [
  column('root', [component.id, 'go']),
  component,
  ...button('go', 'Go', event('go', { v: bind('/v') })),
];
const go = (page) => page.getByRole('button', { name: 'Go' });

test('a Button with "text" and no child is a named button', async (t) => {
  const page = await draw(
    t,
    create09([{ id: 'root', component: 'Button', text: 'Extend', action: event('extend', { days: 7 }) }]),
  );
  await page.getByRole('button', { name: 'Extend' }).click();
  assert.deepEqual(await contexts(page), [{ days: 7 }]);
});

test('bad, unknown and circular components leave their neighbours, and no developer wording', async (t) => {
  const page = await draw(
    t,
    create([
      column('root', ['a', 'card', 'pie', 'ring', 'z']),
      text('a', 'Top'),
      { id: 'card', component: 'Card', children: ['a', 'z'] },
      { id: 'pie', component: 'PieChart' },
      column('ring', ['root']),
      text('z', 'End', { colour: 'red', variant: bind('/look') }),
    ]),
  );
  assert.deepEqual(await shown(page), ['Top', 'End']);
  const errors = await sent(page, 'error');
  for (const index of [2, 3, 5])
    assert.ok(
      errors.some(({ code, path }) => code === 'VALIDATION_FAILED' && path.startsWith(`/components/${index}`)),
      `${index}`,
    );
  assert.ok(errors.some(({ code }) => code === 'RECURSION_LIMIT_EXCEEDED'));
});

test('a root, children and data fill in as they arrive', async (t) => {
  const page = await draw(t, create([column('body', ['a', 'b', 'c']), text('c', 'Third')]));
  for (const [message, expected] of [
    [[], []],
    [update([{ id: 'root', component: 'Card', child: 'body' }]), ['Third']],
    [update([text('b', bind('/b'))]), ['Third']],
    [update([text('a', 'First')]), ['First', 'Third']],
    [data('/b', 'Second'), ['First', 'Second', 'Third']],
  ]) {
    await page.push(message);
    assert.deepEqual(await shown(page), expected);
  }
});

test('and/or over validation results gate a Button', async (t) => {
  const required = (path) => call('required', { value: bind(path) });
  const condition = call('and', {
    values: [required('/who'), call('or', { values: [required('/tel'), required('/mail')] })],
  });
  const page = await draw(
    t,
    create([
      column('root', ['who', 'mail', 'go']),
      field('who', 'Who', '/who'),
      field('mail', 'Mail', '/mail'),
      ...button('go', 'Go', event('go'), { '@checks': [{ condition }] }),
    ]),
  );
  assert.ok(await go(page).isDisabled());
  await page.getByLabel('Who').fill('Kit');
  assert.ok(await go(page).isDisabled());
  await page.getByLabel('Mail').fill('k');
  await go(page).click();
  assert.deepEqual(await contexts(page), [{}]);
  assert.deepEqual(await page.seen('error'), []);
});

test('a flat check rule and validationRegexp are enforced', async (t) => {
  const rule = { ...call('regex', { value: bind('/pin'), pattern: '^\\d{4}$' }), message: 'Four digits' };
  const page = await draw(
    t,
    create09([
      column('root', ['pin', 'bay']),
      field('pin', 'PIN', '/pin', { '@checks': [rule] }),
      field('bay', 'Bay', '/bay', { validationRegexp: '^[A-C]\\d$' }),
    ]),
  );
  for (const [pin, bay, invalid] of [
    ['12', 'roof', true],
    ['1234', 'B2', false],
  ]) {
    await page.getByLabel('PIN').fill(pin);
    await page.getByLabel('Bay').fill(bay);
    await page.getByLabel('Bay').blur();
    await becomes(async () => (await shown(page)).includes('Four digits'), invalid);
    await becomes(async () => (await page.getByLabel('Bay').getAttribute('aria-invalid')) === 'true', invalid);
  }
});

test('a date-time keeps its offset when edited, and is "" when cleared', async (t) => {
  const input = {
    id: 'd',
    component: 'DateTimeInput',
    label: 'Start',
    value: bind('/v'),
    enableDate: true,
    enableTime: true,
  };
  const page = await draw(t, create(withSend(input), { v: '2028-08-02T10:00:00+09:30' }), {
    timezoneId: 'Australia/Darwin',
  });
  assert.equal(await page.getByLabel('Start').inputValue(), '2028-08-02T10:00');
  await page.getByLabel('Start').fill('2028-08-02T11:45');
  await go(page).click();
  await page.getByLabel('Start').press('Backspace');
  await go(page).click();
  const [edited, cleared] = await contexts(page);
  assert.match(edited.v, /(Z|[+-]\d\d:\d\d)$/);
  assert.equal(new Date(edited.v).toJSON(), '2028-08-02T02:15:00.000Z');
  assert.deepEqual(cleared, { v: '' });
});

test('a slider holds fractions', async (t) => {
  const page = await draw(
    t,
    create09(withSend({ id: 's', component: 'Slider', label: 'Mix', max: 1, value: bind('/v') }), { v: 0.85 }),
  );
  assert.equal(await page.getByRole('slider').inputValue(), '0.85');
  await page.getByRole('slider').click();
  const { v } = await dataModel(page);
  assert.ok(v > 0.4 && v < 0.6, String(v));
});

test('inputs are named by their labels and honour their variants', async (t) => {
  const page = await draw(
    t,
    create([
      column('root', ['a', 'b', 'c', 'd']),
      field('a', 'Secret', '/a', { variant: 'obscured' }),
      field('b', 'Story', '/b', { variant: 'longText' }),
      { id: 'c', component: 'Slider', label: 'Seats', max: 4, value: bind('/c') },
      { id: 'd', component: 'DateTimeInput', label: 'Alarm', value: bind('/d'), enableTime: true },
    ]),
  );
  for (const [label, type] of Object.entries({
    Secret: 'password',
    Story: 'textarea',
    Seats: 'range',
    Alarm: 'time',
  })) {
    assert.equal(await page.getByLabel(label).evaluate((control) => control.type), type);
  }
});

test('pickers that share an id stay apart across surfaces and rows', async (t) => {
  const picker = (id, path) => ({
    id,
    component: 'ChoicePicker',
    value: bind(path),
    options: ['hot', 'iced'].map((value) => ({ label: value, value })),
  });
  const page = await draw(t, [
    create([picker('root', '/v')], { v: ['hot'] }, { surfaceId: 'a' }),
    create([picker('root', '/v')], { v: ['iced'] }, { surfaceId: 'b' }),
    create([column('root', { componentId: 'p', path: '/茶' }), picker('p', 'v')], {
      茶: [{ v: ['hot'] }, { v: ['iced'] }],
    }),
  ]);
  assert.deepEqual(
    await page.getByRole('radio').evaluateAll((all) => all.map((radio) => +radio.checked)),
    [1, 0, 0, 1, 1, 0, 0, 1],
  );
});

test('functions follow the page’s language, and an impossible date is empty', async (t) => {
  const page = await draw(
    t,
    create([
      column('root', ['a', 'b', 'c']),
      text('a', call('pluralize', { value: 4, one: 'den', few: 'dny', other: 'dní' })),
      text('b', call('formatNumber', { value: 20500.5, decimals: 2 })),
      text('c', call('formatDate', { value: '2029-02-30', format: 'd MMMM' })),
    ]),
    { lang: 'cs' },
  );
  assert.deepEqual(await shown(page), ['dny', '20\u00a0500,50']);
});

test('Markdown is drawn, but a lone symbol or number is not Markdown', async (t) => {
  const texts = ['### Route', 'Turn **left**', '-', '+', '*', '12.', '#'];
  const page = await draw(
    t,
    create([
      column(
        'root',
        texts.map((_, i) => `t${i}`),
      ),
      ...texts.map((value, i) => text(`t${i}`, value)),
    ]),
  );
  assert.deepEqual(await shown(page), ['Route', 'Turn', 'left', ...texts.slice(2)]);
  assert.equal(await page.getByRole('heading', { name: 'Route' }).count(), 1);
  assert.equal(await page.locator('strong').innerText(), 'left');
});

test('icons need no font, and an unknown name is never shown as a word', async (t) => {
  const icon = (id, name) => ({ id, component: 'Icon', name });
  const page = await draw(
    t,
    create([column('root', ['a', 'b']), icon('a', 'shoppingCart'), icon('b', bind('/name'))], { name: 'hot_tub' }),
  );
  assert.deepEqual(await shown(page), []);
  assert.ok(
    await page
      .locator('[part~=icon] svg')
      .first()
      .evaluate((svg) => svg.getBBox().width > 5),
  );
  assert.deepEqual(page.blocked, []);
});

test('a Modal escapes a clipped, transformed box, and gives focus back', async (t) => {
  const page = await open(
    t,
    '<div style="height:50px;overflow:hidden;transform:scale(1)"><a2ui-surface></a2ui-surface></div>',
  );
  await page.push(
    create([
      { id: 'root', component: 'Modal', trigger: 'go', content: 'c' },
      ...button('go', 'Go', event('go')),
      text('c', 'Small print'),
    ]),
  );
  assert.ok(await page.getByText('Small print').isHidden());
  await go(page).click();
  await page.getByText('Small print').click();
  await page.keyboard.press('Escape');
  await page.getByText('Small print').waitFor({ state: 'hidden' });
  assert.ok(await go(page).evaluate((button) => button.matches(':focus')));
});

test('weighted fields and a long word fit 320 pixels', async (t) => {
  const page = await draw(
    t,
    create([
      column('root', ['row', 'word']),
      { id: 'row', component: 'Row', children: ['a', 'b'] },
      field('a', 'In', '/a', { weight: 1 }),
      field('b', 'Out', '/b', { weight: 1 }),
      text('word', 'W8'.repeat(50)),
    ]),
    { viewport: { width: 320, height: 600 } },
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  for (const part of [page.getByLabel('Out'), page.getByText('W8W8')]) {
    assert.ok(
      await part.evaluate((box) => box.getBoundingClientRect().right <= 320 && box.scrollWidth <= box.offsetWidth),
    );
  }
});
