import { randomUUID } from 'node:crypto';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import * as types from '@modelcontextprotocol/sdk/types.js';
import express from 'express';

function eventStore() {
  const events = [];
  return {
    storeEvent: async (streamId, message) => String(events.push({ streamId, message })),
    async replayEventsAfter(id, { send }) {
      const { streamId } = events[id - 1];
      for (let next = +id; next < events.length; next++)
        if (events[next].streamId === streamId) await send(String(next + 1), events[next].message);
      return streamId;
    },
  };
}

/** A stateful, resumable server on the 1.x SDK. It lists its tools one to a page. `router.sessions` is its memory. */
export function mcpSessionRouter({ tools, call, read }) {
  const sessions = new Map();
  const router = express.Router().all('/', express.json(), async (request, response) => {
    const id = request.headers['mcp-session-id'];
    let transport = sessions.get(id);
    if (id && !transport) return response.sendStatus(404);
    if (!transport) {
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        eventStore: eventStore(),
        onsessioninitialized: (created) => sessions.set(created, transport),
        onsessionclosed: (closed) => sessions.delete(closed),
      });
      const server = new Server({ name: 'desk', version: '1' }, { capabilities: { tools: {}, resources: {} } });
      server.setRequestHandler(types.ListToolsRequestSchema, ({ params }) => {
        const at = Number(params?.cursor ?? 0);
        return { tools: tools.slice(at, at + 1), ...(tools[at + 1] && { nextCursor: String(at + 1) }) };
      });
      server.setRequestHandler(types.CallToolRequestSchema, ({ params }, extra) =>
        call(params, extra.signal, { ...extra, server }),
      );
      server.setRequestHandler(types.ReadResourceRequestSchema, ({ params }) => read(params));
      await server.connect(transport);
    }
    await transport.handleRequest(request, response, request.body);
  });
  return Object.assign(router, { sessions });
}
