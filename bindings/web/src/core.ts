// One instance of the C core, and the passing of bytes, text and records to and from it.
import binary from "core.wasm.gz";

/** A place in the instance's memory. 0 is NULL. */
export type Address = number;

/** What the files in ../core export. Where C gives a bool, this gives 0 or 1. */
export interface Calls {
  memory: WebAssembly.Memory;
  _initialize(): void;
  recordAddress(): Address;
  allocate(size: number): Address;
  release(block: Address): void;
  scratch(size: number): Address;

  openSprites(file: Address, size: number): Address;
  openProgram(file: Address, size: number): Address;
  openTextures(file: Address, size: number): Address;
  nextTexture(number: number): Address;
  name(kind: number, number: number): Address;

  createWorld(seed: bigint, smooth: boolean): Address;
  emptyWorld(): Address;
  step(world: Address): void;
  drawList(world: Address): Address;
  objectCount(world: Address): number;
  cue(world: Address, index: number): number;
  box(world: Address, index: number): number;
  datum(world: Address, index: number): number;
  fault(world: Address, index: number): Address;
  objects(world: Address, room: Address, capacity: number): number;
  overlaps(world: Address, room: Address, capacity: number, kindA: number, kindB: number): number;
  idAt(ids: Address, index: number): number;
  state(world: Address): Address;
  restore(world: Address, snapshot: Address, size: number): number;

  start(world: Address, event: number, x: number, y: number): number;
  restart(world: Address, id: number, event: number): void;
  fire(world: Address, id: number, event: number): void;
  snap(world: Address, id: number): void;
  end(world: Address, id: number): void;
  inspect(world: Address, id: number): number;
  setField(world: Address, id: number, field: number, value: number): number;
  getInput(world: Address, id: number, input: number): Address;
  setInput(world: Address, id: number, input: number, number: number, text: Address): Address;

  shader(isFragment: boolean): Address;
  indices(): Address;
  beginDrawing(draws: Address, x: number, y: number, zoom: number, subpixelBits: number): void;
  offsetLayer(layer: number, x: number, y: number): void;
  nextRun(): Address;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();
let compiled: Promise<WebAssembly.Module> | undefined;

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, i) => characters.charCodeAt(i));
}

async function compile(): Promise<WebAssembly.Module> {
  const stream = new Blob([fromBase64(binary)]).stream();
  const inflated = new Response(stream.pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await inflated.arrayBuffer());
}

export async function createCore(imports?: WebAssembly.Imports): Promise<Core> {
  const instance = await WebAssembly.instantiate(await (compiled ??= compile()), imports);
  return new Core(instance.exports as unknown as Calls);
}

/** The address, unless it is NULL because memory ran out. */
export function allocated(address: Address): Address {
  if (address <= 0) throw new RangeError("out of memory");
  return address;
}

export class Core {
  #bytes = new Uint8Array();
  #words!: Int32Array;
  #record!: Float64Array;

  constructor(readonly calls: Calls) {
    calls._initialize();
  }

  // A view of the memory becomes empty when that grows.
  #viewed(): this {
    if (!this.#bytes.length) {
      const { buffer } = this.calls.memory;
      this.#bytes = new Uint8Array(buffer);
      this.#words = new Int32Array(buffer);
      this.#record = new Float64Array(buffer, this.calls.recordAddress(), 16);
    }
    return this;
  }

  get bytes(): Uint8Array {
    return this.#viewed().#bytes;
  }

  get words(): Int32Array {
    return this.#viewed().#words;
  }

  /** What the last call gave, or what the next will take. */
  get record(): Float64Array {
    return this.#viewed().#record;
  }

  /** Copies the bytes to an address, by default into the scratch room. */
  put(bytes: Uint8Array, address = this.calls.scratch(bytes.length)): Address {
    this.bytes.set(bytes, allocated(address));
    return address;
  }

  /** Copies the text into the scratch room. */
  putText(text: string): Address {
    return this.put(encoder.encode(`${text}\0`));
  }

  text(address: Address): string {
    return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  /** Words for a fault, given what the call that described it returned. */
  fault(words: Address): string {
    const [file, line, character] = this.record;
    const missing = character ? `: ${String.fromCodePoint(character)}` : "";
    return `${this.text(file)}:${line}: ${this.text(words)}${missing}`;
  }
}
