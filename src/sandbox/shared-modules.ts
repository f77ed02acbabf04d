import * as bitecs from 'bitecs';
import * as engine from '../api/engine.ts';
import type { SharedModule } from '../core/shared-modules.ts';
import * as hfsm from '../hfsm/index.ts';
import * as tools from '../hfsm/tools.ts';
import * as library from '../index.ts';

/** The very modules that the page, or the worker, runs on. */
export const MODULES: Record<SharedModule, object> = {
  heistlab: library,
  'heistlab/engine': engine,
  'heistlab/hfsm': hfsm,
  'heistlab/hfsm/tools': tools,
  bitecs,
};
