import type { JsonObject } from '../../protocol/json.js';
import { asToolCall } from '../../protocol/mcp.js';
import type { Outgoing } from '../../protocol/outgoing.js';
import { quote } from '../../protocol/problem.js';
import type { TransportOptions } from '../connection.js';
import { Fault } from '../fault.js';
import type { Wire } from '../stream.js';
import { wordsFromApp } from './apps.js';
import type { McpClient } from './client.js';

export interface Tool {
  name: string;
  title?: string;
  inputSchema?: { properties?: JsonObject; additionalProperties?: unknown };
  _meta?: Wire;
}

export type Tools = Map<string, Tool>;

export type ToolCall = { name: string; arguments: unknown };

/** This stops a server that pages for ever. */
const MOST_PAGES = 100;

export async function listTools(client: McpClient, signal: AbortSignal): Promise<Tools> {
  const tools: Tools = new Map();
  let cursor: string | undefined;
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const page = await client.call(signal, 'tools/list', { cursor });
    for (const tool of page.tools as Tool[]) tools.set(tool.name, tool);
    cursor = page.nextCursor;
    if (!cursor) break;
  }
  return tools;
}

/** A call with those of `fields` that the tool's schema takes. */
function fitted({ name, inputSchema = {} }: Tool, fields: object): ToolCall {
  const { properties = {}, additionalProperties } = inputSchema;
  const taken = Object.entries(fields).filter(([key]) => additionalProperties !== false || key in properties);
  return { name, arguments: Object.fromEntries(taken) };
}

/** The call that carries a message to the server; undefined for an error that it has no tool for. */
export function callFor(outgoing: Outgoing, tools: Tools, options: TransportOptions, startArguments: JsonObject) {
  const text = outgoing.text ?? wordsFromApp(outgoing);
  if (text !== undefined) {
    if (!options.tool) throw new Fault('Text needs a "tool" attribute to go to.');
    const { files } = outgoing;
    return { name: options.tool, arguments: { ...startArguments, text, ...(files && { files }) } };
  }
  const { name, fields } = asToolCall(outgoing);
  const tool = tools.get(name);
  if (tool || outgoing.error) return tool && fitted(tool, fields);
  if (options.tools?.includes(fields.name as string)) return { name: fields.name, arguments: fields.context };
  throw new Fault(`The server has no ${name} tool, and the "tools" attribute does not list ${quote(fields.name)}.`);
}
