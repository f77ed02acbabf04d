// The shipped features. Each is a plugin like any user's, and can be left out by removing its line.
export { default as alarm } from './alarm/index.ts';
export { default as ammoBox } from './ammo-box/index.ts';
export { default as breakContact } from './break-contact/index.ts';
export { default as care } from './care/index.ts';
export { default as defend } from './defend/index.ts';
export { default as door } from './door/index.ts';
export { default as eliminate } from './eliminate/index.ts';
export { default as escape } from './escape/index.ts';
export { default as exit } from './exit/index.ts';
export { default as flank } from './flank/index.ts';
export { default as heist } from './heist/index.ts';
export { default as lure } from './lure/index.ts';
export { default as noGoal } from './no-goal/index.ts';
export { default as pairSearch } from './pair-search/index.ts';
export { default as shield } from './shield/index.ts';
export { default as stalk } from './stalk/index.ts';
export { default as vault } from './vault/index.ts';
