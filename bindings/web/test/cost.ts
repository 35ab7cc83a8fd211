// `node build/cost.js WORLD INPUTS`: bindings/cost/cost.rs, through the package.

import { readFileSync } from "node:fs";
import { Input, Player, Rules, World } from "strafix";

const [PASSES, PLAYERS, TICKS, INPUT_BYTES] = [10, 64, 2000, 8];

const [worldFile = "", inputsFile = ""] = process.argv.slice(2);
const world = World.load(worldFile, readFileSync(worldFile));
const rules = new Rules("quake3").with({ tick_ms: 15, "hull.width": 32, "hull.height": 72 });
const inputs = new DataView(Uint8Array.from(readFileSync(inputsFile)).buffer);

const input = new Input();
const fastestMs = new Float64Array(TICKS).fill(Number.POSITIVE_INFINITY);

function stepAll(players: Player[], tick: number): number {
  let [at, events] = [tick * PLAYERS * INPUT_BYTES, 0];
  for (const player of players) {
    input.forward = inputs.getInt8(at) / 127;
    input.side = inputs.getInt8(at + 1) / 127;
    input.jump = inputs.getUint8(at + 3) !== 0;
    input.yaw = inputs.getUint16(at + 6, true) * (360 / 65536);
    events += player.step(input, rules, world);
    at += INPUT_BYTES;
  }
  return events;
}

function pass(): string {
  const players = Array.from({ length: PLAYERS }, () => new Player(rules, world));
  let events = 0;
  fastestMs.forEach((fastest, tick) => {
    const began = performance.now();
    events += stepAll(players, tick);
    fastestMs[tick] = Math.min(fastest, performance.now() - began);
  });
  return `${events} ${players.reduce((all, player) => all ^ player.checksum(), 0n).toString(16)}`;
}

const [result] = Array.from({ length: PASSES }, pass);
const ns = (fastestMs.reduce((sum, ms) => sum + ms) * 1e6) / (PLAYERS * TICKS);
console.log(ns.toFixed(1), result);
