import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { load } from '../support/add-ons.js';
import { deepAll, eventually } from '../support/elements.js';

before(async () => {
  await load('chat');
  // While the parser was being fetched, a text might be still for long enough to count as whole.
  await (await chatWith()).hear('**Ready**');
});

async function chatWith(attributes = '') {
  const chat = await fixture(`<a2ui-chat ${attributes}></a2ui-chat>`);
  const one = (selector) => deepAll(chat, selector)[0];
  return {
    one,
    chat,
    all: (selector) => deepAll(one('a2s-chat-text'), selector),
    shown: () => one('a2s-chat-text').shadowRoot.textContent,
    hear(text) {
      chat.push({ text, id: 'answer' });
      return chat.updateComplete;
    },
  };
}

describe('Markdown in an answer', () => {
  for (const [source, words] of Object.entries({
    '**Gate B12** is *very* near, ***now***.': 'Gate B12 is very near, now.',
    'Run `npm i` or ~~not~~, **with `care`**.': 'Run npm i or not, with care.',
    'See [the **help**](https://a.example/help) page.': 'See the help page.',
    '时间是**九点：**好': '时间是九点：好',
    '## Plan\n\n- one\n  - __two__\n\n```js\nx\n```\n': 'Planonetwox',
    '| a | b |\n|:--|--:|\n| **c** | d<br>e |\n': 'abcde',
  }))
    it(`shows no mark while ${JSON.stringify(source)} arrives`, async () => {
      const ui = await chatWith();
      for (const letter of source) {
        await ui.hear(letter);
        expect(ui.shown()).not.to.match(/[*`_#|<(]|~~|\[|--/);
      }
      expect(ui.shown()).to.equal(words);
    });

  it('draws each step of a stream as it draws that much at once', async () => {
    const words = [
      ' one',
      ' two',
      'a',
      ' ',
      '. ',
      '12',
      '好',
      ' שלום',
      ' (',
      ')',
      '!',
      'www.',
      'http://',
      'a.example/',
    ];
    const marks = ['**', '*', '_', '`', '~~', '[', '](', '&', 'amp;', '\\', '<', '>', ' | ', ' #', '\n', '\n\n'];
    const lines = ['- ', '  - ', '1. ', '> ', '## ', '```\n', '    ', '- [x] ', '| a |\n|-|\n', '---'];
    const pieces = [...words, ...words, ...words, ...marks, ...lines.map((line) => `\n${line}`)];
    let seed = 1;
    const pick = () => pieces[(seed = (seed * 48271) % 2147483647) % pieces.length];
    const [streamed, atOnce] = [await chatWith(), await chatWith()];
    // Marked drops the spaces at the end of some blocks, where they do not show.
    const markup = (ui) => ui.one('a2s-chat-text').shadowRoot.innerHTML.replace(/<!--.*?-->|\s+(?=<\/|<!)/g, '');
    const startWith = (ui, text) => {
      ui.chat.push({ text: '', id: 'answer', replace: true });
      return ui.hear(text);
    };
    // Once the parser is there, nothing waits for a task, and so no text can go quiet between two steps.
    for (const ui of [streamed, atOnce]) await ui.hear('*Ready*');
    for (let round = 0; round < 100; round++) {
      let text = '*Start* ';
      await startWith(streamed, text);
      for (let step = 0; step < 16; step++) {
        const piece = pick();
        text += piece;
        await streamed.hear(piece);
        await startWith(atOnce, text);
        expect(markup(streamed), JSON.stringify(text)).to.equal(markup(atOnce));
      }
    }
  });

  it('takes back words that the agent replaces', async () => {
    const ui = await chatWith();
    for (const piece of ['**Gate** is', ' near', ' here']) await ui.hear(piece);
    ui.chat.push({ text: '**Gate** is', id: 'answer', replace: true });
    await ui.chat.updateComplete;
    expect(ui.shown()).to.equal('Gate is');
  });

  it('leaves sums, masks and citations alone meanwhile', async () => {
    const ui = await chatWith();
    await ui.hear('2 * 3 and 5*3, a[0], **** 4242, snake_case [12]');
    expect(ui.shown()).to.equal('2 * 3 and 5*3, a[0], **** 4242, snake_case [12]');
  });

  it('shows a mark that is never closed, once the text has stopped', async () => {
    const ui = await chatWith();
    await ui.hear('Pass **kwargs');
    expect(ui.shown()).to.equal('Pass kwargs');
    await eventually(() => ui.shown() === 'Pass **kwargs');
  });

  for (const dir of ['ltr', 'rtl'])
    it(`gives each block its own direction where the page runs ${dir}`, async () => {
      const ui = await chatWith(`dir="${dir}"`);
      const directions = (selector) => ui.all(selector).map((each) => getComputedStyle(each).direction);
      await ui.hear('طلبك في الطريق.');
      expect(directions('p')).to.eql(['rtl']);
      await ui.hear('\n\nIt is on its way.\n\nReact هي مكتبة جيدة.\n\nThe word שלום means peace.\n\n');
      await ui.hear(
        '# עברית\n\n- واحد\n- Two\n\n> اقتباس\n\n| اسم | رقم |\n|-|-|\n| Ada | +1 555 |\n\n```\nسطر\n```\n',
      );
      expect(directions('p:not(blockquote p)')).to.eql(['rtl', 'ltr', 'rtl', 'ltr']);
      expect(directions('h1, li, blockquote')).to.eql(['rtl', 'rtl', 'ltr', 'rtl']);
      expect(directions('table, td, pre')).to.eql(['rtl', 'ltr', 'ltr', 'ltr']);
    });

  it('copies a block of code, by keyboard', async () => {
    const code = Array.from({ length: 40 }, (_, i) => (i % 8 === 7 ? '' : `  <line ${i}>`)).join('\n') + 'end';
    const ui = await chatWith('lang="de"');
    await ui.hear(`\`\`\`html\n${code}\n\`\`\`\n`);
    const copied = [];
    navigator.clipboard.writeText = async (text) => void copied.push(text);
    try {
      const button = ui.one('[part=copy-button]');
      expect(button.ariaLabel).to.equal('Code kopieren');
      button.focus();
      await sendKeys({ press: 'Enter' });
      expect(copied).to.eql([code]);
    } finally {
      delete navigator.clipboard.writeText;
    }
  });
});
