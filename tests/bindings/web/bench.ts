// The cost to the main thread of a frame of tweened sprites, in acc and in gsap driving PixiJS's
// particles. It prints a row's label, a tab, and its text.
import { buildScript, launch, openBlankPage } from "./browser.js";

// Each sprite has its own place, and starts at its own time.
const SCRIPT = `
on Fade { loop { over 60 { draw spark 0 0 alpha=255..0 } } }
on Fly { loop { over 60 out_quad { draw spark 0..40 0..-30 scale=1..0.5 alpha=255..0 } } }
on Spin { loop { over 60 out_quad { draw spark 0..40 0..-30 scale=1..0.5 rot=0..3 alpha=255..0 } } }
`;

interface Job {
  event: "Fade" | "Fly" | "Spin";
  count: number;
  uploads: boolean;
}

/** Milliseconds: of the tweens, and of the drawing. */
type Cost = [number, number];

/** Runs in the browser. The two take turns, and each part counts with its quickest frame. */
async function measure({ event, count, uploads }: Job): Promise<{ ours: Cost; theirs: Cost }> {
  const { Renderer, World, load } = await import("acc-web");
  const pixi = await import("pixi.js");
  const { gsap } = await import("gsap");
  const [width, height, phases] = [1280, 720, 20];
  const place = (i: number) => ({ x: 50 + ((i * 7.31) % 1180), y: 50 + ((i * 3.77) % 620) });

  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const renderer = new Renderer(canvas);
  const world = new World(await load("tweens/build"), { objects: count, draws: count });

  const theirRenderer = new pixi.WebGLRenderer<HTMLCanvasElement>();
  await theirRenderer.init({ width, height });
  const texture = await pixi.Assets.load("tweens/art/spark.png");
  // PixiJS writes again only what is said to change.
  const moves = event !== "Fade";
  const stage = new pixi.ParticleContainer({
    dynamicProperties: { color: true, position: moves, vertex: moves, rotation: event === "Spin" },
  });
  gsap.ticker.remove(gsap.updateRoot);
  gsap.updateRoot(0);

  for (let i = 0; i < count; i++) {
    const { x, y } = place(i);
    const phase = Math.floor((i * phases) / count);
    if (i % (count / phases) === 0) world.step();
    world.start(event, x, y);
    const particle = new pixi.Particle({ texture, x, y, anchorX: 0.5, anchorY: 0.5 });
    stage.addParticle(particle);
    gsap.to(particle, {
      alpha: 0,
      ...(moves ? { x: x + 40, y: y - 30, scaleX: 0.5, scaleY: 0.5 } : {}),
      ...(event === "Spin" ? { rotation: 3 } : {}),
      ease: moves ? "power1.out" : "none",
      duration: 1,
      delay: phase / 60,
      repeat: -1,
    });
  }

  // A software GPU would take all the cores, so nothing is rasterised. The counts show that both
  // still ask for every sprite that can be seen.
  const indices = [0, 0];
  const contexts = [renderer.gl, theirRenderer.gl];
  contexts.forEach((gl, side) => {
    gl.drawElements = (_mode, indexCount) => void (indices[side] += indexCount);
    if (!uploads) gl.bufferData = gl.bufferSubData = () => {};
  });

  let time = 0;
  const parts = [
    () => world.step(),
    () => renderer.draw(world),
    () => gsap.updateRoot((time += 1 / 60)),
    () => theirRenderer.render(stage),
  ];
  const quickest = parts.map(() => Infinity);
  for (let round = 0; round < 8; round++)
    for (const side of [0, 1]) {
      for (let frame = 0; frame < 10; frame++) {
        indices[side] = 0;
        for (const part of [2 * side, 2 * side + 1]) {
          const start = performance.now();
          parts[part]();
          // The first rounds are for the compilers, and for every tween to start.
          if (round >= 3) quickest[part] = Math.min(quickest[part], performance.now() - start);
        }
        if (uploads) contexts[side].finish();
      }
      await new Promise((later) => setTimeout(later, 20));
    }
  // acc leaves out a sprite whose alpha is 0, which each is for a few frames of its second.
  if (indices.some((drawn) => drawn < 0.85 * 6 * count)) throw new Error(`drew ${indices}`);
  return { ours: [quickest[0], quickest[1]], theirs: [quickest[2], quickest[3]] };
}

function costText([tweens, drawing]: Cost): string {
  return `${(tweens + drawing).toFixed(2).padStart(6)} ms (${tweens.toFixed(2)} + ${drawing.toFixed(2)})`;
}

const JOBS: [string, Job][] = [
  ["100,000 fade", { event: "Fade", count: 100_000, uploads: false }],
  ["100,000 move, shrink and fade", { event: "Fly", count: 100_000, uploads: false }],
  ["100,000 also turn", { event: "Spin", count: 100_000, uploads: false }],
  ["the same, with the upload to WebGL", { event: "Spin", count: 100_000, uploads: true }],
  ["10,000 of those, with the upload", { event: "Spin", count: 10_000, uploads: true }],
];

buildScript("tweens", SCRIPT);
const browser = await launch();
try {
  for (const [label, job] of JOBS) {
    const page = await openBlankPage(browser);
    const { ours, theirs } = await page.evaluate(measure, job);
    const ratio = ((theirs[0] + theirs[1]) / (ours[0] + ours[1])).toFixed(1);
    console.log(`${label}\t${costText(ours)}   gsap and PixiJS ${costText(theirs)}   acc is ${ratio}x`);
    await page.close();
  }
} finally {
  await browser.close();
}
