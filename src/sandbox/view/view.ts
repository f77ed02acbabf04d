import { Box3, Plane, type Ray, Raycaster, Vector2, Vector3, WebGLRenderer } from 'three';
import type { ResolvedScene } from '../../core/definitions.ts';
import type { Point } from '../../core/vec3.ts';
import type { Moment } from '../session/moment.ts';
import { CameraRig, staysPut } from './camera-rig.ts';
import { Hud } from './hud/hud.ts';
import { type Actor, type Instant, readInstant } from './picture.ts';
import { lookOf } from './place/things.ts';
import { Stage } from './stage.ts';
import { NoWebGlError, type Picked, type View, type ViewOptions } from './types.ts';

/** Pixels from a figure within which a click still picks it: a finger is wider than a distant agent. */
const PICK_REACH = 16;

function createRenderer(): WebGLRenderer {
  let renderer: WebGLRenderer;
  try {
    renderer = new WebGLRenderer({ antialias: true });
  } catch (cause) {
    const advice = 'Turn on hardware acceleration in its settings, or try another browser.';
    throw new NoWebGlError(`This browser cannot draw the 3D view, which needs WebGL 2. ${advice}`, { cause });
  }
  renderer.shadowMap.enabled = true;

  return renderer;
}

/** Fills `container`, which must be positioned. Throws NoWebGlError. */
export function createView(container: HTMLElement, options: ViewOptions = {}): View {
  const renderer = createRenderer();
  const canvas = renderer.domElement;
  const stage = new Stage(options.scenery ?? true);
  const rig = new CameraRig(canvas, drawSoon, () => options.onCameraTaken?.());
  const hud = new Hud(rig.camera);
  let scene: ResolvedScene | null = null;
  let instant: Instant | null = null;
  let request = 0;
  let pictures = 0;
  let press: PointerEvent | null = null;

  function draw(moment: Moment): void {
    cancelAnimationFrame(request);
    request = 0;
    if (!scene) return;
    instant = readInstant(scene, moment);
    rig.track(instant, stage.building.bounds.getCenter(new Vector3()));
    rig.focus();
    const { left, top } = canvas.getBoundingClientRect();
    hud.begin(
      (options.covered?.() ?? []).map(({ x, y, width, height }) => new DOMRect(x - left, y - top, width, height)),
    );
    stage.compose(instant, rig, hud, options.onPaint);
    if (renderer.getContext().isContextLost()) return;
    renderer.render(stage, rig.camera);
    pictures++;
  }

  function redraw(): void {
    request = 0;
    if (instant) draw(instant.moment);
  }

  function drawSoon(): void {
    request ||= requestAnimationFrame(redraw);
  }

  function resize(): void {
    const [width, height] = [Math.max(container.clientWidth, 1), Math.max(container.clientHeight, 1)];
    const ratio = Math.min(devicePixelRatio, 2);
    if (ratio === renderer.getPixelRatio() && renderer.getSize(new Vector2()).equals(new Vector2(width, height)))
      return;
    renderer.setDrawingBufferSize(width, height, ratio);
    hud.resize(width, height, ratio);
    stage.lighting.resize(Math.max(width, height) * ratio);
    rig.camera.aspect = width / height;
    redraw();
  }

  function rayAt(x: number, y: number): Ray {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height), rig.camera);
    return caster.ray;
  }

  function project(point: Point): { x: number; y: number } {
    const { left, top } = canvas.getBoundingClientRect();
    rig.focus();
    const { x, y } = hud.project(point);
    return { x: x + left, y: y + top };
  }

  function pick(x: number, y: number): Picked {
    const ray = rayAt(x, y);
    let nearest: Actor | undefined;
    let least = Math.max(0.55, PICK_REACH / rig.pixelsPerMetre) ** 2;
    for (const actor of instant?.actors.values() ?? []) {
      const feet = new Vector3(...actor.at);
      const gap = ray.distanceSqToSegment(feet, feet.clone().setY(feet.y + actor.height));
      if (gap < least && stage.building.shows(actor.at)) [nearest, least] = [actor, gap];
    }
    const point = stage.building.cast(ray, true)?.toArray() ?? null;
    return { agent: nearest?.view.id ?? null, thing: nearest ? null : thingOn(ray), point };
  }

  /** Of those whose outline the ray meets, the one that it passes nearest to the middle of. */
  function thingOn(ray: Ray): string | null {
    const slack = Math.max(0.3, PICK_REACH / 2 / rig.pixelsPerMetre);
    const met = (instant?.placed ?? []).flatMap((thing) => {
      const { size, lift = 0 } = lookOf(thing);
      const middle = new Vector3(...thing.at).setY(thing.at[1] + lift + size[1] / 2);
      const box = new Box3().setFromCenterAndSize(middle, new Vector3(...size)).expandByScalar(slack);
      const isMet = stage.building.shows(thing.at) && ray.intersectsBox(box);
      return isMet ? { key: thing.key, gap: ray.distanceSqToPoint(middle) } : [];
    });
    return met.sort((a, b) => a.gap - b.gap)[0]?.key ?? null;
  }

  canvas.style.cssText =
    'position:absolute;inset:0;width:100%;height:100%;touch-action:none;outline-offset:-2px;outline-color:#7d8aa5';
  hud.canvas.style.cssText = 'position:absolute;inset:0;width:100%;height:100%;pointer-events:none';
  hud.canvas.ariaHidden = 'true';
  Object.assign(canvas, {
    tabIndex: 0,
    role: 'application',
    ariaLabel: '3D view. Arrow keys move the camera, shift and arrows turn it, plus and minus zoom.',
  });
  canvas.addEventListener('webglcontextrestored', drawSoon);
  canvas.addEventListener('pointerdown', (event) => {
    press = event.isPrimary && event.button === 0 ? event : null;
  });
  canvas.addEventListener('pointerup', (event) => {
    if (press && staysPut(press, event)) options.onPick?.(pick(event.x, event.y));
    press = null;
  });
  container.prepend(canvas, hud.canvas);
  const observer = new ResizeObserver(resize);
  observer.observe(container);
  resize();

  /** A setter that shows its effect at the next frame. */
  function redrawing<Args extends unknown[]>(change: (...args: Args) => void): (...args: Args) => void {
    return (...args) => {
      change(...args);
      drawSoon();
    };
  }

  return {
    canvas,
    draw,
    pick,
    project,
    setScene(next, level) {
      // The last moment's frames belong to the last scene.
      if (next !== scene) {
        instant = null;
        rig.cut();
      }
      scene = next;
      stage.load(next, level);
    },
    setCamera: redrawing((mode) => rig.setMode(mode)),
    lookAt: redrawing((point, radius) => rig.lookAt(new Vector3(...point), radius)),
    showAll: redrawing(() => {
      const bounds = stage.building.bounds.isEmpty() ? new Box3().expandByScalar(10) : stage.building.bounds;
      const { x, z } = bounds.getSize(new Vector3());
      const { aspect } = rig.camera;
      const radius = 0.58 * Math.max(x / aspect, z) * Math.min(aspect, 1);
      rig.lookAt(bounds.getCenter(new Vector3()), radius + 1);
    }),
    setStorey: redrawing((storey) => {
      stage.storey = storey;
    }),
    storeys: () => stage.building.storeys,
    reserveInput: (reserved) => rig.reserveInput(reserved),
    heading: () => [rig.forward.x, rig.forward.z],
    pickAtHeight: (x, y, height) =>
      rayAt(x, y)
        .intersectPlane(new Plane(new Vector3(0, 1, 0), -height), new Vector3())
        ?.toArray() ?? null,
    stats() {
      const { render, memory, programs } = renderer.info;
      return {
        drawCalls: render.calls,
        triangles: render.triangles,
        ...memory,
        programs: programs?.length ?? 0,
        pictures,
      };
    },
    dispose() {
      cancelAnimationFrame(request);
      scene = instant = null;
      observer.disconnect();
      rig.controls.dispose();
      stage.dispose();
      renderer.dispose();
      renderer.forceContextLoss();
      canvas.remove();
      hud.canvas.remove();
    },
  };
}
