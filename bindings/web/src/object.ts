// The handle of one object in a world.
import { Kind } from "./assets.js";
import { need } from "./checks.js";
import type { World } from "./world.js";

/** What an input or a global holds. A colour is the number 0xAARRGGBB. */
export type Value = number | string;

// In the order of core/objects.c.
const FIELDS = "x y sx sy rot color depth userValue frozen facing frame".split(" ");
const enum Place {
  Event = 11,
  Parent,
}

/**
 * An object that a game started or a script spawned. It is safe to keep after the object has
 * ended: its calls then do nothing.
 */
export class GameObject {
  /** The pose: all that the object draws is scaled, rotated, moved and multiplied by the colour. */
  declare x: number;
  declare y: number;
  declare sx: number;
  declare sy: number;
  /** In radians, clockwise. */
  declare rot: number;
  /** 0xAARRGGBB. */
  declare color: number;
  /** Within a layer, objects are drawn from the lowest depth to the highest. */
  declare depth: number;
  /** A whole number of the game's own, from 0. Children inherit it, and cues and boxes carry it. */
  declare userValue: number;
  /** For how many more steps it is frozen, with its attached children. It may be Infinity. */
  declare frozen: number;
  /** -1 while it is mirrored, else 1. */
  declare facing: number;
  /** The steps since its event was started or fired. */
  declare readonly frame: number;

  #world: World;
  #id: number;

  static {
    FIELDS.forEach((name, field) =>
      Object.defineProperty(this.prototype, name, {
        get(this: GameObject): number {
          return this.#inspect()[field];
        },
        set(this: GameObject, value: number): void {
          const { calls, address } = this.#world;
          if (typeof value !== "number")
            need(false, `${name} takes a number${name === "color" ? ", 0xAARRGGBB" : ""}`);
          if (!calls.setField(address, this.#id, field, value) && this.alive)
            throw new RangeError(`${name} cannot be set to ${value}`);
        },
      }),
    );
  }

  /** @internal */
  constructor(world: World, id: number) {
    this.#world = world;
    this.#id = id;
  }

  /** @internal From now on it stands for the object with this id, or with 0 for none. */
  bind(id: number): void {
    this.#id = id;
  }

  get alive(): boolean {
    return !!this.#world.calls.inspect(this.#world.address, this.#id);
  }

  #inspect(): Float64Array {
    this.#world.calls.inspect(this.#world.address, this.#id);
    return this.#world.assets.core.record;
  }

  /** The event that was started or fired last, while the object is alive. */
  get event(): string | undefined {
    return this.alive ? this.#world.assets.events[this.#inspect()[Place.Event]] : undefined;
  }

  /** The object to which this one is attached, if any. */
  get parent(): GameObject | undefined {
    const id = this.#inspect()[Place.Parent];
    return id ? this.#world.objectOf(id) : undefined;
  }

  /** Enters an event, and keeps the variables, pose and attached children. */
  fire(event: string): void {
    const { calls, address, assets } = this.#world;
    calls.fire(address, this.#id, assets.find(Kind.Event, event));
  }

  /** Enters an event, and resets all but the position. */
  restart(event: string): void {
    const { calls, address, assets } = this.#world;
    calls.restart(address, this.#id, assets.find(Kind.Event, event));
  }

  move(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  /** Marks its last move as a jump, which a smooth world must not smear. */
  snap(): void {
    this.#world.calls.snap(this.#world.address, this.#id);
  }

  /** Ends it and its attached children. */
  end(): void {
    this.#world.calls.end(this.#world.address, this.#id);
  }

  /** The value of one of the script's inputs. */
  get(input: string): Value {
    return this.#world.getInput(this.#id, Kind.Input, input);
  }

  set(input: string, value: Value): void {
    this.#world.setInput(this.#id, Kind.Input, input, value);
  }
}
