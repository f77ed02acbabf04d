import { it } from 'vitest';
import { PAGES } from '../../scripts/docs/pages.ts';
import { projectWith } from '../support/install.ts';
import { followPage, isRunnable } from './follow-page.ts';

it.each(PAGES.filter(isRunnable))('%s works as written', async (page) => {
  await followPage(page, await projectWith());
});
