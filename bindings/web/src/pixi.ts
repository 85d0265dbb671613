// The module acc-web/pixi: a world as a container of PixiJS 8.
import { Renderer, type View, type World } from "acc-web";
import { Matrix, RenderContainer, type WebGLRenderer } from "pixi.js";

// One for each of PixiJS's, so that containers share their textures.
const renderers = new WeakMap<WebGLRenderer, Renderer>();

const matrix = new Matrix();
const view = {
  x: 0,
  y: 0,
  zoom: 1,
  layers: undefined as View["layers"],
  transform: new Float32Array(9),
  tint: new Float32Array(4),
};

/**
 * Splits a container's matrix in two. The core applies its move and its scale, so that clips and
 * the edges of sprites are worked out for real pixels. The GPU applies what is left.
 */
function place(container: RenderContainer, pixi: WebGLRenderer): void {
  const { worldTransformMatrix, projectionMatrix, offset } = pixi.globalUniforms.globalUniformData;
  const density = pixi.renderTarget.renderTarget.resolution;
  matrix.appendFrom(container.groupTransform, worldTransformMatrix);
  matrix.translate(-offset.x, -offset.y);
  const { a, b, c, d } = matrix;
  // At a whole pixel, the core would take a turned sprite for a plain copy, which needs no margin.
  const nudge = b || c || a !== d ? 1 / 3 : 0;
  view.x = matrix.tx * density + nudge;
  view.y = matrix.ty * density;
  view.zoom = Math.sqrt(Math.abs(a * d - b * c)) * density || 1;

  matrix.prepend(projectionMatrix);
  const { transform, x, y, zoom } = view;
  transform[0] = matrix.a / zoom;
  transform[1] = matrix.b / zoom;
  transform[3] = matrix.c / zoom;
  transform[4] = matrix.d / zoom;
  transform[6] = matrix.tx - (matrix.a * x + matrix.c * y) / zoom;
  transform[7] = matrix.ty - (matrix.b * x + matrix.d * y) / zoom;
  transform[8] = 1;
}

/** Both colours are 0xAABBGGRR. */
function paint(own: number, inherited: number): void {
  const { tint } = view;
  for (let channel = 3; channel >= 0; channel--) {
    const product = ((own >> (8 * channel)) & 255) * ((inherited >> (8 * channel)) & 255);
    tint[channel] = (product / 255 / 255) * (channel < 3 ? tint[3] : 1);
  }
}

/**
 * Shows a world at its place among the other containers, under their transforms, alpha, tint and
 * masks. It draws into PixiJS's own WebGL 2 context, so every draw mode looks as it does elsewhere.
 */
export class WorldContainer extends RenderContainer {
  /** An offset for each layer that has one, as in a View. */
  layers: View["layers"];

  constructor(public world: World) {
    super({ label: "WorldContainer" });
  }

  override render(pixi: WebGLRenderer): void {
    let renderer = renderers.get(pixi);
    if (!renderer) {
      if (!pixi.gl) throw new Error('acc needs PixiJS to run on WebGL 2: use preference: "webgl"');
      renderers.set(pixi, (renderer = new Renderer(pixi.gl)));
    }
    place(this, pixi);
    paint(this.groupColorAlpha, pixi.globalUniforms.globalUniformData.worldColor);
    view.layers = this.layers;
    // PixiJS remembers the context's state. These make it forget what the draw will change.
    pixi.texture.resetState();
    renderer.draw(this.world, view);
    pixi.shader.resetState();
    pixi.geometry.resetState();
    pixi.state.resetState();
  }
}
