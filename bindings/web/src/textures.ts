// Compiles shaders, and puts a set's images on the GPU with premultiplied alpha.
import type { Texture } from "./assets.js";

type Context = WebGL2RenderingContext;

/** Each source lacks its version line. */
export function link(gl: Context, vertexSource: string, fragmentSource: string): WebGLProgram {
  const program = gl.createProgram();
  [vertexSource, fragmentSource].forEach((source, i) => {
    const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
    if (!shader) return; // the context has just been lost
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost())
    throw new Error(`a shader was refused: ${gl.getProgramInfoLog(program)}`);
  return program;
}

/** Makes a texture and leaves it bound. */
export function createTexture(gl: Context, width: number, height: number): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

// One triangle covers the target. Rounding here leaves the GPU no choice in how it stores a level.
const COVER = "void main(){gl_Position=vec4(ivec2(gl_VertexID&1,gl_VertexID>>1)*4-1,0,1);}";
const PREMULTIPLY =
  "precision highp float;uniform highp sampler2D image;out vec4 color;void main(){" +
  "vec4 texel=round(texelFetch(image,ivec2(gl_FragCoord),0)*255.);" +
  "color=vec4(round(texel.rgb*texel.a/255.),texel.a)/255.;}";

/**
 * The GPU does the premultiplying, because the pixels are never in the core's memory: reading them
 * back is slow, and a browser that guards against fingerprinting adds noise to them.
 */
export function upload(gl: Context, textures: Texture[]): WebGLTexture[] {
  const limit: number | null = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  for (const { path, image } of textures)
    if (limit && Math.max(image.width, image.height) > limit)
      throw new Error(`${path}: this GPU takes at most ${limit} pixels a side`);

  const target = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  const viewport: [number, number, number, number] = gl.getParameter(gl.VIEWPORT) ?? [0, 0, 0, 0];
  const scissors = gl.isEnabled(gl.SCISSOR_TEST);
  const program = link(gl, COVER, PREMULTIPLY);
  const framebuffer = gl.createFramebuffer();
  gl.useProgram(program);
  gl.bindVertexArray(null);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.disable(gl.BLEND);
  gl.disable(gl.SCISSOR_TEST);
  gl.colorMask(true, true, true, true);

  const uploaded = textures.map(({ image }) => {
    const texture = createTexture(gl, image.width, image.height);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    const straight = createTexture(gl, image.width, image.height);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.viewport(0, 0, image.width, image.height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.deleteTexture(straight);
    return texture;
  });

  gl.bindFramebuffer(gl.FRAMEBUFFER, target);
  gl.viewport(...viewport);
  if (scissors) gl.enable(gl.SCISSOR_TEST);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteProgram(program);
  return uploaded;
}
