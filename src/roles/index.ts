import type { RoleData } from '../api/plugin.ts';
import { guardian } from './guardian.ts';
import { medic } from './medic.ts';
import { police } from './police.ts';
import { rifleman } from './rifleman.ts';
import { scout } from './scout.ts';
import { sentry } from './sentry.ts';
import { sniper } from './sniper.ts';

export const ROLES: Readonly<Record<string, RoleData>> = { rifleman, scout, sniper, medic, guardian, sentry, police };
