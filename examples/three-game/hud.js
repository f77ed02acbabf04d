// The words and the health bar over the picture.
import { onScreen } from './view.js';

const CALLOUT_MS = 2500;
const element = (id) => document.getElementById(id);
const callouts = new Map();

export function showWound() {
  element('wound').animate({ opacity: [0.6, 0] }, 400);
}

export function showCallout(agent, text) {
  const label = callouts.get(agent)?.label ?? document.body.appendChild(document.createElement('p'));
  label.className = 'callout';
  label.textContent = text;
  callouts.set(agent, { label, until: performance.now() + CALLOUT_MS });
}

function dangerIn({ agents }) {
  const any = (state) => agents.some((agent) => !agent.external && agent.state[0] === state);
  return any('COMBAT') ? 'Spotted' : any('ALERT') ? 'Suspected' : 'Unseen';
}

export function showState({ frame, player, gold, ending }, allGold) {
  element('health').value = player.health;
  element('status').textContent = [
    `Health ${Math.ceil(player.health)}`,
    `Bandages ${player.bandages}`,
    player.ammo > 0 ? `Ammo ${player.ammo}` : 'Reloading',
    `Gold ${allGold - gold.length}/${allGold}`,
    dangerIn(frame),
  ].join(' · ');
  element('goal').textContent = gold.length > 0 ? 'Take all the gold' : 'Alarm! Get back to the van';
  element('ending').textContent = ending;
  for (const { id, pos } of frame.agents) {
    if (!callouts.has(id)) continue;
    const { label, until } = callouts.get(id);
    label.hidden = performance.now() > until;
    Object.assign(label.style, onScreen([pos[0], pos[1] + 3, pos[2]]));
  }
}
