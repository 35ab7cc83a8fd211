/** x, y and z in units, which are inches. z is up. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** A place for the feet, and a yaw in degrees. */
export interface Spawn {
  position: Vec3;
  yaw: number;
}

/** Something for a game to react to. Times are in seconds. */
export type Event =
  | { type: "jumped"; speed: number }
  | { type: "landed"; fallSpeed: number }
  | { type: "stepped"; height: number }
  | { type: "touchedWall"; normal: Vec3; surface: number }
  | { type: "teleported" | "respawned"; yaw: number }
  | { type: "enteredTrigger"; id: number; at: number }
  | { type: "leftTrigger"; id: number }
  | { type: "checkpoint"; index: number; time: number }
  | { type: "runFinished"; time: number }
  | { type: "enteredWater" | "leftWater" | "freed" | "crushed" | "reachedEdge" }
  | { type: "launched" | "runStarted" | "other" };

/** How a trace ended. */
export interface Hit {
  /** The share of the move that is free: 1 if all of it is. */
  fraction: number;
  normal: Vec3;
  surface: number;
  startedInside: boolean;
}

/** Progress on a timed course. */
export interface Run {
  phase: "notStarted" | "running" | "finished";
  checkpoints: number;
  seconds: number;
}

export interface Preset {
  name: string;
  about: string;
}

/** One value of the rules. `feel` marks those to tune; the rest match a game's quirks. */
export type Field = { key: string; description: string; feel: boolean } & (
  | { kind: "flag" }
  | { kind: "number"; min: number; max: number; whole: boolean }
  | { kind: "choice"; choices: string[] }
);

/** Values by their keys, such as `{ gravity: 600, "jump.auto_hop": true }`. */
export type Settings = Readonly<Record<string, number | boolean | string>>;

export type Technique = "bunnyHop" | "strafeHop" | "abh" | "ash" | "afh";

export type MeshKind =
  | "solid"
  | "slick"
  | "ladder"
  | "water"
  | "start"
  | "checkpoint"
  | "finish"
  | "booster"
  | "teleport"
  | "kill"
  | "trigger";
