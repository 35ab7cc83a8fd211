// The speedometer, the speed graph, the keys, the timer and a replay's controls.

import { element } from "./page";
import { GRAPH_SECONDS, type Session, Viewing } from "./session";

const speed = element("speed", HTMLElement);
const timer = element("timer", HTMLElement);
const split = element("split", HTMLElement);
const graph = element("graph", HTMLCanvasElement);
const scrubber = element("scrubber", HTMLInputElement);

export function drawHud(session: Session): void {
  drawSpeed(session);
  drawGraph(session);
  drawKeys(session);
  drawTimer(session);
  if (session instanceof Viewing) drawTransport(session);
}

function drawSpeed({ player, speeds }: Session): void {
  const change = player.speed - (speeds[speeds.length - 8] ?? 0);
  speed.textContent = player.speed.toFixed(0);
  speed.className = Math.abs(change) < 1 ? "" : change > 0 ? "gaining" : "losing";
}

function drawGraph({ speeds, rules }: Session): void {
  const pen = graph.getContext("2d");
  if (!pen) return;
  const { width, height } = graph;
  const history = Array.from(speeds);
  const peak = Math.max(0, ...history);
  const step = (width * rules.tickSeconds) / GRAPH_SECONDS;
  const line = new Path2D();
  history.forEach((value, index) => {
    const share = value / Math.max(peak, 400);
    line.lineTo(width - (history.length - 1 - index) * step, height * (0.97 - 0.8 * share));
  });
  pen.clearRect(0, 0, width, height);
  Object.assign(pen, { strokeStyle: "#5ee0ff", fillStyle: "#5ee0ff30", lineWidth: 3 });
  pen.stroke(line);
  line.lineTo(width, height);
  line.lineTo(width - history.length * step, height);
  pen.fill(line);
  Object.assign(pen, { fillStyle: "#a7b2cf", font: "22px system-ui, sans-serif" });
  pen.fillText(`peak ${peak.toFixed(0)}`, 16, 30);
}

function drawKeys({ input }: Session): void {
  const { forward, side, jump, duck, sprint, walk } = input;
  const axes = { forward: forward > 0, back: forward < 0, left: side < 0, right: side > 0 };
  for (const [key, held] of Object.entries({ ...axes, jump, duck, sprint, walk })) {
    element(`key-${key}`, HTMLElement).classList.toggle("held", held);
  }
}

function drawTimer({ player, rules }: Session): void {
  const { phase, checkpoints, seconds } = player.run(rules);
  const milliseconds = Math.round(seconds * 1000);
  const rest = ((milliseconds % 60_000) / 1000).toFixed(3).padStart(6, "0");
  timer.textContent = `${Math.floor(milliseconds / 60_000)}:${rest}`;
  timer.className = phase;
  const running = checkpoints > 0 ? `checkpoint ${checkpoints}` : "running";
  split.textContent = { notStarted: "not started", running, finished: "finished" }[phase];
}

function drawTransport({ caption, paused, position, replay }: Viewing): void {
  element("caption", HTMLElement).textContent = caption;
  // Replacing the text between a press and its release would lose the click.
  const [pause, label] = [element("pause", HTMLElement), paused ? "Play" : "Pause"];
  if (pause.textContent !== label) pause.textContent = label;
  scrubber.max = `${replay.ticks}`;
  scrubber.value = `${position}`;
}
