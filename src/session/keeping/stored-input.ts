/** The user's input that the agent doesn't have yet, to a record and back. */
import { equal } from '../../protocol/json.js';
import { dropped } from '../../transport/fault.js';
import type { Letter } from '../letter.js';
import type { Drafts } from '../restore.js';
import type { Session } from '../session.js';
import type { ConversationRecord, StoredLetter } from './record.js';
import type { Redactor } from './redactor.js';
import { storeLocals } from './stored-locals.js';

/** A letter that holds what is never stored leaves only its id and its control. */
export function storeLetter(letter: Letter, redactor: Redactor): StoredLetter {
  const { id, stage, message, press, sender } = letter;
  const hasNotLeft = stage === 'queued' || stage === 'waiting';
  const fate = stage === 'arrived' || stage === 'stopped' ? 'arrived' : hasNotLeft ? 'unsent' : 'unknown';
  const isWhole = fate !== 'arrived' && equal(letter.storable ?? redactor.message(message), message);
  // The values may hold a whole data model, and matter only for telling a repeat.
  const control = press && { ...press, control: redactor.text(press.control), values: '' };
  const words = sender.words && redactor.text(sender.words);
  return isWhole ? { id, fate, message, words, press: control } : { id, fate, press: control };
}

export function storeDrafts({ engine }: Session, redactor: Redactor): ConversationRecord['drafts'] {
  return [...engine.surfaces.values()].flatMap((surface) => {
    const edits = [...surface.edits.all]
      .filter((edit) => redactor.allows(surface, edit))
      .map(({ path, steps, value, base, sent }) => ({ path, steps, value, base, sent }));
    const locals = storeLocals(surface);
    return edits.length || locals.length ? { surface: surface.id, edits, locals } : [];
  });
}

export const readDrafts = ({ drafts }: ConversationRecord): Drafts =>
  new Map(drafts.map(({ surface, edits }) => [surface, edits.map((edit) => ({ ...edit, focused: () => false }))]));

/** Goes on with the letters of an earlier page, ahead of any that were written on this one. */
export function resumeLetters(session: Session, letters: StoredLetter[]): void {
  const { outbox, transcript, vouched } = session;
  const newer = [...outbox.letters.values()];
  for (const stored of letters) {
    const { id, fate, message, words, press } = stored;
    const sender = { id, words, press };
    const isRecorded = vouched && !!transcript.question(id);
    if (isRecorded) {
      const arrived = { stage: 'arrived', dispatched: true, vouched: true, recorded: true };
      if (transcript.turns.has(id)) Object.assign(outbox.hold({}, undefined, sender), arrived);
      else outbox.finish(id, transcript.endingOf(id));
    } else if (fate === 'arrived') {
      if (!vouched) followAnswer(session, outbox.hold({}, undefined, sender));
    } else if (!message) transcript.remove(transcript.question(id));
    else if (vouched || fate === 'unsent') void session.engine.uplink.send(message, sender);
    else outbox.markFailed(outbox.hold(message, undefined, sender), { kind: 'network' });
  }
  for (const letter of newer) if (outbox.letters.delete(letter.id)) outbox.letters.set(letter.id, letter);
}

function followAnswer({ outbox, transcript, line }: Session, letter: Letter): void {
  letter.stage = 'arrived';
  transcript.turns.set(letter.id, { id: letter.id });
  void outbox.follow(letter, async () => {
    const connection = await line!.ready();
    if (!connection.follow) throw dropped();
    await connection.follow(letter);
  });
}
