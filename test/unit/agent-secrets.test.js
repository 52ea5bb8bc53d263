import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tool } from 'ai';
import { z } from 'zod';
import { modelAgent } from '../../src/agent/ai/index.js';
import { createHandler, memoryStore } from '../../src/agent/index.js';
import { serveModel } from '../support/agents/model.js';
import { until } from '../support/browser.js';
import { printed } from '../support/docs.js';
import { block } from '../support/express.js';
import { talkTo } from '../support/kit/talk.js';
import { everythingIn } from '../support/kit/visitor.js';
import { bind, button, column, create, create09, data, event, field, text } from '../support/messages.js';

async function start(t, agent) {
  const store = memoryStore();
  const errors = [];
  const handler = createHandler(agent, { store, onError: ({ message }) => errors.push(message) });
  t.after(handler.close);
  const ui = await talkTo(t, handler);
  const stored = () => everythingIn(store, ui.conversationId);
  return {
    ui,
    errors,
    stored,
    forgets: (secret) => until(async () => !(await stored()).includes(secret), 'it to be gone'),
  };
}

const parts = (path, context) => [
  field('secret', 'Password', path, { variant: 'obscured' }),
  ...button('enter', 'Sign in', event('enter', context)),
];
const plain = [column('root', ['secret', 'enter']), ...parts('/password', { sent: bind('/password') })];
const legacy = {
  root: { Column: { children: { explicitList: ['secret', 'enter'] } } },
  secret: { TextField: { label: { literalString: 'Password' }, text: { path: '/a/b' }, textFieldType: 'obscured' } },
  enter: { Button: { child: 'label', action: { name: 'enter', context: [{ key: 'sent', value: { path: '/a/b' } }] } } },
  label: { Text: { text: { literalString: 'Sign in' } } },
};

const FORMS = {
  '1.0': create(plain),
  'v0.9.1': create09(plain),
  'v0.8': [
    {
      surfaceUpdate: {
        surfaceId: 's',
        components: Object.entries(legacy).map(([id, component]) => ({ id, component })),
      },
    },
    { beginRendering: { surfaceId: 's', root: 'root' } },
  ],
  'a template': create(
    [
      column('root', { componentId: 'row', path: '/accounts' }),
      column('row', ['secret', 'enter']),
      ...parts('key', { sent: { deep: [bind('key')] } }),
    ],
    { accounts: [{ key: '' }] },
  ),
};

for (const [name, form] of Object.entries(FORMS)) {
  test(`${name}: a password reaches its turn, and is masked in what that says`, async (t) => {
    const { ui, forgets } = await start(t, function* ({ message }) {
      const sent = (message.action ?? message.userAction)?.context.sent;
      if (!sent) return yield form;
      const password = sent.deep?.[0] ?? sent;
      yield* `${password.length} letters: ${password}, says tr0`;
    });
    await ui.fill('Password', 'tr0ub4dor');
    assert.equal(await ui.click('Sign in'), '9 letters: ••••••••, says tr0');
    await forgets('tr0ub4dor');
  });
}

test('a password that is a common word or a year spoils nothing else in the answer', async (t) => {
  const { ui } = await start(t, function* ({ message, secrets, state }) {
    if (!message.action)
      return yield create([
        column('root', ['secret', 'enter', 'note']),
        ...plain.slice(1),
        text('note', bind('/note')),
      ]);
    state.last = secrets.mask(message.action.context);
    yield [data('/', { password: message.action.context.sent, note: 'Your password ends on 2031-01-04' })];
    yield state.last.sent;
  });
  for (const password of ['password', '2031']) {
    await ui.fill('Password', password);
    assert.equal(await ui.click('Sign in'), '••••••••');
    assert.equal(ui.screen, 'Password: ••••••\nSign in\nYour password ends on 2031-01-04');
  }
});

