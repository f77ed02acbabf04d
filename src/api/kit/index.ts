// What a plugin calls, exported as `kit`. Points are [x, y, z], distances are metres and times are seconds.
export * from './agents.ts';
export * from './effects.ts';
export * from './level.ts';
export * from './memory.ts';
export {
  getNote,
  giveJob,
  givePart,
  membersOf,
  readSquad,
  type SquadView,
  sendSquad,
  setNote,
  setPartner,
  squadOf,
} from './squads.ts';
