import { expect, fixture } from '@open-wc/testing';
import { eventually } from '../support/elements.js';
import { call, column, create, text, update } from '../support/messages.js';

/** A surface whose errors are listed as `severity code message`. */
async function surfaceWith(attributes = '', messages) {
  const page = await fixture('<main></main>');
  const errors = [];
  page.addEventListener('a2ui-error', ({ detail }) =>
    errors.push(`${detail.severity} ${detail.code} ${detail.message}`),
  );
  const script = messages ? `<script type="application/a2ui+json">${JSON.stringify(messages)}</script>` : '';
  page.innerHTML = `<a2ui-surface ${attributes}>${script}</a2ui-surface>`;
  const surface = page.firstElementChild;
  await surface.updateComplete;
  const reported = async (pattern) => {
    await eventually(() => errors.length);
    expect(errors.join('\n')).to.match(pattern);
  };
  return { surface, errors, reported };
}

describe('A developer is told of', () => {
  it('a root or a child that an inline script lacks, but not again of a faulty one', async () => {
    const noRoot = await surfaceWith('', create([text('main', 'Hi')]));
    expect(noRoot.errors).to.eql(['error INTEGRITY_ERROR No component has the id "root", so nothing is drawn.']);
    const noChild = await surfaceWith('', create([column('root', ['gone', 'bad']), text('bad', 5)]));
    expect(noChild.errors.slice(1)).to.eql(['error INTEGRITY_ERROR The child "gone" is never sent.']);
    const notBegun = await surfaceWith('', { surfaceUpdate: { surfaceId: 's', components: [] } });
    await notBegun.reported(/no beginRendering/);
  });

  it('a child that is missing when the turn ends, and not before', async () => {
    const { surface, errors, reported } = await surfaceWith();
    const agent = {};
    surface.connection = {
      connect: (link) => void (agent.link = link),
      send: () => new Promise((end) => (agent.end = end)),
    };
    await surface.updateComplete;
    void surface.send('Hello');
    await eventually(() => agent.end);
    agent.link.receive([create([column('root', ['late', 'gone'])]), update([text('late', 'Here')])]);
    await surface.updateComplete;
    expect(errors).to.eql([]);
    agent.end();
    await reported(/^error INTEGRITY_ERROR The child "gone" is never sent.$/);
  });

  it('a child that is missing when pushing has paused', async () => {
    const { surface, reported } = await surfaceWith();
    surface.push(create([column('root', ['gone'])]));
    await reported(/^warning INTEGRITY_ERROR .*"gone"/);
  });

  it('a catalog that it lists and nothing registers', async () => {
    await (await surfaceWith('catalogs="example.com:typo"')).reported(/^error CATALOG_NOT_FOUND .*example.com:typo/);
  });

  it('a tag that nothing defines', async () => {
    const catalog = { format: 1, catalogId: 'example.com:tags', components: { Pill: { props: {} } }, functions: {} };
    A2UI.registerCatalog({ catalog, components: { Pill: 'my-pil' } });
    const messages = create([{ id: 'root', component: 'Pill' }], {}, { catalogId: catalog.catalogId });
    await (await surfaceWith('', messages)).reported(/^error COMPONENT_ERROR .*<my-pil>/);
  });

  it('a function that there is no agent to ask for', async () => {
    const { reported } = await surfaceWith('', create([text('root', call('fromatDate', {}))]));
    await reported(/^error EXPRESSION_ERROR .*fromatDate.*no agent to ask/);
  });

  it('any error in the console, unless a listener has it', async () => {
    const { error } = console;
    const logged = [];
    console.error = (...parts) => logged.push(parts.join(' '));
    try {
      (await surfaceWith()).surface.push(create([text('root', 5)]));
      expect(logged).to.eql([]);
      (await fixture('<a2ui-surface></a2ui-surface>')).push(create([text('root', 5)]));
      expect(logged.join()).to.match(/Text.text must be a string.*VALIDATION_FAILED/);
    } finally {
      console.error = error;
    }
  });
});
