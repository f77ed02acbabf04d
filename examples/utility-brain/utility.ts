// A utility brain: every option gives itself a score from what the agent believes, and the best one is carried out.
import {
  type Decision,
  definePlugin,
  kit,
  type Outlook,
  type PluginWorld,
  type Settings,
  type ValuesOf,
} from 'heistlab';

const params = {
  caution: { default: 0.8, unit: '', range: [0, 2], about: 'How much cover is worth to it.' },
  habit: { default: 0.1, unit: '', range: [0, 1], about: 'What the present option gains, against dithering.' },
} satisfies Settings;

declare module 'heistlab' {
  interface Params {
    utility: ValuesOf<typeof params>;
  }
}

/** Null if the option is not open. */
type Option = (outlook: Outlook, world: PluginWorld) => (Decision & { score: number }) | null;

const options: Record<string, Option> = {
  shoot({ self, enemies }) {
    const inSights = enemies.filter(({ visible, distance }) => visible && distance < self.range);
    const target = inSights.find(({ id }) => id === self.target) ?? inSights[0];
    if (!target) return null;
    const score = 1 - (0.5 * target.distance) / self.range;
    return { score, shoot: target.id, fire: 'sustained', crouch: self.cover === null, cover: self.cover ?? undefined };
  },
  takeCover(outlook, world) {
    const { self, enemies } = outlook;
    if (enemies.length === 0 || (outlook.is('inCover') && !outlook.is('flanked'))) return null;
    const onItsWay = outlook.doing === 'takeCover' && !outlook.is('flanked');
    const found = () => kit.findCover(world, self.entity, enemies[0].pos).find(({ low }) => low)?.point;
    const cover = (onItsWay ? self.cover : null) ?? found();
    return cover === undefined ? null : { score: world.params.utility.caution, cover, shoot: true };
  },
  reload: (outlook) => (outlook.is('lowMagazine') ? { score: 0.45, reload: true, crouch: true } : null),
  treat: ({ patient }) => (patient ? { score: 0.5, use: patient } : null),
  work: ({ job }) => (job ? { score: 0.4, use: job } : null),
  watch: ({ self, enemies: [nearest] }) =>
    nearest?.source === 'seen'
      ? { score: 0.44 - nearest.age / 20, aimAt: nearest.pos, cover: self.cover ?? undefined }
      : null,
  hunt: ({ enemies: [nearest] }) =>
    nearest ? { score: 0.32, goTo: nearest.pos, aimAt: nearest.pos, shoot: true, pace: 'jog' } : null,
  advance: ({ objective }) => objective && { score: 0.2, goTo: objective, pace: 'jog' },
  wait: () => ({ score: 0 }),
};

function think(world: PluginWorld, _agent: number, outlook: Outlook): Decision {
  const open = Object.entries(options).flatMap(([doing, option]) => {
    const offer = option(outlook, world);
    if (!offer) return [];
    const { score, ...decision } = offer;
    return { doing, decision, score: score + (doing === outlook.doing ? world.params.utility.habit : 0) };
  });
  const [{ doing, decision }] = open.sort((a, b) => b.score - a.score);
  return { ...decision, doing, because: open.map((each) => `${each.doing} ${each.score.toFixed(2)}`).join(', ') };
}

export default definePlugin({
  name: 'utility',
  params,
  brains: { utility: { about: 'Does whatever scores highest', options: Object.keys(options), think } },
});
