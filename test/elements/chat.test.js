import { expect, fixture } from '@open-wc/testing';
import { sendKeys, setViewport } from '@web/test-runner-commands';
import { load } from '../support/add-ons.js';
import { clickOn, deepAll, eventually, focused } from '../support/elements.js';
import { frames } from '../support/frames.js';
import { bind, button, column, create, create09, data, event, field, remove, text } from '../support/messages.js';

before(() => load('chat'));

const card = (surfaceId, words) => create([text('root', bind('/words'))], { words }, { surfaceId });
const lines = (count) => Array.from({ length: count }, (_, i) => ({ text: `Line ${i}` }));

/** A chat on a connection whose turns the test ends. */
async function start(attributes = '', children = '') {
  const page = await fixture('<main><button>Start</button></main>');
  page.insertAdjacentHTML('beforeend', `<a2ui-chat ${attributes}>${children}</a2ui-chat>`);
  const chat = page.lastElementChild;
  const agent = { turns: [], links: [] };
  const connect = () => ({
    connect: (link) => void agent.links.push(link),
    send: (message) => new Promise((end, fail) => agent.turns.push({ message, end, fail })),
    cancel: () => agent.turns.at(-1).end(),
  });
  chat.connection = connect();
  const settle = async () => (await frames(), chat.updateComplete);
  const part = (name) => chat.shadowRoot.querySelector(`[part~=${name}]`);
  const words = (element) => (element.shadowRoot ?? element).textContent.trim();
  const ui = {
    page,
    chat,
    agent,
    connect,
    settle,
    part,
    shown: (name) => !!part(name)?.checkVisibility(),
    sent: () => agent.turns.map(({ message }) => message.text ?? message.action?.name),
    /** The transcript, as who said what. */
    rows: () =>
      [...chat.shadowRoot.querySelectorAll('[part~=message], [part~=surface]')].map((row) =>
        row.part.contains('surface')
          ? `surface: ${deepAll(row, 'a2s-text').map(words).join(' ')}`
          : `${row.part.contains('user-message') ? 'user' : 'agent'}: ${words(row)}`,
      ),
    push: (input) => (chat.push(input), settle()),
    press: (key) => sendKeys({ press: key }).then(settle),
    async say(message) {
      chat.focus();
      await sendKeys({ type: message });
      await ui.press('Enter');
    },
    async click(target) {
      const element = target.part ? target : deepAll(chat, 'button').find((each) => each.textContent.trim() === target);
      await clickOn(element);
      await settle();
    },
    left: () => part('transcript').scrollHeight - part('transcript').clientHeight - part('transcript').scrollTop,
  };
  await settle();
  return ui;
}

