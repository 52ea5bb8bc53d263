import { getRequestListener } from '@hono/node-server';
import { createMcpHandler, Server, type CreateMcpHandlerOptions } from '@modelcontextprotocol/server';
import express, { type Router } from 'express';
import { MIME_TYPE, readMetadata, type Agent, type Capabilities, type Metadata, type Outgoing } from './agent.js';

/** `show` is the tool to name in the page's `tool` attribute. Chat text comes to it as `text`. */
export const TOOLS = ['show', 'a2ui_action', 'a2ui_error'].map((name) => ({
  name,
  inputSchema: { type: 'object' as const },
}));

interface Call {
  name: string;
  arguments?: Record<string, unknown>;
  _meta?: Record<string, unknown>;
}

type Block =
  { type: 'text'; text: string } | { type: 'resource'; resource: { uri: string; mimeType: string; text: string } };

function messageIn({ name, arguments: fields = {} }: Call): Outgoing {
  if (name === 'a2ui_error') return { error: fields };
  if (name === 'show') return typeof fields.text === 'string' ? { text: fields.text } : {};
  if (name !== 'a2ui_action') throw new Error(`There is no tool named ${name}.`);
  // Function calls and responses come as actions named after their kind.
  const isFunction = fields.name === 'callAgentFunction' || fields.name === 'rendererFunctionResponse';
  return isFunction ? { [fields.name as string]: fields.context } : ({ action: fields } as unknown as Outgoing);
}

/** Runs one turn as a tool call. */
export async function callTool(
  agent: Agent,
  call: Call,
  signal: AbortSignal,
): Promise<{ content: Block[]; isError?: boolean }> {
  const meta = (call._meta?.a2ui ?? {}) as Metadata & { contextId?: string; clientCapabilities?: Capabilities };
  const content: Block[] = [];
  try {
    const turn = {
      conversationId: meta.contextId ?? crypto.randomUUID(),
      message: messageIn(call),
      ...readMetadata({ ...meta, a2uiClientCapabilities: meta.clientCapabilities }),
      signal,
    };
    for await (const item of agent(turn)) {
      const last = content.at(-1);
      if (typeof item !== 'string')
        content.push({
          type: 'resource',
          resource: { uri: 'a2ui://message', mimeType: MIME_TYPE, text: JSON.stringify(item) },
        });
      else if (last?.type === 'text') last.text += item;
      else content.push({ type: 'text', text: item });
    }
    return { content };
  } catch (error) {
    return { content: [{ type: 'text', text: (error as Error).message }], isError: true };
  }
}

/** Serves an agent over stateless MCP: `app.use('/mcp', mcpRouter(agent))`. Mount it before any body parser. */
export function mcpRouter(agent: Agent, options?: CreateMcpHandlerOptions): Router {
  const handler = createMcpHandler(() => {
    const server = new Server({ name: 'agent', version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', () => ({ tools: TOOLS }));
    server.setRequestHandler('tools/call', ({ params }, context) => callTool(agent, params, context.mcpReq.signal));
    return server;
  }, options);
  return express.Router().all(
    '/',
    getRequestListener((request) => handler.fetch(request), { overrideGlobalObjects: false }),
  );
}
