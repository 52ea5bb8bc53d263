import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { draw, focused } from '../support/elements.js';
import { bind, button, call, column, event, field, text, update } from '../support/messages.js';

describe('Tabs', () => {
  const tabs = (...names) => [
    { id: 'root', component: 'Tabs', tabs: names.map((name) => ({ title: name, child: name })) },
    ...names.map((name) => text(name, `Panel ${name}`)),
  ];
  const shown = (ui) =>
    ui
      .all('a2s-text')
      .filter((each) => each.checkVisibility())
      .map((each) => each.shadowRoot.textContent);

  it('follows the arrow keys, Home and End, and is one tab stop', async () => {
    const ui = await draw(tabs('a', 'b', 'c'));
    await ui.press('Tab');
    for (const [key, name] of [
      ['ArrowRight', 'b'],
      ['End', 'c'],
      ['ArrowRight', 'a'],
      ['ArrowLeft', 'c'],
      ['Home', 'a'],
    ]) {
      await ui.press(key);
      expect([focused().textContent, focused().ariaSelected, shown(ui)]).to.eql([name, 'true', [`Panel ${name}`]]);
    }
    await ui.press('Tab');
    expect(focused().role).to.equal('tabpanel');
  });

  it('turns the arrows around in right-to-left text', async () => {
    const ui = await draw(tabs('a', 'b', 'c'), {}, 'dir="rtl"');
    await ui.press('Tab', 'ArrowLeft');
    expect(shown(ui)).to.eql(['Panel b']);
  });

  it('keeps the open tab and its focus until it is removed', async () => {
    const ui = await draw(tabs('a', 'b'));
    await ui.press('Tab', 'End');
    await ui.push(update(tabs('new', 'a', 'b')));
    expect([shown(ui), focused().textContent]).to.eql([['Panel b'], 'b']);
    await ui.push(update(tabs('new', 'a')));
    expect(shown(ui)).to.eql(['Panel new']);
  });
});

describe('Modal', () => {
  const modal = (trigger) => [
    { id: 'root', component: 'Modal', trigger: 't', content: 'c' },
    column('c', ['h', 'f']),
    text('h', '## Fees'),
    field('f', 'Code', '/code'),
    ...trigger,
  ];

  for (const [kind, trigger] of Object.entries({
    Button: button('t', 'Show', event('opened')),
    Text: [text('t', 'Show')],
    Icon: [{ id: 't', component: 'Icon', name: 'info' }],
  })) {
    it(`opens from a ${kind} by keyboard, and gives focus back on Escape`, async () => {
      const ui = await draw(modal(trigger));
      const dialog = ui.one('dialog');
      await expect(ui.surface).to.be.accessible();
      await ui.press('Tab');
      const opener = focused();
      await ui.press('Enter');
      expect([dialog.matches(':modal'), dialog.ariaLabel]).to.eql([true, 'Fees']);
      expect(ui.actions).to.have.length(kind === 'Button' ? 1 : 0);
      await ui.press('Tab');
      expect(focused().localName).to.equal('input');
      await ui.press('Escape');
      expect([dialog.open, focused() === opener]).to.eql([false, true]);
    });
  }

  it('stays open through updates and moves, and closes by its button or backdrop', async () => {
    const components = modal(button('t', 'Show', event('opened')));
    const ui = await draw(components);
    const dialog = ui.one('dialog');
    await ui.press('Tab', 'Space');
    await ui.push(update(components));
    ui.page.append(ui.surface);
    await ui.settle();
    expect(dialog.matches(':modal')).to.equal(true);
    await ui.click(ui.one('input'));
    expect(dialog.open).to.equal(true);
    await ui.click(ui.one('[part=close]'));
    expect(dialog.open).to.equal(false);
    await ui.click(ui.one('a2s-button'));
    await sendMouse({ type: 'click', position: [3, 3] });
    expect(dialog.open).to.equal(false);
  });

  it('stays shut while its Button is disabled', async () => {
    const checks = [{ condition: call('required', { value: bind('/none') }) }];
    const ui = await draw(modal(button('t', 'Show', event('opened'), { '@checks': checks })));
    await ui.press('Tab', 'Enter');
    expect(ui.one('dialog').open).to.equal(false);
  });
});

