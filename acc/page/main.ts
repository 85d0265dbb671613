// Starts the page, from the files that `acc render` put at its end.
import { open } from "../../bindings/web/src/assets.js";
import { createCore, fromBase64 } from "../../bindings/web/src/core.js";
import { App } from "./app.js";
import { byId } from "./dom.js";
import { Playback, type Settings } from "./playback.js";

/** The C library calls the system only to say that memory ran out, and to stop. */
const SYSTEM = new Proxy(
  {},
  {
    get: () => () => {
      throw new Error("out of memory");
    },
  },
);

async function readFile(name: string): Promise<ArrayBuffer> {
  const base64 = document.querySelector(`script[data-file="${name}"]`)?.textContent;
  if (!base64) throw new Error("it is missing, so this file was cut short on its way to you");
  return fromBase64(base64).buffer;
}

/** Puts the text in place of the whole page. */
function refuse(text: string): void {
  byId("app").hidden = true;
  byId("notice").hidden = false;
  byId("notice").textContent = text;
}

function fail(error: unknown): void {
  refuse(`This preview cannot be shown: ${(error as Error).message}.`);
}

async function start(): Promise<void> {
  const options: WebGLContextAttributes = { alpha: false, antialias: false, depth: false };
  const gl = byId<HTMLCanvasElement>("picture").getContext("webgl2", options);
  if (!gl)
    return refuse(
      "This preview needs WebGL 2, which this browser lacks or has turned off. " +
        "Try a current Chrome, Edge, Firefox or Safari, with hardware acceleration on.",
    );
  if (!("WebAssembly" in window && "DecompressionStream" in window))
    return refuse("This browser is too old for this preview, or has WebAssembly turned off.");

  const settings: Settings = await new Response(await readFile("settings.json")).json();
  document.title = byId("title").textContent = settings.title;
  const core = await createCore({
    page: { milliseconds: () => performance.now() },
    wasi_snapshot_preview1: SYSTEM,
  });
  const playback = new Playback(await open(core, readFile, ""), settings);
  byId("notice").hidden = true;
  byId("app").hidden = false;
  new App(gl, playback, fail);
}

start().catch(fail);
