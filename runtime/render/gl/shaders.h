/* The shaders, for OpenGL 3.3, OpenGL ES 3 and WebGL 2. Put a #version line before each.
 *
 * The attributes are the fields of an acc_vertex. The texture is premultiplied, and a plain
 * rectangle takes one that is white. */
#ifndef ACC_RENDER_GL_SHADERS_H
#define ACC_RENDER_GL_SHADERS_H

enum { ACC_GL_POSITION, ACC_GL_COLOR, ACC_GL_TEXTURE_COORDINATES };

/* `transform` takes pixels to clip space. `tint` is premultiplied, and multiplies every draw. */
#define ACC_GL_VERTEX_SHADER                                                  \
    "uniform mat3 transform;\n"                                               \
    "uniform vec4 tint;\n"                                                    \
    "layout(location = 0) in vec2 position;\n"                                \
    "layout(location = 1) in vec4 color;\n"                                   \
    "layout(location = 2) in vec2 coordinates;\n"                             \
    "out vec4 paint;\n"                                                       \
    "out vec2 uv;\n"                                                          \
    "void main() {\n"                                                         \
    "  gl_Position = vec4((transform * vec3(position, 1.0)).xy, 0.0, 1.0);\n" \
    "  paint = vec4(color.rgb * color.a, color.a) * tint;\n"                  \
    "  uv = coordinates;\n"                                                   \
    "}\n"

/* `white_texel` and `over_white` are those of acc_blend_state, as 0 or 1. */
#define ACC_GL_FRAGMENT_SHADER                                  \
    "precision highp float;\n"                                  \
    "uniform highp sampler2D page;\n"                           \
    "uniform float white_texel, over_white;\n"                  \
    "in vec4 paint;\n"                                          \
    "in vec2 uv;\n"                                             \
    "out vec4 result;\n"                                        \
    "void main() {\n"                                           \
    "  vec4 texel = texture(page, uv);\n"                       \
    "  vec4 s = mix(texel, texel.aaaa, white_texel) * paint;\n" \
    "  result = vec4(s.rgb + over_white * (1.0 - s.a), s.a);\n" \
    "}\n"

#endif
