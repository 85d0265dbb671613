// The picture: the canvas, its backgrounds, and what the camera is fitted to.
import { Renderer } from "../../bindings/web/src/renderer.js";
import { Camera } from "./camera.js";
import { byId, hex, make, setText } from "./dom.js";
import type { Area, Playback, Status } from "./playback.js";

const DEFAULT_BACKGROUND = 0xff4080c0;
const RECESS = 0xff14151b;
const SQUARE = { side: 12, dark: 0xff484b54, light: 0xff5c5f69 };
const CHECKERBOARD = 0; // in place of a colour
const STRIP_RATIO = 3; // by which a strip is longer than the canvas's own shape
const TINY_ZOOM = 0.5;
const STRIP_HINT = "Drag to see the rest, or press Fit. To show your game's screen, export with --size WxH.";

/** The part with which a long strip such as a level opens, if it would be tiny when shown whole. */
function startOfStrip(area: Area, canvas: HTMLCanvasElement): Area | undefined {
  const across = canvas.clientWidth / (area.right - area.left);
  const down = canvas.clientHeight / (area.bottom - area.top);
  const zoom = Math.min(Math.max(across, down), 2);
  if (!(Math.min(across, down) < Math.min(zoom / STRIP_RATIO, TINY_ZOOM))) return undefined;
  const right = Math.min(area.right, area.left + canvas.clientWidth / zoom);
  const bottom = Math.min(area.bottom, area.top + canvas.clientHeight / zoom);
  return { ...area, right, bottom };
}

function backgroundsFor(chosen: number): Map<number, string> {
  const opaque = chosen >>> 24 ? (chosen | 0xff000000) >>> 0 : DEFAULT_BACKGROUND;
  return new Map([
    [opaque, "Coloured"],
    [0xff232634, "Dark"],
    [0xff000000, "Black"],
    [0xff808080, "Grey"],
    [0xffffffff, "White"],
    [CHECKERBOARD, "Checkered"],
  ]);
}

function swatch(color: number): string {
  if (color === CHECKERBOARD) return "repeating-conic-gradient(#70768a 0 25%, #3a3e4e 0 50%)";
  return `#${hex(color & 0xffffff, 6)}`;
}

export class Viewport {
  readonly camera: Camera;
  /** While this is set, the camera follows the run's bounds as the lookahead finds them. */
  follows = true;
  /** Set it to fit even a long strip whole. */
  showsAll = false;
  /** Words about the view as it was last drawn, or "". */
  hint = "";

  #playback: Playback;
  #renderer: Renderer;
  #subject: Area = { left: 0, top: 0, right: 0, bottom: 0 };
  #swatches = new Map<number, HTMLElement>();
  #background: number;

  constructor(gl: WebGL2RenderingContext, playback: Playback, redraw: () => void) {
    const canvas = gl.canvas as HTMLCanvasElement;
    this.#playback = playback;
    this.#renderer = new Renderer(gl);
    this.camera = new Camera(canvas, redraw);
    canvas.addEventListener("webglcontextrestored", redraw);

    const { background } = playback.settings;
    const backgrounds = backgroundsFor(background);
    this.#background = background >>> 24 ? [...backgrounds.keys()][0] : CHECKERBOARD;
    for (const [color, name] of backgrounds) {
      const label = `${name} background`;
      const style = `--swatch: ${swatch(color)}`;
      const button = make("button", { "aria-label": label, title: `${label} (G)`, style });
      button.onclick = () => (this.#background = color);
      this.#swatches.set(color, button);
    }
    byId("backgrounds").append(...this.#swatches.values());
  }

  /** Keeps one pixel of the canvas to each of the display's, and calls back after each change. */
  watchSize(onResize: () => void): void {
    const { canvas } = this.camera;
    const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize }]) => {
      // The exact size is known only to some browsers, and is not true of an emulated display.
      const pixels = (size: number, exact = 0): number =>
        Math.abs(exact - size * devicePixelRatio) <= 1 ? exact : Math.round(size * devicePixelRatio);
      canvas.width = pixels(contentRect.width, devicePixelContentBoxSize?.[0].inlineSize);
      canvas.height = pixels(contentRect.height, devicePixelContentBoxSize?.[0].blockSize);
      onResize();
    });
    const isExact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    observer.observe(canvas, { box: isExact ? "device-pixel-content-box" : "content-box" });
  }

  changeBackground(change: number): void {
    const colors = [...this.#swatches.keys()];
    const next = colors.indexOf(this.#background) + change + colors.length;
    this.#background = colors[next % colors.length];
  }

  draw(status: Status): void {
    const { camera } = this;
    const { assets, settings } = this.#playback;
    if (this.follows) this.#subject = status.bounds;
    // An event that reaches across the game's whole screen is shown as the game shows it.
    const { width, height } = settings;
    const fillsScreen = width > 0 && this.#subject.right >= width && this.#subject.bottom >= height;
    const start = width || this.showsAll ? undefined : startOfStrip(this.#subject, camera.canvas);
    this.hint = start && !camera.isManual ? STRIP_HINT : "";
    if (!camera.isManual)
      camera.fit(fillsScreen ? { left: 0, top: 0, right: width, bottom: height } : (start ?? this.#subject));

    const { gl } = this.#renderer;
    const view = camera.view();
    gl.disable(gl.SCISSOR_TEST);
    if (fillsScreen) {
      this.#renderer.clear(RECESS);
      const [across, down] = [Math.round(width * view.zoom), Math.round(height * view.zoom)];
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(view.x, camera.canvas.height - view.y - down, across, down);
    }
    this.#drawBackground();
    this.#renderer.drawList(assets, status.draws, view);

    for (const [color, button] of this.#swatches)
      button.setAttribute("aria-pressed", `${color === this.#background}`);
    setText(byId("actual-size"), `${Math.round((100 * view.zoom) / devicePixelRatio)}%`);
  }

  #drawBackground(): void {
    this.#renderer.clear(this.#background || SQUARE.dark);
    if (this.#background !== CHECKERBOARD) return;
    const { assets, calls } = this.#playback;
    const { width, height } = this.camera.canvas;
    const zoom = Math.ceil(SQUARE.side * devicePixelRatio);
    const squares = calls.checkerboard(width / zoom + 1, height / zoom + 1, SQUARE.light);
    this.#renderer.drawList(assets, squares, { zoom });
  }
}
