// Wires the page to the engine.

import { Replay, Rules, World } from "strafix";
import courseText from "../../../cli/levels/course.map?raw";
import { Controls } from "./controls";
import { DEMOS, record } from "./demos";
import { drawHud } from "./hud";
import { attempt, download, element, make, say } from "./page";
import { Play, type Session, Viewing } from "./session";
import { Tuning } from "./tuning";
import { View } from "./view";

/** Degrees for each mouse count at a sensitivity of 1, as in Quake and Source. */
const DEGREES_PER_COUNT = 0.022;
/** The importer's own limit, checked before a file is read into memory. */
const LARGEST_FILE_BYTES = 2 ** 30;

const course = World.load("course.map", new TextEncoder().encode(courseText));
const controls = new Controls(() => start(play.world, play.rules));
let play = new Play(course, new Rules("modern"), controls);
let session: Session = play;
const tuning = new Tuning(play.rules, (rules) => start(play.world, rules), tune);

function show(next: Session): void {
  session = next;
  tuning.show(next.rules);
  element("transport", HTMLElement).hidden = next === play;
  document.body.classList.toggle("watching", next !== play);
}

function start(world: World, rules: Rules): void {
  play = new Play(world, rules, controls);
  show(play);
}

function tune(rules: Rules): void {
  play.tune(rules);
  show(play);
}

async function open(file: File): Promise<void> {
  if (file.size > LARGEST_FILE_BYTES) throw new Error(`${file.name} is larger than 1 GiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (Replay.recognises(bytes)) return watch(bytes, file.name);
  start(World.load(file.name, bytes), play.rules);
  say(`${file.name}\n${play.world.report}`);
}

function watch(bytes: Uint8Array<ArrayBuffer>, name: string): void {
  try {
    show(new Viewing(bytes, play.world, name));
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : cause;
    throw new Error(`${name}: ${reason}\nA replay plays in the level that is loaded.`, { cause });
  }
}

function wireButtons(): void {
  const picker = element("file", HTMLInputElement);
  const actions = {
    download: () => download("run.replay", session.replayBytes()),
    watch: () => watch(play.replayBytes(), "Your run"),
    open: () => picker.click(),
    course: () => start(course, play.rules),
    pause: () => session instanceof Viewing && session.togglePause(),
    leave: () => show(play),
  };
  for (const [id, action] of Object.entries(actions)) {
    element(id, HTMLButtonElement).onclick = () => attempt(() => void action());
  }
  for (const demo of DEMOS) {
    const caption = `${demo.advice} (Preset: ${demo.preset})`;
    const onclick = () => attempt(() => show(new Viewing(record(demo, course), course, caption)));
    element("demos", HTMLElement).append(make("button", { textContent: demo.name, onclick }));
  }
  const scrubber = element("scrubber", HTMLInputElement);
  scrubber.oninput = () => {
    if (!(session instanceof Viewing)) return;
    session.paused = true;
    session.seek(scrubber.valueAsNumber);
  };
}

function wireFiles(): void {
  // A level comes before a replay that was dropped with it.
  const isReplay = (file: File) => Number(file.name.toLowerCase().endsWith(".replay"));
  const openAll = (list: FileList | null | undefined) => {
    const files = Array.from(list ?? []).sort((a, b) => isReplay(a) - isReplay(b));
    return attempt(async () => {
      for (const file of files) await open(file);
    });
  };
  const picker = element("file", HTMLInputElement);
  picker.onchange = async () => {
    await openAll(picker.files);
    picker.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openAll(event.dataTransfer?.files);
  });
}

function wireMouse(canvas: HTMLCanvasElement): void {
  const sensitivity = element("sensitivity", HTMLInputElement);
  canvas.onclick = () => {
    show(play);
    attempt(() => canvas.requestPointerLock());
  };
  document.addEventListener("pointerlockchange", () => {
    document.body.classList.toggle("locked", document.pointerLockElement === canvas);
  });
  canvas.onmousemove = ({ movementX, movementY }) => {
    if (document.pointerLockElement !== canvas) return;
    const degrees = DEGREES_PER_COUNT * (sensitivity.valueAsNumber || 1);
    play.look.turn(movementX * degrees, movementY * degrees, play.rules);
  };
}

function run(view: View): void {
  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    session.advance(Math.max(now - last, 0) / 1000);
    last = now;
    view.draw(session);
    drawHud(session);
    requestAnimationFrame(frame);
  });
}

attempt(() => {
  const view = new View(element("view", HTMLCanvasElement));
  show(play);
  wireButtons();
  wireFiles();
  wireMouse(view.canvas);
  run(view);
});
