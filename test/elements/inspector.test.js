import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { load } from '../support/add-ons.js';
import { deepAll, eventually, focused } from '../support/elements.js';
import { frames } from '../support/frames.js';
import {
  bind,
  button,
  call,
  column,
  create,
  create09,
  data,
  event,
  field,
  remove,
  text,
  update,
} from '../support/messages.js';

before(() => Promise.all([load('inspector'), load('chat')]));

const MASK = '••••••••';
const secret = (id, path, more) => field(id, 'Password', path, { variant: 'obscured', ...more });
const parse = (jsonl) => jsonl.trim().split('\n').map(JSON.parse);

async function start(attributes = '', tag = 'a2ui-surface') {
  const page = await fixture(
    `<main><${tag} id="target"></${tag}><a2ui-inspector for="target" ${attributes}></a2ui-inspector></main>`,
  );
  const [target, inspector] = page.children;
  const settle = async () => (await target.updateComplete, await frames(), inspector.updateComplete);
  const all = (selector) => [...inspector.shadowRoot.querySelectorAll(selector)];
  const ui = {
    page,
    target,
    inspector,
    settle,
    all,
    texts: (selector) => all(selector).map((each) => each.textContent.replace(/\s+/g, ' ').trim()),
    push: (input) => (target.push(input), settle()),
    view: (name) => ((inspector.view = name), settle()),
    async type(index, value) {
      deepAll(target, 'input')[index].focus();
      await sendKeys({ type: value });
      await settle();
    },
    act: () => (deepAll(target, 'button')[0].click(), settle()),
    async toggle(rows) {
      for (const row of rows) row.click();
      await eventually(() => all('details[open]').every(({ children }) => children.length > 1));
      await settle();
    },
    /** All that the inspector can show or save, with every row open. */
    async everything() {
      let seen = inspector.toJsonl();
      for (const name of ['log', 'problems', 'components', 'data']) {
        await ui.view(name);
        await ui.toggle(all('summary, button.node'));
        seen += inspector.shadowRoot.innerHTML.replace(/<!--.*?-->/g, '');
      }
      return seen;
    },
  };
  await settle();
  return ui;
}

/** What an element shows: its components, their text and the values of its fields. */
const screen = (element) =>
  deepAll(element, '[part~=surface] *, input, [part~=agent-message]').map(
    (each) => `${each.localName} ${each.value ?? each.shadowRoot?.textContent.trim()}`,
  );

async function replays({ target, inspector }) {
  const copy = await fixture(`<${target.localName}></${target.localName}>`);
  const errors = [];
  copy.addEventListener('a2ui-error', ({ detail }) => detail.severity === 'error' && errors.push(detail.message));
  copy.push(inspector.toJsonl());
  await copy.updateComplete;
  expect(errors).to.eql([]);
  expect(screen(copy)).to.eql(screen(target)).and.not.be.empty;
}

describe('the views', () => {
  it('show both directions, problems with their paths, the tree, the data and the capabilities', async () => {
    const ui = await start();
    await ui.push(
      create(
        [
          column('root', ['go', 'bad']),
          ...button('go', 'Go', event('go')),
          { id: 'bad', component: 'Nope' },
          text('spare', 'Spare'),
        ],
        { n: 1 },
      ),
    );
    await ui.act();
    expect(ui.texts('.entry .kind')).to.eql(['Received', 'Error', 'Sent', 'Sent']);
    expect(ui.texts('.entry b')).to.eql(['createSurface', 'VALIDATION_FAILED', 'error', 'action']);
    await ui.view('problems');
    expect(ui.texts('.entry .gist')).to.eql(['/components/3/component']);
    await ui.view('components');
    expect(ui.texts('.node b, .tree .aside')).to.eql([
      'Column',
      'Button',
      'Text',
      'Missing',
      'Not reached from the root',
      'Text',
    ]);
    await ui.view('data');
    await ui.push(data('/n', 2));
    expect(JSON.parse(ui.texts('pre')[0])).to.eql({ n: 2 });
    await ui.view('capabilities');
    expect(JSON.parse(ui.texts('pre')[0])).to.eql(ui.target.capabilities);
  });

  it('work by keyboard', async () => {
    const ui = await start();
    await ui.push([create([text('root', 'Hi')]), data('/n', 1)]);
    ui.all('[role=tab]')[0].focus();
    await sendKeys({ press: 'ArrowLeft' });
    expect([ui.inspector.view, focused().textContent]).to.eql(['capabilities', 'Capabilities']);
    for (const press of ['Home', 'Tab', 'd', 'a', 'Tab', 'Tab', 'Enter']) await sendKeys({ press }).then(ui.settle);
    await eventually(() => ui.all('pre').length);
    expect(ui.texts('pre').map(JSON.parse)).to.eql([data('/n', 1)]);
  });

  it('follow a target that comes later, or is replaced', async () => {
    const ui = await start();
    ui.inspector.setAttribute('for', 'later');
    await ui.settle();
    expect(ui.texts('.status')).to.eql(['not found']);
    expect(ui.target.observers.size).to.equal(0);
    ui.page.insertAdjacentHTML('beforeend', '<late-surface id="later"></late-surface>');
    await ui.settle();
    A2UI.define('late-surface');
    for (const words of ['One', 'Two']) {
      await ui.settle();
      ui.page.lastElementChild.push({ text: words });
      await ui.settle();
      expect(ui.texts('.gist')).to.eql([words]);
      ui.page.lastElementChild.outerHTML = '<a2ui-chat id="later"></a2ui-chat>';
    }
    await ui.settle();
    ui.inspector.remove();
    await frames();
    expect(ui.page.lastElementChild.observers.size, "only the chat's own").to.equal(1);
  });
});

