/* The part of OpenGL that acc calls. It is declared here so that acc needs no header or library of
 * OpenGL's: the game's loader finds each function. */
#ifndef ACC_RENDER_GL_API_H
#define ACC_RENDER_GL_API_H

#include <acc_gl.h>

enum {
    GL_NO_ERROR = 0,
    GL_TRIANGLES = 0x4,
    GL_BACK = 0x405,
    GL_FRONT_AND_BACK = 0x408,
    GL_OUT_OF_MEMORY = 0x505,
    GL_POLYGON_MODE = 0xb40,
    GL_POLYGON_SMOOTH = 0xb41,
    GL_POLYGON_STIPPLE = 0xb42,
    GL_CULL_FACE = 0xb44,
    GL_DEPTH_TEST = 0xb71,
    GL_STENCIL_TEST = 0xb90,
    GL_VIEWPORT = 0xba2,
    GL_ALPHA_TEST = 0xbc0,
    GL_DITHER = 0xbd0,
    GL_BLEND = 0xbe2,
    GL_COLOR_LOGIC_OP = 0xbf2,
    GL_SCISSOR_TEST = 0xc11,
    GL_COLOR_WRITEMASK = 0xc23,
    GL_UNPACK_ROW_LENGTH = 0xcf2,
    GL_UNPACK_SKIP_ROWS = 0xcf3,
    GL_UNPACK_SKIP_PIXELS = 0xcf4,
    GL_UNPACK_ALIGNMENT = 0xcf5,
    GL_MAX_TEXTURE_SIZE = 0xd33,
    GL_SUBPIXEL_BITS = 0xd50,
    GL_TEXTURE_2D = 0xde1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_SHORT = 0x1403,
    GL_FLOAT = 0x1406,
    GL_RGBA = 0x1908,
    GL_FILL = 0x1b02,
    GL_RENDERER = 0x1f01,
    GL_VERSION = 0x1f02,
    GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_CLIP_DISTANCE0 = 0x3000,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_BLEND_EQUATION_RGB = 0x8009,
    GL_RGBA8 = 0x8058,
    GL_TEXTURE_BINDING_2D = 0x8069,
    GL_MULTISAMPLE = 0x809d,
    GL_SAMPLE_ALPHA_TO_COVERAGE = 0x809e,
    GL_SAMPLE_COVERAGE = 0x80a0,
    GL_BLEND_DST_RGB = 0x80c8,
    GL_BLEND_SRC_RGB = 0x80c9,
    GL_BLEND_DST_ALPHA = 0x80ca,
    GL_BLEND_SRC_ALPHA = 0x80cb,
    GL_CLAMP_TO_EDGE = 0x812f,
    GL_TEXTURE_MAX_LEVEL = 0x813d,
    GL_TEXTURE0 = 0x84c0,
    GL_ACTIVE_TEXTURE = 0x84e0,
    GL_VERTEX_ARRAY_BINDING = 0x85b5,
    GL_BLEND_EQUATION_ALPHA = 0x883d,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_ARRAY_BUFFER_BINDING = 0x8894,
    GL_STREAM_DRAW = 0x88e0,
    GL_STATIC_DRAW = 0x88e4,
    GL_PIXEL_UNPACK_BUFFER = 0x88ec,
    GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88ef,
    GL_SAMPLER_BINDING = 0x8919,
    GL_FRAGMENT_SHADER = 0x8b30,
    GL_VERTEX_SHADER = 0x8b31,
    GL_LINK_STATUS = 0x8b82,
    GL_CURRENT_PROGRAM = 0x8b8d,
    GL_RASTERIZER_DISCARD = 0x8c89,
    GL_DRAW_FRAMEBUFFER = 0x8ca9,
    GL_FRAMEBUFFER_COMPLETE = 0x8cd5,
    GL_COLOR_ATTACHMENT0 = 0x8ce0,
    GL_FRAMEBUFFER = 0x8d40,
    GL_RENDERBUFFER = 0x8d41,
    GL_FRAMEBUFFER_SRGB = 0x8db9,
    GL_SAMPLE_MASK = 0x8e51,
    GL_PRIMITIVE_RESTART = 0x8f9d,
    GL_CONTEXT_PROFILE_MASK = 0x9126,
    GL_CONTEXT_COMPATIBILITY_PROFILE_BIT = 2,
};

/* Each row has the first versions of OpenGL and of OpenGL ES in which acc uses the function, as 33
 * for 3.3, and then its result, name and parameters. In an older context its pointer is NULL. */
enum { ACC_GL_LEAST = 33, ACC_GL_LEAST_ES = 30, ACC_GL_NEVER = 1000 };

