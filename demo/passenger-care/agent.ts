import type { Agent, ComponentJson, Output, Turn as AnyTurn } from '../../src/agent/index.js';
import type { Action } from '../../src/core.js';
import { cardsFor, FLIGHTS } from './cards.js';

/** A real agent would look up the signed-in passenger's cases. */
const CASE_ID = 'CASE-1047';

interface State {
  claim: { flight: (typeof FLIGHTS)[number]; inReview: boolean; shown: Record<string, boolean> };
}

type Turn = AnyTurn<State>;

const caseOf = ({ state }: Turn) => (state.claim ??= { flight: FLIGHTS[0], inReview: false, shown: {} });

function caseData(turn: Turn) {
  const { flight, inReview } = caseOf(turn);
  return {
    caseId: CASE_ID,
    flight: `**${flight.label}**`,
    claim: inReview ? '**With the care team**' : '**Not approved**',
    note: inReview
      ? 'A person will read your claim and reply within two working days.'
      : 'Our automatic check could not match your receipt.',
  };
}

/** A surface that is shown again is made anew, so that in a chat it comes after the question. */
function* show(turn: Turn, surfaceId: string, components: ComponentJson[], data: object) {
  const { create, remove, draw, set } = cardsFor(turn.capabilities);
  const { shown } = caseOf(turn);
  if (shown[surfaceId]) yield remove(surfaceId);
  shown[surfaceId] = true;
  yield* [create(surfaceId), set(surfaceId, '/', data), draw(surfaceId, components)];
}

function showCase(turn: Turn) {
  const { caseCard, reviewOffer, reviewReceipt } = cardsFor(turn.capabilities);
  return show(turn, 'case', [...caseCard, ...(caseOf(turn).inReview ? reviewReceipt : reviewOffer)], caseData(turn));
}

function* act(turn: Turn, { name, context }: Action): Generator<Output, void, void> {
  const { draw, set, remove, reviewReceipt } = cardsFor(turn.capabilities);
  const state = caseOf(turn);
  const hasCard = state.shown.case;

  // The context comes from the browser, where anyone can change it.
  if (context?.caseId !== CASE_ID) {
    const refusal = 'That case is not on your booking, so nothing was changed.';
    if (hasCard) yield set('case', '/note', refusal);
    return yield refusal;
  }

  if (name === 'request_human_review') {
    state.inReview = true;
    if (hasCard) yield draw('case', reviewReceipt);
    yield 'I have passed your claim to the care team.';
  } else if (name === 'change_flight') {
    const flight = FLIGHTS.find(({ value }) => value === [context.choice].flat()[0]);
    if (!flight) return yield 'Please choose one of the listed flights.';
    state.flight = flight;
    if (state.shown.flights) yield remove('flights');
    state.shown.flights = false;
    yield `You are now on **${flight.label}**.`;
  } else return yield 'I cannot do that here.';

  if (hasCard) yield set('case', '/', caseData(turn));
}

function* answer(turn: Turn, text: string) {
  const { flight, inReview } = caseOf(turn);
  if (/\b(human|person|someone|review)\b/i.test(text)) {
    yield inReview ? 'The care team has your claim.' : 'Use the button on your case, and a person will take over.';
    yield* showCase(turn);
  } else if (/\b(flights?|rebook|later|earlier)\b/i.test(text)) {
    yield 'These flights have seats, and changing is free.';
    const { flightsCard } = cardsFor(turn.capabilities);
    yield* show(turn, 'flights', flightsCard, { caseId: CASE_ID, choice: [flight.value] });
  } else if (/\b(case|claim|status|hotel|hello|hi)\b/i.test(text)) {
    yield 'Here is your case.';
    yield* showCase(turn);
  } else {
    yield 'My replies are scripted. I can **show your case**, find **other flights**, or ask for a **human review**.';
  }
}

/** Helps with one cancelled flight. It knows nothing of the protocol that carries it. */
export const passengerCare: Agent<State> = function* (turn) {
  const { action, text } = turn.message;
  if (action) yield* act(turn, action);
  else if (text !== undefined) yield* answer(turn, text);
  else if (!Object.keys(turn.message).length) yield* showCase(turn);
};
