import { expect } from '@open-wc/testing';
import { load } from '../support/add-ons.js';
import { draw, focused } from '../support/elements.js';
import { bind, button, call, column, data, event, field } from '../support/messages.js';

const EXTENDED = 'urn:a2ui-surface:extended:v1';
const x = (id, component, props) => ({ id, component, '@catalogId': EXTENDED, ...props });
const set = (path, value) => ({ functionCall: { ...call('set', { path, value }), catalogId: EXTENDED } });
const needed = (id) =>
  field(id, id, `/${id}`, {
    '@checks': [{ condition: call('required', { value: bind(`/${id}`) }), message: `No ${id}` }],
  });
const send = button('send', 'Send', event('send'), { variant: 'primary' });
const names = (ui) => ui.actions.map(({ name }) => name);
const focusedLabel = () => focused().labels[0].innerText.trim();

before(() => load('extended'));

describe('Form', () => {
  const form = (children, components, model) =>
    draw([x('root', 'Form', { child: 'body' }), column('body', children), ...components, ...send], model);

  it('sends nothing until every input passes, and moves to the first fault, inside cards too', async () => {
    const card = { id: 'card', component: 'Card', child: 'b' };
    const ui = await form(['a', 'card', 'send'], [needed('a'), card, needed('b')]);
    await ui.click(ui.one('a2s-button'));
    expect([names(ui), ui.texts('.message'), focusedLabel()]).to.eql([[], ['No a', 'No b'], 'a']);
    await ui.type('1');
    await ui.press('Enter');
    expect([names(ui), ui.texts('.message'), focusedLabel()]).to.eql([[], ['No b'], 'b']);
    await ui.type('2');
    await ui.press('Enter');
    expect(names(ui)).to.eql(['send']);
  });

  it('holds back neither other buttons, nor for warnings or a disabled button', async () => {
    const warned = field('w', 'W', '/w', { '@checks': [{ condition: bind('/verdict') }] });
    const off = button('off', 'Off', event('off'), { '@checks': [{ condition: bind('/never') }] });
    const model = { verdict: { valid: false, severity: 'warning', message: 'Unusual' } };
    const ui = await form(
      ['back', 'a', 'w', 'off', 'send'],
      [...button('back', 'Back', event('back')), needed('a'), warned, ...off],
      model,
    );
    await ui.press('Tab', 'Enter', 'Tab');
    await ui.type('1');
    await ui.press('Enter');
    expect(names(ui)).to.eql(['back', 'send']);
  });

  it('does not check what is hidden, which keeps its value', async () => {
    const show = x('show', 'Show', { when: bind('/on'), child: 'both' });
    const ui = await form(['show', 'send'], [show, column('both', ['a', 'b']), needed('a'), needed('b')], { on: true });
    await ui.press('Tab');
    await ui.type('kept');
    await ui.push(data('/on', false));
    expect(ui.one('a2x-show').offsetParent).to.equal(null);
    await ui.press('Tab', 'Enter');
    await ui.push(data('/on', true));
    expect([names(ui), ui.one('input').value]).to.eql([['send'], 'kept']);
  });
});

describe('Show', () => {
  it('passes the focus on when a button hides itself', async () => {
    const ui = await draw([
      x('root', 'Show', { when: bind('/open'), child: 'a', otherwise: 'open' }),
      ...button('open', 'Add a note', set('/open', true)),
      field('a', 'Note', '/a'),
    ]);
    await ui.press('Tab', 'Enter', 'Tab');
    expect(focusedLabel()).to.equal('Note');
  });
});