describe('Row', () => {
  const boxes = async (width, children, components, more) => {
    const ui = await draw(
      [{ id: 'root', component: 'Row', children, ...more }, ...components],
      {},
      `style="width:${width}px"`,
    );
    expect(ui.surface.scrollWidth).to.equal(width);
    return [...ui.one('a2s-row').children].map((child) => child.getBoundingClientRect());
  };

  it('shares its width by weight', async () => {
    const [a, b] = await boxes(600, ['a', 'b'], [text('a', 'x', { weight: 1 }), text('b', 'y', { weight: 3 })]);
    expect(b.width / a.width).to.be.closeTo(3, 0.05);
  });

  it('keeps weighted cards with pictures side by side', async () => {
    const card = (id) => ({ id, component: 'Card', child: 'picture', weight: 1 });
    const [a, b] = await boxes(500, ['a', 'b'], [card('a'), card('b'), { id: 'picture', component: 'Image', url: '' }]);
    expect([b.top, b.width]).to.eql([a.top, a.width]);
    expect(a.height).to.be.above(100);
  });

  it('keeps long text beside its icon', async () => {
    const [icon, words] = await boxes(
      300,
      ['i', 't'],
      [{ id: 'i', component: 'Icon', name: 'info' }, text('t', 'QX7'.repeat(60))],
    );
    expect(words.left).to.be.above(icon.right);
  });

  it('wraps buttons instead of squeezing them', async () => {
    const ids = ['a', 'b', 'c'];
    const [a, , c] = await boxes(
      300,
      ids,
      ids.flatMap((id) => button(id, 'Continue now', event(id))),
    );
    expect(c.top).to.be.above(a.bottom);
    expect(a.height).to.be.below(45);
  });

  it('lines a button up with the control of a field', async () => {
    const [a, b] = await boxes(500, ['f', 'b'], [field('f', 'Code', '/code'), ...button('b', 'Apply', event('go'))]);
    expect(b.bottom).to.be.closeTo(a.bottom, 1.5);
  });
});

describe('A container of another catalog', () => {
  before(() => {
    customElements.define(
      'tight-box',
      class extends HTMLElement {
        root = Object.assign(this.attachShadow({ mode: 'open' }), {
          innerHTML: '<style>::slotted(*) { padding: 1px; max-width: 50px; color: rgb(1, 2, 3) }</style><slot></slot>',
        });
      },
    );
    const components = { Box: { props: { children: { kind: 'children' } } } };
    const catalog = { format: 1, catalogId: 'boxes', components, functions: {} };
    A2UI.registerCatalog({ catalog, components: { Box: 'tight-box' } });
  });

  const box = { id: 'root', component: 'Box', '@catalogId': 'boxes', children: ['card', 'note'] };
  const inside = [
    { id: 'card', component: 'Card', child: 'row' },
    { id: 'row', component: 'Row', justify: 'end', children: [] },
    text('note', 'Note', { variant: 'caption' }),
  ];
  const styles = (ui) => ['a2s-card', 'a2s-row', 'a2s-text'].map((tag) => getComputedStyle(ui.one(tag)));

  for (const [when, first] of Object.entries({ 'from the start': box, 'once moved': column('root', box.children) })) {
    it(`styles basic children through ::slotted ${when}, and leaves them the rest of their look`, async () => {
      const ui = await draw([first, ...inside]);
      await ui.push(update([box]));
      const [card, row, note] = styles(ui);
      expect([card.padding, note.maxWidth, note.color]).to.eql(['1px', '50px', 'rgb(1, 2, 3)']);
      expect([card.borderTopWidth, row.justifyContent, note.display]).to.eql(['1px', 'end', 'block']);
      await ui.push(update([column('root', box.children), { ...inside[1], justify: 'start' }]));
      const [freeCard, freeRow] = styles(ui);
      expect([freeCard.padding, freeRow.justifyContent]).to.eql(['18px', 'normal']);
    });
  }
});

describe('A narrow Row with weights', () => {
  const row = (children) => ({ id: 'root', component: 'Row', children: children.map(({ id }) => id) });

  it('keeps each figure on one line', async () => {
    const cells = ['Copper', '$12,480.75', '0.4%', '$310,000,000.00'].map((words, i) =>
      text(`t${i}`, words, { weight: 1 }),
    );
    const ui = await draw([row(cells), ...cells], {}, 'style="width: 320px"');
    expect(ui.all('a2s-text').map(({ shadowRoot }) => shadowRoot.querySelector('span').getClientRects().length)).to.eql(
      [1, 1, 1, 1],
    );
  });

  it('moves a Card to the next line before it is crushed', async () => {
    const cards = [0, 1, 2].map((i) => ({ id: `c${i}`, component: 'Card', child: 'words', weight: 1 }));
    const ui = await draw([row(cards), ...cards, text('words', 'Best for a small team')], {}, 'style="width: 400px"');
    const [first, second, third] = ui.all('a2s-card').map((card) => card.getBoundingClientRect());
    expect(second.top).to.equal(first.top);
    expect(third.top).to.be.above(first.bottom);
  });
});
