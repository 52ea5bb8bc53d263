import { functions } from '../../catalogs/basic/functions.js';
import { wordsIn } from '../../src/i18n/words.js';
import { DEFAULT_LIMITS } from '../../src/protocol/limits.js';

/** Calls a basic function with no engine around it. `data` is keyed by path. */
export function callFunction(name, args, { locale = 'en', data = {} } = {}) {
  let steps = DEFAULT_LIMITS.steps;
  const context = {
    locale,
    words: wordsIn(locale),
    read: (path) => (Object.hasOwn(data, path) ? data[path] : undefined),
    call: (name, args) => (Object.hasOwn(functions, name) ? functions[name](args, context) : undefined),
    spend(cost) {
      if ((steps -= cost) < 0) throw new Error('Out of steps.');
    },
  };
  return context.call(name, args);
}
