// What WebGL draws, alone and within PixiJS, beside what the software renderer draws.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { SOURCE, WORK, acc, launch, openBlankPage, run, write } from "./browser.js";

const browser = await launch();
const page = await openBlankPage(browser);
after(() => browser.close());

const MODES = ["normal", "add", "sub", "multiply", "screen", "max", "min", "fill"];
const SIDE = 96;
const FRAMES = 16;
const BACKGROUND = 0xff6080a0;

// Each frame is a scene of its own, from the script's seeded randomness.
const SCRIPT = `
macro scatter {
  var sprite = smooth + floor(rand(0, 3))
  var paint = alpha(hsv(rand(0, 360), rand(0, 1), 1), rand(90, 255))
  draw sprite rand(10, 86) rand(10, 86) paint sx=rand(0.7, 2) sy=rand(-2, -0.7)
  clip rand(0, 40) rand(0, 40) rand(56, 96) rand(56, 96) {
    group rand(30, 66) rand(30, 66) sx=rand(0.8, 2) rot=rand(0, 7) {
      draw (smooth + floor(rand(0, 3))) 0 0 paint rot=rand(0, 7) scale=rand(1, 2)
    }
  }
  group rand(10, 86) rand(10, 86) rot=rand(0, 7) {
    if frame % 2 { rect -9 -5 9 5 paint } else { draw smooth 0 0 }
  }
}
${MODES.map((mode) => `on In_${mode} { hold { setdrawmode ${mode}\n if frame % 4 == 3 { setdrawmode ${mode} RB }\n scatter } }`).join("\n")}
on Ties { hold { draw sharp 20.5 20.5\n draw sharp 60 30.5 scale=2\n draw sharp 20 (70 + frame / 64 + 0.4) } }
on Levels { hold { draw levels 0 0 } }
`;

fs.mkdirSync(join(WORK, "scenes"));
run("/usr/bin/python3", join(SOURCE, "tests/bindings/web/art.py"), "scenes");
write("scenes", {
  "obj.txt": SCRIPT,
  "textures.txt": "sheet.png\nlevels.png\n",
  "sprites.txt": `smooth smooth.png pivot center middle
sharp sharp.png pivot center middle nearest
cut 0 5 6 25 22 pivot center middle
levels 1 0 0 256 256 pivot left top\n`,
});
acc("build", "scenes");

interface Scene {
  event: string;
  side: number;
  frames: number;
  background: number;
  way?: "pixi" | "after a lost context";
}

/** Runs in the browser. Gives the frames one under another, as premultiplied RGBA in base64. */
async function drawInBrowser({ event, side, frames, background, way }: Scene): Promise<string> {
  const { Renderer, World, load } = await import("acc-web");
  const world = new World(await load("scenes/build"), { seed: 5 });
  world.start(event);
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  let draw: () => void;
  if (way === "pixi") {
    const pixi = await import("pixi.js");
    const { WorldContainer } = await import("acc-web/pixi");
    const host = new pixi.WebGLRenderer();
    await host.init({ canvas, width: side / 2, height: side / 2, resolution: 2, background: 0xff0000 });
    // The transforms undo each other. PixiJS draws the background before, and a red dot after.
    const fill = (tint: number, size: number) =>
      new pixi.Sprite({ texture: pixi.Texture.WHITE, tint, width: size, height: size });
    const inner = new WorldContainer(world);
    inner.position.set(-40, -8);
    const outer = new pixi.Container({ children: [inner], x: 20, y: 4, scale: 0.5, isRenderGroup: true });
    const stage = new pixi.Container({ children: [fill(background & 0xffffff, side), outer, fill(0xff0000, 0.5)] });
    draw = () => host.render(stage);
  } else {
    const renderer = new Renderer(canvas);
    draw = () => {
      renderer.clear(background);
      renderer.draw(world);
    };
  }
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  const loser = gl.getExtension("WEBGL_lose_context");
  if (way === "after a lost context") {
    draw();
    loser?.loseContext();
    await new Promise((lost) => canvas.addEventListener("webglcontextlost", () => setTimeout(lost)));
    draw();
    loser?.restoreContext();
    await new Promise((restored) => canvas.addEventListener("webglcontextrestored", restored));
  }
  let bytes = "";
  const pixels = new Uint8Array(4 * side * side);
  for (let frame = 0; frame < frames; frame++) {
    world.step();
    draw();
    gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    for (let row = side - 1; row >= 0; row--)
      bytes += String.fromCharCode(...pixels.subarray(4 * side * row, 4 * side * (row + 1)));
  }
  if (gl.getError()) throw new Error("WebGL reported an error");
  loser?.loseContext();
  return btoa(bytes);
}

