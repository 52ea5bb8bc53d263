import { once } from 'node:events';
import { connect, createServer } from 'node:net';

const EVERY = () => true;

/** Choose among a proxy's connections, by the request that each is carrying. */
export const posts = ({ request }) => request.startsWith('POST');
export const streams = ({ request }) => request.startsWith('GET');

/** One client's connection, and the proxy's own to the server. */
class Pipe {
  /** The first line of the latest HTTP request. */
  request = '';
  /** Nothing passes, not even the closing of either end. */
  muted = false;
  #client;
  #server;

  constructor(proxy, client, port) {
    this.#client = client;
    this.#server = connect({ port, host: '127.0.0.1', noDelay: true });
    this.#forward(proxy, client, this.#server, 'up');
    this.#forward(proxy, this.#server, client, 'down');
  }

  cut() {
    this.#client.destroy();
    this.#server.destroy();
  }

  #forward(proxy, from, to, direction) {
    let earlier = Promise.resolve();
    const inOrder = (pass) => {
      const due = proxy.delay && new Promise((resolve) => setTimeout(resolve, proxy.delay));
      earlier = Promise.all([earlier, due]).then(() => this.muted || pass());
    };
    from.on('data', (chunk) => {
      const text = chunk.toString('latin1');
      const [line] = (direction === 'up' && /^[A-Z]+ \S+(?= HTTP\/1)/.exec(text)) || [];
      if (line) proxy.requests.push((this.request = line));
      proxy.tamper?.(this, direction, text);
      inOrder(() => to.write(chunk));
    });
    from.on('error', () => {});
    from.on('close', () => inOrder(() => to.end()));
  }
}

/**
 * A TCP proxy in front of servers on loopback, which it takes in turn. It runs until the test ends.
 *
 * - `cut(which)` breaks connections, and `mute(which)` leaves them open and silent. Both take all by default.
 * - `down()` cuts all and refuses new ones, until `up()`.
 * - `delay` holds each chunk for that many milliseconds.
 * - `tamper(pipe, 'up' | 'down', text)` sees each chunk before it passes, and may `pipe.cut()` or set `pipe.muted`.
 * - `targets` lists the servers' URLs, and `requests` the method and path of each request so far.
 */
export async function faultyProxy(t, ...targets) {
  const pipes = new Set();
  let refusing = false;
  let turn = 0;
  const proxy = {
    targets,
    requests: [],
    delay: 0,
    tamper: undefined,
    open: (which = EVERY) => [...pipes].filter(which),
    cut: (which) => proxy.open(which).forEach((pipe) => pipe.cut()),
    mute: (which) => proxy.open(which).forEach((pipe) => (pipe.muted = true)),
    down() {
      refusing = true;
      proxy.cut();
    },
    up() {
      refusing = false;
    },
  };
  const server = createServer({ noDelay: true }, (client) => {
    if (refusing) return client.destroy();
    const { port } = new URL(proxy.targets[turn++ % proxy.targets.length]);
    const pipe = new Pipe(proxy, client, Number(port));
    pipes.add(pipe);
    client.on('close', () => pipe.muted || pipes.delete(pipe));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    proxy.down();
    server.close();
  });
  return Object.assign(proxy, { origin: `http://127.0.0.1:${server.address().port}` });
}