describe('the transcript', () => {
  it('keeps text and surfaces in order, and updates earlier ones in place', async () => {
    const ui = await start('prompt="Hi <b>"');
    await ui.push([{ text: 'One **bo', id: 'a' }, card('x', 'First'), { text: 'Two' }, card('y', 'Second')]);
    await ui.push([{ text: 'ld**', id: 'a' }, { text: 'Three' }, data('/words', 'Changed', 'x')]);
    expect(ui.rows()).to.eql([
      'user: Hi <b>',
      'agent: One bold',
      'surface: Changed',
      'agent: Two',
      'surface: Second',
      'agent: Three',
    ]);
    await ui.push([remove('x'), card('x', 'Again'), remove('y')]);
    expect(ui.rows().slice(2)).to.eql(['agent: Two', 'agent: Three', 'surface: Again']);
  });

  it('starts a new message when a later turn uses the same id', async () => {
    const ui = await start();
    await ui.push({ text: 'Hello', id: 'a' });
    ui.chat.send('Hi');
    await ui.push({ text: 'Again', id: 'a' });
    expect(ui.rows()).to.eql(['agent: Hello', 'user: Hi', 'agent: Again']);
  });

  it('shows the userMessage of an action, unless the host holds the action back', async () => {
    const ui = await start();
    await ui.push(create(button('root', 'Book', { event: { name: 'book', userMessage: 'Book it' } })));
    ui.chat.addEventListener('a2ui-action', (action) => action.preventDefault(), { once: true });
    await ui.click(deepAll(ui.chat, 'a2s-button')[0]);
    await ui.push({ text: 'Sure?' });
    await ui.click(deepAll(ui.chat, 'a2s-button')[0]);
    expect(ui.rows()).to.eql(['surface: Book', 'agent: Sure?', 'user: Book it']);
  });

  it('does not repeat what a reconnect replays', async () => {
    const ui = await start();
    const story = [
      { text: 'Hel', id: 'a' },
      { text: 'lo', id: 'a' },
      ...create09([text('root', 'Card')]),
      { text: 'Bye' },
    ];
    await ui.push(story);
    const [link] = ui.agent.links;
    for (const news of ['Hello again', 'More']) {
      link.status('offline');
      link.replay();
      link.status('open');
      await ui.push([{ version: 'v0.9.1', deleteSurface: { surfaceId: 's' } }, ...story, { text: news }]);
      story.push({ text: news });
    }
    expect(ui.rows()).to.eql(['agent: Hello', 'surface: Card', 'agent: Bye', 'agent: Hello again', 'agent: More']);
  });

  it('is empty for another agent, and survives a move', async () => {
    const ui = await start();
    await ui.push(lines(60));
    ui.part('transcript').scrollTop = 200;
    await ui.settle();
    ui.page.prepend(ui.chat);
    await ui.settle();
    expect([ui.rows().length, ui.part('transcript').scrollTop]).to.eql([60, 200]);
    ui.chat.connection = ui.connect();
    await ui.settle();
    expect([ui.rows(), ui.shown('welcome'), ui.shown('latest-button')]).to.eql([[], true, false]);
  });

  it('redraws only the message that grows', async () => {
    const ui = await start();
    await ui.push([...lines(50), { text: 'Start', id: 'a' }]);
    const updated = new Set();
    for (const each of [ui.chat, ...deepAll(ui.chat, '[part~=agent-message]')])
      each.addController({ hostUpdated: () => updated.add(each) });
    for (let i = 0; i < 3; i++) await ui.push({ text: ' more', id: 'a' });
    expect([...updated].map((each) => each.text)).to.eql(['Start more more more']);
  });

  it('announces a streamed message whole, without its marks', async () => {
    const ui = await start();
    const heard = [];
    const region = ui.chat.shadowRoot.querySelector('.announcer');
    new MutationObserver((changes) => heard.push(...changes.flatMap((each) => [...each.addedNodes]))).observe(region, {
      childList: true,
    });
    ui.chat.push(['It is ', '**la', 'te**.'].map((piece) => ({ text: piece, id: 'a' })));
    await eventually(() => heard.length);
    ui.chat.push({ text: ' Sorry.', id: 'a' });
    await eventually(() => heard.length > 1);
    expect(heard.map((line) => line.textContent)).to.eql(['It is late.', 'Sorry.']);
    expect(ui.part('transcript').ariaLive).to.equal('off');
  });

  it('keeps the focus when the surface that had it goes', async () => {
    const ui = await start();
    await ui.push(create(button('root', 'Done', event('done'))));
    await ui.click(deepAll(ui.chat, 'a2s-button')[0]);
    await ui.push(remove());
    expect(focused() === ui.part('transcript')).to.be.true;
  });
});

