import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { OWN_OVERLAYS } from '../../depictions/index.ts';
import { OVERLAYS, type Overlay } from '../../session/moment.ts';
import { attempt, camera, labelsShown, overlays, toggleOverlay } from '../../state.ts';
import { CAMERA_MODES, type CameraMode, type View } from '../../view/types.ts';
import { Icon, Menu, type Props, Select } from '../controls.tsx';
import { toggleDriving } from './driving.tsx';

const CAMERAS: Record<CameraMode, string> = { orbit: 'Orbit', top: 'Top', follow: 'Follow' };
const OVERLAY_NAMES: Record<Overlay, string> = {
  navmesh: 'Navmesh',
  paths: 'Paths',
  sight: 'Sight cones',
  noises: 'Noises',
  beliefs: 'Believed positions',
  cover: 'Cover scores',
  parts: 'Squad parts',
};
const OF_THE_SELECTED: Overlay[] = ['beliefs', 'cover'];
/** A trace holds no navmesh and nobody's thoughts. */
const RECORDED: Overlay[] = ['noises', 'parts'];

export function ViewControls({ session, view }: Props & { view: View }): JSX.Element {
  const storey = useSignal('auto');
  function showStorey(value: string): void {
    storey.value = value;
    view.setStorey(value === 'auto' ? value : Number(value));
  }
  useEffect(() => showStorey('auto'), [session.run.scene.level]);
  const storeys = view
    .storeys()
    .map((_, i): [string, string] => [String(i), i ? `Up to floor ${i}` : 'Ground floor only']);
  return (
    <div class="view-controls">
      {session.live && !session.atEnd.value && (
        <button
          type="button"
          aria-label="Take over the leader"
          aria-pressed={Boolean(session.driver.value)}
          onClick={() => attempt(() => toggleDriving(session))}
        >
          <Icon name="aim" />
          <span class="wide-only">{session.driver.value ? 'Hand back' : 'Take over'}</span>
        </button>
      )}
      <Menu icon="layers" label="View">
        <fieldset class="segments" aria-label="Camera">
          {CAMERA_MODES.map((mode) => (
            <button key={mode} type="button" aria-pressed={camera.value === mode} onClick={() => (camera.value = mode)}>
              {CAMERAS[mode]}
            </button>
          ))}
          <button
            type="button"
            onClick={() => {
              camera.value = 'free';
              view.showAll();
            }}
          >
            All
          </button>
        </fieldset>
        <Select
          bare
          label="Floors"
          value={storey.value}
          options={[['auto', 'Floors follow the action'], ...storeys]}
          onChange={showStorey}
        />
        <label class="check">
          <input
            type="checkbox"
            checked={labelsShown.value}
            onChange={() => (labelsShown.value = !labelsShown.value)}
          />
          State labels
        </label>
        {OVERLAYS.filter((overlay) => session.live || RECORDED.includes(overlay)).map((overlay) => (
          <label key={overlay} class="check">
            <input type="checkbox" checked={overlays.value.has(overlay)} onChange={() => toggleOverlay(overlay)} />
            {OVERLAY_NAMES[overlay]}
            {OF_THE_SELECTED.includes(overlay) && <small>selected agent</small>}
          </label>
        ))}
        {[...OWN_OVERLAYS]
          .filter(([, { isOffered }]) => isOffered?.(session.run.scene) ?? true)
          .map(([name, { label }]) => (
            <label key={name} class="check">
              <input type="checkbox" checked={overlays.value.has(name)} onChange={() => toggleOverlay(name)} />
              {label}
            </label>
          ))}
      </Menu>
    </div>
  );
}
