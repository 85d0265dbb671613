// Draws a world with WebGL 2, from the vertices, blend states and shaders that the core gives.
import type { Assets } from "./assets.js";
import { checkOptions, need } from "./checks.js";
import type { Address, Core } from "./core.js";
import { createTexture, link, upload } from "./textures.js";
import type { World } from "./world.js";

/** A point p of the world shows at (p + layers[layer]) * zoom + (x, y), in the canvas's own pixels. */
export interface View {
  x?: number;
  y?: number;
  zoom?: number;
  /** An offset for each layer that has one, by its number: for parallax, or a fixed interface. */
  layers?: readonly ({ x: number; y: number } | undefined)[];
  /** For a host with its own viewport: 3 by 3, in columns, from pixels to clip space. */
  transform?: Float32Array;
  /** Red, green, blue and alpha from 0 to 1, premultiplied. It multiplies every draw's colour. */
  tint?: Float32Array;
}

// The words of a run, which is one draw call, in the order of core/drawing.c.
const enum Run {
  Vertices,
  NewBytes,
  IndexOffset,
  IndexCount,
  Texture,
  Nearest,
  Channels,
  Mode,
  Equations,
  Factors = Equations + 2,
  WhiteTexel = Factors + 4,
  OverWhite,
}

const VERTEX_BYTES = 20;
const VIEW_OPTIONS = ["x", "y", "zoom", "layers", "transform", "tint"];
const NO_VIEW: View = {};
const NO_TINT = new Float32Array([1, 1, 1, 1]);

/** All that is lost with the context. */
interface Resources {
  program: WebGLProgram;
  uniforms: (WebGLUniformLocation | null)[];
  layout: WebGLVertexArrayObject;
  vertices: WebGLBuffer;
  white: WebGLTexture; // for plain rectangles
  subpixelBits: number;
  textures: WeakMap<Assets, WebGLTexture[]>;
}

const UNIFORMS = ["transform", "tint", "white_texel", "over_white"];
const enum Uniform {
  Transform,
  Tint,
  WhiteTexel,
  OverWhite,
}

function createResources(gl: WebGL2RenderingContext, core: Core): Resources {
  const { shader } = core.calls;
  const program = link(gl, core.text(shader(false)), core.text(shader(true)));
  const layout = gl.createVertexArray();
  const vertices = gl.createBuffer();
  gl.bindVertexArray(layout);
  gl.bindBuffer(gl.ARRAY_BUFFER, vertices);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  const indices = core.calls.indices();
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, core.bytes, gl.STATIC_DRAW, indices, core.record[0]);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, VERTEX_BYTES, 0);
  gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 8);
  gl.vertexAttribPointer(2, 2, gl.FLOAT, false, VERTEX_BYTES, 12);
  for (let i = 0; i < 3; i++) gl.enableVertexAttribArray(i);
  const white = createTexture(gl, 1, 1);
  const texel = new Uint8Array(4).fill(255);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, texel);
  const uniforms = UNIFORMS.map((name) => gl.getUniformLocation(program, name));
  const subpixelBits: number = gl.getParameter(gl.SUBPIXEL_BITS);
  return { program, uniforms, layout, vertices, white, subpixelBits, textures: new WeakMap() };
}

/** Draws any number of worlds, of any assets. After a lost context it goes on by itself. */
export class Renderer {
  readonly gl: WebGL2RenderingContext;

  #resources?: Resources;
  #wholeCanvas = new Float32Array([0, 0, 0, 0, 0, 0, -1, 1, 1]);

