// How things look. Grids are drawn in the shader from a mesh's own coordinates, so any level gets
// them with no textures, and they move with platforms.

import type { MeshKind } from "strafix";
import {
  AdditiveBlending,
  BackSide,
  Color,
  DoubleSide,
  type Material,
  MeshLambertMaterial,
  ShaderMaterial,
  Vector3,
} from "three";

export const HORIZON = new Color("#f0a98a");
export const TOWARDS_SUN = new Vector3(0.62, 0.6, 0.5).normalize();

/** The start of a vertex shader. It hands on the position and the normal. */
const PASS_FACE = /* glsl */ `
  varying vec3 place;
  varying vec3 facing;
  void main() {
    place = position;
    facing = normal;`;

const VERTEX_SHADER = /* glsl */ `${PASS_FACE}
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const GRID = /* glsl */ `
  varying vec3 place;
  varying vec3 facing;

  vec2 onFace() {
    vec3 size = abs(facing);
    return size.z > 0.7 ? place.xy : size.x > size.y ? place.yz : place.xz;
  }

  // Lines fade out before they are thinner than a pixel, so that they never shimmer.
  float lines(vec2 point, float spacing, float width) {
    vec2 blur = fwidth(point) + 1e-4;
    vec2 away = abs(fract(point / spacing + 0.5) - 0.5) * spacing;
    vec2 cover = clamp((max(vec2(width), blur) * 0.5 - away) / blur + 0.5, 0.0, 1.0);
    cover *= min(width / blur, 1.0) * (1.0 - smoothstep(0.2, 0.6, blur / spacing));
    return max(cover.x, cover.y);
  }

  float chequer(vec2 point, float spacing) {
    vec2 wave = sin(point * 3.14159265 / spacing) * spacing / (3.0 * fwidth(point) + 1e-4);
    return clamp(wave.x, -1.0, 1.0) * clamp(wave.y, -1.0, 1.0);
  }`;

/** Lit and gridded. Slopes too steep to stand on, which can be surfed, have their own colour. */
function surface(floor: string, wall = floor, ramp = floor): Material {
  const material = new MeshLambertMaterial();
  material.onBeforeCompile = (shader) => {
    shader.uniforms.tints = { value: [floor, ramp, wall].map((tint) => new Color(tint)) };
    shader.vertexShader = shader.vertexShader.replace("void main() {", PASS_FACE);
    shader.fragmentShader = `uniform vec3 tints[3];${GRID}\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      /* glsl */ `
      vec2 point = onFace();
      vec3 tint = facing.z > 0.7 ? tints[0] : facing.z > 0.05 ? tints[1] : tints[2];
      float major = lines(point, 128.0, 2.0);
      tint *= 1.0 + 0.1 * chequer(point, 128.0);
      diffuseColor.rgb = mix(tint, vec3(0.8, 0.9, 1.0), 0.14 * lines(point, 32.0, 0.8) + 0.4 * major);
      totalEmissiveRadiance += major * 0.2 * mix(tint, vec3(0.3, 0.8, 1.0), 0.6);`,
    );
  };
  return material;
}

/** A glowing cage that fades with distance. */
function zone(colour: string, fill = 0.03): Material {
  return new ShaderMaterial({
    uniforms: { tint: { value: new Color(colour) }, fill: { value: fill } },
    vertexShader: VERTEX_SHADER,
    fragmentShader: /* glsl */ `
      uniform vec3 tint;
      uniform float fill;
      ${GRID}
      void main() {
        float near = smoothstep(16.0, 400.0, 1.0 / gl_FragCoord.w);
        gl_FragColor = vec4(tint, near * (fill + 0.25 * lines(onFace(), 128.0, 2.0)));
        #include <colorspace_fragment>
      }`,
    transparent: true,
    blending: AdditiveBlending,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetUnits: -8,
  });
}

/** Kill zones are left out, since they usually wrap a whole level. */
export const MATERIALS: Record<MeshKind, Material | undefined> = {
  solid: surface("#44558c", "#6c6f9f", "#f2792b"),
  slick: surface("#9fdcf0"),
  ladder: surface("#d8b63c"),
  water: Object.assign(zone("#2f8cff", 0.3), { side: DoubleSide }),
  start: zone("#4dffa0"),
  checkpoint: zone("#5ee0ff"),
  finish: zone("#ff5ec8", 0.12),
  booster: zone("#ffd84d", 0.2),
  teleport: zone("#a77bff"),
  trigger: zone("#ffffff", 0.02),
  kill: undefined,
};

export const PLATFORM = surface("#1fb5a0");

export const SKY = new ShaderMaterial({
  uniforms: {
    horizon: { value: HORIZON },
    middle: { value: new Color("#7a6fb8") },
    zenith: { value: new Color("#141c4d") },
    sun: { value: TOWARDS_SUN },
  },
  vertexShader: VERTEX_SHADER,
  fragmentShader: /* glsl */ `
    uniform vec3 horizon, middle, zenith, sun;
    varying vec3 place;
    void main() {
      vec3 ray = normalize(place);
      float height = ray.z > 0.0 ? ray.z : -1.6 * ray.z;
      vec3 sky = mix(horizon, middle, 1.0 - exp(-9.0 * height));
      sky = mix(sky, zenith, smoothstep(0.05, 0.7, height));
      float near = max(dot(ray, sun), 0.0);
      sky += horizon * (0.25 * pow(near, 30.0) + 2.0 * smoothstep(0.9990, 0.9996, near));
      gl_FragColor = vec4(sky, 1.0);
      #include <colorspace_fragment>
    }`,
  side: BackSide,
  depthWrite: false,
});
