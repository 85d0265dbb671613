// The timeline and the readings above it. Its bars count draws, and its diamonds are cues.
import { byId, make, percent, setText } from "./dom.js";
import type { Playback, Status } from "./playback.js";

const RULER_STEPS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 18000];
const LABEL_WIDTH = 44;
const CUE_WIDTH = 4;

export class Timeline {
  /** Set it when the lookahead has seen more, or the timeline has another width. */
  isStale = true;

  #playback: Playback;
  #element = byId("timeline");
  #length = 0;

  constructor(playback: Playback, redraw: () => void) {
    this.#playback = playback;
    const element = this.#element;
    const scrub = (event: PointerEvent): void => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      const { left, width } = element.getBoundingClientRect();
      const frame = Math.floor(((event.clientX - left) / width) * this.#length);
      playback.seek(Math.min(frame, this.#length - 1));
      redraw();
    };
    element.onpointermove = scrub;
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      scrub(event);
    };
  }

  draw({ frame, length, ends }: Status): void {
    if (this.isStale || length !== this.#length) {
      this.#length = length;
      this.isStale = false;
      this.#drawRuler();
      this.#drawTrack();
    }
    const { paused, speed, seed } = this.#playback;
    const element = this.#element;
    element.style.setProperty("--at", percent((frame + 0.5) / length));
    element.style.setProperty("--played", percent((frame + 1) / length));
    element.setAttribute("aria-valuenow", `${frame}`);
    element.setAttribute("aria-valuemax", `${length - 1}`);

    setText(byId("frame"), `${frame}`.padStart(`${length - 1}`.length));
    setText(byId("length"), ` / ${length - 1}${ends ? "" : "+"}`);
    setText(byId("seconds"), `  ${(frame / 60).toFixed(2)} s`);
    setText(byId("speed"), speed < 0 ? `1/${2 ** -speed}x` : `${2 ** speed}x`);
    setText(byId("seed"), `Seed ${seed}`);
    byId("speed").classList.toggle("changed", speed !== 0);
    byId("pause").classList.toggle("paused", paused);
    byId("pause").setAttribute("aria-label", paused ? "Play" : "Pause");
  }

  #place(frame: number): string {
    return `left: ${percent(frame / this.#length)}`;
  }

  #drawRuler(): void {
    const framesALabel = (LABEL_WIDTH * this.#length) / this.#element.clientWidth;
    const step = RULER_STEPS.find((frames) => frames >= framesALabel) ?? this.#length;
    const labels = [];
    for (let frame = 0; frame + 0.75 * framesALabel < this.#length; frame += step)
      labels.push(make("span", { style: this.#place(frame) }, `${frame}`));
    byId("ruler").replaceChildren(...labels);
  }

  /** A bar is as tall as the number of draws in its frame, or the most in its frames. */
  #drawTrack(): void {
    const length = this.#length;
    const width = Math.max(this.#element.clientWidth, 1);
    const frames = this.#playback.frames(length);
    const most = frames.reduce((soFar, { draws }) => Math.max(soFar, draws), 2);
    const step = Math.ceil(length / width);
    const barWidth = step / length - (width >= 5 * length ? 1 / width : 0);
    const marks = [];
    let bars = "";
    for (let first = 0, lastCue = -Infinity; first < frames.length; first += step) {
      const group = frames.slice(first, first + step);
      const draws = Math.max(...group.map((frame) => frame.draws));
      const height = draws ? 0.15 + (0.85 * draws) / most : 0.05;
      bars += `M${first / length} 1v${-height}h${barWidth}V1z`;
      if (group.some(({ hasCue }) => hasCue) && ((first - lastCue) * width) / length >= CUE_WIDTH) {
        marks.push(make("i", { class: "cue", style: this.#place(first + step / 2) }));
        lastCue = first;
      }
    }
    this.#playback.fires().forEach(({ frame, event }, i, fires) => {
      const room = percent(((fires[i + 1]?.frame ?? length) - frame) / length);
      const style = `${this.#place(frame)}; width: ${room}`;
      marks.push(make("span", { class: "fire", style }, this.#playback.eventName(event)));
    });
    byId("bars").setAttribute("d", bars);
    byId("marks").replaceChildren(...marks);
  }
}
