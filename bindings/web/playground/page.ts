// The page's elements, and its messages.

const MESSAGE_MS = 6000;

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

const message = element("message", HTMLElement);
let fading: number | undefined;
message.onclick = () => say("");

/** Shows some news for a while. */
export function say(text: string): void {
  clearTimeout(fading);
  Object.assign(message, { textContent: text, className: "", hidden: text === "" });
  if (text !== "") fading = window.setTimeout(() => say(""), MESSAGE_MS);
}

/** Does something that the user asked for. If it fails, the reason stays up until it is clicked. */
export async function attempt(action: () => void | Promise<void>): Promise<void> {
  try {
    say("");
    await action();
  } catch (error) {
    say(error instanceof Error ? error.message : String(error));
    clearTimeout(fading);
    message.className = "problem";
  }
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
