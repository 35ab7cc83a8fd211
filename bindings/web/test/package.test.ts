// The package as Node users import it.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Crowd,
  type Event,
  Input,
  Performer,
  Player,
  Recorder,
  Replay,
  Rules,
  World,
} from "strafix";

const world = World.flat();
const rules = new Rules("hl2");

function holding(keys: Partial<Input>): Input {
  return Object.assign(new Input(), keys);
}

test("back hops take off at the speeds that they do in Rust", () => {
  const [player, performer] = [new Player(rules, world), new Performer("abh", 0)];
  const events: Event[] = [];
  while (player.tick < 200) {
    player.step(performer.input(player, rules, world), rules, world);
    events.push(...player.events(rules));
  }
  const speeds = events.flatMap((event) =>
    event.type === "jumped" ? Math.round(event.speed) : [],
  );
  assert.deepEqual(speeds.slice(0, 4), [352, 495, 781, 1353]);
});

test("restoring a save undoes ticks and pushes", () => {
  const player = new Player(rules, world, [1, 2, 30]);
  const [saved, checksum] = [player.save(), player.checksum()];
  player.push([0, 0, 100]);
  player.knockBack([0, 0, 0], 100, 500, rules);
  player.step(holding({ forward: 1 }), rules, world);
  assert.ok(player.velocity[2] > 400);
  player.restore(saved);
  assert.deepEqual([player.checksum(), player.position], [checksum, [1, 2, 30]]);
});

test("an input survives being sent", () => {
  const sent = holding({ forward: -1, side: 9, yaw: -90, pitch: 45, duck: true });
  const { forward, side, yaw, pitch, duck, jump } = Input.fromBits(sent.toBits());
  assert.deepEqual([forward, side, yaw, pitch, duck, jump], [-1, 1, -90, 45, true, false]);
});

test("a replay can be sought to any tick", () => {
  const player = new Player(rules, world);
  const recorder = new Recorder(player, rules, world);
  const checksums = [player.checksum()];
  while (player.tick < 512) {
    const input = holding({ forward: 1, yaw: player.tick, jump: player.tick % 50 === 0 });
    player.step(input, rules, world);
    recorder.add(input, player);
    checksums.push(player.checksum());
  }
  const replay = new Replay(recorder.toBytes(), world);
  assert.deepEqual(
    checksums.map((_, tick) => replay.playerAt(tick, world).checksum()),
    checksums,
  );
  assert.ok(replay.isRecord(rules, world) && !replay.isRecord(new Rules("surf"), world));
  assert.throws(() => new Replay(recorder.toBytes().slice(0, -1), world), /cut short/);
});

test("a crowd's players block each other", () => {
  const crowd = new Crowd();
  crowd.setInput(crowd.add(new Player(rules, world)), holding({ forward: 1 }));
  crowd.add(new Player(rules, world, [100, 0, 0]));
  for (let tick = 0; tick < 100; tick++) crowd.step(rules, world);
  assert.equal(Math.round(crowd.player(0).position[0]), 68);
});

test("a slanted triangle is drawn from both sides, and stops a ray", () => {
  const slope = World.fromTriangles([0, 0, 0, 400, 0, 300, 0, 100, 0], [10, 10, 50]);
  const corners = Array.from(slope.meshes()[0]?.positions() ?? [], (at) => Math.round(at) + 0);
  const points = corners.flatMap((_, at) => (at % 3 ? [] : corners.slice(at, at + 3).join()));
  assert.deepEqual(new Set(points), new Set(["0,0,0", "400,0,300", "0,100,0"]));
  const hit = slope.trace([40, 10, 80], [40, 10, 80], [0, 0, -100]);
  assert.ok(Math.abs(hit.fraction - 0.5) < 1e-3 && Math.abs(hit.normal[2] - 0.8) < 1e-6);
});

test("mistakes are errors that name their cause, and leave the package usable", () => {
  assert.throws(() => new Rules("doom"), /quake3/);
  assert.throws(() => rules.with({ gravty: 1 }), /`gravty`/);
  assert.throws(() => rules.with({ gravity: -1 }), /gravity must be/);
  assert.throws(() => World.load("bad.map", new TextEncoder().encode("{\n{\n( 1")), /bad\.map/);
  assert.throws(() => new Player(rules, world, [0, Number.NaN, 0]), /three finite/);
  assert.throws(() => new Player(rules, world).restore(new Uint8Array()), /128 bytes/);
  assert.throws(() => new Crowd().player(0), /no player 0/);
  assert.equal(rules.with({ gravity: 0.5, "jump.auto_hop": true }).get("gravity"), "0.5");
});