describe('the log', () => {
  it('is bounded in count and size, and keeps problems apart', async () => {
    const ui = await start('max-entries="5" max-bytes="2000"');
    await ui.push([create([text('root', bind('/n'))]), 'not a message']);
    await ui.push(Array.from({ length: 50 }, (_, n) => data('/n', n)));
    expect([ui.all('.entry').length, ui.texts('.aside'), ui.texts('.badge')]).to.eql([
      5,
      ['48 earlier items dropped.'],
      ['1'],
    ]);
    await ui.push([1, 2, 3].map(() => data('/n', 'x'.repeat(800))));
    expect(ui.all('.entry')).to.have.length(2);
    await ui.push(data('/n', 'x'.repeat(3000)));
    await ui.toggle(ui.all('summary').slice(-1));
    expect(ui.texts('.entry .aside')[0]).to.include('too large');
    await replays(ui);
  });

  it('draws a burst once, and holds still while it is read', async () => {
    const ui = await start();
    const burst = (name) => Array.from({ length: 1500 }, (_, n) => data(`/${name}${n}`, n));
    await ui.push([create([text('root', 'Hi')]), ...burst('a')]);
    expect([ui.all('.entry').length, ui.texts('.gist').at(-1)]).to.eql([100, '/a1499']);
    const [view] = ui.all('[part=view]');
    view.scrollTop = 0;
    await ui.settle();
    ui.all('.more')[0].click();
    await ui.settle();
    await ui.push(burst('b'));
    expect(ui.texts('.gist')[0]).to.equal('/a1300');
    ui.all('.latest')[0].click();
    await ui.settle();
    await frames();
    expect([ui.texts('.gist').at(-1), view.scrollHeight - view.clientHeight - view.scrollTop < 2]).to.eql([
      '/b1499',
      true,
    ]);
  });
});

describe('the saved file', () => {
  const form = [
    column('root', ['name', 'list', 'go']),
    field('name', 'Name', '/name'),
    { id: 'list', component: 'List', children: { componentId: 'row', path: '/rows' } },
    text('row', bind('title')),
    ...button('go', 'Go', event('go', { name: bind('/name') })),
  ];
  const model = { name: 'A', rows: [{ title: 'One' }, { title: 'Two' }] };
  const legacy = (id, type, props) => ({ id, component: { [type]: props } });
  const VERSIONS = {
    '1.0': [create(form, model)],
    'v0.9.1': create09(
      form.map((each) => (each.id === 'name' ? { ...each, validationRegexp: '^[A-Z]' } : each)),
      model,
    ),
    'v0.8': [
      {
        surfaceUpdate: {
          surfaceId: 's',
          components: [
            legacy('top', 'Column', { children: { explicitList: ['name', 'list', 'go'] } }),
            legacy('name', 'TextField', { label: { literalString: 'Name' }, text: { path: '/name' } }),
            legacy('list', 'List', { children: { template: { componentId: 'row', dataBinding: '/rows' } } }),
            legacy('row', 'Text', { text: { path: '/title' } }),
            legacy('go', 'Button', {
              child: 'label',
              primary: true,
              action: { name: 'go', context: [{ key: 'name', value: { path: '/name' } }] },
            }),
            legacy('label', 'Text', { text: { literalString: 'Go' } }),
          ],
        },
      },
      {
        dataModelUpdate: {
          surfaceId: 's',
          contents: [{ key: 'rows', valueMap: [{ key: 'a', valueMap: [{ key: 'title', valueString: 'One' }] }] }],
        },
      },
      { beginRendering: { surfaceId: 's', root: 'top' } },
    ],
  };

  for (const [version, messages] of Object.entries(VERSIONS)) {
    it(`replays ${version}: whole, edited, and from a late start`, async () => {
      const ui = await start();
      await ui.push(messages);
      await ui.act();
      expect(parse(ui.inspector.toJsonl())).to.eql(messages);
      await ui.type(0, 'B');
      await replays(ui);
      ui.inspector.remove();
      await frames();
      ui.page.append(ui.inspector);
      await ui.settle();
      expect(ui.all('.entry')).to.eql([]);
      await replays(ui);
    });
  }

  it("keeps a chat's order when the log has lost its start", async () => {
    const ui = await start('max-entries="6"', 'a2ui-chat');
    const card = (surfaceId) => create([text('root', surfaceId)], {}, { surfaceId });
    await ui.push([
      card('old'),
      card('gone'),
      { text: 'A', id: 'a' },
      card('new'),
      { text: 'B', id: 'a' },
      { text: 'C' },
      remove('gone'),
      data('/n', 1, 'old'),
    ]);
    await replays(ui);
  });
});

