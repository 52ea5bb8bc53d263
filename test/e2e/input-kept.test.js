import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bind, button, column, create, create09, data, event, field, text, update } from '../support/messages.js';
import { dataModel, draw, shown } from '../support/screen.js';

const form = (model = { form: { note: '', hint: 'one' } }) =>
  create(
    [
      column('root', ['hint', 'note', 'go']),
      text('hint', bind('/form/hint')),
      field('note', 'Note', '/form/note'),
      ...button('go', 'Go', event('go', { note: bind('/form/note') })),
    ],
    model,
  );

test('focus, caret and selection survive new siblings, a reorder and a re-sent field', async (t) => {
  const page = await draw(t, form());
  await page.getByLabel('Note').pressSequentially('red door');
  for (let i = 0; i < 4; i++) await page.keyboard.press('ArrowLeft');
  await page.push(
    update([
      column('root', ['new', 'go', 'note', 'hint']),
      text('new', 'New'),
      field('note', 'Note', '/form/note', { placeholder: 'Say more' }),
    ]),
  );
  await page.keyboard.type('barn ');
  await page.keyboard.press('Shift+End');
  await page.push(update([column('root', ['note', 'new'])]));
  await page.keyboard.type('gate');
  assert.deepEqual(await shown(page), ['Note', '[red barn gate]', 'New']);
});

test('focus and caret survive a move into another container', async (t) => {
  const page = await draw(t, form());
  await page.getByLabel('Note').pressSequentially('ac');
  await page.keyboard.press('ArrowLeft');
  await page.push(update([{ id: 'root', component: 'Card', child: 'inner' }, column('inner', ['note'])]));
  await page.keyboard.type('b');
  assert.deepEqual(await shown(page), ['Note', '[abc]']);
});

test('a late echo eats no letters, however it is addressed', async (t) => {
  const page = await draw(t, form());
  await page.getByLabel('Note').focus();
  for (const [letters, echo] of [
    ['ab', data('/form/note', 'a')],
    ['c', data('/form', { note: 'ab', hint: 'two' })],
    ['d', data('/', { form: { hint: 'three' } })],
    ['e', data('/form/note', null)],
  ]) {
    await page.keyboard.type(letters);
    await page.push(echo);
  }
  assert.deepEqual(await shown(page), ['three', 'Note', '[abcde]', 'Go']);
  assert.deepEqual(await dataModel(page), { form: { hint: 'three', note: 'abcde' } });
});

test('the agent’s write wins once the edit is sent, or the field is left', async (t) => {
  const page = await draw(t, form());
  const note = page.getByLabel('Note');
  await note.pressSequentially('first');
  await page.getByRole('button').click();
  await note.focus();
  await page.push(data('/form/note', ''));
  assert.equal(await note.inputValue(), '');
  await note.pressSequentially('second');
  await note.blur();
  await page.push(data('/form/note', 'corrected'));
  assert.equal(await note.inputValue(), 'corrected');
});

test('an IME composition runs on through updates', async (t) => {
  const page = await draw(t, form(), { lang: 'ja' });
  const cdp = await page.context().newCDPSession(page);
  const compose = (text) =>
    cdp.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await page.getByLabel('Note').focus();
  await compose('おお');
  await page.push(data('/form/hint', 'two'));
  await compose('おおさか');
  await page.push([data('/form', { note: '', hint: 'three' }), update([column('root', ['go', 'note', 'hint'])])]);
  assert.deepEqual(await shown(page), ['Go', 'Note', '[おおさか]', 'three']);
  await cdp.send('Input.insertText', { text: '大阪' });
  await page.getByRole('button').click();
  assert.deepEqual((await page.seen('action'))[0].context, { note: '大阪' });
});

