import type { JsonObject } from '../../protocol/json.js';
import type { Question } from '../questions/card.js';
import type { Answer } from '../questions/questions.js';
import type { Wire } from '../stream.js';

export const ELICIT = 'elicitation/create';

/** The error of a call that must wait until the user has visited a page. */
export const URL_REQUIRED = -32042;

export const questionOf = ({ mode, message, url, requestedSchema }: Wire = {}): Question =>
  mode === 'url' ? { message, url } : { message, schema: requestedSchema };

export const elicitResult = ({ verdict, values }: Answer, isForm: boolean): JsonObject =>
  verdict === 'accept' && isForm ? { action: verdict, content: values } : { action: verdict };
