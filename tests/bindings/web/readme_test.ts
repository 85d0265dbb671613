// The README's examples, in a Vite project that has nothing but the packed package installed.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { after, test } from "node:test";
import { build, createServer, preview } from "vite";
import { PATIENCE, acc, launch, run, write } from "./browser.js";

const browser = await launch();
after(() => browser.close());

const readme = fs.readFileSync("node_modules/acc-web/README.md", "utf8");
const [plain, withPixi] = [...readme.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
acc("init", "hello");
acc("build", "hello", "-o", "project/public/hello");
write("project", {
  "index.html": '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
});
const local = { host: "127.0.0.1", port: 0 };

/** Waits until the slime shows at its place, and then for the line that a click should log. */
async function play(address: string | undefined, awaitedLog?: string): Promise<void> {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  await page.goto(address ?? "");
  const slimeShows = () =>
    new Promise((answer) =>
      requestAnimationFrame(() => {
        const gl = document.querySelector("canvas")?.getContext("webgl2");
        const pixel = new Uint8Array(4);
        gl?.readPixels(320, 360 - 290, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        answer(pixel[3] === 255 && pixel[1] > pixel[2]); // green, where the background is blue
      }),
    );
  const deadline = Date.now() + PATIENCE;
  while (!(await Promise.race([failure, page.evaluate(slimeShows)])))
    assert.ok(Date.now() < deadline, "the slime never showed");
  if (awaitedLog) {
    const logged = page.waitForEvent("console", (message) => message.text() === awaitedLog);
    await page.click("canvas");
    await Promise.race([failure, logged]);
  }
  await page.close();
}

test("the first example runs in Vite's development server", async (context) => {
  write("project", { "main.js": plain });
  const server = await createServer({ logLevel: "error", server: local });
  context.after(() => server.close());
  await server.listen();
  await play(server.resolvedUrls?.local[0], "100 points");

  const page = await browser.newPage();
  write("project", { "main.js": plain.replace('load("hello")', 'load("helo")') });
  server.moduleGraph.invalidateAll();
  const failure = page.waitForEvent("pageerror", { timeout: PATIENCE });
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  assert.match((await failure).message, /^helo\/sprites.dat: not found/);
  await page.close();
});

for (const [name, source] of Object.entries({ first: plain, PixiJS: withPixi }))
  test(`the ${name} example runs when Vite has built it`, async (context) => {
    write("project", { "main.js": source });
    await build({ logLevel: "error" });
    const server = await preview({ logLevel: "error", preview: local });
    context.after(() => server.close());
    await play(server.resolvedUrls?.local[0]);
  });

test("the package's types accept both examples, and refuse a wrong call", () => {
  write("project", {
    "plain.ts": `${plain}\n// @ts-expect-error\nload(3);\n`,
    "pixi.ts": withPixi,
  });
  const options = "--noEmit --strict --target es2022 --module esnext --moduleResolution bundler --skipLibCheck";
  run("node_modules/.bin/tsc", ...options.split(" "), "project/plain.ts", "project/pixi.ts");
});
