import { expect } from '@open-wc/testing';
import { load } from '../support/add-ons.js';
import { draw, eventually, focused } from '../support/elements.js';
import { frames } from '../support/frames.js';
import { bind, data, event } from '../support/messages.js';

const rows = Array.from({ length: 2000 }, (_, n) => ({ name: `Row ${n}`, note: n % 5 ? '' : 'Tall row. '.repeat(30) }));
const TABLE = {
  id: 'root',
  component: 'Table',
  '@catalogId': 'urn:a2ui-surface:extended:v1',
  rows: bind('/rows'),
  columns: ['name', 'note'].map((key) => ({ key, label: key })),
  sortable: false,
  filterable: true,
  selected: bind('/selected'),
  action: event('pick', { name: bind('name') }),
};

before(() => load('extended'));

describe('a long table whose rows differ in height', () => {
  it('is walked by keyboard, with the row that has the focus in view', async () => {
    const ui = await draw([TABLE], { rows, selected: [] });
    await ui.press('Tab', 'Tab', 'Tab');
    for (const key of ['End', 'PageUp', 'PageUp', 'Home', 'PageDown']) {
      await ui.press(key, 'Space');
      await frames();
      const [tick, frame] = [focused(), ui.one('.scroller')].map((element) => element.getBoundingClientRect());
      expect(tick.top, key).to.be.within(frame.top, frame.bottom);
    }
    expect(ui.model().selected.map(({ name }) => name)).to.eql([1999, 1989, 1979, 0, 10].map((n) => `Row ${n}`));
  });

  it('holds still while rows come above the view', async () => {
    const ui = await draw([TABLE], { rows });
    const scroller = ui.one('.scroller');
    scroller.scrollTop = 40_000;
    await frames();
    const topOf = (element) => element.getBoundingClientRect().top;
    const row = ui.all('tbody [part]').find((element) => topOf(element) > topOf(scroller));
    const before = topOf(row);
    await ui.push(data('/rows', [{ name: 'New' }, { name: 'Newer' }, ...rows]));
    await frames();
    expect(topOf(row)).to.be.closeTo(before, 1.5);
  });

  it('is filtered as the user types, from the top', async () => {
    const ui = await draw([TABLE], { rows });
    ui.one('.scroller').scrollTop = 40_000;
    await ui.press('Tab');
    await ui.type('1234');
    await eventually(() => ui.all('td button').length === 1);
    await ui.press('Tab', 'Tab', 'Tab', 'Enter');
    expect(ui.actions.map(({ context }) => context.name)).to.eql(['Row 1234']);
  });
});
