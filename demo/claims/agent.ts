import { setTimeout as pause } from 'node:timers/promises';
import { ExpressCompiler, type Agent, type Output, type Turn } from '../../src/agent/index.js';

interface State {
  amount: number;
}

const FORM = `<a2ui>
  surface("claim")
  root = Card(Column([what, amount, send]))
  what = TextField("What happened?", $/what)
  amount = TextField("Amount in EUR", $/amount)
  send = Button(Text("Send claim"), "primary", Event("claim", {what: $/what, amount: $/amount}))
  $/what = ""
  $/amount = ""
</a2ui>`;

const COVER =
  'Your policy covers water, fire and theft, up to 20,000 EUR for each claim. You pay the first 150 EUR yourself. ' +
  'My replies are scripted, and this one is slow on purpose: reload the page or follow a link while I write, and I go on.';

/** Milliseconds between two words, about a model's pace. */
const PACE = 80;

function* takeClaim({ message, state, user }: Turn<State>): Generator<Output> {
  // The context comes from the browser, where anyone can change it.
  const amount = Number(message.action?.context.amount);
  if (!user) return yield 'Please sign in first. I will keep what you have typed.';
  if (!(amount > 0 && amount <= 20_000)) return yield 'Please give an amount of up to 20,000 EUR, in digits.';
  state.amount = amount;
  yield { version: '1.0', deleteSurface: { surfaceId: 'claim' } };
  yield `Thank you. I have passed on your claim for ${amount} EUR.`;
}

/** Takes one insurance claim. All that it remembers is in `turn.state`, so any process can answer. */
export const claimsAgent: Agent<State> = async function* (turn) {
  const { message, state, capabilities, signal } = turn;
  if (message.action) yield* takeClaim(turn);
  else if (message.text !== undefined) {
    const answer = state.amount ? `Your claim for ${state.amount} EUR is with us. ${COVER}` : COVER;
    for (const word of answer.split(/(?<= )/)) yield await pause(PACE, word, { signal });
  } else if (turn.messageId === 'opening') {
    yield 'Hello. Ask about your cover, or make a claim.';
    yield* new ExpressCompiler({ capabilities }).compile(FORM);
  }
};
