import { randomUUID } from 'node:crypto';
import { AgentCard, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from '@a2a-js/sdk';
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore, type AgentExecutor } from '@a2a-js/sdk/server';
import { jsonRpcHandler, restHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express, { type Router } from 'express';
import { cardRouter, describe, type A2aOptions } from './a2a-card.js';
import { BODY_LIMIT, MIME_TYPE, readMetadata, type Agent } from './agent.js';

/** Runs each turn as a task. Every run of text, and every A2UI message, is an artifact. */
function executorFor(agent: Agent): AgentExecutor {
  const running = new Map<string, AbortController>();
  return {
    async execute({ taskId, contextId, userMessage }, bus) {
      const stop = new AbortController();
      running.set(taskId, stop);
      const content = userMessage.parts[0]?.content;
      const turn = {
        conversationId: contextId,
        message: content?.$case === 'data' ? content.value : { text: String(content?.value ?? '') },
        ...readMetadata(userMessage.metadata),
        signal: stop.signal,
      };
      bus.publish(AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: { state: 'TASK_STATE_WORKING' } })));
      let status: object = { state: 'TASK_STATE_COMPLETED' };
      let textId: string | undefined;
      try {
        for await (const item of agent(turn)) {
          if (stop.signal.aborted) break;
          const isText = typeof item === 'string';
          const append = isText && !!textId;
          textId = isText ? (textId ?? randomUUID()) : undefined;
          const part = isText
            ? { text: item }
            : { data: item, mediaType: MIME_TYPE, metadata: { mimeType: MIME_TYPE } };
          const artifact = { artifactId: textId ?? randomUUID(), parts: [part] };
          bus.publish(
            AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, artifact, append })),
          );
        }
      } catch (error) {
        const message = { messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ text: (error as Error).message }] };
        status = { state: 'TASK_STATE_FAILED', message };
      }
      if (stop.signal.aborted) status = { state: 'TASK_STATE_CANCELED' };
      running.delete(taskId);
      bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status })));
      bus.finished();
    },
    cancelTask: async (taskId) => running.get(taskId)?.abort(),
  };
}

/** Serves an agent over A2A 1.0, with its card: `app.use('/a2a', a2aRouter(agent))`. */
export function a2aRouter(
  agent: Agent,
  { binding = 'JSONRPC', ...options }: A2aOptions & { binding?: 'JSONRPC' | 'HTTP+JSON' } = {},
): Router {
  const cardAt = (url: string) => ({
    ...describe(options),
    supportedInterfaces: [{ url, protocolBinding: binding, protocolVersion: '1.0' }],
  });
  const requestHandler = new DefaultRequestHandler(
    AgentCard.fromJSON(cardAt('/')),
    new InMemoryTaskStore(),
    executorFor(agent),
  );
  return cardRouter(cardAt).use(
    express.json({ limit: BODY_LIMIT }),
    (binding === 'JSONRPC' ? jsonRpcHandler : restHandler)({
      requestHandler,
      userBuilder: UserBuilder.noAuthentication,
    }),
  );
}
