import { randomUUID } from 'node:crypto';
import { A2UIMiddleware } from '@ag-ui/a2ui-middleware';
import { AbstractAgent, EventType, type BaseEvent, type RunAgentInput } from '@ag-ui/client';
import { EventEncoder } from '@ag-ui/encoder';
import express, { type Router } from 'express';
import { from } from 'rxjs';
import { BODY_LIMIT, readMetadata, type Agent, type Outgoing } from './agent.js';

/** The events of one run, between its start and its finish. */
export type Run = (input: RunAgentInput, signal: AbortSignal) => AsyncIterable<BaseEvent> | Iterable<BaseEvent>;

/** Serves runs through the A2UI middleware and the official encoder. */
export function runRouter(run: Run): Router {
  return express.Router().post('/', express.json({ limit: BODY_LIMIT }), (request, response) => {
    const stop = new AbortController();
    async function* events(input: RunAgentInput) {
      const { threadId, runId } = input;
      yield { type: EventType.RUN_STARTED, threadId, runId };
      try {
        yield* run(input, stop.signal);
        yield { type: EventType.RUN_FINISHED, threadId, runId };
      } catch (error) {
        yield { type: EventType.RUN_ERROR, message: (error as Error).message };
      }
    }
    const agent = new (class extends AbstractAgent {
      run = (input: RunAgentInput) => from(events(input));
    })();
    const encoder = new EventEncoder({ accept: request.headers.accept });
    response.writeHead(200, { 'Content-Type': encoder.getContentType(), 'Cache-Control': 'no-store' });
    // The middleware's types name the CommonJS copy of AbstractAgent.
    const subscription = new A2UIMiddleware().run(request.body, agent as never).subscribe({
      next: (event) => response.write(encoder.encodeBinary(event)),
      error: () => response.destroy(),
      complete: () => response.end(),
    });
    response.on('close', () => {
      if (!response.writableEnded) stop.abort();
      subscription.unsubscribe();
    });
  });
}

function messageIn({ forwardedProps, messages }: RunAgentInput): Outgoing {
  const action = forwardedProps?.a2uiAction?.userAction;
  return action ? { action } : (forwardedProps?.a2uiMessage ?? { text: String(messages.at(-1)?.content ?? '') });
}

/** Serves an agent over AG-UI: `app.use('/ag-ui', agUiRouter(agent))`. Its UI is a tool's result, as is usual there. */
export const agUiRouter = (agent: Agent): Router =>
  runRouter(async function* (input, signal) {
    const turn = {
      conversationId: input.threadId,
      message: messageIn(input),
      ...readMetadata(input.forwardedProps),
      signal,
    };
    let messageId: string | undefined;
    for await (const item of agent(turn)) {
      if (typeof item === 'string') {
        yield {
          type: EventType.TEXT_MESSAGE_CHUNK,
          messageId: (messageId ??= randomUUID()),
          role: 'assistant',
          delta: item,
        };
        continue;
      }
      messageId = undefined;
      const toolCallId = randomUUID();
      yield { type: EventType.TOOL_CALL_START, toolCallId, toolCallName: 'show' };
      yield { type: EventType.TOOL_CALL_ARGS, toolCallId, delta: '{}' };
      yield { type: EventType.TOOL_CALL_END, toolCallId };
      const content = JSON.stringify({ a2ui_operations: [item] });
      yield { type: EventType.TOOL_CALL_RESULT, messageId: randomUUID(), toolCallId, content };
    }
  });
