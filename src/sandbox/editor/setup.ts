import type { Scene } from '../../scene/index.ts';
import type { Setup } from '../../scene/schema/scene.ts';
import { validateSetup } from '../../scene/validate.ts';
import { extras } from '../state.ts';

/** The scene as it is written, read with the page's plugins. */
export const setupOf = ({ source }: Scene): Setup => validateSetup(source, extras.plugins);
