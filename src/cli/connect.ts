import { WebSocket } from 'ws';
import { createConnection, type CompiledCatalog, type Protocol } from '../core.js';
import { DRAWN_CATALOGS, terminalRegistry } from './terminal/catalogs.js';
import { Client } from './terminal/client.js';

export interface ConnectOptions {
  protocol: Protocol;
  header?: string[];
  wait: string;
  tool?: string;
  arguments?: string;
  resource?: string;
  tools?: string[];
}

function readHeader(header: string): [string, string] {
  const [, name, value] = /^([\w-]+):\s*(.*)$/.exec(header) ?? [];
  if (!name) throw new Error('Write a header as "Name: value".');
  return [name, value];
}

/** Talks to an agent from the terminal. Resolves to the exit code. */
export function connect(
  url: string,
  catalogs: CompiledCatalog[] | undefined,
  { header = [], wait, ...options }: ConnectOptions,
): Promise<number> {
  if (!/^(http|ws)s?:\/\//.test(url) || !URL.canParse(url))
    throw new Error('The URL must be a whole http(s):// or ws(s):// address.');
  if (!(Number(wait) >= 0)) throw new Error('--wait takes a number of seconds.');
  const headers = Object.fromEntries(header.map(readHeader));
  const registry = terminalRegistry(catalogs ?? DRAWN_CATALOGS);
  // Node 20 has no WebSocket, and later ones have one that takes no headers.
  Object.assign(globalThis, {
    WebSocket: class extends WebSocket {
      constructor(address: string) {
        super(address, { headers });
      }
    },
  });
  const connection = createConnection({
    ...options,
    url,
    fetch: (address, init) => fetch(address, { ...init, headers: { ...init?.headers, ...headers } }),
  });
  const streams = options.protocol === 'a2ui';
  return new Client(registry, connection, { patience: Number(wait) * 1000, streams }).run();
}
