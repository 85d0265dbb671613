// Zoom and pan, by mouse, wheel and fingers. Everything here is in the display's own pixels.
import type { Area } from "./playback.js";

const MARGIN = 12;
const CLOSEST_FIT = 2;
const FARTHEST = 1e6; // what lies beyond is not worth showing, and may be infinite
const ZOOMS = [1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 1, 2, 3, 4, 6, 8, 12, 16, 32];

interface Point {
  x: number;
  y: number;
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export class Camera {
  zoom = 1;
  isManual = false; // the user has moved it; until then it is fitted

  #centre: Point = { x: 0, y: 0 }; // in the world
  #fingers = new Map<number, Point>();

  constructor(
    readonly canvas: HTMLCanvasElement,
    onMove: () => void,
  ) {
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#fingers.set(event.pointerId, this.#fromMiddle(event));
    };
    canvas.onlostpointercapture = (event) => this.#fingers.delete(event.pointerId);
    canvas.onpointermove = (event) => {
      if (!this.#fingers.has(event.pointerId)) return;
      this.#drag(event.pointerId, this.#fromMiddle(event));
      onMove();
    };
    canvas.ondblclick = () => {
      this.isManual = false;
      onMove();
    };
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      const notches = clamp(event.deltaMode ? event.deltaY / 3 : event.deltaY / 100, -1, 1);
      const pinches = event.ctrlKey; // as a touchpad reports it, in small amounts
      this.zoomTo(this.zoom * (pinches ? 2 : 1.25) ** -notches, this.#fromMiddle(event));
      onMove();
    };
    canvas.addEventListener("wheel", onWheel, { passive: false });
  }

  /** The world's origin lies on a whole pixel, so that unscaled sprites are exact. */
  view(): Point & { zoom: number } {
    const { zoom, canvas } = this;
    return {
      x: Math.round(canvas.width / 2 - this.#centre.x * zoom),
      y: Math.round(canvas.height / 2 - this.#centre.y * zoom),
      zoom,
    };
  }

  fit(subject: Area): void {
    const [left, top, right, bottom] = [subject.left, subject.top, subject.right, subject.bottom].map(
      (edge) => clamp(edge, -FARTHEST, FARTHEST),
    );
    const margins = 2 * MARGIN * devicePixelRatio;
    const zoom = Math.min(
      (this.canvas.width - margins) / Math.max(right - left, 1),
      (this.canvas.height - margins) / Math.max(bottom - top, 1),
      CLOSEST_FIT * devicePixelRatio,
    );
    // Enlarging by a whole number keeps pixel art even, but a small screen cannot spare much for it.
    const whole = Math.floor(zoom);
    this.zoom = whole >= 0.75 * zoom && whole > 0 ? whole : Math.max(zoom, ZOOMS[0]);
    this.#centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
  }

  /** Goes to the next greater or lesser of the usual zooms. */
  step(direction: 1 | -1): void {
    const zooms = ZOOMS.map((zoom) => zoom * devicePixelRatio);
    if (direction < 0) zooms.reverse();
    this.zoomTo(zooms.find((zoom) => (zoom - this.zoom) * direction > 1e-6) ?? this.zoom);
  }

  /** The point `anchor`, measured from the middle of the canvas, stays where it is. */
  zoomTo(zoom: number, anchor: Point = { x: 0, y: 0 }): void {
    this.#pan(-anchor.x, -anchor.y);
    this.zoom = clamp(zoom, ZOOMS[0], ZOOMS[ZOOMS.length - 1] * devicePixelRatio);
    this.#pan(anchor.x, anchor.y);
  }

  #pan(x: number, y: number): void {
    this.#centre.x -= x / this.zoom;
    this.#centre.y -= y / this.zoom;
    this.isManual = true;
  }

  /** One finger pans. With a second, that one's place holds still and the distance zooms. */
  #drag(finger: number, to: Point): void {
    const from = this.#fingers.get(finger) ?? to;
    const other = [...this.#fingers].find(([id]) => id !== finger)?.[1];
    this.#fingers.set(finger, to);
    if (!other) return this.#pan(to.x - from.x, to.y - from.y);
    const distance = (point: Point): number => Math.hypot(point.x - other.x, point.y - other.y) + 1;
    this.zoomTo((this.zoom * distance(to)) / distance(from), other);
  }

  #fromMiddle(event: MouseEvent): Point {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return {
      x: (event.clientX - left - width / 2) * devicePixelRatio,
      y: (event.clientY - top - height / 2) * devicePixelRatio,
    };
  }
}
