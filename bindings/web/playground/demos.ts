// "Show me": bots play the course, and each run is recorded as a replay.

import {
  Input,
  Performer,
  Player,
  Recorder,
  Rules,
  type Technique,
  type Vec3,
  type World,
} from "strafix";
import { shortestTurn } from "./session";

/** Gives each tick's input, and nothing once it is done. */
type Pilot = (player: Player, rules: Rules, world: World) => Input | undefined;

export interface Demo {
  name: string;
  preset: string;
  advice: string;
  start?: Vec3;
  pilot: () => Pilot;
}

/** The runway lies west of the spawn, and the ramp north of the tower. */
const RUNWAY = { heading: 180, endX: -7600 };
const RAMP = { heading: 90, top: [2700, 0, 513] } as const;
const LONGEST_SECONDS = 12;

export const DEMOS: readonly Demo[] = [
  {
    name: "Bunny hop",
    preset: "hl2-2004",
    advice: "Jump on the tick you land, so friction never acts. These rules boost every hop.",
    pilot: () => hopper("bunnyHop"),
  },
  {
    name: "Strafe jump",
    preset: "bhop",
    advice: "In the air, hold a side key and turn the same way.",
    pilot: () => hopper("strafeHop"),
  },
  {
    name: "Back hop",
    preset: "hl2",
    advice: "ABH: jump, turn round, and hop crouched with no movement key.",
    pilot: () => hopper("abh"),
  },
  {
    name: "Side hop",
    preset: "hl2",
    advice: "ASH: look about 45 degrees aside, and hop holding back and a side key.",
    pilot: () => hopper("ash"),
  },
  {
    name: "Forward hop",
    preset: "hl2",
    advice: "AFH: look ahead, and tap back on each take-off.",
    pilot: () => hopper("afh"),
  },
  {
    name: "Surf",
    preset: "surf",
    advice: "Let go of forward, and hold the side key that points into the ramp.",
    start: RAMP.top,
    pilot: surfer,
  },
];

export function record(demo: Demo, course: World): Uint8Array<ArrayBuffer> {
  const rules = new Rules(demo.preset);
  const player = new Player(rules, course, demo.start);
  const recorder = new Recorder(player, rules, course);
  const pilot = demo.pilot();
  while (player.tick * rules.tickSeconds < LONGEST_SECONDS) {
    const input = pilot(player, rules, course);
    if (!input) break;
    player.step(input, rules, course);
    recorder.add(input, player);
  }
  return recorder.toBytes();
}

/** Steering straight would change sides on every tick, so it weaves as people do. */
function hopper(technique: Technique): Pilot {
  const performer = new Performer(technique, RUNWAY.heading);
  const weaves = technique === "strafeHop" || technique === "ash";
  let side = 1;
  return (player, rules, world) => {
    const [x, y] = player.position;
    if (weaves && !player.onGround) {
      const travel = (Math.atan2(player.velocity[1], player.velocity[0]) * 180) / Math.PI;
      const towardsMiddle = RUNWAY.heading + y / 30;
      if (shortestTurn(travel - towardsMiddle) * side > 20) side = -side;
      performer.steer(RUNWAY.heading + 80 * side);
    }
    return x > RUNWAY.endX ? performer.input(player, rules, world) : undefined;
  };
}

function surfer(): Pilot {
  const input = new Input();
  input.yaw = RAMP.heading;
  return (player) => {
    if (player.onGround && input.side !== 0) return undefined;
    input.forward = player.onGround ? 1 : 0;
    input.side = player.onGround ? 0 : -1;
    input.pitch = Math.min(player.tick / 10, 10);
    return input;
  };
}
