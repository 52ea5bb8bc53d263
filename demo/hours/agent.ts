import type { Agent } from '../../src/agent/index.js';
import type { Desk } from './desk.js';
import { live } from './live.js';
import { scripted } from './scripted.js';

const SETTINGS = ['LLM_BASE_URL', 'LLM_MODEL', 'LLM_API_KEY'];

/** The project-hours assistant. It uses a model if `env` names one, and is scripted otherwise. */
export function hoursAgent(env: NodeJS.ProcessEnv): Agent<Desk> {
  const [baseURL, model, apiKey] = SETTINGS.map((name) => env[name]);
  const unset = SETTINGS.filter((name) => !env[name]);
  if (unset.length && unset.length < SETTINGS.length)
    console.warn(`The hours agent stays scripted without ${unset.join(' and ')}.`);
  return baseURL && model && apiKey ? live({ baseURL, model, apiKey }) : scripted;
}
