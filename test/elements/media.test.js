import { expect } from '@open-wc/testing';
import { draw, eventually, focused, PIXEL } from '../support/elements.js';
import { bind, data, event } from '../support/messages.js';

const size = ({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight];

describe('media', () => {
  for (const component of ['Image', 'Video', 'AudioPlayer']) {
    it(`${component} offers a URL that is not allowed, and keeps its size when that fails`, async () => {
      const ui = await draw([{ id: 'root', component, url: 'https://media.example/a' }]);
      const host = ui.one('.surface').firstElementChild;
      const before = size(host);
      expect(ui.all('[src]')).to.have.length(0);
      await ui.press('Tab');
      expect(focused().textContent).to.contain('media.example');
      // The test page's policy refuses the request.
      await ui.press('Enter');
      await eventually(() => ui.one('span.placeholder'));
      expect(size(host)).to.eql(before);
    });
  }

  it('has the same size blocked, empty and loaded', async () => {
    const ui = await draw([{ id: 'root', component: 'Image', url: bind('/url') }]);
    const before = size(ui.one('a2s-image'));
    for (const url of ['https://media.example/a', 'javascript:alert(1)', PIXEL]) {
      await ui.push(data('/url', url));
      expect(size(ui.one('a2s-image'))).to.eql(before);
    }
    expect(ui.one('img').referrerPolicy).to.equal('no-referrer');
  });

  it('puts no button inside a Button', async () => {
    const ui = await draw([
      { id: 'root', component: 'Button', child: 'i', action: event('go') },
      { id: 'i', component: 'Image', url: 'https://media.example/a', variant: 'icon' },
    ]);
    expect(ui.all('button')).to.have.length(1);
    await expect(ui.surface).to.be.accessible();
  });
});

describe('Icon', () => {
  it('draws each name of the catalog, and a neutral mark for any other', async () => {
    const { components } = await (await fetch('/catalogs/basic/catalog.json')).json();
    const ui = await draw([{ id: 'root', component: 'Icon', name: bind('/name') }], { name: 'constructor' });
    const path = () => ui.one('path').getAttribute('d');
    const neutral = path();
    expect(neutral).to.match(/^M/);
    for (const name of [...components.Icon.properties.name.oneOf[0].enum, 'skip_next']) {
      await ui.push(data('/name', name));
      const { width, height } = ui.one('path').getBBox();
      expect(path(), name).not.to.equal(neutral);
      expect(Math.max(width, height), name).to.be.within(10, 24);
    }
  });
});
