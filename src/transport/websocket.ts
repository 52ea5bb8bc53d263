import { limitError } from '../protocol/limits.js';
import { keepConnected } from './backoff.js';
import type { Connection, Link, TransportOptions } from './connection.js';
import { CLOSED, Fault, unreachable } from './fault.js';
import { parse } from './stream.js';

/** Close codes that mean a restart, an overload or a broken network. */
const PASSING = [1001, 1005, 1006, 1011, 1012, 1013, 1014];

export function socketConnection(options: TransportOptions, address: (url: string, link: Link) => string): Connection {
  const outbox: { frame: string; resolve(): void; reject(error: Error): void }[] = [];
  let link: Link;
  let socket: WebSocket | undefined;
  /** How the last run of attempts ended; undefined while one is under way. */
  let ended: 'closed' | 'failed' | undefined;

  function flush(): void {
    while (outbox.length && socket?.readyState === 1) {
      socket.send(outbox[0].frame);
      outbox.shift()!.resolve();
    }
  }

  const attempt = (current: Link, opened: () => void) =>
    new Promise<boolean>((resolve, reject) => {
      const { signal } = current;
      const refusal = unreachable(options.url, options.pageUrl, ' and accepts this origin');
      let own: WebSocket;
      let open = false;
      try {
        own = socket = new WebSocket(address(options.url, current));
      } catch (error) {
        throw refusal.passing ? error : refusal;
      }
      const close = () => {
        own.close(1000);
        reject(signal.reason);
      };
      signal.addEventListener('abort', close);
      // A Blob is read later, which could reorder messages.
      own.binaryType = 'arraybuffer';
      own.onopen = () => {
        open = true;
        opened();
        flush();
      };
      // A burst of frames is applied together, and so is drawn once.
      const inbox: (string | ArrayBuffer)[] = [];
      const read = () => {
        for (const data of inbox.splice(0))
          parse(current, typeof data === 'string' ? data : new TextDecoder().decode(data), (value) =>
            current.receive(value),
          );
      };
      own.onmessage = ({ data }) => inbox.push(data) > 1 || setTimeout(read);
      // `close` follows every error, but `ws` throws an error that has no listener.
      own.onerror = () => {};
      own.onclose = ({ code, reason }) => {
        read();
        signal.removeEventListener('abort', close);
        if (code === 1000) resolve(true);
        else if (!open) reject(refusal);
        else reject(new Fault(`The WebSocket closed with code ${code}. ${reason}`.trim(), PASSING.includes(code)));
      };
    });

  async function run(current: Link): Promise<void> {
    let closed = false;
    link = current;
    ended = undefined;
    await keepConnected(current, async (opened) => (closed = await attempt(current, opened)));
    // After a Retry the outbox belongs to the new link.
    if (link !== current) return;
    ended = closed && !current.signal.aborted ? 'closed' : 'failed';
    for (const { reject } of outbox.splice(0)) reject(new Fault(CLOSED));
  }

  return {
    connect: (current) => void run(current),
    send: (message, metadata) =>
      new Promise((resolve, reject) => {
        if (ended === 'failed') throw new Fault(CLOSED);
        if (outbox.length >= link.limits.outbox && socket?.readyState !== 1) throw limitError('outbox', link.limits);
        outbox.push({ frame: JSON.stringify({ ...message, metadata }), resolve, reject });
        if (ended) {
          link.replay();
          void run(link);
        }
        flush();
      }),
  };
}
