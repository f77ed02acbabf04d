import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Path } from '../../core/data-path.ts';
import { RELATIONS, type Relation } from '../../core/relations.ts';
import { perPlugins } from '../../plugins/per-plugins.ts';
import { APPEND } from '../../scene/edit-text.ts';
import { sceneJsonSchema } from '../../scene/schema/json-schema.ts';
import { valueAt } from '../../scene/schema/walk.ts';
import type { Change } from './apply.ts';
import { freeId, renameTeam } from './changes.ts';
import { type Item, wordsOf } from './items.ts';
import { isAlwaysNeutral, relate } from './relations.ts';
import { canTurn, TURN_STEP } from './turning.ts';
import type { Workbench } from './workbench.ts';

/** As much of JSON Schema as the form reads. */
interface Field {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  anyOf?: Field[];
  items?: Field | Field[];
  properties?: Record<string, Field>;
  additionalProperties?: Field;
}

interface FieldProps {
  bench: Workbench;
  field: Field;
  path: Path;
  label: string;
}

const schemaOf = perPlugins((plugins): Field => sceneJsonSchema(plugins));
const GROUPS = ['traits', 'tactics'];
const HIDDEN = ['$schema', 'format'];

function fieldAt({ plugins }: Workbench, path: Path): Field {
  const step = (field: Field, key: string | number): Field =>
    (typeof key === 'number' ? field.items : (field.properties?.[key] ?? field.additionalProperties)) as Field;
  return path.reduce(step, schemaOf(plugins));
}

/** A direction is the name of an axis, or two numbers. */
function isDirection({ anyOf }: Field): boolean {
  return anyOf?.[1].type === 'array';
}

/** Numbers are typed as text, so that a mistake such as a decimal comma gets the scene's own message. */
function parse(text: string, field: Field): unknown {
  const type = isDirection(field) && text.includes(',') ? 'array' : field.type;
  if (text.trim() === '') return undefined;
  if (type === 'string') return text;
  const parts = type === 'array' ? text.split(',') : [text];
  const numbers = parts.map((part) => (part.trim() === '' || Number.isNaN(Number(part)) ? part : Number(part)));
  return type === 'array' ? numbers : numbers[0];
}

function Control({ bench, field, path, id }: FieldProps & { id: string }): JSX.Element {
  const value = valueAt(bench.scene.value.source, path);
  const shown = [value ?? []].flat().join(', ');
  const box = useRef<HTMLInputElement>(null);
  // Written only when it changes, so that a bake that ends does not wipe what is being typed.
  useLayoutEffect(() => {
    if (box.current) box.current.value = shown;
  }, [shown]);
  function set(next: unknown, input: HTMLInputElement | HTMLSelectElement): void {
    if (bench.change([{ path, value: next }])) return;
    if (input instanceof HTMLInputElement) input.checked = Boolean(value ?? field.default);
    input.value = shown;
  }
  if (field.type === 'boolean' && field.default !== undefined) {
    const checked = Boolean(value ?? field.default);
    return (
      <input
        id={id}
        type="checkbox"
        checked={checked}
        onChange={({ currentTarget }) => set(currentTarget.checked, currentTarget)}
      />
    );
  }
  const options =
    field.type === 'boolean' ? ['true', 'false'] : path.at(-1) === 'role' ? bench.roles.value : field.enum;
  if (options) {
    const read = (text: string): unknown =>
      text === '' ? undefined : field.type === 'boolean' ? text === 'true' : text;
    return (
      <select id={id} value={shown} onChange={({ currentTarget }) => set(read(currentTarget.value), currentTarget)}>
        <option value="">{field.default === undefined ? 'default' : `default (${field.default})`}</option>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    );
  }
  const axes = isDirection(field)
    ? 'x, z'
    : Array.isArray(field.items) && (field.items.length === 2 ? 'x, z' : 'x, y, z');
  return (
    <input
      id={id}
      ref={box}
      placeholder={axes || String(field.default ?? 'default')}
      onChange={({ currentTarget }) => set(parse(currentTarget.value, field), currentTarget)}
    />
  );
}

function Row(props: FieldProps): JSX.Element {
  const id = useId();
  const { label, field } = props;
  return (
    <div class="editor-row" title={field.description}>
      <label for={id}>{field.title && field.title !== label ? `${label} (${field.title})` : label}</label>
      <Control {...props} id={id} />
    </div>
  );
}

/** A row for each plain value that the scene format allows at a path. */
function rowsFor(bench: Workbench, path: Path): JSX.Element[] {
  return Object.entries(fieldAt(bench, path).properties ?? {}).flatMap(([key, field]) => {
    if (GROUPS.includes(key)) return rowsFor(bench, [...path, key]);
    const plain =
      field.type === 'array' ? Array.isArray(field.items) : field.type !== undefined && field.type !== 'object';
    return (plain || isDirection(field)) && !HIDDEN.includes(key) ? (
      <Row key={key} bench={bench} field={field} path={[...path, key]} label={wordsOf(key)} />
    ) : (
      []
    );
  });
}

