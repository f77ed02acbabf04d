import { once } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, Worker } from 'bullmq';
import { InputError } from '../../core/errors.ts';
import { interrupted } from '../interrupt.ts';
import { causeOf, say } from '../messages.ts';
import type { WorkerOptions } from '../options.ts';
import { loadPlugins } from '../plugins.ts';
import { addressOf, cannotUse, connect, isPassing, isRefusal } from '../queue/connection.ts';
import { type Answer, EXPIRY, QUEUE_NAME, type QueueJob, type Reply } from '../queue/protocol.ts';
import { reportIn, rosterEntry, signOff } from '../queue/roster.ts';
import { queueUrl } from '../queue/url.ts';
import { Workshop } from '../queue/workshop.ts';

/** Milliseconds of silence after which a worker's jobs go to the others. */
const LOCK_DURATION = 4000;
/** Milliseconds. */
const REPORT_EVERY = 1000;
const RETRY_AFTER = 1000;
const TIDY_WITHIN = 2000;

/** BullMQ asks for a job again at once after any error but a lost connection, thousands of times a second. */
class PatientWorker extends Worker<QueueJob> {
  protected override async moveToActive(token: string, name?: string): Promise<Job<QueueJob>> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      await sleep(RETRY_AFTER);
      throw error;
    }
  }
}

async function work(url: string, threads: number, files: string[]): Promise<void> {
  const plugins = await loadPlugins(files);
  const redis = await connect(url);
  const entry = rosterEntry(threads);
  await reportIn(redis, entry).catch((error) => {
    redis.disconnect();
    throw cannotUse(url, error);
  });
  const workshop = new Workshop(redis, threads, plugins);

  const refusal = new AbortController();
  const stopping = AbortSignal.any([interrupted, refusal.signal]);
  // An outage is reported once by the connection, and the study sends again whatever it costs.
  function onError(error: unknown): void {
    if (isRefusal(error)) refusal.abort(cannotUse(url, error));
  }

  async function take({ id = '', data }: Job<QueueJob>): Promise<void> {
    const answer = await workshop.run(data).catch((error): Answer | null => {
      onError(error);
      if (stopping.aborted || isPassing(error)) return null;
      const refused = `The worker on ${hostname()} refused a job: ${causeOf(error)}`;
      say(refused);
      return { refused };
    });
    if (!answer) return;
    const reply: Reply = { ...answer, jobId: id };
    const sent = [redis.rpush(data.replyTo, JSON.stringify(reply)), redis.expire(data.replyTo, EXPIRY)];
    await Promise.all(sent).catch(onError);
  }

  const taker = new PatientWorker(QUEUE_NAME, take, {
    connection: redis,
    skipVersionCheck: true,
    // One more than the threads, so that none waits for the network.
    concurrency: threads + 1,
    lockDuration: LOCK_DURATION,
    stalledInterval: LOCK_DURATION / 2,
    runRetryDelay: RETRY_AFTER,
  }).on('error', onError);
  const reports = setInterval(() => {
    // In an outage they would pile up.
    if (redis.status === 'ready') reportIn(redis, entry).catch(onError);
  }, REPORT_EVERY);
  say(`Taking runs from ${addressOf(url)} on ${threads} ${threads === 1 ? 'thread' : 'threads'}. Ctrl-C stops.`);

  if (!stopping.aborted) await once(stopping, 'abort');
  clearInterval(reports);
  const tidy = Promise.allSettled([signOff(redis, entry), taker.close(true), workshop.close()]);
  await Promise.race([tidy, sleep(TIDY_WITHIN, null, { ref: false })]);
  redis.disconnect();
  refusal.signal.throwIfAborted();
}

export async function worker({ queue, workers, plugin = [] }: WorkerOptions): Promise<void> {
  const url = queueUrl(queue);
  if (url === undefined) throw new InputError('worker needs --queue URL, or the URL in HEISTLAB_QUEUE.');
  await work(url, workers, plugin);
}
