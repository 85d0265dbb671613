// The run on show, over the calls of preview.c.
import type { Assets } from "../../bindings/web/src/assets.js";
import { Clock } from "../../bindings/web/src/clock.js";
import type { Address, Calls, Core } from "../../bindings/web/src/core.js";

/** What acc/export/page.c writes: the options of `acc render`. */
export interface Settings {
  title: string;
  event: number;
  seed: string;
  inputs: [index: number, value: string][];
  fires: [frame: number, event: number][];
  width: number; // of the game's screen, or 0
  height: number;
  background: number;
}

interface PreviewCalls extends Calls {
  loadPlayback(event: number): void;
  startEvent(event: number): void;
  fireEvent(event: number): number;
  addFire(frame: number, event: number): void;
  setSeed(seed: bigint): void;
  describeInput(index: number): Address;
  changeInput(index: number, value: Address): Address;
  resetInputs(): void;
  seek(frame: number): void;
  tick(speed: number): void;
  lookAhead(): number;
  showFrame(): Address;
  frameAt(index: number): number;
  fireAt(index: number): number;
  firstFault(): Address;
  checkerboard(columns: number, rows: number, color: number): Address;
}

export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Status {
  draws: Address;
  event: number;
  frame: number;
  length: number;
  ends: boolean;
  bounds: Area; // of all that the run draws
}

export interface Input {
  index: number;
  name: string;
  type: "number" | "color" | "text";
  isUsed: boolean;
  isGlobal: boolean;
  number: number;
  text: string;
}

const INPUT_TYPES = ["number", "color", "text"] as const;
const SLOWEST = -4;
const FASTEST = 3;

export class Playback {
  readonly calls: PreviewCalls;
  paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  speed = 0; // it plays at 2 to this power times the normal speed
  seed: bigint;
  inputsChanged = false;

  #core: Core;
  #clock = new Clock();

  constructor(
    readonly assets: Assets,
    readonly settings: Settings,
  ) {
    this.#core = assets.core;
    this.calls = assets.core.calls as PreviewCalls;
    this.seed = BigInt(settings.seed);
    this.calls.loadPlayback(settings.event);
    this.calls.setSeed(this.seed);
    for (const [frame, event] of settings.fires) this.calls.addFire(frame, event);
    this.resetInputs();
  }

  eventName(event: number): string {
    return this.assets.events[event] || `Event ${event}`;
  }

  status(): Status {
    const draws = this.calls.showFrame();
    const [event, frame, length, ends, left, top, right, bottom] = this.#core.record;
    return { draws, event, frame, length, ends: !!ends, bounds: { left, top, right, bottom } };
  }

  advance(milliseconds: number): void {
    if (this.paused) return;
    for (let ticks = this.#clock.advance(milliseconds); ticks > 0; ticks--)
      this.calls.tick(this.speed);
  }

  /** Pauses at that frame. */
  seek(frame: number): void {
    this.paused = true;
    this.calls.seek(frame);
  }

  changeSpeed(change: number): void {
    this.speed = Math.min(Math.max(this.speed + change, SLOWEST), FASTEST);
  }

  changeSeed(change: bigint): void {
    if (this.seed + change >= 0) this.seed = BigInt.asUintN(64, this.seed + change);
    this.calls.setSeed(this.seed);
  }

  inputs(): Input[] {
    const core = this.#core;
    const inputs: Input[] = [];
    for (let name; (name = this.calls.describeInput(inputs.length)); ) {
      const [type, isUsed, isGlobal, number, text] = core.record;
      inputs.push({
        index: inputs.length,
        name: core.text(name),
        type: INPUT_TYPES[type],
        isUsed: !!isUsed,
        isGlobal: !!isGlobal,
        number,
        text: text ? core.text(text) : "",
      });
    }
    return inputs;
  }

  /** Gives words for why the input does not take the value, or "" if it does. */
  setInput(index: number, value: string): string {
    const refusal = this.calls.changeInput(index, this.#core.putText(value));
    this.inputsChanged ||= !refusal;
    return refusal ? this.#core.text(refusal) : "";
  }

  /** Back to what the page was exported with. */
  resetInputs(): void {
    this.calls.resetInputs();
    for (const [index, value] of this.settings.inputs) this.setInput(index, value);
    this.inputsChanged = false;
  }

  /** The frames that the lookahead has seen, up to `most`. */
  frames(most: number): { draws: number; hasCue: boolean }[] {
    const frames = [];
    while (frames.length < most && this.calls.frameAt(frames.length))
      frames.push({ draws: this.#core.record[0], hasCue: !!this.#core.record[1] });
    return frames;
  }

  fires(): { frame: number; event: number }[] {
    const fires = [];
    while (this.calls.fireAt(fires.length))
      fires.push({ frame: this.#core.record[0], event: this.#core.record[1] });
    return fires;
  }

  /** The run's first fault, or "". */
  fault(): string {
    const words = this.calls.firstFault();
    return words ? this.#core.fault(words) : "";
  }
}