describe('the composer', () => {
  it('sends on Enter, and grows with Shift+Enter', async () => {
    const ui = await start();
    const height = () => ui.part('input').offsetHeight;
    const oneLine = height();
    await ui.say('  ');
    await sendKeys({ type: 'One' });
    await sendKeys({ down: 'Shift' });
    await ui.press('Enter');
    await sendKeys({ up: 'Shift' });
    expect(height()).to.be.above(oneLine);
    await ui.say('two');
    expect([ui.sent(), ui.part('input').value, height()]).to.eql([['One\ntwo'], '', oneLine]);
  });

  it('leaves Enter to an input method', async () => {
    const ui = await start();
    ui.chat.focus();
    await sendKeys({ type: 'ka' });
    for (const init of [{ isComposing: true }, { keyCode: 229 }])
      ui.part('input').dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ...init }));
    await ui.settle();
    expect([ui.sent(), ui.part('input').value]).to.eql([[], 'ka']);
  });

  it('offers suggestions until one is used, and again when there are others', async () => {
    const ui = await start(`suggestions='["Bags","Seats"]'`);
    await ui.click('Seats');
    ui.agent.turns[0].end();
    ui.chat.suggestions = ['Bags', 'Seats'];
    await ui.settle();
    expect([ui.rows(), ui.shown('suggestion'), focused().localName]).to.eql([['user: Seats'], false, 'textarea']);
    ui.chat.suggestions = ['Aisle'];
    await ui.settle();
    expect(ui.part('suggestion').textContent).to.equal('Aisle');
  });

  it('stops an answer, and asks again on Retry', async () => {
    const ui = await start();
    await ui.say('Hi');
    expect([ui.shown('loading'), ui.shown('send-button')]).to.eql([true, false]);
    await ui.click(ui.part('stop-button'));
    expect([ui.shown('loading'), ui.shown('stop-button'), focused().localName]).to.eql([false, false, 'textarea']);
    await ui.click('Retry');
    expect([ui.sent(), ui.part('note').textContent]).to.eql([['Hi', 'Hi'], 'Stopped.']);
  });

  it('keeps a failed message, to retry or to edit', async () => {
    const ui = await start();
    const fail = () => (ui.agent.turns.at(-1).fail(new Error('Down')), ui.settle());
    await ui.say('Hi');
    await fail();
    expect([ui.part('failed').textContent, ui.part('failure').role]).to.eql(['Hi', 'alert']);
    await ui.click('Retry');
    expect([ui.sent(), ui.rows(), ui.shown('failed'), ui.shown('failure')]).to.eql([
      ['Hi', 'Hi'],
      ['user: Hi'],
      false,
      false,
    ]);
    await fail();
    await sendKeys({ type: 'draft' });
    await ui.click('Edit');
    expect([ui.rows(), ui.part('input').value, ui.shown('failure')]).to.eql([[], 'Hi\ndraft', false]);
  });

  it('retries only the message that was chosen', async () => {
    const ui = await start();
    for (const message of ['One', 'Two']) {
      await ui.say(message);
      ui.agent.turns.at(-1).fail(new Error('Down'));
    }
    await ui.settle();
    await ui.click('Retry');
    expect([ui.sent(), ui.rows(), ui.part('failed').textContent]).to.eql([
      ['One', 'Two', 'One'],
      ['user: Two', 'user: One'],
      'Two',
    ]);
  });
});

describe('scrolling', () => {
  it('follows the end until the reader leaves it', async () => {
    const ui = await start();
    await ui.push(lines(40));
    expect(ui.left()).to.be.below(2);
    ui.part('transcript').scrollTop = 100;
    await ui.push([...lines(10), card('x', 'New')]);
    ui.chat.send('From the page');
    await ui.settle();
    expect(ui.part('transcript').scrollTop).to.equal(100);
    await ui.click(ui.part('latest-button'));
    await ui.push(lines(10));
    expect([ui.left() < 2, ui.shown('latest-button')]).to.eql([true, false]);
  });

  it('follows again when the reader reaches an end that is moving away', async () => {
    const ui = await start();
    await ui.push(lines(40));
    ui.part('transcript').scrollTop = 100;
    await ui.settle();
    ui.part('transcript').scrollTop = 1e6;
    await ui.push(lines(5));
    expect(ui.left()).to.be.below(2);
  });

  it('goes on following when a surface shrinks as text comes', async () => {
    const ui = await start();
    await ui.push([...lines(20), card('x', 'Tall\n\n'.repeat(8))]);
    ui.chat.push(data('/words', 'Short', 'x'));
    await ui.chat.updateComplete;
    ui.left();
    await ui.push(lines(4));
    expect(ui.left()).to.be.below(2);
  });

  it('shows a tall surface from its top', async () => {
    const ui = await start();
    await ui.push(lines(30));
    await ui.push(card('x', 'Tall\n\n'.repeat(40)));
    expect(
      ui.part('surface').getBoundingClientRect().top - ui.part('transcript').getBoundingClientRect().top,
    ).to.be.within(0, 24);
    expect(ui.shown('latest-button')).to.be.true;
  });

  it('leaves a field that is being filled in where it is', async () => {
    const ui = await start();
    await ui.push(create([column('root', ['name']), field('name', 'Name', '/name')]));
    await ui.click(deepAll(ui.chat, 'input')[0]);
    await sendKeys({ type: 'A' });
    await ui.push(lines(40));
    expect([ui.part('transcript').scrollTop, focused().value]).to.eql([0, 'A']);
  });
});