/** The same from `acc render`, with the origin moved by each of the shifts. */
function drawInSoftware({ event, side, frames, background }: Scene, shifts: string[]): Buffer[] {
  shifts.forEach((shift, i) =>
    acc("render", "scenes/build", "-o", `soft/${i}.apng`, "--event", event, "--seed", "5",
      "--frames", `${frames}`, "--size", `${side}x${side}`, `--origin=${shift}`,
      "--background", `0x${background.toString(16)}`),
  );
  const files = shifts.map((_, i) => `soft/${i}.apng`);
  run("/usr/bin/python3", join(SOURCE, "tests/bindings/web/art.py"), "--raw", ...files);
  return files.map((file) => fs.readFileSync(join(WORK, `${file}.raw`)));
}

/** The pixels with a channel more than `levels` outside what the software pictures span. */
async function strayPixels(scene: Scene, shifts: string[], levels: number): Promise<string[]> {
  const drawn = Buffer.from(await page.evaluate(drawInBrowser, scene), "base64");
  const models = drawInSoftware(scene, shifts);
  assert.equal(drawn.length, models[0].length);
  assert.ok(new Set(models[0]).size > 50, "the scene is blank");
  const strays = new Map<number, string>();
  drawn.forEach((level, i) => {
    let [low, high] = [255, 0];
    for (const model of models) [low, high] = [Math.min(low, model[i]), Math.max(high, model[i])];
    const pixel = i >> 2;
    if (scene.way === "pixi" && pixel % scene.side ** 2 === 0) low = high = [255, 0, 0, 255][i & 3];
    if (level < low - levels || level > high + levels)
      strays.set(pixel, `${pixel % scene.side},${Math.floor(pixel / scene.side)}: ${level}, not ${low}-${high}`);
  });
  return [...strays.values()];
}

// Chromium's software GPU rounds each vertex to a sixteenth of a pixel. So a pixel may be anything
// that the software renderer gives within that distance. Where two edges cross in one pixel, each may
// be rounded its own way, and a few such pixels are let pass.
const NEARBY = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => `${x / 16},${y / 16}`));
const MOST_STRAYS = FRAMES;

async function assertAlike(mode: string, way?: Scene["way"]): Promise<void> {
  const scene = { event: `In_${mode}`, side: SIDE, frames: FRAMES, background: BACKGROUND, way };
  const strays = await strayPixels(scene, NEARBY, 3);
  assert.ok(strays.length <= MOST_STRAYS, `${strays.length} pixels: ${strays.slice(0, 9).join("; ")}`);
}

for (const mode of MODES)
  test(`seeded scenes with shear and clips match the software renderer in ${mode}`, () => assertAlike(mode));

test("they match within PixiJS, which goes on drawing afterwards", () => assertAlike("min", "pixi"));

test("they match after a lost context", () => assertAlike("normal", "after a lost context"));

test("pixel art at half pixels keeps every row", async () => {
  const scene = { event: "Ties", side: SIDE, frames: 7, background: BACKGROUND };
  assert.deepEqual(await strayPixels(scene, ["0,0"], 1), []);
});

test("every level is premultiplied exactly, whatever the PNG says of gamma and orientation", async () => {
  const scene = { event: "Levels", side: 256, frames: 1, background: 0xff000000 };
  assert.deepEqual(await strayPixels(scene, ["0,0"], 0), []);
});