  /** Takes a canvas, or a context that you made. Throws if the browser has no WebGL 2. */
  constructor(target: HTMLCanvasElement | OffscreenCanvas | WebGL2RenderingContext) {
    // Smoothing the edges of triangles would show the seams between a panel's slices.
    const options = { antialias: false, depth: false };
    const canvas = target as OffscreenCanvas | null;
    const gl = canvas?.getContext ? canvas.getContext("webgl2", options) : (target as WebGL2RenderingContext);
    need(gl || !target, "the canvas has another kind of context, or the browser lacks WebGL 2");
    need(gl?.createVertexArray, "a Renderer takes a canvas or a WebGL 2 context");
    this.gl = gl;
    gl.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or the browser would not restore it
      this.#resources = undefined;
    });
  }

  /** Fills the canvas with a colour, 0xAARRGGBB. */
  clear(color = 0): void {
    need(typeof color === "number", "clear takes a number, 0xAARRGGBB");
    const scale = (color >>> 24) / 255 / 255;
    this.gl.clearColor(
      ((color >> 16) & 255) * scale,
      ((color >> 8) & 255) * scale,
      (color & 255) * scale,
      255 * scale,
    );
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  /** Draws the last step of a world, over what is there. */
  draw(world: World, view = NO_VIEW): void {
    need(world?.assets, "draw takes a World");
    checkOptions(view, VIEW_OPTIONS);
    this.drawList(world.assets, world.drawList(), view);
  }

  /** Frees the GPU's copy of a set's textures now. They come back if it is drawn again. */
  unload(assets: Assets): void {
    this.#resources?.textures.get(assets)?.forEach((texture) => this.gl.deleteTexture(texture));
    this.#resources?.textures.delete(assets);
  }

  /** @internal */
  drawList(assets: Assets, draws: Address, view: View): void {
    const { gl } = this;
    const { core } = assets;
    if (gl.isContextLost()) return;
    gl.activeTexture(gl.TEXTURE0);
    gl.bindSampler(0, null);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.CULL_FACE);
    gl.disable(gl.DITHER);
    const resources = (this.#resources ??= createResources(gl, core));
    let textures = resources.textures.get(assets);
    if (!textures) resources.textures.set(assets, (textures = upload(gl, assets.textures)));

    gl.useProgram(resources.program);
    gl.bindVertexArray(resources.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, resources.vertices);
    gl.enable(gl.BLEND);
    const { uniforms, subpixelBits } = resources;
    const transform = view.transform ?? this.#fillCanvas();
    gl.uniformMatrix3fv(uniforms[Uniform.Transform], false, transform);
    gl.uniform4fv(uniforms[Uniform.Tint], view.tint ?? NO_TINT);

    core.record.set(transform);
    core.calls.beginDrawing(draws, view.x ?? 0, view.y ?? 0, view.zoom ?? 1, subpixelBits);
    for (let layer = 0; view.layers && layer < view.layers.length; layer++) {
      const offset = view.layers[layer];
      if (offset) core.calls.offsetLayer(layer, offset.x, offset.y);
    }
    this.#drawRuns(core, resources, textures);
    gl.colorMask(true, true, true, true);
  }

  /** Sets the viewport, and gives the transform for it. */
  #fillCanvas(): Float32Array {
    const { gl } = this;
    // A browser may give a smaller buffer than the canvas asks for, and stretches it.
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    this.#wholeCanvas[0] = 2 / gl.canvas.width;
    this.#wholeCanvas[4] = -2 / gl.canvas.height;
    return this.#wholeCanvas;
  }

  #drawRuns(core: Core, { uniforms, white }: Resources, textures: WebGLTexture[]): void {
    const { gl } = this;
    const { bytes, words, calls } = core;
    let mode, channels, texture, nearest;
    for (let at; (at = calls.nextRun() >> 2); ) {
      const size = words[at + Run.NewBytes];
      if (size)
        gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STREAM_DRAW, words[at + Run.Vertices], size);
      if (mode !== words[at + Run.Mode]) {
        mode = words[at + Run.Mode];
        const factors = at + Run.Factors;
        gl.blendEquationSeparate(words[at + Run.Equations], words[at + Run.Equations + 1]);
        gl.blendFuncSeparate(
          words[factors],
          words[factors + 1],
          words[factors + 2],
          words[factors + 3],
        );
        gl.uniform1f(uniforms[Uniform.WhiteTexel], words[at + Run.WhiteTexel]);
        gl.uniform1f(uniforms[Uniform.OverWhite], words[at + Run.OverWhite]);
      }
      if (channels !== words[at + Run.Channels]) {
        channels = words[at + Run.Channels];
        gl.colorMask(!!(channels & 1), !!(channels & 2), !!(channels & 4), !!(channels & 8));
      }
      if (texture !== words[at + Run.Texture] || nearest !== words[at + Run.Nearest]) {
        texture = words[at + Run.Texture];
        nearest = words[at + Run.Nearest];
        const filter = nearest ? gl.NEAREST : gl.LINEAR;
        gl.bindTexture(gl.TEXTURE_2D, textures[texture] ?? white);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
      }
      const count = words[at + Run.IndexCount];
      gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_SHORT, words[at + Run.IndexOffset]);
    }
  }
}
