import { HIGH_STATES } from '../../core/definitions.ts';
import { TICKS_PER_SECOND } from '../../core/units.ts';
import type { RoleSums, SceneDetail } from '../detail.ts';
import { sum } from '../numbers.ts';
import { teamNames } from '../study.ts';
import { count, percent } from '../wording.ts';
import { histogram } from './charts.ts';
import type { Context } from './context.ts';
import { fallMaps } from './fall-map.ts';
import { card, html, keyed, legend, type Markup, table } from './markup.ts';

function perRun(figure: keyof RoleSums['figures'], digits: number): (sums: RoleSums) => string {
  return ({ figures, agents }) => (figures[figure] / agents).toFixed(digits);
}

const ROLE_COLUMNS: Record<string, (sums: RoleSums) => string> = {
  'Still up': ({ standing, agents }) => percent(standing / agents),
  Shots: perRun('shots', 1),
  Accuracy: ({ figures }) => (figures.shots > 0 ? percent(figures.hits / figures.shots) : '–'),
  Dealt: perRun('damageDealt', 0),
  Taken: perRun('damageTaken', 0),
  'Cover changes': perRun('coverChanges', 1),
  Healed: perRun('healed', 0),
  Revives: perRun('revives', 2),
  Metres: perRun('distance', 0),
};

function lengthsCard({ scene, lengths }: SceneDetail, { toneOf }: Context): Markup {
  const groups = [...teamNames(scene), null]
    .filter((winner) => lengths.has(winner))
    .map((winner) => ({
      name: winner === null ? 'no winner' : `${winner} won`,
      tone: toneOf(winner),
      lengths: [...(lengths.get(winner) ?? [])].map(([ticks, runs]): [number, number] => [
        ticks / TICKS_PER_SECOND,
        runs,
      ]),
    }));
  return card('Run lengths', histogram(groups));
}

function statesCard(roles: RoleSums[], { toneOf }: Context): Markup {
  const rows = roles.map(({ team, role, agents, seconds }) => {
    const parts = seconds.map((time, index) => {
      const [state, share] = [HIGH_STATES[index], time / sum(seconds)];
      const tip = `${state}: ${(time / agents).toFixed(1)} s a run, ${percent(share)}`;
      const figure = share >= 0.1 && Math.round(100 * share);
      return (
        time > 0 &&
        html`<i class="${state}" style="width:${100 * share}%" role="img" aria-label="${tip}" title="${tip}">${figure}</i>`
      );
    });
    return html`<div class="stack">${keyed(toneOf(team), `${team} ${role}`)}<div>${parts}</div></div>`;
  });
  const used = HIGH_STATES.filter((_, index) => roles.some(({ seconds }) => seconds[index] > 0));
  return card('Time in each state, %', [rows, legend(used.map((state) => ({ tone: state, name: state })))]);
}

function fallsCard(detail: SceneDetail, { toneOf }: Context): Markup {
  const { scene, falls, fallCount } = detail;
  const teams = legend(teamNames(scene).map((name) => ({ name, tone: toneOf(name) })));
  const note = `${count(fallCount, 'fall')}${falls.length < fallCount ? `, of which ${falls.length} are drawn` : ''}.`;
  const maps = html`<div class="plans">${fallMaps(detail, toneOf)}</div>`;
  return card('Where agents fell', fallCount > 0 ? [maps, teams] : html`<p>Nobody fell.</p>`, note, true);
}

function notableCard({ label, notable }: SceneDetail, { toneOf, replay }: Context): Markup {
  const rows = [...notable]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([why, { seed, winner, seconds, values }]) => [
      why,
      keyed(toneOf(winner), winner ?? 'none'),
      `${seconds.toFixed(1)} s`,
      replay(label, seed, values),
    ]);
  return card(
    'Notable runs',
    html`<div class="runs">${table(['Why', 'Winner', 'Length', 'Replay'], rows)}</div>`,
    null,
    true,
  );
}

export function sceneCards(detail: SceneDetail, context: Context): Markup {
  const teams = teamNames(detail.scene);
  const roles = [...detail.roles.values()].sort((a, b) => teams.indexOf(a.team) - teams.indexOf(b.team));
  const figures = table(
    ['Role', ...Object.keys(ROLE_COLUMNS)],
    roles.map((sums) => [
      keyed(context.toneOf(sums.team), `${sums.team} ${sums.role}`),
      ...Object.values(ROLE_COLUMNS).map((read) => read(sums)),
    ]),
  );
  return html`<h2>${detail.title} <small>${count(detail.runs, 'run')} in detail</small></h2><div class="cards">${[
    lengthsCard(detail, context),
    statesCard(roles, context),
    card('Roles', figures, 'Means for one agent in one run. Dealt, taken and healed are in health.', true),
    fallsCard(detail, context),
    notableCard(detail, context),
  ]}</div>`;
}
