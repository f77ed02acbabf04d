import { workerData } from 'piscina';
import { createExecutor } from '../lab/executor.ts';
import { loadPlugins } from './plugins.ts';

export default loadPlugins(workerData).then(createExecutor);
