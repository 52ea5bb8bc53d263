import type { Transport } from '@modelcontextprotocol/client';
import {
  HOST_CONTEXT_CHANGED_METHOD,
  PostMessageTransport,
  type McpUiHostContext,
} from '@modelcontextprotocol/ext-apps';
import { followHost } from './host-look.js';

interface Incoming {
  method?: string;
  params?: McpUiHostContext;
  result?: { hostContext?: McpUiHostContext };
}

/**
 * The link to the host. It takes the host's look out of each message and applies it, as the SDK refuses a whole
 * message, even the handshake, whose style variables are not exactly the ones that it knows.
 */
export function hostTransport(): Transport {
  const inner = new PostMessageTransport(parent, parent);
  const outer: Transport = {
    start: () => inner.start(),
    send: (message) => inner.send(message),
    close: () => inner.close(),
  };
  inner.onclose = () => outer.onclose?.();
  inner.onmessage = (message) => {
    const { method, params, result } = message as Incoming;
    const context = method === HOST_CONTEXT_CHANGED_METHOD ? params : result?.hostContext;
    if (context) {
      followHost(context);
      delete context.styles;
    }
    outer.onmessage?.(message);
  };
  return outer;
}
