// The level in three.js, in the engine's own coordinates: units, with z up.

import type { Mesh as LevelMesh, World } from "strafix";
import {
  BufferAttribute,
  BufferGeometry,
  DirectionalLight,
  Fog,
  HemisphereLight,
  MathUtils,
  Mesh,
  PerspectiveCamera,
  Scene,
  SphereGeometry,
  WebGLRenderer,
} from "three";
import { HORIZON, MATERIALS, PLATFORM, SKY, TOWARDS_SUN } from "./materials";
import type { Session } from "./session";

const FAR = 60_000;
/** Shadows are cast within this distance of the eyes. */
const SHADOW_REACH = 3000;
const SHADOW_TEXELS = 2048;
/** The shadows' centre moves in steps of this size, so that their edges do not crawl. */
const SHADOW_STEP = 1024;

export class View {
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(74, 1, 3, FAR);
  readonly #sky = new Mesh(new SphereGeometry(FAR * 0.9), SKY);
  readonly #sun = new DirectionalLight("#ffe2c2", 2.8);
  #world: World | undefined;
  #parts: { body: number; mesh: Mesh }[] = [];

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#camera.rotation.order = "ZXY";
    const ambience = new HemisphereLight("#b9c4ff", "#4a3660", 1.3);
    ambience.position.set(0, 0, 1);
    const backlight = new DirectionalLight("#c9d4ff", 1.5);
    backlight.position.set(-0.8, -0.45, 0.2);
    const { shadow } = this.#sun;
    const [low, high] = [-SHADOW_REACH, SHADOW_REACH];
    Object.assign(shadow.camera, { left: low, right: high, bottom: low, top: high, far: 4 * high });
    shadow.mapSize.setScalar(SHADOW_TEXELS);
    shadow.normalBias = 5;
    this.#sun.castShadow = true;
    this.#scene.fog = new Fog(HORIZON, 500, 16_000);
    this.#scene.add(this.#sky, ambience, backlight, this.#sun, this.#sun.target);
    new ResizeObserver(() => this.#resize()).observe(canvas);
  }

  draw({ world, rules, player, camera, look, blend }: Session): void {
    if (world !== this.#world) this.#load(world);
    for (const { body, mesh } of this.#parts) {
      mesh.position.set(...world.bodyOffset(body, player.tick - 1 + blend, rules));
    }
    const eye = this.#camera.position.set(...camera.eye(blend));
    const { degToRad } = MathUtils;
    this.#camera.rotation.set(degToRad(90 - look.pitch), 0, degToRad(look.yaw - 90));
    this.#sky.position.copy(eye);
    const centre = this.#sun.target.position.copy(eye);
    centre.divideScalar(SHADOW_STEP).round().multiplyScalar(SHADOW_STEP);
    this.#sun.position.copy(centre).addScaledVector(TOWARDS_SUN, 2 * SHADOW_REACH);
    this.#renderer.render(this.#scene, this.#camera);
  }

  #load(world: World): void {
    for (const { mesh } of this.#parts) mesh.removeFromParent().geometry.dispose();
    this.#world = world;
    this.#parts = world.meshes().flatMap((part) => {
      const [mesh, body] = [drawable(part), part.body];
      part.free();
      return mesh ? [{ body, mesh }] : [];
    });
    for (const { mesh } of this.#parts) this.#scene.add(mesh);
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    this.#camera.aspect = clientWidth / clientHeight;
    this.#camera.updateProjectionMatrix();
  }
}

function drawable(part: LevelMesh): Mesh | undefined {
  const material = part.kind === "solid" && part.body !== 0 ? PLATFORM : MATERIALS[part.kind];
  if (!material) return undefined;
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(part.positions(), 3));
  geometry.computeVertexNormals();
  const mesh = new Mesh(geometry, material);
  mesh.castShadow = mesh.receiveShadow = !material.transparent;
  return mesh;
}
