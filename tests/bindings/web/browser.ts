// What the tests and the benchmark share: acc, files, headless Chromium, and a server on loopback.
// They run in a project in which the packed package is installed; see run.sh.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join, resolve } from "node:path";
import { type Browser, type Page, chromium } from "playwright-core";

export const SOURCE = resolve(process.env.ACC_SOURCE ?? "");
export const BUILD = resolve(process.env.ACC_BUILD ?? "");
export const WORK = resolve("..");
export const PATIENCE = 120_000; // milliseconds

/** Runs a program in the work folder, and gives its output. */
export function run(program: string, ...words: string[]): string {
  const options = { cwd: WORK, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" } as const;
  return execFileSync(program, words, options);
}

export function acc(...words: string[]): string {
  return run(join(BUILD, "bin/acc"), ...words);
}

/** Writes files into a folder within the work folder. */
export function write(folder: string, files: Record<string, string | Uint8Array>): void {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(WORK, folder, name)), { recursive: true });
    fs.writeFileSync(join(WORK, folder, name), content);
  }
}

/** Makes a project of the starter's art and a script, and builds it into FOLDER/build. */
export function buildScript(folder: string, script: string): void {
  acc("init", folder);
  write(folder, { "obj.txt": script });
  acc("build", folder);
}

export function samples(): string[] {
  const names = fs.readdirSync(join(SOURCE, "samples"));
  return names.filter((name) => fs.existsSync(join(SOURCE, "samples", name, "obj.txt")));
}

export function launch(...options: string[]): Promise<Browser> {
  return chromium.launch({
    executablePath: run("sh", "-c", "command -v chromium").trim(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...options,
    ],
  });
}

const IMPORTS = {
  "acc-web": "/project/node_modules/acc-web/acc.js",
  "acc-web/pixi": "/project/node_modules/acc-web/pixi.js",
  "pixi.js": "/node_modules/pixi.js/dist/pixi.min.mjs",
  gsap: "/node_modules/gsap/index.js",
};
const BLANK_PAGE = `<!doctype html><link rel="icon" href="data:,">
  <script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script><body>`;

/** Opens a blank page that can import the packages and fetch the work folder's files. */
export async function openBlankPage(browser: Browser): Promise<Page> {
  const server = createServer((request, response) => {
    const path = join(WORK, decodeURIComponent(new URL(request.url ?? "", "file:").pathname));
    // These two give performance.now() its full precision.
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    response.setHeader("Content-Type", path.endsWith("js") ? "text/javascript" : "text/html");
    if (request.url === "/") response.end(BLANK_PAGE);
    else fs.readFile(path, (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening).unref());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  return page;
}
