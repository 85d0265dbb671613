// Loads a built set, and looks up its names.
import { need } from "./checks.js";
import { type Core, createCore } from "./core.js";
import { decodePng } from "./png.js";

/** Gives a file by its path within the built folder, such as "sprites.dat". */
export type ReadFile = (path: string) => Promise<Response | Blob | BufferSource>;

/** @internal */
export interface Texture {
  path: string;
  image: ImageBitmap;
}

// As acc_name_kind has them.
/** @internal */
export const enum Kind {
  Event,
  Input,
  Cue,
  Box,
  Global,
}
const KIND_WORDS = ["event", "input", "cue", "kind of box", "global"];

/** What `acc build` wrote: a script, its sprites and their textures. Any number of worlds may use it. */
export class Assets {
  /** The names that the script has, each list in the script's order. */
  declare readonly events: readonly string[];
  declare readonly inputs: readonly string[];
  declare readonly cues: readonly string[];
  declare readonly boxKinds: readonly string[];
  declare readonly globals: readonly string[];

  #numbers: Map<string, number>[];
  #script: string;

  /** @internal */
  constructor(
    /** @internal */ readonly core: Core,
    /** @internal */ readonly textures: Texture[],
    script: string,
  ) {
    const lists = KIND_WORDS.map((_, kind) => {
      const names: string[] = [];
      for (let name; (name = core.calls.name(kind, names.length)); ) names.push(core.text(name));
      return names;
    });
    [this.events, this.inputs, this.cues, this.boxKinds, this.globals] = lists;
    // Reversed, so that the first of several events with one name is the one that is found.
    this.#numbers = lists.map(
      (names) => new Map(names.map((name, i) => [name, i] as const).reverse()),
    );
    this.#script = script;
  }

  /** @internal */
  find(kind: Kind, name: string): number {
    const numbers = this.#numbers[kind];
    const number = numbers.get(name) ?? numbers.get(`${name}`.normalize());
    if (number === undefined) {
      const known = [...numbers.keys()].sort().join(", ") || "none";
      throw new Error(`${this.#script} has no ${KIND_WORDS[kind]} "${name}"; it has ${known}`);
    }
    return number;
  }
}

async function readBytes(read: ReadFile, path: string): Promise<Uint8Array<ArrayBuffer>> {
  const file = await read(path);
  need(file, "not found");
  const response = file instanceof Response ? file : new Response(file);
  need(response.ok, `the server answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  // Vite, and any host of a single-page app, answers an unknown URL with index.html.
  const start = new TextDecoder().decode(bytes.subarray(0, 99));
  need(!/^\s*<[!a-z][^\0]/i.test(start), "not found; the server answered with a web page");
  return bytes;
}

/** @internal `folder` is for messages. */
export async function open(core: Core, read: ReadFile, folder: string): Promise<Assets> {
  const { calls } = core;

  /** Waits for a file and hands it to `use`. An error from either names the file. */
  async function withFile<T>(
    path: string,
    file: Promise<Uint8Array<ArrayBuffer>>,
    use: (bytes: Uint8Array<ArrayBuffer>) => T | Promise<T>,
  ): Promise<T> {
    try {
      return await use(await file);
    } catch (cause) {
      throw new Error(`${folder}${path}: ${(cause as Error).message}`, { cause });
    }
  }

  // These are read at once, and opened in order.
  const paths = ["sprites.dat", "obj.oc", "textures.str"];
  const openers = [calls.openSprites, calls.openProgram, calls.openTextures];
  const files = paths.map((path) => readBytes(read, path));
  await Promise.allSettled(files);
  for (const [i, path] of paths.entries())
    await withFile(path, files[i], (bytes) => {
      const reason = openers[i](core.put(bytes, calls.allocate(bytes.length)), bytes.length);
      if (reason) throw new Error(core.text(reason));
    });

  const textures: Promise<Texture>[] = [];
  for (let address; (address = calls.nextTexture(textures.length)); ) {
    const path = core.text(address).replaceAll("\\", "/");
    const expected = `${core.record[0]}x${core.record[1]}`;
    textures.push(
      withFile(path, readBytes(read, path), async (bytes) => {
        const image = await decodePng(bytes);
        const size = `${image.width}x${image.height}`;
        if (size !== expected)
          throw new Error(`the image is ${size}, but sprites.dat is for ${expected}`);
        return { path: folder + path, image };
      }),
    );
  }
  return new Assets(core, await Promise.all(textures), `${folder}obj.oc`);
}

/**
 * Loads a built folder from its URL, or through a function that reads its files. A failure is an
 * Error that names the file.
 */
export async function load(folder: string | URL | ReadFile): Promise<Assets> {
  if (typeof folder === "function") return open(await createCore(), folder, "");
  const base = `${folder}`.replace(/([^/])$/, "$1/");

  function download(path: string): Promise<Response> {
    if (path.split("/").some((part) => /^\.{0,2}$/.test(part)))
      throw new Error("this leads outside the built folder");
    // Some servers, such as Vite's, do not undo the escape of a sign that needs none, as in ui@2x.png.
    const url = base + encodeURI(path).replace(/[#?]/g, encodeURIComponent);
    // Files keep their names from build to build, so a cached one may be of another.
    return fetch(url, { cache: "no-cache" });
  }

  return open(await createCore(), download, base);
}
