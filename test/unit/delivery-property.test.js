import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { kitBehindProxy } from '../support/agents/behind-proxy.js';
import { becomes, until } from '../support/browser.js';
import { bind, button, column, create, data, event, field, text } from '../support/messages.js';
import { posts, streams } from '../support/proxy.js';
import { visitor } from '../support/visitor.js';

const BUTTONS = ['a', 'b', 'c'];
const FORM = create(
  [
    column('root', ['log', 'note', ...BUTTONS]),
    text('log', bind('/log')),
    field('note', 'Note', '/note'),
    ...BUTTONS.flatMap((id) => button(id, id, event(id, { note: bind('/note') }))),
  ],
  { log: 'Log:', note: '' },
);

const labelOf = ({ text, action }) => text ?? `${action.name}=${action.context.note}`;

/** Its screen depends on every message, and on their order. */
const recorder = (ran) =>
  async function* ({ message, state }) {
    if (!message.text && !message.action) return yield FORM;
    ran.push(labelOf(message));
    state.log = `${state.log ?? 'Log:'} ${labelOf(message)}`;
    for (const word of ['Got ', labelOf(message), '.']) yield await sleep(2, word);
    yield data('/log', state.log);
  };

const cutNext = (direction) => (proxy) => {
  proxy.tamper = (pipe, going) => {
    if (going !== direction) return;
    proxy.tamper = undefined;
    pipe.cut();
  };
};
const FAULTS = {
  cut: (proxy) => proxy.cut(),
  cutPosts: (proxy) => proxy.cut(posts),
  cutStreams: (proxy) => proxy.cut(streams),
  cutRequest: cutNext('up'),
  cutReply: cutNext('down'),
  mute: (proxy) => proxy.mute(),
  down: (proxy) => proxy.down(),
  up: (proxy) => proxy.up(),
  slow: (proxy) => (proxy.delay = 15 - proxy.delay),
};

const steps = fc.array(
  fc.record({
    step: fc.oneof(
      { weight: 3, arbitrary: fc.record({ press: fc.constantFrom(...BUTTONS) }) },
      { weight: 2, arbitrary: fc.record({ edit: fc.nat(9) }) },
      { weight: 2, arbitrary: fc.record({ say: fc.nat(999) }) },
      { weight: 3, arbitrary: fc.record({ fault: fc.constantFrom(...Object.keys(FAULTS)) }) },
      { weight: 1, arbitrary: fc.record({ reconnect: fc.constant(true) }) },
    ),
    pause: fc.constantFrom(0, 3, 20, 150),
  }),
  { minLength: 25, maxLength: 40 },
);

async function start(t, scheme) {
  const ran = [];
  // So little is kept for resuming that some reconnections get a snapshot.
  const { proxy, url } = await kitBehindProxy(t, recorder(ran), { limits: { heartbeat: 500, replayLength: 600 } });
  const ui = visitor(t, url(scheme));
  await ui.shows('Log:');
  return { ran, proxy, ui };
}

/** Rows of one side, as the user may have written again before an answer came. */
const screenOf = (ui) => ({
  texts: ui.texts(),
  note: ui.data().note,
  said: ui.rows().filter((row) => row.startsWith('>')),
  heard: ui.rows().filter((row) => !row.startsWith('>')),
  notices: ui.notices(),
});

async function check(t, scheme, script) {
  const { ran, proxy, ui } = await start(t, scheme);
  const letters = new Map();
  let note = '';
  const post = ui.session.outbox.post.bind(ui.session.outbox);
  ui.session.outbox.post = (...args) => {
    const letter = post(...args);
    letters.set(letter.id, letter);
    return letter;
  };
  for (const { step, pause } of script) {
    if (step.press) ui.press(step.press);
    else if ('edit' in step) ui.type('note', (note = `n${step.edit}`));
    else if ('say' in step) void ui.session.send(`t${step.say}`);
    else if (step.fault) FAULTS[step.fault](proxy);
    else ui.session.reconnect();
    if (pause) await sleep(pause);
  }
  proxy.up();
  proxy.tamper = undefined;
  await ui.session.send('end');
  await ui.settles();

  // A press that was replaced has run only if it had arrived after all, and then the transcript shows it.
  const accepted = [...letters.values()].filter(
    ({ id, withdrawn }) => !withdrawn.aborted || ui.session.transcript.question(id),
  );
  assert.deepEqual(
    ran,
    accepted.map(({ message }) => labelOf(message)),
  );

  const calm = await start(t, scheme);
  for (const { message } of accepted) await calm.ui.session.send(message);
  calm.ui.type('note', note);
  await until(() => calm.ui.texts()[0].endsWith('end'));
  // On a machine that stalls, either link may seem silent and be offline for a moment.
  await becomes(() => calm.ui.notices(), []);
  await becomes(() => screenOf(ui), screenOf(calm.ui));
}

for (const scheme of ['http', 'ws']) {
  describe(
    `${scheme}: each accepted message runs once and in order, and the screen is that of a calm run`,
    { concurrency: true },
    () => {
      const seed = Number(process.env.SEED ?? 15);
      fc.sample(steps, { seed, numRuns: 8 }).forEach((script, index) =>
        test(`seed ${seed}, script ${index}`, (t) => check(t, scheme, script)),
      );
    },
  );
}
