import { randomUUID } from 'node:crypto';
import { DefaultRequestHandler, InMemoryTaskStore } from 'a2a-sdk-0.3/server';
import { agentCardHandler, jsonRpcHandler, UserBuilder } from 'a2a-sdk-0.3/server/express';
import express from 'express';
import { readMetadata } from '../../../demo/protocols/agent.js';

export const EXTENSION = 'https://a2ui.org/a2a-extension/a2ui/';

/**
 * Serves an agent on the 0.3 SDK, in the manner of the official samples: the old MIME type, everything in status
 * messages, and one task that waits for input after each turn.
 */
export function legacyA2aRouter(agent, url, capabilities) {
  const running = new Map();
  const executor = {
    async execute({ taskId, contextId, userMessage, task, context }, bus) {
      const stop = new AbortController();
      running.set(taskId, stop);
      const status = (state, part) =>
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
      if (!task)
        bus.publish({ kind: 'task', id: taskId, contextId, status: { state: 'submitted' }, history: [userMessage] });
      const [part] = userMessage.parts;
      const turn = { conversationId: contextId, message: part.data ?? { text: part.text }, signal: stop.signal };
      const wire = { userMessage, requested: context.requestedExtensions };
      for await (const item of agent({ ...turn, ...readMetadata(userMessage.metadata), wire })) {
        if (stop.signal.aborted) break;
        status(
          'working',
          typeof item === 'string'
            ? { kind: 'text', text: item }
            : { kind: 'data', data: item, metadata: { mimeType: 'application/json+a2ui' } },
        );
      }
      status(stop.signal.aborted ? 'canceled' : 'input-required');
      bus.finished();
    },
    cancelTask: async (taskId) => running.get(taskId).abort(),
  };
  const card = {
    name: 'Desk',
    protocolVersion: '0.3.0',
    url,
    capabilities: { streaming: true, extensions: [{ uri: `${EXTENSION}v1.0` }], ...capabilities },
  };
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);
  return express
    .Router()
    .use('/.well-known/agent-card.json', agentCardHandler({ agentCardProvider: requestHandler }))
    .use(jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));
}