/* clang-format off */
#define ACC_GL_FUNCTIONS(X)                                                                        \
    X(33, 30, void, ActiveTexture, uint32_t)                                                       \
    X(33, 30, void, AttachShader, uint32_t, uint32_t)                                              \
    X(33, 30, void, BindBuffer, uint32_t, uint32_t)                                                \
    X(33, 30, void, BindFramebuffer, uint32_t, uint32_t)                                           \
    X(33, 30, void, BindRenderbuffer, uint32_t, uint32_t)                                          \
    X(33, 30, void, BindSampler, uint32_t, uint32_t)                                               \
    X(33, 30, void, BindTexture, uint32_t, uint32_t)                                               \
    X(33, 30, void, BindVertexArray, uint32_t)                                                     \
    X(33, 30, void, BlendEquationSeparate, uint32_t, uint32_t)                                     \
    X(40, 32, void, BlendEquationSeparatei, uint32_t, uint32_t, uint32_t)                          \
    X(33, 30, void, BlendFuncSeparate, uint32_t, uint32_t, uint32_t, uint32_t)                     \
    X(40, 32, void, BlendFuncSeparatei, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t)          \
    X(33, 30, void, BlitFramebuffer, int, int, int, int, int, int, int, int, uint32_t, uint32_t)   \
    X(33, 30, void, BufferData, uint32_t, ptrdiff_t, const void *, uint32_t)                       \
    X(33, 30, uint32_t, CheckFramebufferStatus, uint32_t)                                          \
    X(33, 30, void, Clear, uint32_t)                                                               \
    X(33, 30, void, ClearColor, float, float, float, float)                                        \
    X(33, 30, void, ColorMask, uint8_t, uint8_t, uint8_t, uint8_t)                                 \
    X(33, 32, void, ColorMaski, uint32_t, uint8_t, uint8_t, uint8_t, uint8_t)                      \
    X(33, 30, void, CompileShader, uint32_t)                                                       \
    X(33, 30, uint32_t, CreateProgram, void)                                                       \
    X(33, 30, uint32_t, CreateShader, uint32_t)                                                    \
    X(33, 30, void, DeleteBuffers, int, const uint32_t *)                                          \
    X(33, 30, void, DeleteProgram, uint32_t)                                                       \
    X(33, 30, void, DeleteSamplers, int, const uint32_t *)                                         \
    X(33, 30, void, DeleteShader, uint32_t)                                                        \
    X(33, 30, void, DeleteTextures, int, const uint32_t *)                                         \
    X(33, 30, void, DeleteVertexArrays, int, const uint32_t *)                                     \
    X(33, 30, void, Disable, uint32_t)                                                             \
    X(33, 32, void, Disablei, uint32_t, uint32_t)                                                  \
    X(33, 30, void, DrawElements, uint32_t, int, uint32_t, uintptr_t)                              \
    X(33, 30, void, Enable, uint32_t)                                                              \
    X(33, 30, void, EnableVertexAttribArray, uint32_t)                                             \
    X(33, 32, void, Enablei, uint32_t, uint32_t)                                                   \
    X(33, 30, void, FramebufferRenderbuffer, uint32_t, uint32_t, uint32_t, uint32_t)               \
    X(33, 30, void, GenBuffers, int, uint32_t *)                                                   \
    X(33, 30, void, GenFramebuffers, int, uint32_t *)                                              \
    X(33, 30, void, GenRenderbuffers, int, uint32_t *)                                             \
    X(33, 30, void, GenSamplers, int, uint32_t *)                                                  \
    X(33, 30, void, GenTextures, int, uint32_t *)                                                  \
    X(33, 30, void, GenVertexArrays, int, uint32_t *)                                              \
    X(33, 30, uint32_t, GetError, void)                                                            \
    X(33, 30, void, GetIntegerv, uint32_t, int *)                                                  \
    X(33, 30, void, GetProgramInfoLog, uint32_t, int, int *, char *)                               \
    X(33, 30, void, GetProgramiv, uint32_t, uint32_t, int *)                                       \
    X(33, 30, const char *, GetString, uint32_t)                                                   \
    X(33, 30, int, GetUniformLocation, uint32_t, const char *)                                     \
    X(33, 30, uint8_t, IsEnabled, uint32_t)                                                        \
    X(33, 30, uint8_t, IsProgram, uint32_t)                                                        \
    X(33, 30, void, LinkProgram, uint32_t)                                                         \
    X(33, 30, void, PixelStorei, uint32_t, int)                                                    \
    X(33, ACC_GL_NEVER, void, PolygonMode, uint32_t, uint32_t)                                     \
    X(33, 30, void, ReadPixels, int, int, int, int, uint32_t, uint32_t, void *)                    \
    X(33, 30, void, RenderbufferStorage, uint32_t, uint32_t, int, int)                             \
    X(33, 30, void, SamplerParameteri, uint32_t, uint32_t, int)                                    \
    X(33, 30, void, Scissor, int, int, int, int)                                                   \
    X(33, 30, void, ShaderSource, uint32_t, int, const char *const *, const int *)                 \
    X(33, 30, void, TexImage2D, uint32_t, int, int, int, int, int, uint32_t, uint32_t,             \
      const void *)                                                                                \
    X(33, 30, void, TexParameteri, uint32_t, uint32_t, int)                                        \
    X(33, 30, void, Uniform1f, int, float)                                                         \
    X(33, 30, void, Uniform4f, int, float, float, float, float)                                    \
    X(33, 30, void, UniformMatrix3fv, int, int, uint8_t, const float *)                            \
    X(33, 30, void, UseProgram, uint32_t)                                                          \
    X(33, 30, void, VertexAttribPointer, uint32_t, int, uint32_t, uint8_t, int, uintptr_t)         \
    X(33, 30, void, Viewport, int, int, int, int)
/* clang-format on */

#ifdef _WIN32
#define ACC_GL_CALL __stdcall
#else
#define ACC_GL_CALL
#endif

typedef enum acc_gl_profile { ACC_GL_ES, ACC_GL_CORE, ACC_GL_COMPATIBILITY } acc_gl_profile;

typedef struct acc_gl_api {
    acc_gl_profile profile;
    int version; /* as 33 for 3.3 */
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define X(version, es_version, result, name, ...) result(ACC_GL_CALL *name)(__VA_ARGS__);
    ACC_GL_FUNCTIONS(X)
#undef X
} acc_gl_api;

/* False if no context is current, if it is too old, or if the loader lacks a function. */
bool acc_gl_load_api(acc_gl_api *gl, acc_gl_loader *loader, acc_error *error);

static inline int acc_gl_integer(const acc_gl_api *gl, uint32_t name) {
    int value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

/* Reads and clears the context's errors. Tells whether one of them was a lack of memory. */
bool acc_gl_ran_out_of_memory(const acc_gl_api *gl);

#endif
