// Joins the parts of the page: what each action does, and the loop that draws.
import { byId, setText } from "./dom.js";
import { EventList } from "./events.js";
import { showInputs } from "./inputs.js";
import { type Action, bind } from "./keys.js";
import type { Playback } from "./playback.js";
import { Timeline } from "./timeline.js";
import { Viewport } from "./viewport.js";

const LONG_STEP = 10;
const QUIET_MILLISECONDS = 500;
const NOTICE_MILLISECONDS = 3000;

export class App {
  #playback: Playback;
  #viewport: Viewport;
  #timeline: Timeline;
  #events: EventList;
  #onFailure: (error: unknown) => void;
  #isRequested = false;
  #lastTime?: number; // of the frame before, while it plays
  #notice = "";
  #noticeTimer = 0;
  #lookTimer = 0;

  constructor(gl: WebGL2RenderingContext, playback: Playback, onFailure: (error: unknown) => void) {
    const redraw = (): void => this.#redraw();
    this.#playback = playback;
    this.#onFailure = onFailure;
    this.#viewport = new Viewport(gl, playback, redraw);
    this.#timeline = new Timeline(playback, redraw);
    this.#events = new EventList(playback, (event, fires) => this.#choose(event, fires));
    bind(this.#actions(), redraw);
    this.#showRun();
    // A canvas that was resized is blank, so this cannot wait for the next frame.
    this.#viewport.watchSize(() => {
      this.#timeline.isStale = true;
      this.#draw();
    });
  }

  #actions(): Action[] {
    const playback = this.#playback;
    const events = this.#events;
    const viewport = this.#viewport;
    const { camera } = viewport;
    const step = (frames: number) => (far: boolean) =>
      playback.seek(playback.status().frame + frames * (far ? LONG_STEP : 1));
    const neighbour = (direction: 1 | -1) => () => this.#choose(events.neighbour(direction), false);
    const fit = (): void => {
      viewport.follows = viewport.showsAll = true;
      camera.isManual = false;
    };
    const reset = (): void => {
      playback.resetInputs();
      this.#showRun();
    };
    const table: [button: string, keys: string[], label: string, help: string, Action["run"]][] = [
      ["pause", [" "], "Space", "Pause or play", () => (playback.paused = !playback.paused)],
      ["back", ["arrowleft", ","], "Left", "Step back; ten with Shift", step(-1)],
      ["forward", ["arrowright", "."], "Right", "Step forward; ten with Shift", step(1)],
      ["first", ["home"], "Home", "Go to the first frame", () => playback.seek(0)],
      ["last", ["end"], "End", "Go to the last frame", () => playback.seek(playback.status().length - 1)],
      ["slower", ["["], "[", "Play slower", () => playback.changeSpeed(-1)],
      ["faster", ["]"], "]", "Play faster", () => playback.changeSpeed(1)],
      ["", ["arrowup"], "Up", "Start the previous event", neighbour(-1)],
      ["", ["arrowdown"], "Down", "Start the next event", neighbour(1)],
      ["", [..."0123456789"], "0 to 9", "Start that event; fire it with Shift", (fires, digit) => this.#choose(digit, fires)],
      ["", ["enter"], "Enter", "Start again, without the fires", () => this.#choose(playback.status().event, false)],
      ["", ["/"], "/", "Find by name; Shift+Enter fires the match", () => byId("find").focus()],
      ["seed", ["n"], "N", "Next seed; previous with Shift", (back) => playback.changeSeed(back ? -1n : 1n)],
      ["reset", ["r"], "R", "Reset the inputs", reset],
      ["zoom-out", ["-"], "-", "Zoom out", () => camera.step(-1)],
      ["zoom-in", ["+", "="], "+", "Zoom in", () => camera.step(1)],
      ["actual-size", ["z"], "Z", "Zoom to 100%", () => camera.zoomTo(devicePixelRatio)],
      ["fit", ["f"], "F", "Fit what is drawn", fit],
      ["", ["g"], "G", "Change the background", (back) => viewport.changeBackground(back ? -1 : 1)],
      ["help", ["?"], "?", "List the keys", () => byId<HTMLDialogElement>("keys").showModal()],
    ];
    return table.map(([button, keys, label, help, run]) => ({ button, keys, label, help, run }));
  }

  #choose(event: number, fires: boolean): void {
    const playback = this.#playback;
    if (event >= playback.assets.events.length) return;
    if (!fires) playback.calls.startEvent(event);
    else if (!playback.calls.fireEvent(event))
      return this.#notify("The object has ended, so there is nothing to fire at.");
    this.#viewport.follows = true;
    if (!fires) this.#viewport.showsAll = false;
    this.#showRun();
  }

  /** Call it when the run has another event, other fires, or inputs that the controls did not set. */
  #showRun(): void {
    const { event } = this.#playback.status();
    this.#events.select(event);
    byId("picture").setAttribute("aria-label", this.#playback.eventName(event));
    showInputs(this.#playback, (input, refusal) => {
      // The view holds still for a slider, or its effect on a position could not be seen.
      this.#viewport.follows = input.type === "text";
      this.#notify(refusal && `${input.name} ${refusal}`);
    });
    this.#redraw();
  }

  #notify(text: string): void {
    this.#notice = text;
    clearTimeout(this.#noticeTimer);
    if (text) this.#noticeTimer = window.setTimeout(() => this.#notify(""), NOTICE_MILLISECONDS);
    this.#redraw();
  }

  /** Frames are asked for only while something changes, so a paused page costs no power. */
  #redraw(): void {
    if (this.#isRequested) return;
    this.#isRequested = true;
    requestAnimationFrame((time) => {
      this.#isRequested = false;
      this.#playback.advance(time - (this.#lastTime ?? time));
      this.#lastTime = this.#playback.paused ? undefined : time;
      this.#draw();
    });
  }

  #draw(): void {
    const playback = this.#playback;
    try {
      const isLooking = !!playback.calls.lookAhead();
      const status = playback.status();
      this.#timeline.isStale ||= isLooking;
      this.#viewport.draw(status);
      this.#timeline.draw(status);
      const fault = this.#notice ? "" : playback.fault();
      setText(byId("message"), this.#notice || fault || this.#viewport.hint);
      byId("message").classList.toggle("fault", !!fault);
      byId("reset").hidden = !playback.inputsChanged;
      byId("viewport").setAttribute("aria-busy", `${isLooking}`);
      if (!playback.paused) this.#redraw();
      else if (isLooking) this.#lookFurther(performance.now() + QUIET_MILLISECONDS);
    } catch (error) {
      this.#onFailure(error);
    }
  }

  /** While it is paused, the search for the run's end goes on between events, and draws seldom. */
  #lookFurther(until: number): void {
    clearTimeout(this.#lookTimer);
    this.#lookTimer = window.setTimeout(() => {
      this.#timeline.isStale = true;
      if (this.#playback.calls.lookAhead() && performance.now() < until) this.#lookFurther(until);
      else this.#redraw();
    });
  }
}
