import { expect, fixture, fixtureCleanup, html } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { eventually } from '../support/elements.js';
import {
  BASIC,
  BASIC_09,
  bind,
  button,
  call,
  column,
  create,
  data,
  event,
  field,
  remove,
  text,
  update,
} from '../support/messages.js';

const all = (surface, selector) => [...surface.shadowRoot.querySelectorAll(selector)];
const texts = (surface) => all(surface, 'a2s-text').map((element) => element.shadowRoot.textContent.trim());
const slotted = (surface) => [...surface.children].filter((child) => child.assignedSlot).map((child) => child.slot);
const show = (surface, input) => (surface.push(input), surface.updateComplete);

function record(target, type) {
  const details = [];
  target.addEventListener(`a2ui-${type}`, ({ detail }) => details.push(detail));
  return details;
}

/** A host's own connection that keeps what it is given. */
const connection = () => ({
  links: [],
  sent: [],
  connect(link) {
    this.links.push(link);
  },
  send(message) {
    this.sent.push(message);
  },
});

describe('<a2ui-surface>', () => {
  afterEach(fixtureCleanup);

  it('shows surfaces in order of creation, or only the one named', async () => {
    const surface = await fixture(html`<a2ui-surface></a2ui-surface>`);
    const changes = record(surface, 'surface-change');
    await show(
      surface,
      ['a', 'b', 'c'].map((surfaceId) => create(undefined, undefined, { surfaceId })),
    );
    for (const id of ['c', 'a', 'b']) await show(surface, update([text('root', id)], id));
    expect(texts(surface)).to.eql(['a', 'b', 'c']);
    surface.setAttribute('surface-id', 'b');
    await surface.updateComplete;
    expect(texts(surface)).to.eql(['b']);
    surface.removeAttribute('surface-id');
    await show(surface, remove('c'));
    expect(texts(surface)).to.eql(['a', 'b']);
    expect(changes.at(-1)).to.eql({ surfaceId: 'c', change: 'deleted' });
  });

  it('keeps what is pushed before it is in the page, and copies data in and out', async () => {
    const surface = document.createElement('a2ui-surface');
    const model = { user: { name: 'First' } };
    surface.push(create([text('root', bind('/user/name'))], model));
    model.user.name = 'Changed by the page';
    surface.getDataModel('s').user.name = 'Changed in the copy';
    (await fixture(html`<div></div>`)).append(surface);
    await surface.updateComplete;
    expect(texts(surface)).to.eql(['First']);
    expect(surface.getDataModel('other')).to.equal(undefined);
  });

  it('shows the loading, empty and error slots in turn, and retries', async () => {
    const own = { ...connection(), connect: (link) => (own.links.push(link), link.status('connecting')) };
    const surface = await fixture(
      html`<a2ui-surface .connection=${own}><p slot="loading"></p><p slot="empty"></p><p slot="error"></p></a2ui-surface>`,
    );
    const after = async (act) => (act(), await surface.updateComplete, slotted(surface));
    expect(slotted(surface)).to.eql(['loading']);
    expect(await after(() => own.links[0].status('open'))).to.eql(['empty']);
    expect(await after(() => own.links[0].status('failed', 'It broke'))).to.eql(['error']);
    expect(await after(() => surface.retry())).to.eql(['loading']);
    expect(await after(() => own.links[1].receive(create([text('root', 'Here')])))).to.eql([]);
    expect(own.links.map(({ signal }) => signal.aborted)).to.eql([true, false]);
  });

  it('shows no empty state between a surface and the one that replaces it', async () => {
    const surface = await fixture(html`<a2ui-surface><p slot="empty">Nothing</p></a2ui-surface>`);
    await show(surface, create([text('root', 'One')]));
    const added = [];
    new MutationObserver((records) => added.push(...records.flatMap(({ addedNodes }) => [...addedNodes]))).observe(
      surface.shadowRoot,
      { childList: true, subtree: true },
    );
    await show(surface, [remove(), create([text('root', 'Two')])]);
    expect([texts(surface), added.filter(({ localName }) => localName === 'slot')]).to.eql([['Two'], []]);
    await show(surface, remove());
    expect(slotted(surface)).to.eql(['empty']);
  });

  it('lets the page hold an action back and send it later', async () => {
    const own = connection();
    const surface = await fixture(
      html`<a2ui-surface .connection=${own} @a2ui-action=${(action) => action.preventDefault()}></a2ui-surface>`,
    );
    const actions = record(document, 'action');
    await show(surface, create(button('root', 'Pay', event('pay', { sum: 5 }))));
    all(surface, 'a2s-button')[0].click();
    expect([actions.length, own.sent]).to.eql([1, []]);
    expect(await surface.send(actions[0])).to.equal(true);
    await surface.send('Thanks');
    expect(own.sent).to.eql([{ version: '1.0', action: actions[0] }, { text: 'Thanks' }]);
  });

  it('waits for the catalogs that it names, and announces just those', async () => {
    const own = connection();
    const surface = await fixture(html`<a2ui-surface .connection=${own} catalogs="${BASIC} late"></a2ui-surface>`);
    await show(surface, create([text('root', 'Early')]));
    expect(own.links).to.eql([]);
    A2UI.registerCatalog({
      catalog: { format: 1, catalogId: 'late', protocolVersion: '1.0', components: {}, functions: {} },
    });
    await eventually(() => texts(surface)[0] === 'Early');
    expect(own.links[0].capabilities()).to.eql({ '1.0': { supportedCatalogIds: [BASIC, 'late'] } });
    const { capabilities } = await fixture(html`<a2ui-surface></a2ui-surface>`);
    // The module tag has a v0.9 catalog of its own.
    const others = capabilities['v0.9'].supportedCatalogIds.filter((id) => !id.startsWith('urn:a2ui-surface:'));
    expect(others).to.eql([BASIC_09]);
  });

  it('follows the language of the page', async () => {
    const page = await fixture(html`<div lang="de"><a2ui-surface></a2ui-surface></div>`);
    const surface = page.firstElementChild;
    await show(surface, create([text('root', call('formatNumber', { value: 1234.5 }))]));
    expect(texts(surface)).to.eql(['1.234,5']);
    page.lang = 'en_GB';
    await eventually(() => texts(surface)[0] === '1,234.5');
  });

  it('renders only the elements whose own values changed', async () => {
    const surface = await fixture(html`<a2ui-surface></a2ui-surface>`);
    const rows = () => ['a', 'b', 'c'].map((id) => ({ id, name: id }));
    const components = [column('root', { componentId: 'row', path: '/rows' }), text('row', bind('name'))];
    await show(surface, create(components, { rows: rows() }));
    let rendered = [];
    for (const { shadowRoot } of all(surface, 'a2s-text')) {
      const observer = new MutationObserver(() => rendered.push(shadowRoot.textContent));
      observer.observe(shadowRoot, { subtree: true, childList: true, characterData: true });
    }
    const after = async (message) => ((rendered = []), await show(surface, message), rendered);
    expect(await after(data('/rows/1/name', 'B'))).to.eql(['B']);
    expect(await after(data('/', { rows: rows() }))).to.eql(['b']);
    expect(await after(data('/rows', rows().reverse()))).to.eql([]);
    expect(await after(update(components))).to.eql([]);
    expect(texts(surface)).to.eql(['c', 'b', 'a']);
  });

  it('moves only the row that has moved, either way', async () => {
    const surface = await fixture(html`<a2ui-surface></a2ui-surface>`);
    const rows = (names) => [...names].map((id) => ({ id }));
    const components = [column('root', { componentId: 'row', path: '/rows' }), text('row', bind('id'))];
    await show(surface, create(components, { rows: rows('abcde') }));
    const moved = [];
    new MutationObserver((records) => moved.push(...records.flatMap(({ addedNodes }) => [...addedNodes]))).observe(
      all(surface, 'a2s-column')[0],
      { childList: true },
    );
    for (const [order, expected] of Object.entries({ bcdea: 'a', abcde: 'a', acdbe: 'b', ecdba: 'ea' })) {
      await show(surface, data('/rows', rows(order)));
      const names = moved.splice(0).map(({ shadowRoot }) => shadowRoot.textContent);
      expect([texts(surface).join(''), names.join('')]).to.eql([order, expected]);
    }
  });

  it('puts rows in any order around the one with the focus, which stays put', async () => {
    const surface = await fixture(html`<a2ui-surface></a2ui-surface>`);
    const orders = (rest) => (rest ? [...rest].flatMap((id) => orders(rest.replace(id, '')).map((x) => id + x)) : ['']);
    const rows = (names) =>
      data(
        '/rows',
        [...names].map((id) => ({ id })),
      );
    await show(surface, [
      create([column('root', { componentId: 'f', path: '/rows' }), field('f', 'Id', 'id')]),
      rows('abcde'),
    ]);
    const inputs = () => all(surface, 'a2s-text-field').map(({ shadowRoot }) => shadowRoot.querySelector('input'));
    const input = inputs()[1];
    input.focus();
    for (const order of orders('abcde').flatMap((each) => [each, 'abcde'])) {
      await show(surface, rows(order));
      expect([
        inputs()
          .map(({ value }) => value)
          .join(''),
        input.getRootNode().activeElement,
      ]).to.eql([order, input]);
    }
  });

  it('tells screen readers once of surfaces that come together', async () => {
    const surface = await fixture(html`<a2ui-surface></a2ui-surface>`);
    const { now } = Date;
    const said = [];
    try {
      for (const time of [5000, 5100, 5900, 7000]) {
        Date.now = () => time;
        await show(surface, create([text('root', 'Hi')], {}, { surfaceId: `s${time}` }));
        said.push(all(surface, '[aria-live]')[0].textContent);
      }
    } finally {
      Date.now = now;
    }
    expect(said).to.eql(['New content', 'New content', 'New content', 'New content\u00a0']);
  });

  it('keeps a field, its focus and its caret when its parents change', async () => {
    const surface = await fixture(html`<a2ui-surface></a2ui-surface>`);
    await show(surface, create([column('root', ['f']), field('f', 'Name', '/name')]));
    all(surface, 'a2s-text-field')[0].shadowRoot.querySelector('input').focus();
    await sendKeys({ type: 'ad' });
    await sendKeys({ press: 'ArrowLeft' });
    await show(
      surface,
      update([column('root', ['t', 'card']), text('t', 'Hello'), { id: 'card', component: 'Card', child: 'f' }]),
    );
    await sendKeys({ type: 'b' });
    await show(surface, update([{ id: 'root', component: 'Row', children: ['f', 't'] }]));
    await sendKeys({ type: 'c' });
    expect(surface.getDataModel('s')).to.eql({ name: 'abcd' });
    expect(all(surface, '.surface *').map(({ localName }) => localName)).to.eql([
      'a2s-row',
      'a2s-text-field',
      'a2s-text',
    ]);
  });

  it('keeps the keyboard in the surface when the agent replaces the button that has the focus', async () => {
    const surface = await fixture(html`<a2ui-surface></a2ui-surface>`);
    await show(surface, create([column('root', ['ask']), ...button('ask', 'Ask', event('ask'))]));
    all(surface, 'a2s-button')[0].focus();
    await show(surface, update([column('root', ['undo']), ...button('undo', 'Undo', event('undo'))]));
    await sendKeys({ press: 'Tab' });
    expect(surface.shadowRoot.activeElement).to.equal(all(surface, 'a2s-button')[0]);
  });
});
