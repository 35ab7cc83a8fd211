// A leaderboard's check, in Node: `node verify.js LEVEL REPLAY`.

import { readFileSync } from "node:fs";
import { Replay, Rules, World } from "strafix";

const [level = "", file = ""] = process.argv.slice(2);
const world = World.load(level, readFileSync(level));
const replay = new Replay(readFileSync(file), world);
const rules = new Rules("ahop");
const player = replay.playerAt(replay.ticks, world);
const { phase, seconds } = player.run(rules);
if (phase !== "finished" || !replay.isRecord(rules, world))
  throw new Error("not a finished ahop run");
console.log(
  `${seconds.toFixed(3)} s, checksum ${player.checksum().toString(16).padStart(16, "0")}`,
);