for (const [version, form] of Object.entries({ '1.0': create, 'v0.9.1': create09 })) {
  test(`${version}: a form that is sent back keeps the password for its visitor, and the store doesn't`, async (t) => {
    const components = [
      column('root', ['secret', 'enter', 'note', 'wait']),
      ...parts('/form/password', { form: bind('/form') }),
      text('note', bind('/form/note')),
      text('wait', bind('/wait')),
    ];
    const passwords = [];
    const { ui, errors, forgets } = await start(t, function* ({ message: { action } }) {
      if (!action) return yield form(components);
      passwords.push(action.context.form.password);
      yield { ...data('/wait', 'Checking'), version };
      yield { ...data('/', { form: { ...action.context.form, note: `Try ${passwords.length}` } }), version };
    });
    await ui.fill('Password', 'tr0ub4dor');
    await ui.click('Sign in');
    await ui.click('Sign in');
    assert.deepEqual([passwords, errors], [['tr0ub4dor', 'tr0ub4dor'], []]);
    assert.match(ui.screen, /Sign in\nTry 2$/);
    await forgets('tr0ub4dor');
  });
}

test('an agent that hands a password on in its UI is told that it was emptied', async (t) => {
  const { ui, errors, forgets } = await start(t, function* ({ message: { action } }) {
    yield action ? [data('/a', action.context.sent), data('/b', action.context.sent)] : create(plain);
  });
  await ui.fill('Password', 'tr0ub4dor');
  await ui.click('Sign in');
  assert.equal(errors.length, 1);
  assert.match(errors[0], /was emptied.*turn\.secrets\.keep/);
  await forgets('tr0ub4dor');
});

test('a value that the agent put in an obscured field, and sends again, is still there', async (t) => {
  const { ui } = await start(t, function* ({ message: { action } }) {
    yield create(plain, { password: 'key-from-settings' });
    if (action) yield `${action.context.sent.length} letters`;
  });
  assert.deepEqual([await ui.click('Sign in'), await ui.click('Sign in')], ['17 letters', '17 letters']);
});

test("the docs' sign-up carries a password to a later turn, and then forgets it", async (t) => {
  const accounts = [];
  const code = printed('agent-kit', 'js').find((each) => each.includes('secrets.keep'));
  const signUp = new Function('createAccount', `return ${code}`)((...account) => accounts.push(account));
  const form = create([
    column('root', ['secret', 'next', 'confirm']),
    field('secret', 'Password', '/password', { variant: 'obscured' }),
    ...button('next', 'Next', event('sign_up', { email: 'ada@example.com', password: bind('/password') })),
    ...button('confirm', 'Confirm', event('confirm')),
  ]);
  const { ui, forgets } = await start(t, (turn) => (turn.message.action ? signUp(turn) : [form]));
  await ui.fill('Password', 'tr0ub4dor');
  await ui.click('Next');
  await ui.click('Confirm');
  assert.deepEqual(accounts, [['ada@example.com', 'tr0ub4dor']]);
  await forgets('tr0ub4dor');
});

const SIGN_IN = block(
  'surface("f")',
  'root = Column([TextField("Password", $/password, variant="obscured"), go])',
  'go = Button(Text("Sign in"), _, Event("enter", {password: $/password}))',
);

for (const needsApproval of [false, true]) {
  test(`a model and its tool get a password, and its history does not keep it${needsApproval ? ', after approval' : ''}`, async (t) => {
    const { model, requests } = await serveModel(t, [
      ['sign_in', { password: 'tr0ub4dor' }],
      `Done with tr0ub4dor.${block('surface("g")', 'root = Text("Was tr0ub4dor")')}`,
      'No.',
    ]);
    const used = [];
    const execute = ({ password }) => ({ accepted: password, count: used.push(password) });
    const tools = { sign_in: tool({ inputSchema: z.object({ password: z.string() }), needsApproval, execute }) };
    const { ui, forgets } = await start(t, modelAgent({ model, tools, greeting: SIGN_IN }));
    await ui.fill('Password', 'tr0ub4dor');
    await ui.click('Sign in');
    assert.match(requests[0].messages.at(-1).content, /tr0ub4dor/);
    if (needsApproval) await ui.click('Approve');
    assert.deepEqual([used, ui.reply], [['tr0ub4dor'], 'Done with ••••••••.']);
    await forgets('tr0ub4dor');
    await ui.say('What was it?');
    assert.doesNotMatch(JSON.stringify([requests.at(-1), ui.screen]), /tr0ub4dor/);
  });
}
