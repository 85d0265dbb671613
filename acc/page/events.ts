// The list of events, each with a button that starts it and one that fires it.
import { byId, make } from "./dom.js";
import type { Playback } from "./playback.js";

const MOST_WITHOUT_FIND = 12;

/** Starts an event, or fires it at the running object. */
export type Choose = (event: number, fires: boolean) => void;

export class EventList {
  #rows: HTMLElement[];
  #current = -1;

  constructor(playback: Playback, choose: Choose) {
    const bolt = byId<HTMLTemplateElement>("bolt").content;
    this.#rows = playback.assets.events.map((_, event) => {
      const name = playback.eventName(event);
      const start = make("button", { class: "start", "data-number": event, "aria-label": name });
      const fire = make("button", { class: "fire", "aria-label": `Fire ${name}` });
      start.append(make("span", { title: name }, name));
      fire.append(bolt.cloneNode(true));
      fire.title = `Fire ${name} at the running object`;
      start.onclick = ({ shiftKey }) => choose(event, shiftKey);
      fire.onclick = () => choose(event, true);
      // Tab stops only at the current row, so that it soon reaches the inputs.
      start.tabIndex = fire.tabIndex = -1;
      return make("li", {}, start, fire);
    });
    for (const row of this.#rows) byId("events").append(row);

    const find = byId<HTMLInputElement>("find");
    find.hidden = this.#rows.length <= MOST_WITHOUT_FIND;
    find.oninput = () => {
      const wanted = find.value.normalize().toLowerCase();
      for (const row of this.#rows) row.hidden = !row.textContent?.toLowerCase().includes(wanted);
    };
    find.onkeydown = ({ key, shiftKey, isComposing }) => {
      const match = this.#rows.findIndex((row) => !row.hidden);
      if (key !== "Enter" || isComposing || match < 0) return;
      choose(match, shiftKey);
      find.blur();
    };
  }

  /** The nearest event before or after the current one that Find has left in the list. */
  neighbour(direction: 1 | -1): number {
    let event = this.#current + direction;
    while (this.#rows[event]?.hidden) event += direction;
    return this.#rows[event] ? event : this.#current;
  }

  select(event: number): void {
    const hadFocus = byId("events").contains(document.activeElement);
    for (const index of [this.#current, event]) {
      const row = this.#rows[index];
      row?.classList.toggle("current", index === event);
      row?.firstElementChild?.setAttribute("aria-current", `${index === event}`);
      row?.querySelectorAll("button").forEach((button) => (button.tabIndex = index === event ? 0 : -1));
    }
    this.#current = event;
    this.#rows[event].scrollIntoView({ block: "nearest", inline: "nearest" });
    if (hadFocus) this.#rows[event].querySelector("button")?.focus();
  }
}
