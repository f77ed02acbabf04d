import { MathUtils, MOUSE, PerspectiveCamera, Spherical, TOUCH, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { frameAction } from './director.ts';
import type { Actor, Instant } from './picture.ts';
import type { CameraMode } from './types.ts';

const FIELD_OF_VIEW = 30;
/** Radians from straight down, and round from +z. */
const TILT = 0.78;
const TURN = 0.42;
const FOLLOW_RADIUS = 6.5;
/** Seconds of the run in which the camera covers most of the way to where it should be. */
const LAG = { orbit: 0.8, top: 0.8, follow: 0.2 };
/** A longer jump in time, in seconds, is a seek: the camera cuts. */
const LONGEST_GLIDE = 4;
/** While paused, the camera stays put within this many seconds of where it last moved, so that steps can be compared. */
const RESTS_WITHIN = 1.01;
/** A picture narrower or lower than this is a phone's. */
const CRAMPED_PIXELS = 420;
const CLOSE_UP_RADIUS = 4.5;
/** The share of the picture's radius by which the selected agent may be off its centre. */
const OFF_CENTRE = 0.6;
const CLICK_SLOP_PIXELS = 5;
const ZOOM_KEYS: Record<string, number> = { '+': 0.8, '=': 0.8, '-': 1.25 };

/** Whether a press has moved so little that it is still a click. */
export function staysPut(press: MouseEvent, now: MouseEvent): boolean {
  return Math.hypot(now.x - press.x, now.y - press.y) < CLICK_SLOP_PIXELS;
}

/** Keeps the action in sight until the user takes over. It moves with the run's time, so it rests when the run does. */
export class CameraRig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly controls: OrbitControls;
  mode: CameraMode = 'orbit';
  /** Whose storey is shown. */
  subject: Actor | undefined;
  private automatic = true;
  private steering = false;
  private reserved = false;
  private lead: string | null = null;
  private seconds = Number.NaN;
  /** Who was selected, in a picture of what size. */
  private shot = '';

  constructor(canvas: HTMLCanvasElement, onMoved: () => void, onTaken: () => void) {
    this.controls = new OrbitControls(this.camera, canvas);
    Object.assign(this.controls, {
      screenSpacePanning: false,
      minDistance: 4,
      maxDistance: 2500,
      keyPanSpeed: 30,
      keyRotateSpeed: 20,
    });
    this.controls.addEventListener('change', () => {
      if (this.steering) return;
      if (this.automatic && this.mode !== 'follow') {
        this.automatic = false;
        onTaken();
      }
      onMoved();
    });
    this.ignoreTremor(canvas);
    canvas.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || !Object.hasOwn(ZOOM_KEYS, event.key)) return;
      this.camera.position.lerp(this.controls.target, 1 - ZOOM_KEYS[event.key]);
      this.controls.update();
    });
    this.setMode('orbit');
  }

  /** Metres from the focus to the nearer edge of the picture. */
  get radius(): number {
    return this.camera.position.distanceTo(this.controls.target) * this.spread();
  }

  /** At the focus. */
  get pixelsPerMetre(): number {
    const { clientWidth, clientHeight } = this.controls.domElement as HTMLElement;
    return Math.min(clientWidth, clientHeight) / (2 * this.radius);
  }

  /** Up the screen, along the ground. */
  get forward(): Vector3 {
    const turn = this.controls.getAzimuthalAngle();
    return new Vector3(-Math.sin(turn), 0, -Math.cos(turn));
  }

  setMode(mode: CameraMode): void {
    this.mode = mode;
    this.controls.maxPolarAngle = mode === 'top' ? 0 : 1.4;
    this.bindInput();
    const direction = new Vector3().setFromSpherical(
      mode === 'top' ? new Spherical(1, 1e-4, 0) : new Spherical(1, TILT, TURN),
    );
    this.place(this.controls.target, FOLLOW_RADIUS, direction);
    this.automatic = true;
    this.cut();
  }

  /** Makes the next move a cut, and not a glide. */
  cut(): void {
    this.seconds = Number.NaN;
  }

  reserveInput(reserved: boolean): void {
    this.reserved = reserved;
    this.bindInput();
  }

  lookAt(centre: Vector3, radius: number): void {
    this.automatic = false;
    this.place(centre, radius);
  }

  track(instant: Instant, middle: Vector3): void {
    const elapsed = Math.abs(instant.seconds - this.seconds);
    const glides = elapsed < LONGEST_GLIDE;
    const rests = Boolean(instant.moment.paused) && elapsed <= RESTS_WITHIN;
    const action = frameAction(instant, middle, glides ? this.lead : null);
    const leader =
      this.mode === 'follow' ? [...instant.actors.values()].find(({ view, down }) => view.leader && !down) : undefined;
    if (!rests) {
      this.seconds = instant.seconds;
      this.lead = action?.lead.view.id ?? null;
    }
    const { selected } = instant;
    const followed = this.subject?.view.id;
    this.subject = selected ?? leader ?? instant.actors.get(this.lead ?? '') ?? action?.lead;
    const { clientWidth, clientHeight } = this.controls.domElement as HTMLElement;
    const shot = `${selected?.view.id} ${clientWidth} ${clientHeight}`;
    const isNewShot = shot !== this.shot;
    this.shot = shot;
    if (!this.automatic || !action || !this.subject) return;

    const share = rests ? 0 : glides ? 1 - Math.exp(-elapsed / LAG[this.mode]) : 1;
    const { target } = this.controls;
    const chest = new Vector3(...this.subject.at).setY(this.subject.at[1] + 1);
    if (this.mode === 'follow') {
      this.place(target.clone().lerp(chest, followed === this.subject.view.id ? share : 1), this.radius);
      return;
    }
    const isCramped = Math.min(clientWidth, clientHeight) < CRAMPED_PIXELS;
    const closeUp = selected !== undefined && isCramped;
    const radius = closeUp ? CLOSE_UP_RADIUS : action.radius * (this.mode === 'top' ? 1.4 : 0.9);
    const centre = action.centre.setY(action.centre.y + 1);
    // The selected agent stays in the picture, and has a small picture to itself.
    if (selected)
      centre
        .sub(chest)
        .clampLength(0, closeUp ? 0 : OFF_CENTRE * radius)
        .add(chest);
    const cuts = !glides || (selected !== undefined && isNewShot && (closeUp || !this.shows(chest)));
    if (cuts) this.place(centre, radius);
    else if (!rests)
      this.place(
        target.clone().lerp(centre, closeUp ? Math.min(1, 3 * share) : share),
        MathUtils.lerp(this.radius, radius, share / 2),
      );
  }

  /** Sets the depth range to suit the distance, which keeps thin details from flickering. */
  focus(): void {
    const distance = this.camera.position.distanceTo(this.controls.target);
    Object.assign(this.camera, { near: distance / 8, far: distance * 6 + 200 });
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }

  private shows(point: Vector3): boolean {
    this.focus();
    const { x, y } = point.clone().project(this.camera);
    return Math.max(Math.abs(x), Math.abs(y)) < 0.85;
  }

  private spread(): number {
    return Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) * Math.min(this.camera.aspect, 1);
  }

  private place(
    centre: Vector3,
    radius: number,
    direction = this.camera.position.clone().sub(this.controls.target),
  ): void {
    this.controls.target.copy(centre);
    this.camera.position.copy(centre).add(direction.setLength(radius / this.spread()));
    this.steering = true;
    this.controls.update();
    this.steering = false;
  }

  private bindInput(): void {
    const { controls, reserved, mode } = this;
    const top = mode === 'top';
    controls.enablePan = mode !== 'follow';
    controls.mouseButtons = {
      LEFT: reserved ? null : top ? MOUSE.PAN : MOUSE.ROTATE,
      MIDDLE: MOUSE.PAN,
      RIGHT: reserved && !top ? MOUSE.ROTATE : MOUSE.PAN,
    };
    controls.touches = { ONE: reserved ? null : top ? TOUCH.PAN : TOUCH.ROTATE, TWO: TOUCH.DOLLY_PAN };
    controls.stopListenToKeyEvents();
    if (!reserved) controls.listenToKeyEvents(controls.domElement as HTMLElement);
  }

  /** A hand that shakes during a click must not take the camera over. */
  private ignoreTremor(canvas: HTMLCanvasElement): void {
    let press: PointerEvent | null = null;
    canvas.addEventListener('pointerdown', (event) => {
      press = event;
    });
    const hold = (event: PointerEvent): void => {
      if (press && event.buttons && staysPut(press, event)) event.stopImmediatePropagation();
      else press = null;
    };
    canvas.addEventListener('pointermove', hold, { capture: true });
  }
}
