/** How A2UI travels over MCP, for the widget's transport, its page as an MCP App, and the kit. */
import type { JsonObject } from './json.js';
import { actionOf, type Outgoing } from './outgoing.js';

export const ACTION_TOOL = 'a2ui_action';
export const ERROR_TOOL = 'a2ui_error';
export const APP_MIME_TYPE = 'text/html;profile=mcp-app';
/** The name of the action by which an MCP App speaks for the user. */
export const APP_MESSAGE = 'ui/message';

/** The tool that takes a renderer's message, and its arguments. */
export function asToolCall(message: Outgoing): { name: string; fields: JsonObject } {
  const { error, version, ...rest } = message;
  if (error) return { name: ERROR_TOOL, fields: { ...error } };
  // A function call or response has no convention, so it travels as an action named after its kind.
  const [kind, body] = Object.entries(rest)[0];
  return {
    name: ACTION_TOOL,
    fields: { ...(actionOf(message) ?? { name: kind, context: { version, ...(body as object) } }) },
  };
}
