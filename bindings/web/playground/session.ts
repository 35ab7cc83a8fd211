// What is on screen: someone playing, or a replay.

import {
  Camera,
  Clock,
  Input,
  Look,
  Player,
  Recorder,
  Replay,
  type Rules,
  type World,
} from "strafix";
import type { Controls } from "./controls";

/** How much history the speed graph shows. */
export const GRAPH_SECONDS = 6;
/** A replay's view takes about this long to follow a flick. */
const VIEW_EASING_SECONDS = 0.05;

export interface Session {
  readonly world: World;
  readonly rules: Rules;
  readonly player: Player;
  readonly camera: Camera;
  /** That of the last tick. */
  readonly input: Input;
  readonly look: { readonly yaw: number; readonly pitch: number };
  /** How far to draw from the tick before last to the last. */
  readonly blend: number;
  /** After each of the ticks that the graph shows. */
  readonly speeds: ArrayLike<number>;
  advance(seconds: number): void;
  replayBytes(): Uint8Array<ArrayBuffer>;
}

export class Play implements Session {
  readonly player: Player;
  readonly camera: Camera;
  readonly input = new Input();
  readonly look: Look;
  readonly speeds: number[] = [];
  #clock: Clock;
  #recorder: Recorder;

  constructor(
    readonly world: World,
    public rules: Rules,
    readonly controls: Controls,
  ) {
    this.player = new Player(rules, world);
    this.camera = new Camera(this.player, rules);
    this.look = new Look(world.spawns()[0]?.yaw ?? 0);
    this.#clock = new Clock(rules);
    this.#recorder = new Recorder(this.player, rules, world);
  }

  get blend(): number {
    return this.#clock.blend;
  }

  /** Plays on under other rules. A replay has one set, so recording starts again from here. */
  tune(rules: Rules): void {
    this.rules = rules;
    this.#clock = new Clock(rules);
    this.#recorder = new Recorder(this.player, rules, this.world);
  }

  advance(seconds: number): void {
    const { player, input, rules } = this;
    for (let ticks = this.#clock.advance(seconds); ticks > 0; ticks--) {
      this.controls.read(input);
      this.look.aim(input);
      player.step(input, rules, this.world);
      this.#recorder.add(input, player);
      this.look.follow(player);
      this.camera.follow(player, rules);
      this.speeds.push(player.speed);
    }
    this.speeds.splice(0, this.speeds.length - Math.ceil(GRAPH_SECONDS / rules.tickSeconds));
  }

  replayBytes(): Uint8Array<ArrayBuffer> {
    return this.#recorder.toBytes();
  }
}

export class Viewing implements Session {
  readonly replay: Replay;
  readonly rules: Rules;
  readonly look = { yaw: 0, pitch: 0 };
  player: Player;
  camera: Camera;
  input = new Input();
  /** How many of the replay's ticks have been played. */
  position = 0;
  paused = false;
  readonly #clock: Clock;
  readonly #speeds: Float32Array;

  constructor(
    readonly bytes: Uint8Array<ArrayBuffer>,
    readonly world: World,
    readonly caption: string,
  ) {
    this.replay = new Replay(bytes, world);
    this.rules = this.replay.rules();
    this.player = this.replay.playerAt(0, world);
    this.camera = new Camera(this.player, this.rules);
    this.#clock = new Clock(this.rules);
    this.#speeds = this.replay.speeds();
    this.seek(0);
  }

  get blend(): number {
    return this.paused ? 1 : this.#clock.blend;
  }

  get speeds(): Float32Array {
    const first = this.position - Math.ceil(GRAPH_SECONDS / this.rules.tickSeconds);
    return this.#speeds.subarray(Math.max(first, 0), this.position);
  }

  seek(position: number): void {
    this.position = position;
    this.player = this.replay.playerAt(position, this.world);
    this.camera = new Camera(this.player, this.rules);
    this.input = this.replay.input(Math.max(position - 1, 0)) ?? new Input();
    this.#turnView(1);
  }

  togglePause(): void {
    if (this.paused && this.position === this.replay.ticks) this.seek(0);
    this.paused = !this.paused;
  }

  advance(seconds: number): void {
    for (let ticks = this.#clock.advance(seconds); ticks > 0 && !this.paused; ticks--) {
      const input = this.replay.input(this.position);
      this.paused = input === undefined;
      if (input) this.#step(input);
    }
    this.#turnView(1 - Math.exp(-seconds / VIEW_EASING_SECONDS));
  }

  replayBytes(): Uint8Array<ArrayBuffer> {
    return this.bytes;
  }

  #step(input: Input): void {
    this.input = input;
    this.position++;
    this.player.step(input, this.rules, this.world);
    this.camera.follow(this.player, this.rules);
  }

  #turnView(share: number): void {
    this.look.yaw += shortestTurn(this.input.yaw - this.look.yaw) * share;
    this.look.pitch += (this.input.pitch - this.look.pitch) * share;
  }
}

/** The same turn, from -180 to 180 degrees. */
export function shortestTurn(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}