describe('the launcher', () => {
  afterEach(() => setViewport({ width: 800, height: 600 }));

  it('connects on first opening, and moves the focus in and out', async () => {
    const ui = await start('launcher prompt="Hi"');
    const toggles = [];
    ui.page.addEventListener('a2ui-toggle', ({ detail }) => toggles.push(detail.open));
    expect([ui.agent.links.length, ui.shown('panel')]).to.eql([0, false]);
    ui.page.firstElementChild.focus();
    await ui.press('Tab');
    await ui.press('Enter');
    expect([ui.sent(), focused().localName, ui.part('panel').matches(':modal')]).to.eql([['Hi'], 'textarea', false]);
    await ui.press('Escape');
    expect([ui.chat.open, focused() === ui.part('launcher'), toggles]).to.eql([false, true, [true, false]]);
    await ui.push(lines(40));
    expect(ui.part('launcher').ariaLabel).to.equal('Open chat: New message');
    await ui.press('Enter');
    expect([ui.shown('unread'), ui.left() < 2]).to.eql([false, true]);
  });

  it('takes no focus when the page opens it, and escapes a clipping ancestor', async () => {
    const ui = await start('launcher');
    ui.page.style.cssText = 'transform: scale(1); overflow: hidden; width: 60px; height: 30px';
    ui.page.firstElementChild.focus();
    ui.chat.open = true;
    await ui.settle();
    expect(focused().textContent).to.equal('Start');
    await ui.click(ui.part('close-button'));
    expect(ui.chat.open).to.be.false;
  });

  it("lets Escape close a surface's dialog first", async () => {
    const ui = await start('launcher open');
    await ui.push(
      create([
        { id: 'root', component: 'Modal', trigger: 'go', content: 'more' },
        ...button('go', 'More', event('more')),
        text('more', 'Terms'),
      ]),
    );
    await ui.click(deepAll(ui.chat, 'a2s-button')[0]);
    expect(deepAll(ui.chat, ':modal')).to.have.length(1);
    await ui.press('Escape');
    expect([deepAll(ui.chat, ':modal').length, ui.chat.open]).to.eql([0, true]);
  });

  it('is modal while it covers a small screen', async () => {
    const ui = await start('launcher');
    await ui.click(ui.part('launcher'));
    await setViewport({ width: 320, height: 560 });
    await eventually(() => ui.part('panel').matches(':modal'));
    await ui.settle();
    expect([ui.part('panel').offsetWidth, ui.chat.open, focused().localName]).to.eql([320, true, 'textarea']);
    await ui.press('Escape');
    expect([ui.shown('panel'), focused() === ui.part('launcher')]).to.eql([false, true]);
  });
});

describe("the chat's words", () => {
  it("follow lang, under the host's own", async () => {
    const ui = await start('lang="de-AT"');
    await ui.say('Hallo');
    ui.agent.turns[0].fail(new Error('Down'));
    await ui.settle();
    expect([ui.part('send-button').ariaLabel, ui.part('notice-button').textContent]).to.eql([
      'Senden',
      'Erneut versuchen',
    ]);
    ui.chat.lang = 'fr';
    ui.chat.strings = { chatSend: 'Go' };
    A2UI.registerStrings('fr', { chatYou: 'Moi :' });
    await ui.settle();
    expect([ui.part('send-button').ariaLabel, ui.part('input').placeholder]).to.eql(['Go', 'Écrivez un message…']);
    expect(ui.part('user-message').previousSibling.textContent).to.equal('Moi :');
  });
});
