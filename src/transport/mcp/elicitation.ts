import type { JsonObject } from '../../protocol/json.js';
import type { Question } from '../questions/card.js';
import type { Answer } from '../questions/questions.js';
import { codeOf } from '../rpc.js';
import type { Wire } from '../stream.js';

export const ELICIT = 'elicitation/create';

/** The error of a call that must wait until the user has visited a page. */
export const URL_REQUIRED = -32042;

/** How FastMCP refuses, in a session, a tool that returns its question. Such a tool is made to be called again. */
export const needsStateless = (error: unknown): boolean =>
  codeOf(error) !== undefined && /InputRequiredResult.*2026-07-28/.test((error as Error).message);

export const questionOf = ({ mode, message, url, requestedSchema }: Wire = {}): Question =>
  mode === 'url' ? { message, url } : { message, schema: requestedSchema };

export const elicitResult = ({ verdict, values }: Answer, isForm: boolean): JsonObject =>
  verdict === 'accept' && isForm ? { action: verdict, content: values } : { action: verdict };
