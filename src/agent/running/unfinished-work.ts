import type { JsonObject } from '../../core.js';

/**
 * The messages that are steps towards something whole, such as a card that a model is still writing. Each has a
 * function that breaks that work off, and gives the messages that leave the screen sound if this step was the last.
 */
export const breakOffAfter = new WeakMap<object, (step: object) => JsonObject[]>();
