import { expose } from 'comlink';
import { createExecutor, type Executor, type WorkReply, type WorkRequest } from '../../lab/executor.ts';

let executor: Promise<Executor> | undefined;

async function start(pluginUrls: string[]): Promise<Executor> {
  return createExecutor(
    await Promise.all(pluginUrls.map(async (url) => (await import(/* @vite-ignore */ url)).default)),
  );
}

async function work(request: WorkRequest, pluginUrls: string[]): Promise<WorkReply> {
  executor ??= start(pluginUrls);
  return (await executor)(request);
}

export type Work = typeof work;

expose(work);
