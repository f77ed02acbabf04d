import { expose } from 'comlink';
import { createExecutor, type Executor, type WorkReply, type WorkRequest } from '../../lab/executor.ts';
import { importPlugins } from '../import-plugins.ts';

let executor: Promise<Executor> | undefined;

async function work(request: WorkRequest, pluginUrls: string[]): Promise<WorkReply> {
  executor ??= importPlugins(pluginUrls).then(createExecutor);
  return (await executor)(request);
}

export type Work = typeof work;

expose(work);
