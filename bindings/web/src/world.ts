// A world: its objects, its steps, and what each step made.
import { type Assets, Kind } from "./assets.js";
import { checkOptions, need } from "./checks.js";
import { Clock } from "./clock.js";
import { type Address, type Calls, allocated } from "./core.js";
import { GameObject, type Value } from "./object.js";

/** A world's memory is fixed by these. One that is left out, or is 0, has its default. */
export interface WorldOptions {
  /** Alive at once; by default 1,024. */
  objects?: number;
  /** How many of those `spawn` may not take; by default a quarter. Here 0 means none. */
  reserved?: number;
  /** A step; by default 4 an object. */
  draws?: number;
  /** A step; by default 2 an object. */
  boxes?: number;
  /** A step; by default 1 an object, and 64 more. */
  cues?: number;
  /** A step; by default 256. */
  data?: number;
  /** A step; by default 1 an object, and 64 more. */
  clips?: number;
  /** For the texts of inputs and globals; by default 4,096, and 64 an object. */
  textBytes?: number;
  /** Of the script's randomness: a whole number. */
  seed?: number | bigint;
  /** Whether `advance` blends the last two steps, for fast displays and slow motion. */
  smooth?: boolean;
}

/** From `emit`. The object may have ended since, so the cue has its place and its user value. */
export interface Cue {
  object: GameObject;
  userValue: number;
  value: number;
  x: number;
  y: number;
}

/** From `box`. */
export interface Box {
  object: GameObject;
  kind: string;
  userValue: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** From `setdata`. */
export interface Datum {
  object: GameObject;
  slot: number;
  x: number;
  y: number;
}

// In the order of core/world.c.
const SIZES = [
  "objects",
  "reserved",
  "draws",
  "boxes",
  "cues",
  "data",
  "clips",
  "textBytes",
] as const;
const NONE_RESERVED = 2 ** 32 - 1;
const THE_WORLD = -1; // as the id of an object, for a global
const ID_BYTES = 8;

export class World {
  /** Hears once of each fault in the running script, such as "obj.txt:12: …". */
  onFault: (message: string) => void = console.warn;

  /** @internal */
  readonly calls: Calls;
  /** @internal */
  address: Address;

  #clock = new Clock();
  #isBetweenSteps = false;
  // A restore brings ids into use again, so only the handles in this map may have one.
  #objects = new Map<number, GameObject>();
  #saved = new WeakMap<ArrayBufferLike, GameObject[]>(); // each snapshot's, oldest first
  // The cues, boxes and data of a step from before the last restore have such ids, and are dropped.
  #restores = 0;
  #restoresBeforeStep = 0;
  #sweepAt = 0;
  #listeners: ((cue: Cue) => void)[][] = [];
  #faults = new Set<string>();
  #ids: number[] = []; // a stack, since the visitor of one list may ask for another
  #idCount = 0;

  constructor(
    readonly assets: Assets,
    options: WorldOptions = {},
  ) {
    need(assets?.core, "a World takes what `await load(...)` gives");
    checkOptions(options, [...SIZES, "seed", "smooth"]);
    const seed = options.seed ?? 0;
    need(typeof seed === "bigint" || Number.isInteger(seed), "seed takes a whole number");
    const { calls, record } = assets.core;
    SIZES.forEach((name, i) => {
      const size = options[name] ?? 0;
      if (size !== size >>> 0) throw new RangeError(`${name} cannot be ${size}`);
      record[i] = options[name] === 0 && name === "reserved" ? NONE_RESERVED : size;
    });
    this.calls = calls;
    this.address = allocated(calls.createWorld(BigInt(seed), !!options.smooth));
  }

  /** Gives its memory to later worlds of the same assets. It is then empty, and `start` throws. */
  destroy(): void {
    const empty = this.calls.emptyWorld();
    if (this.address !== empty) this.calls.release(this.address);
    this.address = empty;
  }

