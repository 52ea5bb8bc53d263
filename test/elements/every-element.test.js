import { expect } from '@open-wc/testing';
import { load } from '../support/add-ons.js';
import { deepAll, draw, focused, PIXEL } from '../support/elements.js';
import { bind, event, text } from '../support/messages.js';

const OPTIONS = ['Tea', 'Coffee'].map((label) => ({ label, value: label }));
const BASIC = {
  Text: { text: '# Title\n\n[Link](https://example.com) and `code`\n\n|a|\n|-|\n|b|' },
  Image: { url: PIXEL, description: 'A dot' },
  Icon: { name: 'star' },
  Video: { url: 'https://media.example/a.mp4' },
  AudioPlayer: { url: 'https://media.example/a.mp3', description: 'Interview' },
  Row: { children: ['a', 'b'] },
  Column: { children: ['a', 'b'] },
  List: { children: ['a', 'b'], direction: 'horizontal' },
  Card: { child: 'a' },
  Tabs: {
    tabs: [
      { title: 'One', child: 'a' },
      { title: 'Two', child: 'b' },
    ],
  },
  Modal: { trigger: 'a', content: 'b' },
  Divider: {},
  Button: { child: 'a', variant: 'primary', action: event('go') },
  TextField: { label: 'Name', value: bind('/name') },
  CheckBox: { label: 'Agree', value: true },
  ChoicePicker: { label: 'Drink', options: OPTIONS, value: ['Tea'], displayStyle: 'chips', filterable: true },
  Slider: { label: 'Level', max: 10, value: 3 },
  DateTimeInput: { label: 'Day', value: '2027-03-09', enableDate: true },
};

const EXTENDED = {
  Table: {
    caption: 'Drinks',
    columns: [
      { key: 'label', label: 'Drink' },
      { key: 'value', label: 'Kind', format: 'badge' },
    ],
    rows: OPTIONS,
    rowKey: 'value',
    selected: bind('/drinks'),
    filterable: true,
    exportable: true,
    pageSize: 1,
  },
  Chart: { title: 'Cups', data: [{ label: 'Tea', n: 2 }], series: [{ key: 'n', label: 'Cups' }] },
  Progress: { label: 'Brewing', value: 40 },
  Badge: { label: 'Hot', tone: 'danger' },
  Alert: { title: 'Careful', text: 'It is hot.', child: 'a' },
  Select: { label: 'Drink', options: OPTIONS, value: 'Tea' },
  MultiSelect: { label: 'Drinks', options: OPTIONS, value: ['Tea'], filterable: true },
  ContactField: { label: 'Email', kind: 'email', value: bind('/email') },
  Show: { when: false, child: 'a', otherwise: 'b' },
  Form: { child: 'a' },
  Steps: {
    current: 2,
    steps: [{ label: 'Boil', description: 'Two minutes' }, { label: 'Pour', child: 'a' }, { label: 'Drink' }],
  },
  Stat: { label: 'Price', value: 3.5, format: 'currency', currency: 'EUR', note: 'Up 4%', tone: 'warning' },
};
const FILE_UPLOAD = { FileUpload: { label: 'Receipt', accept: '.pdf', value: bind('/files') } };
const MODEL = {
  drinks: ['Tea'],
  files: [{ fileId: 'f', fileName: `${'long'.repeat(20)}.pdf`, fileSize: 1200, mimeType: 'application/pdf' }],
};

const SAMPLES = {};
for (const [folder, samples] of Object.entries({ basic: BASIC, extended: EXTENDED, 'file-upload': FILE_UPLOAD })) {
  const { catalogId, components } = await (await fetch(`/catalogs/${folder}/catalog.json`)).json();
  for (const type in samples) SAMPLES[type] = { '@catalogId': catalogId, ...samples[type] };
  it(`has a sample of each component in the ${folder} catalog`, () => {
    expect(samples).to.have.all.keys(Object.keys(components));
  });
}

before(() => load('extended'));

for (const [component, props] of Object.entries(SAMPLES)) {
  const name = component.replace(/\B[A-Z]/g, '-$&').toLowerCase();
  const sample = (more, attributes) =>
    draw(
      [
        { id: 'root', component: 'Card', child: 'it' },
        { id: 'it', component, ...props, ...more },
        text('a', 'First'),
        text('b', 'Second'),
      ],
      MODEL,
      attributes,
    );
  const hostIn = (ui) => ui.one('a2s-card').firstElementChild;

  describe(component, () => {
    it('passes axe in light, in dark and without a label', async () => {
      await expect((await sample()).surface).to.be.accessible();
      await expect((await sample(props.label && { label: '' }, 'theme="dark"')).surface).to.be.accessible();
    });

    it('takes its accessible name from the protocol', async () => {
      const ui = await sample({ '@accessibility': { label: 'Spoken name' } });
      expect(ui.all('[aria-label*="Spoken name"], [alt="Spoken name"]')).to.have.length(1);
    });

    it('lets the page style it and each of its parts', async () => {
      const ui = await sample();
      const host = hostIn(ui);
      const style = ui.page.appendChild(document.createElement('style'));
      const expectReaches = (part, element) => {
        style.textContent = `a2ui-surface::part(${part}) { order: 7 }`;
        expect(getComputedStyle(element).order, part).to.equal('7');
      };
      expectReaches(name, host.shadowRoot.querySelector(`[part~=${name}]`) ?? host);
      for (const element of host.shadowRoot.querySelectorAll('[part]'))
        for (const part of element.part) if (part !== name) expectReaches(`${name}-${part}`, element);
    });

    it('fits a narrow box whatever its words', async () => {
      const long = 'W'.repeat(80);
      const words = Object.fromEntries(
        ['text', 'label', 'description'].flatMap((key) => (props[key] ? [[key, long]] : [])),
      );
      for (const weight of [undefined, 1]) {
        const components = [
          { id: 'root', component: 'Row', children: ['it', 'c'] },
          { id: 'it', component, ...props, ...words, ...(component !== 'FileUpload' && { weight }) },
          ...['a', 'b', 'c'].map((id) => text(id, long)),
        ];
        for (const dir of ['ltr', 'rtl']) {
          const { surface } = await draw(components, MODEL, `style="width:240px" dir="${dir}"`);
          expect(surface.scrollWidth, `weight ${weight}, ${dir}`).to.equal(240);
        }
      }
    });

    it('lets Tab reach each of its controls, and leave', async () => {
      const ui = await sample();
      const controls = deepAll(hostIn(ui), 'a[href], button, select, input:not([type=radio])');
      const reached = new Set();
      while (focused() !== ui.page.lastElementChild && reached.size < 20) {
        await ui.press('Tab');
        reached.add(focused());
      }
      const missed = controls.filter((each) => each.checkVisibility() && each.tabIndex >= 0 && !reached.has(each));
      expect(missed.map((each) => each.outerHTML)).to.eql([]);
      expect(focused().textContent).to.equal('End');
    });

    it('is the same after a move in the page', async () => {
      const ui = await sample();
      const host = hostIn(ui);
      // A canvas gets its size whenever it is next drawn.
      const markup = () => host.shadowRoot.innerHTML.replace(/<canvas.*?>/, '');
      const before = markup();
      ui.page.append(ui.surface);
      await ui.settle();
      expect(hostIn(ui) === host).to.equal(true);
      expect(markup()).to.equal(before);
      expect(host.offsetHeight).to.be.above(0);
    });
  });
}
