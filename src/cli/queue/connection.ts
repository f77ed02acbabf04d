import { Redis } from 'ioredis';
import { InputError } from '../../core/errors.ts';
import { causeOf, Failure, say } from '../messages.ts';

/** Milliseconds. */
const FIRST_ANSWER_WITHIN = 10_000;
const RETRY_EVERY = 500;

/** The server's address without its password. */
export function addressOf(url: string): string {
  const parsed = URL.parse(url);
  if (
    !parsed?.host ||
    !['redis:', 'rediss:'].includes(parsed.protocol) ||
    !/^(\/\d*)?$/.test(parsed.pathname) ||
    parsed.hash
  ) {
    throw new InputError('--queue takes a URL such as redis://localhost:6379, with any password percent-encoded.');
  }
  return `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
}

/** Fails at once if the server cannot be used now. After that, commands wait out any outage. */
export async function connect(url: string): Promise<Redis> {
  const address = addressOf(url);
  const redis = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => RETRY_EVERY });
  try {
    await new Promise((resolve, reject) => {
      redis.on('error', reject).once('ready', resolve);
      setTimeout(() => reject(new Error('it does not answer')), FIRST_ANSWER_WITHIN).unref();
    });
  } catch (error) {
    redis.disconnect();
    throw new Failure(`Cannot use Redis at ${address}: ${causeOf(error).replace(/\.$/, '')}.`);
  }
  let isUp = true;
  redis.on('reconnecting', () => {
    if (isUp) say(`Lost Redis at ${address}. Waiting for it to come back ...`);
    isUp = false;
  });
  redis.on('ready', () => {
    say('Redis is back.');
    isUp = true;
  });
  return redis;
}
