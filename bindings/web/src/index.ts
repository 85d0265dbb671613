// The package acc-web: acc's runtime for browsers.
export { type Assets, type ReadFile, load } from "./assets.js";
export type { GameObject, Value } from "./object.js";
export { Renderer, type View } from "./renderer.js";
export { type Box, type Cue, type Datum, World, type WorldOptions } from "./world.js";
