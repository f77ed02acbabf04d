import { isIP } from 'node:net';
import { Redis, type RedisOptions, ReplyError } from 'ioredis';
import { InputError } from '../../core/errors.ts';
import { causeOf, Failure, say } from '../messages.ts';
import { QUEUE_NAME, WORKERS_KEY } from './protocol.ts';

/** Milliseconds. */
const FIRST_ANSWER_WITHIN = 10_000;
const RETRY_EVERY = 500;
const DEFAULT_PORT = 6379;
const BAD_URL = '--queue takes a URL such as redis://localhost:6379, with any password percent-encoded.';

function parse(url: string): URL {
  const parsed = URL.parse(url);
  if (
    !parsed?.host ||
    !['redis:', 'rediss:'].includes(parsed.protocol) ||
    !/^(\/\d*)?$/.test(parsed.pathname) ||
    parsed.search ||
    parsed.hash
  ) {
    throw new InputError(BAD_URL);
  }
  return parsed;
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new InputError(BAD_URL);
  }
}

/** The server's address without its password. */
export function addressOf(url: string): string {
  const { protocol, host, pathname } = parse(url);
  return `${protocol}//${host}${pathname}`;
}

/** Given the URL itself, ioredis uses TLS only if it starts with exactly `rediss://`, and names no server. */
function serverOf(url: string): Pick<RedisOptions, 'host' | 'port' | 'db' | 'username' | 'password' | 'tls'> {
  const { protocol, hostname, port, pathname, username, password } = parse(url);
  const host = hostname.replace(/^\[|\]$/g, '');
  return {
    host,
    port: Number(port || DEFAULT_PORT),
    db: Number(pathname.slice(1)),
    username: decode(username),
    password: decode(password),
    // TLS forbids an address as a server name.
    tls: protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
  };
}

/** The answer of a server that is starting, or running a long script. */
export function isPassing(error: unknown): boolean {
  return /^(LOADING|BUSY)\b/.test(causeOf(error));
}

/** Whether the server answered no, and will again. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ReplyError && !isPassing(error);
}

export function cannotUse(url: string, error: unknown): Failure {
  const cause = causeOf(error).trim().replace(/\.$/, '');
  const isCluster = /^(CROSSSLOT|CLUSTERDOWN|MOVED)\b|in cluster mode/.test(cause);
  const reason = isCluster ? 'it is a Redis Cluster, and the queue needs a single server' : cause;
  return new Failure(`Cannot use Redis at ${addressOf(url)}: ${reason}.`, { cause: error });
}

/** Fails at once if the server cannot be used now. After that, commands wait out any outage. */
export async function connect(url: string): Promise<Redis> {
  const redis = new Redis({
    ...serverOf(url),
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_EVERY,
    // It needs INFO, which the usual ACL for applications, -@dangerous, forbids.
    enableReadyCheck: false,
  });
  try {
    await new Promise((resolve, reject) => {
      redis.on('error', reject);
      // One key from each of our two prefixes: a cluster refuses the pair, and so does an ACL that lacks either.
      redis.exists(WORKERS_KEY, `bull:${QUEUE_NAME}:wait`).then(resolve, reject);
      setTimeout(() => reject(new Error('it does not answer')), FIRST_ANSWER_WITHIN).unref();
    });
  } catch (error) {
    redis.disconnect();
    throw cannotUse(url, error);
  }
  let isUp = true;
  redis.on('reconnecting', () => {
    if (isUp) say(`Lost Redis at ${addressOf(url)}. Waiting for it to come back ...`);
    isUp = false;
  });
  redis.on('ready', () => {
    if (!isUp) say('Redis is back.');
    isUp = true;
  });
  return redis;
}
