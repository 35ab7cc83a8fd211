// The keyboard and the mouse.

import type { Input } from "strafix";

/** By position on the keyboard, so that any layout works. Ctrl is unused: Ctrl+W closes a tab. */
const KEYS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  jump: ["Space", "Wheel"],
  duck: ["KeyC"],
  sprint: ["ShiftLeft", "ShiftRight"],
  walk: ["KeyZ"],
};

export class Controls {
  readonly #held = new Set<string>();
  /** Pressed since the last tick, so that a tap between two ticks still counts. */
  readonly #tapped = new Set<string>();

  constructor(onRestart: () => void) {
    const bound = new Set(Object.values(KEYS).flat());
    addEventListener("keydown", (event) => {
      if (event.target !== document.body || event.ctrlKey || event.metaKey) return;
      if (event.code === "KeyR" && !event.repeat) onRestart();
      if (!bound.has(event.code)) return;
      event.preventDefault();
      this.#held.add(event.code);
      this.#tapped.add(event.code);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    addEventListener("wheel", () => document.pointerLockElement && this.#tapped.add("Wheel"));
  }

  /** Sets the keys of the next tick. */
  read(input: Input): void {
    const down = (codes: string[]) =>
      codes.some((code) => this.#held.has(code) || this.#tapped.has(code));
    input.forward = Number(down(KEYS.forward)) - Number(down(KEYS.back));
    input.side = Number(down(KEYS.right)) - Number(down(KEYS.left));
    input.jump = down(KEYS.jump);
    input.duck = down(KEYS.duck);
    input.sprint = down(KEYS.sprint);
    input.walk = down(KEYS.walk);
    this.#tapped.clear();
  }
}
