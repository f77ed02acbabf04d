import { workerData } from 'piscina';
import { createExecutor } from '../lab/executor.ts';
import { importBundles } from './plugins.ts';

export default importBundles(workerData).then(createExecutor);
