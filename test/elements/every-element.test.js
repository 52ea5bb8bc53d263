import { expect } from '@open-wc/testing';
import { draw, PIXEL } from '../support/elements.js';
import { bind, event, text } from '../support/messages.js';

const OPTIONS = ['Tea', 'Coffee'].map((label) => ({ label, value: label }));
const SAMPLES = {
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

it('has a sample of each component in the catalog', async () => {
  const { components } = await (await fetch('/catalogs/basic/catalog.json')).json();
  expect(SAMPLES).to.have.all.keys(Object.keys(components));
});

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
      {},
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
      expect(ui.all('[aria-label^="Spoken name"], [alt="Spoken name"]')).to.have.length(1);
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
          { id: 'it', component, ...props, ...words, weight },
          ...['a', 'b', 'c'].map((id) => text(id, long)),
        ];
        const { surface } = await draw(components, {}, 'style="width:240px"');
        expect(surface.scrollWidth, `weight ${weight}`).to.equal(240);
      }
    });

    it('is the same after a move in the page', async () => {
      const ui = await sample();
      const host = hostIn(ui);
      const before = host.shadowRoot.innerHTML;
      ui.page.append(ui.surface);
      await ui.settle();
      expect(hostIn(ui) === host).to.equal(true);
      expect(host.shadowRoot.innerHTML).to.equal(before);
      expect(host.offsetHeight).to.be.above(0);
    });
  });
}
