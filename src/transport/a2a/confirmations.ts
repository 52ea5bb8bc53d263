/** ADK's `require_confirmation`: a task waits for input with a call that the client is to answer. */
import type { JsonObject } from '../../protocol/json.js';
import type { Question } from '../questions/card.js';
import type { Answered } from '../questions/questions.js';
import { toolCallIn } from './parts.js';
import type { Part } from './wire.js';

const CONFIRMATION = 'adk_request_confirmation';

/** The questions in a waiting task's status message, each with the id of its call. */
export function confirmationsIn(parts: Part[] = []): [Question, string][] {
  return parts.flatMap((part): [Question, string][] => {
    const call = toolCallIn(part);
    if (call?.name !== CONFIRMATION || !call.id) return [];
    const { originalFunctionCall, toolConfirmation } = call.args as Record<string, JsonObject | undefined>;
    const hint = String(toolConfirmation?.hint ?? '');
    // The stock hint tells a programmer how to answer.
    const message = hint.includes('FunctionResponse') ? undefined : hint;
    const tool = { name: String(originalFunctionCall?.name), args: originalFunctionCall?.args };
    return [[{ message, details: [tool] }, call.id]];
  });
}

export const confirmationPart = ({ subject, verdict }: Answered<string>): Part => ({
  data: { id: subject, name: CONFIRMATION, response: { confirmed: verdict === 'accept' } },
  metadata: { adk_type: 'function_response' },
});
