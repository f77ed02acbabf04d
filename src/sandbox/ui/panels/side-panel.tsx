import type { ComponentType, JSX } from 'preact';
import { retune } from '../../launch.ts';
import { onOwnWork } from '../../opening.ts';
import { ownWork, PANELS, type Panel, panel, question, squadShown } from '../../state.ts';
import { watchRun } from '../../visiting.ts';
import { lazy, type Props } from '../controls.tsx';

const Agents = lazy(async () => (await import('./agents.tsx')).Agents);
const Tune = lazy(async () => (await import('./tune.tsx')).Tune);
const WhatIf = lazy(async () => (await import('./what-if.tsx')).WhatIf);
const Log = lazy(async () => (await import('./log.tsx')).Log);
const LabPanel = lazy(async () => (await import('../../lab/lab-panel.tsx')).LabPanel);

const AskPanel = lazy(async () => (await import('../../ask/ask-panel.tsx')).AskPanel);

function Ask(): JSX.Element | null {
  return ownWork.value && <AskPanel work={ownWork.value} />;
}

function Lab(): JSX.Element | null {
  const work = ownWork.value;
  return work && <LabPanel work={work} onPlay={watchRun} onApply={(values) => onOwnWork(() => retune(values))} />;
}

const CONTENTS: Record<Panel, ComponentType<Props>> = {
  agents: Agents,
  tune: Tune,
  whatIf: WhatIf,
  log: Log,
  lab: Lab,
  ask: Ask,
};

export function SidePanel({ session }: Props): JSX.Element | null {
  const name = panel.value;
  if (!name) return null;
  const Content = CONTENTS[name];
  // A new key starts the panel at its top.
  const key = name === 'agents' ? `${session.selected.value} ${squadShown.value} ${question.value?.fall?.from}` : name;
  return (
    <aside key={key} class="side" aria-label={PANELS[name]}>
      {session.live || name === 'agents' || name === 'log' ? (
        <Content session={session} />
      ) : (
        <p class="section hint">A recording cannot be changed or run again. Pick a scene to use this panel.</p>
      )}
    </aside>
  );
}
