/** Keeps conversations in Redis, for several processes and for restarts. */
import { createClient } from 'redis';
import { SCRIPTS } from './stores/redis-scripts.js';
import type { Log, Start, Store, Stretch } from './stores/store.js';
import { within } from './timing.js';

/** What the store uses of a client from the `redis` package. */
export interface RedisClient {
  readonly isOpen: boolean;
  readonly isReady: boolean;
  connect(): Promise<unknown>;
  destroy(): void;
  duplicate(): RedisClient;
  on(event: 'error' | 'ready', listener: (error?: unknown) => void): unknown;
  sendCommand(command: string[]): Promise<unknown>;
  subscribe(channel: string, listener: (message: string) => void): Promise<void>;
  unsubscribe(channel: string, listener: (message: string) => void): Promise<void>;
}

export interface RedisOptions {
  /** The start of every key. Give each agent that shares a Redis its own. */
  prefix?: string;
}

/** Milliseconds after which a Redis that has not answered counts as away. */
const PATIENCE = 5000;
const RECONNECT_DELAY = 250;

/** Redis takes a whole number of milliseconds. Ten years stand for ever. */
const asLifetime = (milliseconds: number) => String(Math.ceil(Math.min(milliseconds, 315_360_000_000)));

/** A client that connects by itself, and fails fast while Redis is away. */
class Connection {
  #started: Promise<unknown>;
  #fault?: unknown;

  constructor(
    readonly client: RedisClient,
    readonly isOurs: boolean,
  ) {
    const failed = new Promise((resolve) => client.on('error', resolve));
    client.on('error', (error) => (this.#fault = error));
    this.#started = client.isOpen ? Promise.resolve() : Promise.race([client.connect().catch(() => {}), failed]);
  }

  async ask<T>(request: (client: RedisClient) => Promise<T>): Promise<T> {
    const attempt = async () => {
      await this.#started;
      if (!this.client.isReady) throw new Error('Redis is not connected.', { cause: this.#fault });
      return [await request(this.client)];
    };
    const answer = await within(PATIENCE, attempt());
    if (answer) return answer[0];
    // A connection that has gone silent would take many minutes to break by itself.
    if (this.isOurs && this.client.isReady) {
      this.client.destroy();
      this.client.connect().catch(() => {});
    }
    throw new Error(`Redis did not answer within ${PATIENCE} ms.`);
  }

  close(): void {
    if (this.isOurs && this.client.isOpen) this.client.destroy();
  }
}

/** A store on Redis 6.2 or later, at a URL or through a client of yours. A client stays yours to close. */
export function redisStore(redis: string | RedisClient, { prefix = 'a2ui:' }: RedisOptions = {}): Store {
  const isUrl = typeof redis === 'string';
  if (!redis) throw new TypeError('redisStore needs a redis:// URL, or a client from the "redis" package.');
  const client = isUrl
    ? (createClient({ url: redis, socket: { reconnectStrategy: RECONNECT_DELAY } }) as RedisClient)
    : redis;
  const commands = new Connection(client, isUrl);
  const reports = new Connection(client.duplicate(), true);
  const watchers = new Set<(head: number) => void>();
  reports.client.on('ready', () => watchers.forEach((watcher) => watcher(Infinity)));

  const send = (command: string[]) => commands.ask((each) => each.sendCommand(command));
  const busyKey = `${prefix}busy`;
  const conversationKey = (id: string) => `${prefix}conversation:${id}`;
  const keysOf = (id: string) => [conversationKey(id), `${prefix}log:${id}`, busyKey];
  const userKey = (user: string) => `${prefix}user:${user}`;
  const run = (script: keyof typeof SCRIPTS, keys: string[], values: (string | number)[]) =>
    send(['EVAL', SCRIPTS[script], String(keys.length), ...keys, ...values.map(String)]);

  function logOf(id: string, epoch: string): Log {
    const keys = keysOf(id);
    return {
      epoch,
      async read(after): Promise<Stretch | undefined> {
        const reply = (await run('read', keys, [epoch, id, after])) as string[] | null;
        if (!reply) return;
        const [head, checkpoint, ...records] = reply;
        return { head: Number(head), records, ...(checkpoint && { checkpoint }) };
      },
      async append(records, enclosures = []) {
        const pairs = records.flatMap((record, index) => [record, enclosures[index] ?? '']);
        return Number(await run('append', keys, [epoch, id, ...pairs])) || undefined;
      },
      enclosure: async (position) =>
        ((await run('enclosure', keys, [epoch, id, position])) as string | null) ?? undefined,
      async settle(position, needed, isBusy) {
        await run('settle', keys, [epoch, id, position, Number(isBusy), ...needed]);
      },
      compact: async (position, checkpoint) => void (await run('compact', keys, [epoch, id, position, checkpoint])),
      async touch(lifetime, user) {
        await run('touch', user === undefined ? keys : [...keys, userKey(user)], [epoch, id, asLifetime(lifetime)]);
      },
      delete: async () => void (await run('delete', keys, [epoch, id])),
      async watch(listener) {
        const hear = (message: string) => listener(Number(message));
        await reports.ask((each) => each.subscribe(keys[0], hear));
        watchers.add(listener);
        return () => {
          watchers.delete(listener);
          reports.client.unsubscribe(keys[0], hear).catch(() => {});
        };
      },
    };
  }

  const create = (id: string, { epoch, checkpoint, lifetime }: Start) =>
    run('create', keysOf(id), [epoch, id, checkpoint, asLifetime(lifetime)]);

  return {
    async open(id, start) {
      const epoch = await (start ? create(id, start) : send(['HGET', conversationKey(id), 'epoch']));
      return epoch ? logOf(id, String(epoch)) : undefined;
    },
    list: async (user) => (await send(['ZRANGE', userKey(user), '0', '-1'])) as string[],
    abandoned: async (silence) =>
      (await run('abandoned', [busyKey], [conversationKey(''), asLifetime(silence)])) as string[],
    async close() {
      reports.close();
      commands.close();
    },
  };
}
