import { bind, button, column, create, data, event, field, text } from '../messages.js';

/** A form: a status line, a Note field and a Save button. */
export const form = (status = 'Ready', more) =>
  create(
    [
      column('root', ['status', 'note', 'save']),
      text('status', bind('/status')),
      field('note', 'Note', '/note'),
      ...button('save', 'Save', event('save', { note: bind('/note') })),
    ],
    { status, note: '' },
    more,
  );

/** What a client sends for the button of this name. */
export const actionOn = (name, context, more) => ({
  version: '1.0',
  action: { name, surfaceId: 's', sourceComponentId: name, timestamp: new Date().toJSON(), context, ...more },
});

/**
 * An agent for the SDK servers and the kit. It shows the form, and saves notes.
 * Set `failure` to fail the next save, and `hold` to a promise that a save waits for.
 */
export function desk(name = 'Ready') {
  const state = {
    turns: [],
    saves: () => state.turns.filter((turn) => turn.message.action),
    async *agent(turn) {
      state.turns.push(turn);
      const { action, error } = turn.message;
      if (error) return;
      if (!action) return yield* ['Good ', 'day', form(name, { sendDataModel: true })];
      const { failure } = state;
      state.failure = undefined;
      if (failure) throw new Error(failure);
      yield data('/status', 'Saving');
      await Promise.race([state.hold, new Promise((resolve) => turn.signal.addEventListener('abort', resolve))]);
      yield data('/status', `Saved ${action.context.note}`);
    },
  };
  return state;
}
