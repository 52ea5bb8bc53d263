import { randomUUID } from 'node:crypto';
import type { AgentCard, Part, TaskState } from 'a2a-sdk-0.3';
import { DefaultRequestHandler, InMemoryTaskStore, type AgentExecutor } from 'a2a-sdk-0.3/server';
import { jsonRpcHandler, UserBuilder } from 'a2a-sdk-0.3/server/express';
import express, { type Router } from 'express';
import { cardRouter, describe, type A2aOptions } from './a2a-card.js';
import { BODY_LIMIT, readMetadata, type Agent, type Outgoing } from './agent.js';

/** Works as the official samples do: the old MIME type, and one task that waits for input after each turn. */
function executorFor(agent: Agent): AgentExecutor {
  const running = new Map<string, AbortController>();
  return {
    async execute({ taskId, contextId, userMessage, task }, bus) {
      const stop = new AbortController();
      running.set(taskId, stop);
      const publish = (state: TaskState, part?: Part) =>
        bus.publish({
          kind: 'status-update',
          taskId,
          contextId,
          final: state !== 'working',
          status: {
            state,
            message: part && { kind: 'message', role: 'agent', messageId: randomUUID(), parts: [part] },
          },
        });
      // Each status message is a message of its own, so pieces of text wait until their run ends.
      let text = '';
      const flush = () => {
        if (text) publish('working', { kind: 'text', text });
        text = '';
      };
      if (!task)
        bus.publish({ kind: 'task', id: taskId, contextId, status: { state: 'submitted' }, history: [userMessage] });
      const [part] = userMessage.parts;
      const message = (part.kind === 'data' ? part.data : { text: part.kind === 'text' ? part.text : '' }) as Outgoing;
      try {
        for await (const item of agent({
          conversationId: contextId,
          message,
          ...readMetadata(userMessage.metadata),
          signal: stop.signal,
        })) {
          if (stop.signal.aborted) break;
          if (typeof item === 'string') text += item;
          else {
            flush();
            publish('working', { kind: 'data', data: { ...item }, metadata: { mimeType: 'application/json+a2ui' } });
          }
        }
      } finally {
        running.delete(taskId);
      }
      flush();
      publish(stop.signal.aborted ? 'canceled' : 'input-required');
      bus.finished();
    },
    cancelTask: async (taskId) => running.get(taskId)?.abort(),
  };
}

/** Serves an agent over A2A 0.3, with its card: `app.use('/a2a', legacyA2aRouter(agent))`. */
export function legacyA2aRouter(agent: Agent, options: A2aOptions = {}): Router {
  const cardAt = (url: string): AgentCard => ({ ...describe(options), protocolVersion: '0.3.0', url });
  const requestHandler = new DefaultRequestHandler(cardAt('/'), new InMemoryTaskStore(), executorFor(agent));
  return cardRouter(cardAt).use(
    express.json({ limit: BODY_LIMIT }),
    jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }),
  );
}
