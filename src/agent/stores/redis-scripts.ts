/**
 * The Lua that makes each method of the Redis store one atomic step.
 *
 * A conversation is a hash, KEYS[1], which also holds its enclosures by position, and a stream, KEYS[2], whose entry ids
 * are positions. KEYS[3] holds the ids of busy conversations, scored by when each was last looked after. ARGV[1] is the
 * conversation's epoch, and ARGV[2] its id.
 */

const IF_THERE = `if redis.call('HGET', KEYS[1], 'epoch') ~= ARGV[1] then return false end`;

const HELPERS = `
  local function now()
    local time = redis.call('TIME')
    return time[1] * 1000 + math.floor(time[2] / 1000)
  end
  local function outlive(key)
    local lifetime = redis.call('PTTL', KEYS[1])
    if redis.call('PTTL', key) < lifetime then redis.call('PEXPIRE', key, lifetime + 1000) end
  end`;

export const SCRIPTS = {
  create: `
    if redis.call('EXISTS', KEYS[1]) == 0 then
      redis.call('DEL', KEYS[2])
      redis.call('HSET', KEYS[1], 'epoch', ARGV[1], 'checkpoint', ARGV[3], 'base', 0, 'floor', 0, 'head', 0)
      redis.call('PEXPIRE', KEYS[1], ARGV[4])
    end
    return redis.call('HGET', KEYS[1], 'epoch')`,
  // A stream that Redis has evicted leaves a conversation that can't be read, so that ends.
  read: `${IF_THERE}
    local base, floor, head = unpack(redis.call('HMGET', KEYS[1], 'base', 'floor', 'head'))
    local after, reply = tonumber(ARGV[3]), {head, ''}
    if after < tonumber(floor) then after, reply[2] = tonumber(base), redis.call('HGET', KEYS[1], 'checkpoint') end
    for _, entry in ipairs(redis.call('XRANGE', KEYS[2], after + 1, '+')) do reply[#reply + 1] = entry[2][2] end
    if #reply - 2 < head - after then redis.call('DEL', KEYS[1], KEYS[2]) return false end
    return reply`,
  // Each record is followed by its enclosure, or by an empty text.
  append: `${IF_THERE} ${HELPERS}
    local head = tonumber(redis.call('HGET', KEYS[1], 'head'))
    for i = 3, #ARGV, 2 do
      head = head + 1
      redis.call('XADD', KEYS[2], head .. '-0', 'record', ARGV[i])
      if ARGV[i + 1] ~= '' then
        redis.call('HSET', KEYS[1], head, ARGV[i + 1])
        redis.call('ZADD', KEYS[3], now(), ARGV[2])
        outlive(KEYS[3])
      end
    end
    redis.call('HSET', KEYS[1], 'head', head)
    outlive(KEYS[2])
    redis.call('PUBLISH', KEYS[1], head)
    return head`,
  enclosure: `${IF_THERE}
    return redis.call('HGET', KEYS[1], ARGV[3])`,
  settle: `${IF_THERE}
    local position, isBusy, needed = tonumber(ARGV[3]), ARGV[4] == '1', {}
    for i = 5, #ARGV do needed[ARGV[i]] = true end
    for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
      local at = tonumber(field)
      if at and at > position then isBusy = true
      elseif at and not needed[field] then redis.call('HDEL', KEYS[1], field) end
    end
    if not isBusy then redis.call('ZREM', KEYS[3], ARGV[2]) end`,
  // The records since the checkpoint before stay, for processes that are a little behind.
  compact: `${IF_THERE}
    local base = tonumber(redis.call('HGET', KEYS[1], 'base'))
    if tonumber(ARGV[3]) <= base then return false end
    redis.call('HSET', KEYS[1], 'checkpoint', ARGV[4], 'base', ARGV[3], 'floor', base)
    redis.call('XTRIM', KEYS[2], 'MINID', base + 1)`,
  // KEYS[4] holds the ids of a user's conversations, scored by when each expires.
  touch: `${IF_THERE} ${HELPERS}
    redis.call('PEXPIRE', KEYS[1], ARGV[3])
    redis.call('PEXPIRE', KEYS[2], ARGV[3] + 1000)
    if redis.call('ZADD', KEYS[3], 'XX', 'CH', now(), ARGV[2]) == 1 then outlive(KEYS[3]) end
    if not KEYS[4] then return false end
    redis.call('ZREMRANGEBYSCORE', KEYS[4], 0, now() - 1000)
    redis.call('ZADD', KEYS[4], now() + ARGV[3], ARGV[2])
    outlive(KEYS[4])
    redis.call('HSET', KEYS[1], 'listed', KEYS[4])`,
  delete: `${IF_THERE}
    local listed = redis.call('HGET', KEYS[1], 'listed')
    if listed then redis.call('ZREM', listed, ARGV[2]) end
    redis.call('ZREM', KEYS[3], ARGV[2])
    redis.call('DEL', KEYS[1], KEYS[2])
    redis.call('PUBLISH', KEYS[1], 'Infinity')`,
  // Here KEYS[1] holds the busy ids, and ARGV[1] is the start of a conversation's key. Other processes share a backlog.
  abandoned: `${HELPERS}
    local ids = {}
    for _, id in ipairs(redis.call('ZRANGE', KEYS[1], '-inf', now() - ARGV[2], 'BYSCORE', 'LIMIT', 0, 1000)) do
      if redis.call('EXISTS', ARGV[1] .. id) == 1 then
        redis.call('ZADD', KEYS[1], now(), id)
        ids[#ids + 1] = id
      else redis.call('ZREM', KEYS[1], id) end
    end
    return ids`,
};
