import { kit } from 'heistlab';

const GRENADES = 3;
const REACH = { least: 5, most: 22 };
const WIND_UP = 0.5;

const overhead = ([x, y, z]) => [x, y + 2, z];

/** @type {import('heistlab').Plugin} */
export default {
  name: 'grenadier',
  numbers: ['grenadesThrown', 'windUp'],

  conditions: {
    hasGrenade: (world, agent) => kit.getNumber(world, agent, 'grenadesThrown') < GRENADES,
    // It need not see its target: a fresh report will do, if a lob can get there.
    canLob(world, agent) {
      const target = kit.readTarget(world, agent);
      if (!target || target.age > 2 || target.distance < REACH.least || target.distance > REACH.most) return false;
      return kit.isLineClear(world, overhead(kit.readSelf(world, agent).pos), overhead(target.pos));
    },
  },

  tasks: {
    throwGrenade(argument) {
      const fuse = Number(argument || 1);
      if (!(fuse >= 0 && fuse <= 10)) throw new Error('throwGrenade takes a fuse of 0 to 10 seconds.');
      return {
        start(world, agent) {
          kit.startTimer(world, agent, 'windUp', WIND_UP);
          kit.play(world, agent, 'heavyPunch', WIND_UP);
          return 'running';
        },
        run(world, agent) {
          const target = kit.readTarget(world, agent);
          if (!target) return 'noTarget';
          kit.lookAt(world, agent, target.pos);
          if (!kit.isTimeUp(world, agent, 'windUp')) return 'running';

          const [x, y, z] = target.pos;
          const stray = () => (kit.random(world, agent) - 0.5) * target.distance * 0.15;
          const at = [x + stray(), y, z + stray()];
          kit.blast(world, agent, { at, radius: 4.5, damage: 80, loudness: 40, delay: fuse });
          kit.setNumber(world, agent, 'grenadesThrown', kit.getNumber(world, agent, 'grenadesThrown') + 1);
          kit.say(world, agent, 'Grenade out!');
          return 'done';
        },
      };
    },
  },

  schedules: {
    lob: { tasks: ['throwGrenade(1)'], interrupts: ['heavyDamage'], cooldown: 80 },
  },

  roles: {
    grenadier: {
      extends: 'rifleman',
      about: 'Lobs grenades over low cover',
      weapon: 'pistol',
      agility: 0.4,
      rules: { COMBAT: [{ when: ['hasGrenade', 'canLob'], run: 'lob', urgent: true }] },
    },
  },
};
