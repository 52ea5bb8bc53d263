/** Keeps conversations in Redis, for several processes and for restarts. */
import { createClient } from 'redis';
import type { Log, Start, Store, Stretch } from './store.js';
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

// Each conversation is a hash, KEYS[1], and a stream, KEYS[2], whose entry ids are positions. ARGV[1] is its epoch.
const IF_THERE = `if redis.call('HGET', KEYS[1], 'epoch') ~= ARGV[1] then return false end`;

const SCRIPTS = {
  create: `
    if redis.call('EXISTS', KEYS[1]) == 0 then
      redis.call('DEL', KEYS[2])
      redis.call('HSET', KEYS[1], 'epoch', ARGV[1], 'checkpoint', ARGV[2], 'base', 0, 'floor', 0, 'head', 0)
      redis.call('PEXPIRE', KEYS[1], ARGV[3])
    end
    return redis.call('HGET', KEYS[1], 'epoch')`,
  // A stream that Redis has evicted leaves a conversation that can't be read, so that ends.
  read: `${IF_THERE}
    local base, floor, head = unpack(redis.call('HMGET', KEYS[1], 'base', 'floor', 'head'))
    local after, reply = tonumber(ARGV[2]), {head, ''}
    if after < tonumber(floor) then after, reply[2] = tonumber(base), redis.call('HGET', KEYS[1], 'checkpoint') end
    for _, entry in ipairs(redis.call('XRANGE', KEYS[2], after + 1, '+')) do reply[#reply + 1] = entry[2][2] end
    if #reply - 2 < head - after then redis.call('DEL', KEYS[1], KEYS[2]) return false end
    return reply`,
  append: `${IF_THERE}
    local head = tonumber(redis.call('HGET', KEYS[1], 'head'))
    for i = 2, #ARGV do
      head = head + 1
      redis.call('XADD', KEYS[2], head .. '-0', 'record', ARGV[i])
    end
    redis.call('HSET', KEYS[1], 'head', head)
    redis.call('PEXPIRE', KEYS[2], redis.call('PTTL', KEYS[1]) + 1000)
    redis.call('PUBLISH', KEYS[1], head)
    return head`,
  // The records since the checkpoint before stay, for processes that are a little behind.
  compact: `${IF_THERE}
    local base = tonumber(redis.call('HGET', KEYS[1], 'base'))
    if tonumber(ARGV[2]) <= base then return false end
    redis.call('HSET', KEYS[1], 'checkpoint', ARGV[3], 'base', ARGV[2], 'floor', base)
    redis.call('XTRIM', KEYS[2], 'MINID', base + 1)`,
  // KEYS[3] holds the ids of a user's conversations, scored by when each expires.
  touch: `${IF_THERE}
    redis.call('PEXPIRE', KEYS[1], ARGV[2])
    redis.call('PEXPIRE', KEYS[2], ARGV[2] + 1000)
    if not KEYS[3] then return false end
    local now = redis.call('TIME')[1] * 1000
    redis.call('ZREMRANGEBYSCORE', KEYS[3], 0, now - 1000)
    redis.call('ZADD', KEYS[3], now + ARGV[2], ARGV[3])
    if redis.call('PTTL', KEYS[3]) < tonumber(ARGV[2]) then redis.call('PEXPIRE', KEYS[3], ARGV[2]) end
    redis.call('HSET', KEYS[1], 'listed', KEYS[3])`,
  delete: `${IF_THERE}
    local listed = redis.call('HGET', KEYS[1], 'listed')
    if listed then redis.call('ZREM', listed, ARGV[2]) end
    redis.call('DEL', KEYS[1], KEYS[2])
    redis.call('PUBLISH', KEYS[1], 'Infinity')`,
};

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
  const keysOf = (id: string) => [`${prefix}conversation:${id}`, `${prefix}log:${id}`];
  const userKey = (user: string) => `${prefix}user:${user}`;
  const run = (script: keyof typeof SCRIPTS, keys: string[], values: string[]) =>
    send(['EVAL', SCRIPTS[script], String(keys.length), ...keys, ...values]);

  function logOf(id: string, epoch: string): Log {
    const keys = keysOf(id);
    return {
      epoch,
      async read(after): Promise<Stretch | undefined> {
        const reply = (await run('read', keys, [epoch, String(after)])) as string[] | null;
        if (!reply) return;
        const [head, checkpoint, ...records] = reply;
        return { head: Number(head), records, ...(checkpoint && { checkpoint }) };
      },
      append: async (records) => Number(await run('append', keys, [epoch, ...records])) || undefined,
      compact: async (position, checkpoint) => void (await run('compact', keys, [epoch, String(position), checkpoint])),
      async touch(lifetime, user) {
        await run('touch', user === undefined ? keys : [...keys, userKey(user)], [epoch, asLifetime(lifetime), id]);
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
    run('create', keysOf(id), [epoch, checkpoint, asLifetime(lifetime)]);

  return {
    async open(id, start) {
      const epoch = await (start ? create(id, start) : send(['HGET', keysOf(id)[0], 'epoch']));
      return epoch ? logOf(id, String(epoch)) : undefined;
    },
    list: async (user) => (await send(['ZRANGE', userKey(user), '0', '-1'])) as string[],
    async close() {
      reports.close();
      commands.close();
    },
  };
}
