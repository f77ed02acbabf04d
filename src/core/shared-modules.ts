/** What a plugin imports from the Heistlab that runs it, and the file of each in the build. */
export const SHARED_FILES = {
  heistlab: 'index.js',
  'heistlab/engine': 'engine.js',
  'heistlab/hfsm': 'hfsm.js',
  'heistlab/hfsm/tools': 'hfsm-tools.js',
  bitecs: 'bitecs.js',
};
export type SharedModule = keyof typeof SHARED_FILES;

/** In a browser they are under this global, since an import map would not reach the page's workers. */
export const SHARED_GLOBAL = 'heistlabModules';
