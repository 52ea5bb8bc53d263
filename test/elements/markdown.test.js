import { expect } from '@open-wc/testing';
import { draw } from '../support/elements.js';
import { bind, column, data, text } from '../support/messages.js';

const show = (source, more) => draw([text('root', bind('/text'), more)], { text: source });
const content = ({ shadowRoot }) => shadowRoot.querySelector('a2s-rich-text') ?? shadowRoot;
const root = (ui) => content(ui.one('a2s-text'));
/** Tags and text, without attributes or Lit's markers. */
const tags = ({ innerHTML }) =>
  innerHTML.replace(/<!--.*?-->|<button[^>]*"copy".*?<\/button>/gs, '').replace(/<(\w+)\s[^>]*>/g, '<$1>');
const markup = (ui) => tags(root(ui));

const DOCUMENT = `# Trip

Bring **two** [towels](https://example.com/shop).
- one
  - nested
- two

  more
- \`\`\`
  a

  b
  \`\`\`

3. three
4. four

Code:
\`\`\`js
x

- y
\`\`\`
| a | b |
|---|--:|
| 1 | 2 |
| 3 | 4 |

> quote

Title
---
`;

describe('Markdown', () => {
  const cases = {
    'Plain words': '<span>Plain words</span>',
    '## A *b*': '<h2>A <em>b</em></h2>',
    '# 72°': '<h1>72°</h1>',
    '**5**': '<p><strong>5</strong></p>',
    'max_retry_count is 2 * 3, or ~6': '<span>max_retry_count is 2 * 3, or ~6</span>',
    'a _b_ __c__': '<p>a <em>b</em> <strong>c</strong></p>',
    '## Title ##': '<h2>Title</h2>',
    '* a': '<ul><li>a</li></ul>',
    '- a': '<ul><li>a</li></ul>',
    'a\r\nb': '<p>a<br>b</p>',
    '<b onclick="x">*a*</b>': '<p>&lt;b onclick="x"&gt;<em>a</em>&lt;/b&gt;</p>',
    'AT&T &amp; &copy; &eacute; &hearts; &#x41; &nope; `&amp;`':
      '<p>AT&amp;T &amp; © é ♥ A &amp;nope; <code>&amp;amp;</code></p>',
    'about ~5 to 10~ or ~~not~~': '<p>about ~5 to 10~ or <del>not</del></p>',
    '[a](javascript:alert(1))': '<p>a</p>',
    '*a* b_c@example.com_ d': '<p><em>a</em> b_c@example.com_ d</p>',
    '[a][b]\n\n[b]: c': '<p>[a][b]</p><p>[b]: c</p>',
    '- [x] done\n\n- [ ] not': '<ul><li>☑ done</li><li>☐ not</li></ul>',
    '[x] is the unknown': '<p>[x] is the unknown</p>',
    '- **a**[x] b': '<ul><li><strong>a</strong>[x] b</li></ul>',
    '**时间：**九点': '<p><strong>时间：</strong>九点</p>',
    '**价格：**25元': '<p><strong>价格：</strong>25元</p>',
    'これは**「席」**です': '<p>これは<strong>「席」</strong>です</p>',
    '**무료(오늘)**입니다': '<p><strong>무료(오늘)</strong>입니다</p>',
    '涨了**50%**左右，*“是”*的~~（旧）~~新': '<p>涨了<strong>50%</strong>左右，<em>“是”</em>的<del>（旧）</del>新</p>',
    '见**`a`**和**[b](/b)**吧': '<p>见<strong><code>a</code></strong>和<strong><a>b</a></strong>吧</p>',
    '见https://a.example/b。好': '<p>见<a>https://a.example/b</a>。好</p>',
    '（https://a.example/b?c=1）和https://a.example了':
      '<p>（<a>https://a.example/b?c=1</a>）和<a>https://a.example</a>了</p>',
    'https://a.example/wiki/北京，好': '<p><a>https://a.example/wiki/北京</a>，好</p>',
    'https://a.example/b، نعم': '<p><a>https://a.example/b</a>، نعم</p>',
    'a<br>*b*': '<p>a&lt;br&gt;<em>b</em></p>',
    '| a<BR/>b |\n|-|\n| c<br />**d<br>e** `<br>` <i> |\nAfter':
      '<div><table><thead><tr><th>a<br>b</th></tr></thead><tbody><tr><td>c<br><strong>d<br>e</strong> ' +
      '<code>&lt;br&gt;</code> &lt;i&gt;</td></tr></tbody></table></div><p>After</p>',
  };
  for (const [source, expected] of Object.entries(cases))
    it(`draws ${JSON.stringify(source)}`, async () => expect(markup(await show(source))).to.equal(expected));

  it('links a bare address in a line with no other mark', async () => {
    for (const address of ['www.a.example', 'https://a.example'])
      expect((await show(`See ${address} now`)).all('a').map((link) => link.textContent)).to.eql([address]);
  });

  it('leaves labels that are only symbols alone', async () => {
    for (const label of [
      '-',
      '+',
      '*',
      '#',
      '3.',
      '1)',
      '>',
      '> 5',
      '- 5',
      '***',
      '---',
      '**** **** 4242',
      ' - Qty: ',
    ]) {
      const ui = await show(label);
      expect(markup(ui).replace(/<\/?(p|span)>/g, '')).to.equal(label.replace('>', '&gt;'));
    }
  });

  it('draws a line the same by its short cuts as by the whole grammar', async () => {
    const pieces = ['a', 'é', '1', ' ', ' ', '.', '*', '**', '_', '__', '`', '~~', '#', '[', '](x:)', '&amp;', '\\'];
    let seed = 7;
    const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
    const lines = Array.from({ length: 2000 }, () =>
      [pick(['a', 'b ', '**c', '# d', '### ']), ...Array.from({ length: 5 }, () => pick(pieces)), 'z'].join(''),
    );
    const drawn = async (ending) => {
      const ids = lines.map((_, i) => `t${i}`);
      const ui = await draw([column('root', ids), ...ids.map((id, i) => text(id, lines[i] + ending))]);
      return ui.all('a2s-text').map((element) => tags(content(element)).replace(/(?<=<\/?)span/g, 'p'));
    };
    // A line break rules the short cuts out, and adds nothing.
    const whole = await drawn('\n');
    const squeeze = (html) => html.replace(/> +/g, '>');
    expect((await drawn('')).map(squeeze)).to.eql(whole.map(squeeze));
  });

  it('turns from plain to heading to Markdown and back', async () => {
    const ui = await show('');
    const look = () => [markup(ui), getComputedStyle(root(ui).firstElementChild).fontWeight];
    for (const [source, ...expected] of [
      ['One', '<span>One</span>', '400'],
      ['## Two', '<h2>Two</h2>', '600'],
      ['Three', '<span>Three</span>', '400'],
      ['### *Four*', '<h3><em>Four</em></h3>', '600'],
      ['Five', '<p>Five</p>', '400'],
    ]) {
      await ui.push(data('/text', source));
      expect(look()).to.eql(expected);
    }
  });

  it('makes no tag of a variant that another catalog allows', async () => {
    const components = { Text: { basic: true, props: { text: { kind: 'string' }, variant: {} } } };
    A2UI.registerCatalog({ catalog: { format: 1, catalogId: 'loose', components, functions: {} } });
    for (const variant of ['hero', 'hr', 'h-card'])
      expect(markup(await show('Hi', { '@catalogId': 'loose', variant }))).to.equal('<span>Hi</span>');
  });

  it('is read in captions', async () => {
    expect(markup(await show('a **b**', { variant: 'caption' }))).to.equal('<p>a <strong>b</strong></p>');
  });

  it('draws a document the same whole as letter by letter', async () => {
    const expected =
      '<h1>Trip</h1><p>Bring <strong>two</strong> <a>towels</a>.</p><ul><li>one<ul><li>nested</li></ul></li>' +
      '<li>two<p>more</p></li><li><div><pre><code><span>a\n\nb</span></code></pre></div></li></ul>' +
      '<ol><li>three</li><li>four</li></ol><p>Code:</p><div><pre><code><span>x\n\n- y</span></code></pre></div>' +
      '<div><table><thead><tr><th>a</th><th>b</th></tr></thead><tbody>' +
      '<tr><td>1</td><td>2</td></tr><tr><td>3</td><td>4</td></tr></tbody></table></div>' +
      '<blockquote><p>quote</p></blockquote><h2>Title</h2>';
    expect(markup(await show(DOCUMENT.repeat(3)))).to.equal(expected.repeat(3));
    const growing = await show('');
    for (let end = 1; end <= DOCUMENT.length * 3; end++) {
      growing.surface.push(data('/text', DOCUMENT.repeat(3).slice(0, end)));
      await growing.surface.updateComplete;
    }
    expect(markup(growing)).to.equal(expected.repeat(3));
  });

  it('keeps a long list one list, evenly spaced', async () => {
    const ui = await show('1. item\n'.repeat(40));
    const tops = ui.all('li').map((item) => item.getBoundingClientRect().top);
    const steps = tops.slice(1).map((top, i) => top - tops[i]);
    expect([ui.all('ol').length, tops.length]).to.eql([1, 40]);
    expect(Math.max(...steps) - Math.min(...steps)).to.be.below(0.5);
    await expect(ui.surface).to.be.accessible();
  });

  it('leaves finished blocks untouched as text grows', async () => {
    const start = `- top\n${'  - **item**\n'.repeat(50)}  `;
    const ui = await show(`${start}- la`);
    const changes = [];
    new MutationObserver((records) => changes.push(...records)).observe(root(ui), {
      subtree: true,
      childList: true,
      characterData: true,
    });
    await ui.push(data('/text', `${start}- last`));
    expect(changes.map(({ target }) => target.data)).to.eql(['last']);
  });

  it('shows costly or deep text as it is', async () => {
    const ui = await show('');
    for (const unit of [
      '*a ',
      '[a](',
      '> ',
      '- ',
      '`a``',
      '- a\nb\n',
      '> a\n>> b\nc\n',
      '*a* b\n\n',
      '<',
      'a',
      '\u00a0\n',
      'https://a。',
    ]) {
      await ui.push(data('/text', `${unit.repeat(300_000 / unit.length)}END`));
      expect(root(ui).textContent.endsWith('END'), unit).to.equal(true);
    }
  });

  it('routes links through the host, by keyboard', async () => {
    const ui = await show('[Terms](https://example.com/?a=1&amp;b=2)');
    const urls = [];
    ui.surface.addEventListener('a2ui-navigate', (event) => (urls.push(event.detail.url), event.preventDefault()));
    await ui.press('Tab', 'Enter');
    expect(urls).to.eql(['https://example.com/?a=1&b=2']);
    expect(ui.one('a').rel).to.contain('noreferrer');
  });

  it('holds back an image from another host', async () => {
    const ui = await show('![Map](https://media.example/a.png)');
    expect(ui.all('img')).to.have.length(0);
    expect(ui.texts('button')).to.eql(['Map: Load from media.example']);
  });
});
