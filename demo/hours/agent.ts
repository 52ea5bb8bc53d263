import { perConversation, type Agent } from '../../src/agent/index.js';
import { fromUser } from '../../src/core.js';
import { Desk } from './desk.js';
import { live } from './live.js';
import { scripted } from './scripted.js';

const SETTINGS = ['LLM_BASE_URL', 'LLM_MODEL', 'LLM_API_KEY'];

/** The project-hours assistant. It uses a model if `env` names one, and is scripted otherwise. */
export function hoursAgent(env: NodeJS.ProcessEnv): Agent {
  const [baseURL, model, apiKey] = SETTINGS.map((name) => env[name]);
  const unset = SETTINGS.filter((name) => !env[name]);
  if (unset.length && unset.length < SETTINGS.length)
    console.warn(`The hours agent stays scripted without ${unset.join(' and ')}.`);
  const answer = baseURL && model && apiKey ? live({ baseURL, model, apiKey }) : scripted;
  const deskOf = perConversation((turn) => new Desk(turn));

  return async function* (turn) {
    const { message, signal } = turn;
    if (fromUser(message)) yield* answer(deskOf(turn), message, signal);
    // The first screen needs no model.
    else if (!Object.keys(message).length) yield* scripted(deskOf(turn), { text: 'Show my week' });
  };
}
