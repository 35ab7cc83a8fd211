// `node build/cost.js WORLD INPUTS`: bindings/cost/cost.rs, through the package.

import { readFileSync } from "node:fs";
import { Input, Player, Rules, World } from "strafix";

const [PASSES, PLAYERS, INPUT_BYTES] = [10, 64, 8];

const [worldFile = "", inputsFile = ""] = process.argv.slice(2);
const world = World.load(worldFile, readFileSync(worldFile));
const rules = new Rules("quake3").with({ tick_ms: 15, "hull.width": 32, "hull.height": 72 });
const inputs = new DataView(Uint8Array.from(readFileSync(inputsFile)).buffer);

function pass(): { ns: number; events: number; checksum: bigint } {
  const players = Array.from({ length: PLAYERS }, () => new Player(rules, world));
  const input = new Input();
  const began = performance.now();
  let events = 0;
  for (let at = 0; at < inputs.byteLength; ) {
    for (const player of players) {
      input.forward = inputs.getInt8(at) / 127;
      input.side = inputs.getInt8(at + 1) / 127;
      input.jump = inputs.getUint8(at + 3) !== 0;
      input.yaw = inputs.getUint16(at + 6, true) * (360 / 65536);
      events += player.step(input, rules, world);
      at += INPUT_BYTES;
    }
  }
  const ns = ((performance.now() - began) * 1e6 * INPUT_BYTES) / inputs.byteLength;
  return { ns, events, checksum: players.reduce((all, player) => all ^ player.checksum(), 0n) };
}

const { ns, events, checksum } = Array.from({ length: PASSES }, pass).reduce((best, next) =>
  next.ns < best.ns ? next : best,
);
console.log(ns.toFixed(1), `${events}`, checksum.toString(16));
