// The preset picker, and an editor for every rule.

import { type Field, Rules } from "strafix";
import { attempt, element, make } from "./page";

const FAVOURITES = ["gravity", "speed.run", "air.acceleration", "jump.auto_hop"];

type Editor = HTMLInputElement | HTMLSelectElement;

export class Tuning {
  readonly #picker = element("preset", HTMLSelectElement);
  readonly #editors = new Map<string, Editor>();
  #rules: Rules;

  constructor(rules: Rules, onPreset: (rules: Rules) => void, onTune: (rules: Rules) => void) {
    this.#rules = rules;
    this.#picker.append(...Rules.presets().map(({ name }) => new Option(name)));
    this.#picker.append(make("option", { value: "", text: "tuned", hidden: true }));
    this.#picker.onchange = () => onPreset(new Rules(this.#picker.value));
    const feelFirst = Rules.fields().sort((a, b) => Number(b.feel) - Number(a.feel));
    for (const field of feelFirst) {
      const editor = editorFor(field);
      editor.onchange = async () => {
        const isFlag = editor instanceof HTMLInputElement && field.kind === "flag";
        const value = isFlag ? editor.checked : editor.value;
        await attempt(() => onTune(this.#rules.with({ [field.key]: value })));
        this.show(this.#rules);
      };
      const label = make("label", { title: field.description });
      label.append(field.key, editor);
      element(FAVOURITES.includes(field.key) ? "tuning" : "all-tuning", HTMLElement).append(label);
      this.#editors.set(field.key, editor);
    }
  }

  show(rules: Rules): void {
    this.#rules = rules;
    const preset = Rules.presets().find(({ name }) => name === rules.preset);
    this.#picker.value = preset?.name ?? "";
    element("about", HTMLElement).textContent = preset?.about ?? "changed from the preset";
    for (const [key, editor] of this.#editors) {
      editor.value = rules.get(key);
      if (editor instanceof HTMLInputElement) editor.checked = editor.value === "true";
    }
  }
}

function editorFor(field: Field): Editor {
  switch (field.kind) {
    case "flag":
      return make("input", { type: "checkbox" });
    case "number": {
      const step = field.whole ? "1" : "any";
      return make("input", { type: "number", min: `${field.min}`, max: `${field.max}`, step });
    }
    case "choice": {
      const select = make("select", {});
      select.append(...field.choices.map((choice) => new Option(choice)));
      return select;
    }
  }
}
