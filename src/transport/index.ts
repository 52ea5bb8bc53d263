import { Lazy } from '../loading/lazy.js';
import { own } from '../protocol/json.js';
import { quote } from '../protocol/problem.js';
import type { Connection, Link, TransportOptions } from './connection.js';
import { dropped } from './fault.js';
import type { Adapter } from './turns.js';

type Binding = Lazy<(options: TransportOptions) => Connection>;

function turnBinding(load: () => Promise<(options: TransportOptions) => Adapter>): Binding {
  return new Lazy(async () => {
    const [{ turnConnection }, adapter] = await Promise.all([import('./turns.js'), load()]);
    return (options) => turnConnection(adapter(options));
  });
}

const SOCKET: Binding = new Lazy(async () => (await import('./a2ui/over-socket.js')).socketConnection);
const BINDINGS: Record<string, Binding> = {
  a2ui: new Lazy(async () => (await import('./a2ui/over-http.js')).httpConnection),
  a2a: turnBinding(async () => (await import('./a2a.js')).a2a),
  'ag-ui': turnBinding(async () => (await import('./ag-ui.js')).agUi),
  mcp: turnBinding(async () => (await import('./mcp.js')).mcp),
};

/** These tell the agent what is in the catalogs, and not only their ids. */
const SENDS_CATALOGS = ['a2a', 'ag-ui'];

/** A connection to the agent at `options.url`. It does nothing, and fetches no code, until `connect` is called. */
export function createConnection(options: TransportOptions): Connection {
  const { protocol = 'a2ui', url } = options;
  const binding = protocol === 'a2ui' && /^wss?:/.test(url) ? SOCKET : own(BINDINGS, protocol);
  let loaded: Connection | undefined;
  let connected: Promise<Connection>;

  async function connect(link: Link): Promise<Connection> {
    if (!binding) throw new Error(`Unknown protocol ${quote(protocol)}. Use a2ui, a2a, ag-ui or mcp.`);
    const [create] = await Promise.all([binding.load(), SENDS_CATALOGS.includes(protocol) && link.loadCatalogs?.()]);
    link.signal.throwIfAborted();
    loaded ??= create(options);
    void loaded.connect(link);
    return loaded;
  }

  return {
    connect(link) {
      connected = connect(link);
      connected.catch((error: Error) => link.signal.aborted || link.status('failed', error.message));
      link.status('connecting');
    },
    send: async (...args) => (await connected).send(...args),
    async follow(delivery) {
      const connection = await connected;
      if (!connection.follow) throw dropped();
      await connection.follow(delivery);
    },
    cancel: (turn) => loaded?.cancel?.(turn),
    end: async () => loaded?.end?.(),
  };
}