for (const [name, stream] of [
  ['v0.9', create09([column('root', ['a', 'b']), field('a', 'A', '/a'), field('b', 'B', '/b')], { a: '', b: '' })],
  ['1.0', [create([column('root', ['a', 'b']), field('a', 'A', '/a'), field('b', 'B', '/b')], { a: '', b: '' })]],
]) {
  test(`a replayed ${name} stream keeps every unsent edit, and the focus`, async (t) => {
    const page = await draw(t, stream);
    await page.getByLabel('A').pressSequentially('left');
    await page.getByLabel('B').pressSequentially('ri');
    for (const message of stream) await page.push(message);
    await page.keyboard.type('ght');
    assert.deepEqual(await shown(page), ['A', '[left]', 'B', '[right]']);
    assert.deepEqual(await dataModel(page), { a: 'left', b: 'right' });
  });
}

test('typing follows its item when rows are inserted, moved and removed', async (t) => {
  const item = (id, memo = '') => ({ id, title: `Box ${id}`, memo });
  const page = await draw(
    t,
    create(
      [
        { id: 'root', component: 'List', children: { componentId: 'row', path: '/boxes' } },
        field('row', bind('title'), 'memo'),
      ],
      { boxes: [item(1), item(2)] },
    ),
  );
  await page.getByLabel('Box 2').pressSequentially('gl');
  await page.push(data('/boxes', [item(0), item(1), item(2, 'g')]));
  await page.keyboard.type('as');
  await page.push(data('/', { boxes: [item(2), item(0)] }));
  await page.keyboard.type('s');
  assert.deepEqual((await dataModel(page)).boxes, [item(2, 'glass'), item(0)]);
  await page.push(data('/boxes', [item(0)]));
  await page.keyboard.type('x');
  assert.deepEqual(await dataModel(page), { boxes: [item(0)] });
});

test('a field with a literal value keeps what is typed, and a string is never a binding', async (t) => {
  const input = { id: 'f', component: 'TextField', label: 'Motto', value: 'Onward' };
  const page = await draw(
    t,
    create09([column('root', ['f', 'go']), input, ...button('go', 'Go', event('go', { motto: '/motto' }))], {
      motto: 'stored',
    }),
  );
  await page.getByLabel('Motto').fill('Upward');
  await page.push([data('/motto', 'other'), update([input])]);
  await page.getByRole('button').click();
  assert.equal(await page.getByLabel('Motto').inputValue(), 'Upward');
  assert.deepEqual((await page.seen('action'))[0].context, { motto: '/motto' });
});

test('the open tab, the open dialog and a scroll position survive re-sent components', async (t) => {
  const components = [
    column('root', ['tabs', 'list']),
    {
      id: 'tabs',
      component: 'Tabs',
      tabs: [
        { title: 'One', child: 'one' },
        { title: 'Two', child: 'modal' },
      ],
    },
    text('one', 'First'),
    { id: 'modal', component: 'Modal', trigger: 'open', content: 'inside' },
    ...button('open', 'Open', event('opened')),
    text('inside', 'Inside'),
    { id: 'list', component: 'List', direction: 'horizontal', children: { componentId: 'cell', path: '/cells' } },
    text('cell', bind('')),
  ];
  const page = await draw(t, create(components, { cells: Array(60).fill('Unbreakable') }));
  const scroll = (left) =>
    page.locator('[part~=list]').evaluate((list, left) => {
      const box = [list, ...list.shadowRoot.querySelectorAll('*')].find(
        (box) => box.scrollWidth > box.clientWidth + 100,
      );
      return left ? (box.scrollLeft = left) : box.scrollLeft;
    }, left);
  await scroll(80);
  await page.getByRole('tab', { name: 'Two' }).click();
  await page.getByRole('button', { name: 'Open' }).click();
  await page.push([
    update(components),
    update([column('root', ['list', 'one', 'tabs']), text('inside', 'Still inside')]),
  ]);
  assert.ok(await page.getByText('Still inside').isVisible());
  assert.ok(await page.locator('dialog').evaluate((dialog) => dialog.matches(':modal')));
  assert.equal(await scroll(), 80);
});
