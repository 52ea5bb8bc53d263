import OpenAI from 'openai';
import type { ChatCompletionMessageParam as Message } from 'openai/resources';
import { ExpressError, type Output } from '../../src/agent/index.js';
import { actionOf, type Outgoing } from '../../src/core.js';
import type { Desk } from './desk.js';
import { runTool, tools } from './tools.js';

export interface ModelSettings {
  baseURL: string;
  model: string;
  apiKey: string;
}

const ROLE = `You keep one person's project hours. Be brief. Read and change hours only with the tools.
Show the week on surface "week", budgets on "budgets" and one project on "project".
Timesheet, Budgets and ProjectDetails stay up to date by themselves, so don't draw one again after a change.
The event approve_week asks you to approve the week, and select_project to show that project.`;

/** Requests to the model in one turn, and earlier turns that it is shown. */
const MOST_STEPS = 8;
const MOST_TURNS = 20;

function describe(message: Outgoing): string {
  const action = actionOf(message);
  return action ? `Event ${action.name}: ${JSON.stringify(action.context)}` : message.text!;
}

/** Answers through an OpenAI-compatible model. */
export function live({ model, ...settings }: ModelSettings) {
  const client = new OpenAI(settings);
  /** By whole turns, so that forgetting never parts a tool call from its result. */
  const histories = new WeakMap<Desk, Message[][]>();

  return async function* (desk: Desk, message: Outgoing, signal: AbortSignal): AsyncGenerator<Output> {
    const turn: Message[] = [{ role: 'user', content: describe(message) }];
    const history = [...(histories.get(desk) ?? []).slice(-MOST_TURNS), turn];
    const system: Message = { role: 'system', content: `${ROLE}\n\n${desk.express.prompt}` };
    histories.set(desk, history);
    let retried = false;
    let speaking = false;

    for (let step = 0; step < MOST_STEPS; step++) {
      const stream = client.chat.completions.stream(
        { model, tools, messages: [system, ...history.flat()] },
        { signal },
      );
      const words = async function* () {
        for await (const { choices } of stream) yield choices[0]?.delta.content ?? '';
      };
      let fault: ExpressError | undefined;
      let gap: string = speaking ? '\n\n' : '';
      try {
        for await (const output of desk.express.compile(words())) {
          speaking = typeof output === 'string';
          yield speaking ? gap + output : output;
          gap = '';
        }
      } catch (error) {
        if (!(error instanceof ExpressError)) throw error;
        fault = error;
      }

      const { content, tool_calls: calls = [] } = await stream.finalMessage();
      turn.push({ role: 'assistant', content: content ?? '', ...(calls.length > 0 && { tool_calls: calls }) });
      for (const call of calls.filter((call) => call.type === 'function'))
        turn.push({
          role: 'tool',
          tool_call_id: call.id,
          content: runTool(desk.sheet, call.function.name, call.function.arguments),
        });
      for await (const update of desk.refresh()) {
        speaking = false;
        yield update;
      }

      if (fault && retried) break;
      if (fault)
        turn.push({
          role: 'user',
          content: `Your UI has mistakes. Send the whole block again, with no other words.\n${fault.message}`,
        });
      else if (!calls.length) return;
      retried ||= !!fault;
    }
    yield `${speaking ? '\n\n' : ''}Sorry, I could not finish that. Please ask again.`;
  };
}
