import type { TuningGroups } from '../../core/settings.ts';
import { COVER_TUNING } from './cover.ts';
import { FIGHTING_TUNING } from './fighting.ts';
import { PERCEPTION_TUNING } from './perception.ts';
import { SQUAD_TUNING } from './squads.ts';
import { TRAIT_TUNING } from './traits.ts';

export const ENGINE_TUNING = {
  ...PERCEPTION_TUNING,
  ...FIGHTING_TUNING,
  ...TRAIT_TUNING,
  ...COVER_TUNING,
  ...SQUAD_TUNING,
} satisfies TuningGroups;