function Points({ bench, item }: { bench: Workbench; item: Item }): JSX.Element {
  const points = item.kind === 'approach' ? item.handles : item.route;
  return (
    <>
      {points.map(({ path }, i) => {
        const label = `${item.kind === 'agent' ? 'patrol ' : ''}point ${i + 1}`;
        return (
          <div class="editor-point" key={label}>
            <Row bench={bench} field={fieldAt(bench, path)} path={path} label={label} />
            <button
              type="button"
              aria-label={`Remove ${label}`}
              onClick={() => bench.change([{ path, value: undefined }])}
            >
              ×
            </button>
          </div>
        );
      })}
    </>
  );
}

/** A team's name is its key in the scene, and no value that a row could set. */
function TeamName({ bench, item }: { bench: Workbench; item: Item }): JSX.Element {
  const team = item.path[1] as string;
  const id = useId();
  function rename({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    let changes: Change[] = [];
    const name = input.value.trim();
    if (bench.attempt(() => (changes = renameTeam(bench.settled, team, name))) && bench.change(changes))
      bench.selectedKey.value = JSON.stringify(['teams', name]);
    else input.value = team;
  }
  return (
    <div class="editor-row">
      <label for={id}>name</label>
      <input id={id} defaultValue={team} onChange={rename} />
    </div>
  );
}

function Relations({ bench, team }: { bench: Workbench; team: string }): JSX.Element {
  const scene = bench.scene.value;
  const id = useId();
  const relations = scene.teams.find(({ name }) => name === team)?.relations ?? [];
  return (
    <>
      {scene.teams.map(
        ({ name }, i) =>
          name !== team && (
            <div class="editor-row" key={name}>
              <label for={`${id}-${i}`}>toward {name}</label>
              <select
                id={`${id}-${i}`}
                value={relations[i]}
                disabled={isAlwaysNeutral(scene, team) || isAlwaysNeutral(scene, name)}
                onChange={({ currentTarget }) =>
                  bench.change(relate(bench.settled, team, name, currentTarget.value as Relation))
                }
              >
                {RELATIONS.map((relation) => (
                  <option key={relation}>{relation}</option>
                ))}
              </select>
            </div>
          ),
      )}
    </>
  );
}

export function Properties({ bench, item }: { bench: Workbench; item: Item }): JSX.Element {
  function addTeam(): void {
    const path = ['teams', freeId(bench.settled, 'team')];
    if (bench.change([{ path, value: { goal: 'eliminate', agents: [] } }]))
      bench.selectedKey.value = JSON.stringify(path);
  }
  /** Moves the agent into a wave of its own. */
  function sendLater(): void {
    const waves = [...item.path.slice(0, 2), 'waves'];
    const wave = [...waves, (valueAt(bench.settled.source, waves) as unknown[] | undefined)?.length ?? 0];
    if (
      bench.change([
        { path: wave, value: { trigger: fieldAt(bench, [...wave, 'trigger']).default ?? 'start', delay: 30 } },
        { path: [...wave, 'agents', APPEND], value: undefined, from: item.path },
      ])
    )
      bench.selectLast(waves);
  }
  return (
    <section aria-label="Properties" class="editor-properties" key={item.key}>
      <div class="editor-actions">
        {item.kind === 'scene' && (
          <button type="button" onClick={addTeam}>
            Add a team
          </button>
        )}
        {item.handles.length > 0 && (
          <button type="button" onClick={() => bench.duplicateSelected()}>
            Duplicate
          </button>
        )}
        {canTurn(bench.scene.value, item) &&
          [-1, 1].map((turn) => (
            <button
              type="button"
              key={turn}
              aria-label={turn < 0 ? 'Turn left' : 'Turn right'}
              title={`Turn by ${TURN_STEP}° (${turn < 0 ? '[' : ']'})`}
              onClick={() => bench.turnSelected(turn * TURN_STEP)}
            >
              {turn < 0 ? '↺' : '↻'}
            </button>
          ))}
        {item.kind === 'agent' && item.path[2] === 'agents' && (
          <button type="button" onClick={sendLater}>
            Make a wave
          </button>
        )}
        {item.kind !== 'scene' && (
          <button type="button" onClick={() => bench.removeSelected()}>
            Delete
          </button>
        )}
      </div>
      {item.kind === 'team' && <TeamName bench={bench} item={item} />}
      {item.kind === 'team' && <Relations bench={bench} team={item.path[1] as string} />}
      {rowsFor(bench, item.path)}
      <Points bench={bench} item={item} />
    </section>
  );
}
