import * as z from 'zod/mini';
import type { Plugin } from '../../api/plugin.ts';
import { NOTES, type Schema } from './fields.ts';
import { formatOf } from './scene.ts';

function convert(schema: Schema): Record<string, unknown> {
  const { $schema: _dialect, ...converted } = z.toJSONSchema(schema, {
    io: 'input',
    target: 'draft-7',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const { about, unit } = NOTES.get(zodSchema) ?? {};
      if (about) jsonSchema.description = about;
      if (unit) jsonSchema.title = unit;
      const definition = zodSchema._zod.def;
      if (definition.type === 'map') {
        Object.assign(jsonSchema, { type: 'object', additionalProperties: convert(definition.valueType) });
      }
    },
  });
  return converted;
}

/** With no plugins, the contents of scenes/scene.schema.json. */
export function sceneJsonSchema(plugins: readonly Plugin[] = []): Record<string, unknown> {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Heistlab scene',
    ...convert(formatOf(plugins).scene),
  };
}
