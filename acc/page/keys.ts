// Ties actions to their buttons and keys, and lists the keys.
import { byId, make } from "./dom.js";

export interface Action {
  button?: string; // its id
  keys: string[]; // as in KeyboardEvent.key, in lower case
  label: string; // of the key, for people
  help: string;
  run(withShift: boolean, digit: number): void;
}

/** Whether the element that has the keyboard has a use of its own for the key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  const element = target as HTMLElement;
  if (element.closest("dialog")) return true;
  if (element.matches("[type=range]")) return /^(Arrow|Home|End|Page)/.test(key);
  if (element.matches("[type=color]")) return key === " " || key === "Enter";
  if (element.matches("input, textarea")) return true;
  return element.matches("button") && (key === " " || key === "Enter");
}

export function bind(actions: Action[], redraw: () => void): void {
  for (const action of actions) {
    byId("key-list").append(make("dt", {}, action.label), make("dd", {}, action.help));
    if (!action.button) continue;
    byId(action.button).title = `${action.help} (${action.label})`;
    byId(action.button).onclick = ({ shiftKey }) => action.run(shiftKey, 0);
  }

  addEventListener("click", ({ target, detail }) => {
    // A button that was clicked must not keep the keyboard, or Space would click it again.
    if (detail > 0) (target as Element).closest("button")?.blur();
    redraw();
  });

  addEventListener("keydown", (event) => {
    if (event.key === "Escape") (event.target as HTMLElement).blur();
    if (event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    // With Shift, the key of a digit gives some sign, which differs from layout to layout.
    const digit = /^Digit(\d)$/.exec(event.code)?.[1];
    const find = (key?: string) => actions.find(({ keys }) => key && keys.includes(key));
    const action = find(event.key.toLowerCase()) ?? find(digit);
    if (!action) return;
    event.preventDefault();
    action.run(event.shiftKey, Number(digit ?? event.key));
    redraw();
  });
}
