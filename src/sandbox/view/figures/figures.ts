import {
  Color,
  Euler,
  type Frustum,
  GreaterDepth,
  Group,
  Matrix4,
  MeshBasicMaterial,
  Quaternion,
  Sphere,
  Vector3,
} from 'three';
import type { ResolvedScene } from '../../../core/definitions.ts';
import { Layer } from '../draw/layer.ts';
import { QUARTER, standing } from '../draw/model.ts';
import type { Actor, Picture } from '../picture.ts';
import { BAG } from '../place/fixture-models.ts';
import { createOutfit, type Outfit } from './outfits.ts';
import type { Pose } from './pose.ts';
import { blendedPose } from './poses.ts';

// Metres.
const ARM_BONE = 0.3;
const LEG_BONE = 0.41;
const ANKLE = 0.07;

const UP = new Vector3(0, 1, 0);
const BOOTS = new Color('#20232b');
const DEAD_CLOTH = '#70747d';
const SLUNG = new Matrix4().makeRotationFromEuler(new Euler(-QUARTER, 0.5, 0)).setPosition(-0.1, 0.15, -0.2);
const CARRIED = new Matrix4().makeRotationZ(0.5).setPosition(0, 0.3, -0.36);
const SIDES = [
  { sign: 1, hand: ['leftX', 'leftY', 'leftZ'], foot: ['leftFootX', 'leftFootY', 'leftFootZ'] },
  { sign: -1, hand: ['rightX', 'rightY', 'rightZ'], foot: ['rightFootX', 'rightFootY', 'rightFootZ'] },
] as const;

const [root, trunk, local, world] = Array.from({ length: 4 }, () => new Matrix4());
const [start, end, bend, joint, along, middle, size] = Array.from({ length: 7 }, () => new Vector3());
const [euler, rotation, reach] = [new Euler(0, 0, 0, 'YXZ'), new Quaternion(), new Sphere(undefined, 4)];

function turned(pitch: number, yaw: number): Matrix4 {
  return local.makeRotationFromEuler(euler.set(pitch, yaw, 0));
}

/** Jointed figures, and a flat twin of each that shows only where the level hides it. */
export class Figures extends Group {
  // The twins are drawn after the level and before the figures, so that a figure does not show through itself.
  private readonly hidden = new Layer({
    order: 1,
    material: () => new MeshBasicMaterial({ depthFunc: GreaterDepth, depthWrite: false, color: '#b4b4b4' }),
  });
  private readonly solid = new Layer({ order: 2 });
  private readonly outfits = new Map<string, Outfit>();
  private twinColour: Color | null = null;

  constructor() {
    super();
    this.add(this.hidden, this.solid);
  }

  forgetOutfits(): void {
    this.outfits.clear();
  }

  draw(picture: Picture, frustum: Frustum): void {
    const { earlier = [], previous, current } = picture.moment;
    const frames = [...earlier, previous, current];
    this.solid.begin();
    this.hidden.begin();
    for (const actor of picture.actors.values()) {
      reach.center.set(...actor.at);
      if (!picture.shows(actor.at) || !frustum.intersectsSphere(reach)) continue;
      const outfit = this.outfitOf(actor, picture.scene);
      this.drawFigure(actor, outfit, blendedPose(frames, actor.index, picture.time, outfit.unarmed));
    }
    this.solid.end();
    this.hidden.end();
  }

  private outfitOf({ view, index, style }: Actor, scene: ResolvedScene): Outfit {
    const colour = view.state[0] === 'DEAD' ? DEAD_CLOTH : style.colour;
    const key = `${index}${colour}${view.role}`;
    let outfit = this.outfits.get(key);
    if (!outfit) {
      const spec = scene.agents.find(({ id }) => id === view.id) ?? scene.agents.find(({ role }) => role === view.role);
      outfit = createOutfit(view.role, colour, index, spec);
      this.outfits.set(key, outfit);
    }
    return outfit;
  }

