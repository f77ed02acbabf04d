import { expect, test } from 'vitest';
import * as z from 'zod';
import { sceneJsonSchema } from '../../src/scene/schema/json-schema.ts';
import { SHIPPED_NAMES } from '../../src/scene/shipped.ts';
import { shipped, yard } from './helpers.ts';

// After a change to the format: npx vitest run test/scene/json-schema --update
test('scenes/scene.schema.json is current', async () => {
  await expect(`${JSON.stringify(sceneJsonSchema(), null, 2)}\n`).toMatchFileSnapshot('../../scenes/scene.schema.json');
});

test('it accepts the shipped scenes, and refuses a misspelt key deep in a team', async () => {
  const schema = z.fromJSONSchema(sceneJsonSchema());
  for (const name of SHIPPED_NAMES) expect(schema.safeParse((await shipped(name)).source).error).toBeUndefined();
  expect(schema.safeParse(yard()).success).toBe(true);
  expect(schema.safeParse(yard({ teams: { a: { roles: { medic: { agilty: 1 } } } } })).success).toBe(false);
  expect(schema.safeParse({ level: {} }).success).toBe(false);
});