  /** Starts a new object. If the world is full, that is a fault, and the object has ended. */
  start(event: string, x = 0, y = 0): GameObject {
    this.#needUndestroyed();
    if (!Number.isFinite(x + y)) throw new RangeError(`${event} cannot start at ${x}, ${y}`);
    const id = this.calls.start(this.address, this.assets.find(Kind.Event, event), x, y);
    if (!id) this.#report(`the world has no room to start ${event}`);
    return this.objectOf(id);
  }

  /** Runs every object for one frame, and then calls the listeners of the cues. */
  step(): void {
    const { calls, assets } = this;
    if (this.#objects.size > this.#sweepAt) this.#forgetEnded();
    calls.step(this.address);
    this.#isBetweenSteps = false;
    const restores = (this.#restoresBeforeStep = this.#restores);
    for (let i = 0, words; (words = calls.fault(this.address, i)); i++)
      this.#report(assets.core.fault(words));
    for (let i = 0; this.#listeners.length && calls.cue(this.address, i); i++) {
      const listeners = this.#listeners[assets.core.record[1]];
      if (!listeners) continue;
      const [id, , userValue, value, x, y] = assets.core.record;
      const cue = { object: this.objectOf(id), userValue, value, x, y };
      for (const listener of listeners) listener(cue);
      if (restores !== this.#restores) break;
    }
  }

  /** Lets time pass: takes the steps that are due at 60 a second, and calls `update` before each. */
  advance(milliseconds: number, update?: () => void): void {
    need(typeof milliseconds === "number", "advance takes a number");
    for (let steps = this.#clock.advance(milliseconds); steps > 0; steps--) {
      update?.();
      this.step();
    }
    this.#isBetweenSteps = true;
  }

  /** Calls the listener for each `emit` of that cue, until the function that it gives is called. */
  on(cue: string, listener: (cue: Cue) => void): () => void {
    const number = this.assets.find(Kind.Cue, cue);
    need(typeof listener === "function", "on takes a function");
    const lists = this.#listeners;
    lists[number] = [...(lists[number] ?? []), listener];
    return () => void (lists[number] = lists[number].filter((other) => other !== listener));
  }

  /**
   * Visits each pair of objects where a box of the first kind overlaps one of the second. The
   * visitor may end objects, and their later pairs are skipped.
   */
  overlaps(kindA: string, kindB: string, visit: (a: GameObject, b: GameObject) => void): void {
    const { assets } = this;
    const first = this.#idCount;
    const restores = this.#restoresBeforeStep;
    this.#pushIds(this.calls.overlaps, assets.find(Kind.Box, kindA), assets.find(Kind.Box, kindB));
    try {
      for (let i = first; i < this.#idCount && restores === this.#restores; i += 2) {
        const a = this.objectOf(this.#ids[i]);
        const b = this.objectOf(this.#ids[i + 1]);
        if (a.alive && b.alive) visit(a, b);
      }
    } finally {
      this.#idCount = first;
    }
  }

  get objectCount(): number {
    return this.calls.objectCount(this.address);
  }

  /** The live objects, oldest first. */
  objects(): GameObject[] {
    return this.#liveIds().map((id) => this.objectOf(id));
  }

  /** The boxes of the last step. */
  boxes(): Box[] {
    return this.#list(this.calls.box, ([id, kind, userValue, left, top, right, bottom]) => ({
      object: this.objectOf(id),
      kind: this.assets.boxKinds[kind],
      userValue,
      left,
      top,
      right,
      bottom,
    }));
  }

  /** The `setdata` calls of the last step. */
  data(): Datum[] {
    return this.#list(this.calls.datum, ([id, slot, x, y]) => ({
      object: this.objectOf(id),
      slot,
      x,
      y,
    }));
  }

  /** The value of one of the script's globals. */
  get(global: string): Value {
    return this.getInput(THE_WORLD, Kind.Global, global);
  }

  set(global: string, value: Value): void {
    this.setInput(THE_WORLD, Kind.Global, global, value);
  }