describe('obscured values', () => {
  it('are masked in all that is sent, and in what comes back', async () => {
    const ui = await start();
    const context = { pw: bind('/pw'), line: call('formatString', { value: 'user:${/pw}!' }) };
    await ui.push(
      create(
        [column('root', ['pw', 'go']), secret('pw', '/pw'), ...button('go', 'Go', event('go', context))],
        { keep: 'visible' },
        { sendDataModel: true },
      ),
    );
    await ui.type(0, 'hunter2 "x"');
    await ui.act();
    ui.target.send({
      version: '1.0',
      callAgentFunction: {
        surfaceId: 's',
        functionCallId: '1',
        callFunction: { '@call': 'f', args: { id: 'hunter2 "x"' } },
      },
    });
    await ui.push([
      data('/pw', ''),
      data('/echo', { id: 'hunter2 "x"', url: 'https://a.example/?p=hunter2%20%22x%22' }),
      update([text('said', 'It is hunter2 "x"'), ...button('again', 'Again', event('again', { code: 'hunter2 "x"' }))]),
      ...['It is hun', 'ter2 "x".'].map((piece) => ({ text: piece, id: 'a' })),
    ]);
    const seen = await ui.everything();
    expect(seen).to.not.match(/hun|ter2/);
    expect(seen).to.include(`user:${MASK}!`).and.include(`It is ${MASK}.`).and.include('visible');
  });

  it('are masked in templates, in literals, and in data that came first or has gone', async () => {
    const ui = await start();
    const list = (id, componentId, path) => ({ id, component: 'List', children: { componentId, path } });
    await ui.push([
      create(undefined, { teams: [{ users: [{ name: 'Ada', pin: 'zq-old' }] }], codes: ['zq-code'] }),
      data('/teams/0/users/0/pin', 'zq-new'),
      data('/teams/0/users/1', { name: 'Bo', pin: 90817263 }),
      update([secret('pin', 'pin'), secret('code', '.'), secret('fixed', '', { value: 'zq-fixed' })]),
      update([
        column('root', ['teams', 'codes', 'fixed']),
        list('teams', 'users', '/teams'),
        list('users', 'pin', 'users'),
        list('codes', 'code', '/codes'),
      ]),
      update([secret('refused', '', { value: 'zq-refused', label: [] })]),
    ]);
    const seen = await ui.everything();
    expect(seen)
      .to.include('Ada')
      .and.not.match(/zq-|90817263/);
  });

  it('are masked in v0.8, and by an inspector that came late', async () => {
    const ui = await start();
    const component = {
      TextField: { label: { literalString: 'PIN' }, text: { path: 'user.pin' }, textFieldType: 'obscured' },
    };
    const write = (valueString) => ({
      dataModelUpdate: { surfaceId: 's', path: 'user', contents: [{ key: 'pin', valueString }] },
    });
    await ui.push([
      write('zq-one'),
      { dataModelUpdate: { surfaceId: 's', contents: [{ key: 'user.pin', valueString: 'zq-by-path' }] } },
      { surfaceUpdate: { surfaceId: 's', components: [{ id: 'root', component }] } },
      { beginRendering: { surfaceId: 's', root: 'root' } },
      write('zq-two'),
    ]);
    expect(await ui.everything()).to.not.include('zq-');
    ui.inspector.remove();
    await frames();
    ui.page.append(ui.inspector);
    await ui.push([write(''), { text: 'It was zq-two' }]);
    expect(await ui.everything())
      .to.include(`It was ${MASK}`)
      .and.not.include('zq-');
  });

  for (const value of ['password', 'a']) {
    it(`leave names alone when the value is "${value}"`, async () => {
      const ui = await start();
      const components = [
        column('root', ['password', 'a']),
        secret('password', '/password'),
        ...button('a', 'Save', event('a', { password: bind('/password') })),
      ];
      await ui.push(create(components));
      await ui.type(0, value);
      await ui.act();
      expect(parse(ui.inspector.toJsonl())).to.eql([create(components), data('/', { password: MASK })]);
    });
  }
});
