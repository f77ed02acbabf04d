// The sparring brains: what a good player would try against the squad.
import ball from './ball.ts';
import camper from './camper.ts';
import rusher from './rusher.ts';

export const SPARRING = [ball, camper, rusher];
