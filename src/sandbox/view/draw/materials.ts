import { type Material, MeshLambertMaterial, ShaderMaterial, Vector2, Vector4 } from 'three';

/** Each is how much it darkens a tile, but `stagger`, the share of a tile by which each row is shifted. */
interface Tiling {
  chequer?: number;
  joint?: number;
  grain?: number;
  stagger?: number;
}

/** Tiles are laid in world space, so they run on unbroken over the pieces of a floor. */
export function tiledMaterial(
  tile: [number, number],
  { chequer = 0, joint = 0, grain = 0, stagger = 0 }: Tiling,
): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ flatShading: true });
  material.onBeforeCompile = (shader): void => {
    shader.uniforms.tile = { value: new Vector2(...tile) };
    shader.uniforms.tiling = { value: new Vector4(chequer, joint, grain, stagger) };
    shader.vertexShader = `varying vec3 spot;\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      `$&
      spot = position;
      #ifdef USE_INSTANCING
        spot = (instanceMatrix * vec4(position, 1.0)).xyz;
      #endif`,
    );
    shader.fragmentShader =
      `varying vec3 spot; uniform vec2 tile; uniform vec4 tiling;\n${shader.fragmentShader}`.replace(
        '#include <color_fragment>',
        `$&
      vec2 grid = spot.xz / tile;
      vec2 pixel = fwidth(grid) + 1e-5;
      grid.x += floor(grid.y) * tiling.w;
      vec2 cell = mod(floor(grid), 64.0);
      vec2 edge = (0.5 - abs(fract(grid) - 0.5)) / pixel;
      float inside = smoothstep(0.0, 1.2, min(edge.x, edge.y));
      float tone = tiling.x * mod(cell.x + cell.y, 2.0) + tiling.z * rand(cell / 64.0);
      float detail = 1.0 - smoothstep(0.15, 0.5, max(pixel.x, pixel.y));
      detail *= step(0.7, abs(normalize(cross(dFdx(spot), dFdy(spot))).y));
      float average = 0.5 * (tiling.x + tiling.z);
      diffuseColor.rgb *= 1.0 - mix(average, mix(average + tiling.y, tone, inside), detail);`,
      );
  };
  return material;
}

/** Metres over which the floor darkens toward whatever stands on it. */
export const CONTACT_REACH = 0.7;

export function contactShadowMaterial(): Material {
  return new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    vertexShader: `varying vec2 offset; varying vec2 reach;
      void main() {
        reach = 0.5 * vec2(length(instanceMatrix[0].xyz), length(instanceMatrix[2].xyz));
        offset = 2.0 * position.xz * reach;
        gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `varying vec2 offset; varying vec2 reach;
      void main() {
        float near = max(1.0 - length(max((abs(offset) - reach) / ${CONTACT_REACH} + 1.0, 0.0)), 0.0);
        gl_FragColor = vec4(0.05, 0.05, 0.12, 0.3 * near * near);
      }`,
  });
}