  /** A snapshot of all that one step hands to the next. */
  save(): Uint8Array {
    const { core } = this.assets;
    const state = this.calls.state(this.address);
    const snapshot = core.bytes.slice(state, state + core.record[0]);
    this.#saved.set(snapshot.buffer, this.objects());
    return snapshot;
  }

  /** Goes back to a snapshot of this world, or of another with the same script. */
  restore(snapshot: Uint8Array | ArrayBuffer): void {
    this.#needUndestroyed();
    const bytes = new Uint8Array(snapshot);
    if (!this.calls.restore(this.address, this.assets.core.put(bytes), bytes.length))
      throw new Error("the snapshot is of another script, has too many objects, or is damaged");
    this.#restores++;
    for (const id of this.#objects.keys()) this.#forget(id);
    const saved = this.#saved.get(ArrayBuffer.isView(snapshot) ? snapshot.buffer : snapshot);
    this.#liveIds().forEach((id, i) => {
      if (!saved?.[i]) return;
      saved[i].bind(id);
      this.#objects.set(id, saved[i]);
    });
  }

  /** @internal */
  drawList(): Address {
    // As an argument, the fraction would be allocated.
    this.assets.core.record[0] = this.#isBetweenSteps ? this.#clock.fraction : 1;
    return this.calls.drawList(this.address);
  }

  /** @internal A live object always has the same handle, so that handles can be compared. */
  objectOf(id: number): GameObject {
    let object = this.#objects.get(id);
    if (!object) this.#objects.set(id, (object = new GameObject(this, id)));
    return object;
  }

  /** @internal */
  getInput(id: number, kind: Kind, name: string): Value {
    const { core } = this.assets;
    const text = this.calls.getInput(this.address, id, this.assets.find(kind, name));
    return text ? core.text(text) : core.record[0];
  }

  /** @internal */
  setInput(id: number, kind: Kind, name: string, value: Value): void {
    const { core } = this.assets;
    const input = this.assets.find(kind, name);
    const reason =
      typeof value === "string"
        ? this.calls.setInput(this.address, id, input, 0, core.putText(value))
        : this.calls.setInput(this.address, id, input, typeof value === "number" ? value : NaN, 0);
    if (reason) throw new Error(`${name} cannot be set: ${core.text(reason)}`);
  }

  #needUndestroyed(): void {
    need(this.address !== this.calls.emptyWorld(), "this world was destroyed");
  }

  // This comes before a step, so the cues of an object's last step still have its old handle.
  #forgetEnded(): void {
    for (const [id, object] of this.#objects) if (!object.alive) this.#forget(id);
    this.#sweepAt = 2 * this.#objects.size + 1024;
  }

  #forget(id: number): void {
    this.#objects.get(id)?.bind(0);
    this.#objects.delete(id);
  }

  #liveIds(): number[] {
    const first = this.#idCount;
    this.#pushIds(this.calls.objects, 0, 0);
    const ids = this.#ids.slice(first, this.#idCount);
    this.#idCount = first;
    return ids;
  }

  #report(message: string): void {
    if (this.#faults.has(message)) return;
    this.#faults.add(message);
    this.onFault(message);
  }

  #pushIds(write: Calls["overlaps"], kindA: number, kindB: number): void {
    let room: Address, capacity: number;
    let count = this.#ids.length;
    do {
      capacity = count;
      room = allocated(this.calls.scratch(capacity * ID_BYTES));
      count = write(this.address, room, capacity, kindA, kindB);
    } while (count > capacity);
    for (let i = 0; i < count; i++) this.#ids[this.#idCount++] = this.calls.idAt(room, i);
  }

  #list<T>(read: Calls["box"], convert: (record: Float64Array) => T): T[] {
    const list: T[] = [];
    if (this.#restoresBeforeStep !== this.#restores) return list;
    while (read(this.address, list.length)) list.push(convert(this.assets.core.record));
    return list;
  }
}
