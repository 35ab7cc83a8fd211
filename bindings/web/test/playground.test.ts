// The playground as people use it. `$STRAFIX` is the native command line, if not on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { Replay, World } from "strafix";
import { nextFrame, openPlayground, scrub } from "./browser.js";

const COURSE = "../../cli/levels/course.map";
const course = World.load(COURSE, readFileSync(COURSE));
// Software rendering is slow, so the window is small.
const { page, faults, close } = await openPlayground(640, 360);
after(close);
afterEach(async () => {
  await page.reload();
  await page.waitForSelector("#demos button");
  assert.deepEqual(faults.splice(0), []);
});

const press = (name: string) => page.getByRole("button", { name }).dispatchEvent("click");
const speed = async () => Number(await page.textContent("#speed"));
const shows = (selector: string, hasText: RegExp) => page.locator(selector, { hasText }).waitFor();

async function downloadReplay(): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download replay")]);
  return download.path();
}

function verifyNatively(file: string): { status: string; rules: string; checksum: string } {
  const command = ["verify", file, "--map", COURSE, "--json"];
  const report = execFileSync(process.env.STRAFIX ?? "strafix", command, { encoding: "utf8" });
  return JSON.parse(report).replays[0];
}

async function drop(name: string, bytes: Uint8Array): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    [name, Array.from(bytes)] as const,
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** One triangle, 40 metres wide. */
function floorGlb(): Buffer {
  const corners = Buffer.from(new Float32Array([-20, 0, 20, 20, 0, 20, 0, 0, -20]).buffer);
  const bounds = { min: [-20, 0, -20], max: [20, 0, 20] };
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", ...bounds }],
    bufferViews: [{ buffer: 0, byteLength: corners.length }],
    buffers: [{ byteLength: corners.length }],
  }).padEnd(512);
  const word = (value: number) => Buffer.from(new Uint32Array([value]).buffer);
  const chunk = (type: string, data: Buffer) => [word(data.length), Buffer.from(type), data];
  const chunks = Buffer.concat([...chunk("JSON", Buffer.from(json)), ...chunk("BIN\0", corners)]);
  return Buffer.concat([Buffer.from("glTF"), word(2), word(12 + chunks.length), chunks]);
}

test("a run played with keys and mouse verifies natively, and plays back", async () => {
  await page.selectOption("#preset", "quake3");
  await page.mouse.click(480, 120);
  await page.waitForSelector("body.locked", { state: "attached" });
  await page.keyboard.down("w");
  await page.waitForFunction(() => document.querySelector("#timer.running"));
  await page.waitForSelector("#key-forward.held");
  await page.keyboard.press("Space");
  await page.mouse.move(560, 120);
  await nextFrame(page);
  await page.keyboard.up("w");
  await shows("#speed", /^0$/);
  await page.evaluate(() => document.exitPointerLock());

  const file = await downloadReplay();
  const replay = new Replay(readFileSync(file), course);
  const inputs = Array.from({ length: replay.ticks }, (_, tick) => replay.input(tick));
  assert.ok(inputs.some((input) => input?.jump && input.forward === 1));
  assert.ok(inputs.some((input) => input?.yaw !== 0));
  const { status, rules, checksum } = verifyNatively(file);
  assert.deepEqual([status, rules], ["verified", "quake3"]);
  assert.equal(BigInt(`0x${checksum}`), replay.playerAt(replay.ticks, course).checksum());

  await drop("run.replay", readFileSync(file));
  await page.waitForSelector("#transport");
  const speeds = replay.speeds();
  const fastest = speeds.indexOf(Math.max(...speeds));
  await scrub(page, (fastest + 1) / replay.ticks);
  assert.equal(await speed(), Math.round(speeds[fastest] ?? 0));
  await scrub(page, 0);
  assert.equal(await speed(), 0);
  await press("Back to playing");
  await page.waitForSelector("#transport", { state: "hidden" });
});

test("tuning changes the game as it runs, and a bad value is explained", async () => {
  const run = page.getByLabel("speed.run");
  await run.fill("77");
  await run.blur();
  await page.keyboard.down("s");
  await shows("#speed", /^7[6-8]$/);
  await page.keyboard.up("s");
  await run.fill("-5");
  await run.blur();
  await shows("#message.problem", /speed\.run must be a number from 1/);
  assert.equal(await run.inputValue(), "77");
});

test("every technique ends up far faster than running", async () => {
  const names = await page.locator("#demos button").allTextContents();
  assert.equal(names.length, 6);
  for (const name of names) {
    await press(name);
    await scrub(page, 0.95);
    assert.ok((await speed()) > 600, `${name} reached ${await speed()}`);
  }
});

test("dropped levels load, and a bad one is explained in plain text", async () => {
  await drop("floor.glb", floorGlb());
  await shows("#message", /floor\.glb\s+made +1 solid/);
  await drop("<b>bad.map", Buffer.from('{\n"classname" "worldspawn"\n{\n( 0 0 zero )'));
  await shows("#message.problem", /<b>bad\.map.*4/);
  await drop("again.map", readFileSync(COURSE));
  await shows("#message", /again\.map\s+made/);
  await nextFrame(page);
  assert.equal(verifyNatively(await downloadReplay()).status, "verified");
});