  private drawFigure(actor: Actor, outfit: Outfit, pose: Pose): void {
    const { solid } = this;
    const { view } = actor;
    const shielded = view.shield > 0 && pose.fall < 0.5;
    const braced = shielded && pose.slung < 0.5;
    this.twinColour = view.state[0] === 'DEAD' ? null : outfit.sleeves;
    // Falling turns the body about its feet, and slides it so that it lies over the agent's place.
    root.copy(standing(actor.at, actor.yaw));
    root.multiply(turned(-pose.fall * QUARTER, 0).setPosition(0, pose.fall * 0.16, pose.fall * 0.85));
    trunk.multiplyMatrices(root, turned(pose.lean, pose.twist).setPosition(0, pose.hip, pose.lunge));

    solid.draw(outfit.trunk, world.copy(trunk).scale(size.set(outfit.build, 1, outfit.build)));
    this.twin(local.multiplyMatrices(world, outfit.trunk[0].matrix));
    solid.draw(outfit.head, world.multiplyMatrices(trunk, turned(pose.nod, pose.look).setPosition(0, 0.7, 0.01)));
    this.twin(local.multiplyMatrices(world, outfit.head[0].matrix));
    if (view.carrying) solid.draw(BAG, world.multiplyMatrices(trunk, CARRIED));
    if (shielded && !braced)
      solid.draw(outfit.shield, world.multiplyMatrices(trunk, local.makeTranslation(0, 0.15, -0.26)));
    if (braced) {
      const height = Math.max(pose.hip + 0.04, 0.66);
      solid.draw(outfit.shield, world.multiplyMatrices(root, turned(-0.06, 0.12).setPosition(0.16, height, 0.55)));
    }

    for (const { sign, hand, foot } of SIDES) {
      start.set(sign * 0.11, pose.hip, pose.lunge).applyMatrix4(root);
      end.set(pose[foot[0]], pose[foot[1]] + ANKLE, pose[foot[2]]).applyMatrix4(root);
      bend.set(sign * 0.15, 0.2, 1).transformDirection(root);
      this.limb(LEG_BONE, 0.18 * outfit.build, outfit.trousers);
      world
        .copy(root)
        .setPosition(end)
        .multiply(local.makeScale(0.16, 0.14, 0.3).setPosition(0, 0, 0.05));
      solid.put('soft', BOOTS, world);

      start.set(sign * 0.26 * outfit.build, 0.47, 0).applyMatrix4(trunk);
      if (braced && sign > 0) end.set(0.2, pose.hip + 0.25, 0.48).applyMatrix4(root);
      else end.set(pose[hand[0]], pose[hand[1]], pose[hand[2]]).applyMatrix4(trunk);
      bend.set(sign * 0.7, -1, -0.3).transformDirection(trunk);
      this.limb(ARM_BONE, 0.135 * outfit.build, outfit.sleeves);
      solid.put('soft', outfit.hands, world.makeScale(0.12, 0.12, 0.12).setPosition(end));
    }

    // `end` is now the right hand.
    if (pose.slung > 0.5) world.multiplyMatrices(trunk, SLUNG);
    else world.multiplyMatrices(root, turned(pose.gunPitch, pose.gunYaw)).setPosition(end);
    solid.draw(outfit.gun, world);
    actor.muzzle.set(0, 0.075, outfit.gunLength).applyMatrix4(world);
  }

  /** Two equal bones from `start` toward `end`, with the joint pushed toward `bend`. Leaves `end` where they reach. */
  private limb(bone: number, thickness: number, colour: Color): void {
    along.subVectors(end, start).clampLength(0.01, bone * 1.995);
    end.addVectors(start, along);
    bend.projectOnPlane(along).setLength(Math.sqrt(bone * bone - along.lengthSq() / 4));
    joint.lerpVectors(start, end, 0.5).add(bend);
    this.bone(start, joint, thickness, colour);
    this.bone(joint, end, thickness * 0.86, colour);
  }

  private bone(from: Vector3, to: Vector3, thickness: number, colour: Color): void {
    size.set(thickness, along.subVectors(to, from).length() + thickness * 0.6, thickness);
    world.compose(middle.lerpVectors(from, to, 0.5), rotation.setFromUnitVectors(UP, along.normalize()), size);
    this.solid.put('soft', colour, world);
  }

  private twin(matrix: Matrix4): void {
    if (this.twinColour) this.hidden.put('soft', this.twinColour, matrix);
  }
}