describe('Steps', () => {
  it('shows one step at a time, and takes the keyboard to the start of the next', async () => {
    const steps = [
      { label: 'One', child: 'next' },
      { label: 'Two', child: 'a' },
    ];
    const ui = await draw(
      [
        x('root', 'Steps', { steps, current: bind('/step') }),
        ...button('next', 'Next', set('/step', 2)),
        field('a', 'A', '/a'),
      ],
      { step: 1 },
    );
    await ui.press('Tab', 'Enter');
    expect([focused().ariaLabel, ui.texts('[aria-current] .label')]).to.eql(['Step 2 of 2: Two', ['Two']]);
    await ui.press('Tab');
    expect(focusedLabel()).to.equal('A');
    await ui.push(data('/step', 3));
    expect(ui.all('[part~=done]')).to.have.length(2);
    expect(ui.one('input').checkVisibility()).to.equal(false);
  });
});

describe('ContactField', () => {
  for (const [kind, autocomplete, wrong, right] of [
    ['email', 'email', 'jörg@b..de', 'jörg@bücher.de'],
    ['phone', 'tel', 'call me', '+44 (0)20 7946-0000'],
    ['url', 'url', 'javascript:go()', 'example.com/a?b'],
  ]) {
    it(`takes ${kind} as it is typed, and refuses what is none`, async () => {
      const ui = await draw([
        column('root', ['it', 'send']),
        x('it', 'ContactField', { kind, label: 'It', value: bind('/v') }),
        ...send,
      ]);
      await ui.press('Tab');
      expect(focused().getAttribute('autocomplete')).to.equal(autocomplete);
      await ui.type(wrong);
      await ui.press('Enter');
      expect([names(ui), ui.texts('.message').length]).to.eql([[], 1]);
      focused().select();
      await ui.type(` ${right} `);
      await ui.press('Enter');
      expect([names(ui), ui.model().v, ui.texts('.message')]).to.eql([['send'], right, []]);
    });
  }

  it('holds its form back for a value that was there before it, as a draft is after a reload', async () => {
    const email = x('it', 'ContactField', { kind: 'email', label: 'It', value: bind('/v') });
    const ui = await draw([column('root', ['it', 'send']), email, ...send], { v: 'a@b..com' });
    expect(ui.texts('.message')).to.eql([]);
    await ui.press('Tab', 'Enter');
    expect([names(ui), ui.texts('.message').length]).to.eql([[], 1]);
  });
});

describe('MultiSelect', () => {
  it('writes the values of bound options, and keeps picks as the options change', async () => {
    const people = (...ids) => ids.map((id) => ({ id, name: `No. ${id}` }));
    const props = { label: 'Who', options: bind('/people'), labelKey: 'name', valueKey: 'id', value: bind('/v') };
    const ui = await draw([x('root', 'MultiSelect', props)], { people: people(1, 2) });
    await ui.press('Tab', 'Space', 'Tab', 'Space');
    expect(ui.model().v).to.eql([1, 2]);
    await ui.push(data('/people', people(3, 2)));
    expect(ui.texts('[part~=selected]')).to.eql(['No. 2']);
  });
});

describe('Stat', () => {
  it('formats a number, shows a text as it is, and a dash for nothing', async () => {
    const props = { label: 'Due', value: bind('/v'), format: 'currency', currency: 'EUR' };
    const ui = await draw([x('root', 'Stat', props)], {}, 'lang="de"');
    for (const [value, shown] of [
      [1234.5, '1.234,50\u00a0€'],
      ['Paid', 'Paid'],
      [null, '–'],
    ]) {
      await ui.push(data('/v', value));
      expect(ui.texts('[part=value]')).to.eql([shown]);
    }
  });
});

describe("a page's single-key shortcuts", () => {
  it('get no letter that is typed in a card, but every other key', async () => {
    const ui = await draw([column('root', ['a', 'go']), field('a', 'A', '/a'), ...button('go', 'Go', event('go'))]);
    const heard = [];
    ui.page.addEventListener('keydown', (event) => {
      if (event.target.matches('input') || event.key === 'Tab') return;
      heard.push(event.key);
      event.preventDefault();
    });
    await ui.press('Tab');
    await ui.type('j/k ?x');
    await ui.press('Backspace', 'Escape', 'Tab', 'j');
    expect([ui.model().a, heard]).to.eql(['j/k ?', ['Escape', 'j']]);
  });
});
