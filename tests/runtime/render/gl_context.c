/* SDL's offscreen driver makes the context, through EGL. */
#include "tests/runtime/render/gl_context.h"

#include "base/memory.h"
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

/* In order: each has all the state of those before it. */
typedef enum Profile { ES, CORE, COMPATIBILITY } Profile;

static Profile profile;
static bool blends_each_buffer;

bool open_context(const char *kind) {
    static const int masks[] = {[ES] = SDL_GL_CONTEXT_PROFILE_ES,
                                [CORE] = SDL_GL_CONTEXT_PROFILE_CORE,
                                [COMPATIBILITY] = SDL_GL_CONTEXT_PROFILE_COMPATIBILITY};
    if (SDL_WasInit(SDL_INIT_VIDEO))
        return true;
    profile = kind[0] == 'e' ? ES : strncmp(kind, "core", 4) == 0 ? CORE : COMPATIBILITY;
    const char *version = format_text("%.3s", strchr(kind, ' ') + 1);
    blends_each_buffer = strcmp(version, profile == ES ? "3.2" : "4.0") >= 0;
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv(
        profile == ES ? "MESA_GLES_VERSION_OVERRIDE" : "MESA_GL_VERSION_OVERRIDE",
        format_text("%s%s", version, profile == COMPATIBILITY && version[0] > '2' ? "COMPAT" : ""),
        true);
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, masks[profile]);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, version[0] - '0');
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, version[2] - '0');
    SDL_Window *window = SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL);
    return window && SDL_GL_CreateContext(window);
}

static void attach(GLenum attachment, GLenum format, int width, int height) {
    GLuint buffer;
    GL(glGenRenderbuffers)(1, &buffer);
    GL(glBindRenderbuffer)(GL_RENDERBUFFER, buffer);
    GL(glRenderbufferStorage)(GL_RENDERBUFFER, format, width, height);
    GL(glFramebufferRenderbuffer)(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

void bind_new_frame(int width, int height, bool srgb) {
    GLuint frame;
    GL(glGenFramebuffers)(1, &frame);
    GL(glBindFramebuffer)(GL_FRAMEBUFFER, frame);
    attach(GL_COLOR_ATTACHMENT0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, width, height);
    attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, width, height);
    GL(glViewport)(0, 0, width, height);
}

/* ---- Hostile state ---- */

typedef struct Setting {
    GLenum name;
    Profile least;
} Setting;

static const Setting capabilities[] = {
    {GL_CULL_FACE, ES},
    {GL_DEPTH_TEST, ES},
    {GL_STENCIL_TEST, ES},
    {GL_DITHER, ES},
    {GL_RASTERIZER_DISCARD, ES},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, ES},
    {GL_SAMPLE_COVERAGE, ES},
    {GL_PRIMITIVE_RESTART_FIXED_INDEX, ES},
    {GL_FRAMEBUFFER_SRGB, CORE},
    {GL_COLOR_LOGIC_OP, CORE},
    {GL_POLYGON_SMOOTH, CORE},
    {GL_PRIMITIVE_RESTART, CORE},
    {GL_SAMPLE_MASK, CORE},
    {GL_MULTISAMPLE, CORE},
    {GL_CLIP_DISTANCE0, CORE},
    {GL_CLIP_DISTANCE7, CORE},
    {GL_ALPHA_TEST, COMPATIBILITY},
    {GL_POLYGON_STIPPLE, COMPATIBILITY},
};

static const Setting values[] = {
    {GL_BLEND, ES},
    {GL_BLEND_EQUATION_RGB, ES},
    {GL_BLEND_EQUATION_ALPHA, ES},
    {GL_BLEND_SRC_RGB, ES},
    {GL_BLEND_DST_RGB, ES},
    {GL_BLEND_SRC_ALPHA, ES},
    {GL_BLEND_DST_ALPHA, ES},
    {GL_COLOR_WRITEMASK, ES},
    {GL_CURRENT_PROGRAM, ES},
    {GL_VERTEX_ARRAY_BINDING, ES},
    {GL_ARRAY_BUFFER_BINDING, ES},
    {GL_ELEMENT_ARRAY_BUFFER_BINDING, ES},
    {GL_PIXEL_UNPACK_BUFFER_BINDING, ES},
    {GL_UNPACK_ALIGNMENT, ES},
    {GL_UNPACK_ROW_LENGTH, ES},
    {GL_UNPACK_SKIP_ROWS, ES},
    {GL_UNPACK_SKIP_PIXELS, ES},
    {GL_ACTIVE_TEXTURE, ES},
    {GL_DRAW_FRAMEBUFFER_BINDING, ES},
    {GL_VIEWPORT, ES},
    {GL_SCISSOR_TEST, ES},
    {GL_SCISSOR_BOX, ES},
    {GL_POLYGON_MODE, CORE},
};

enum { GAMES_UNIT = 3 };

static bool has(Setting setting) {
    return setting.name == GL_PRIMITIVE_RESTART_FIXED_INDEX ? profile == ES
                                                            : profile >= setting.least;
}

static void use_a_program(void) {
    const char *version = profile == ES ? "#version 300 es\n" : "#version 330\n";
    const char *const bodies[] = {"void main() { gl_Position = vec4(0); }",
                                  "out lowp vec4 color; void main() { color = vec4(1); }"};
    GLuint program = GL(glCreateProgram)();
    for (int i = 0; i < 2; i++) {
        GLuint shader = GL(glCreateShader)(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        GL(glShaderSource)(shader, 2, (const char *[]){version, bodies[i]}, NULL);
        GL(glCompileShader)(shader);
        GL(glAttachShader)(program, shader);
    }
    GL(glLinkProgram)(program);
    GL(glUseProgram)(program);
}

static void bind_objects(void) {
    static const GLenum targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER,
                                     GL_PIXEL_UNPACK_BUFFER};
    GLuint name;
    GL(glGenVertexArrays)(1, &name);
    GL(glBindVertexArray)(name);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        GL(glGenBuffers)(1, &name);
        GL(glBindBuffer)(targets[i], name);
    }
    for (GLuint unit = 0; unit <= GAMES_UNIT; unit += GAMES_UNIT) {
        GL(glActiveTexture)(GL_TEXTURE0 + unit);
        GL(glGenTextures)(1, &name);
        GL(glBindTexture)(GL_TEXTURE_2D, name);
        GL(glGenSamplers)(1, &name);
        GL(glBindSampler)(unit, name);
    }
    use_a_program();
}

void leave_hostile_state(void) {
    for (size_t i = 0; i < COUNT_OF(capabilities); i++)
        if (has(capabilities[i]))
            GL(glEnable)(capabilities[i].name);
    bind_objects();
    GL(glCullFace)(GL_FRONT_AND_BACK);
    GL(glDepthFunc)(GL_NEVER);
    GL(glStencilFunc)(GL_NEVER, 0, 0);
    GL(glBlendEquationSeparate)(GL_FUNC_SUBTRACT, GL_MAX);
    GL(glBlendFuncSeparate)(GL_ZERO, GL_SRC_COLOR, GL_DST_ALPHA, GL_CONSTANT_ALPHA);
    GL(glColorMask)(false, true, false, false);
    GL(glPixelStorei)(GL_UNPACK_ALIGNMENT, 8);
    GL(glPixelStorei)(GL_UNPACK_ROW_LENGTH, 3);
    GL(glPixelStorei)(GL_UNPACK_SKIP_ROWS, 2);
    GL(glPixelStorei)(GL_UNPACK_SKIP_PIXELS, 1);
    if (profile >= CORE) {
        GL(glLogicOp)(GL_INVERT);
        GL(glPrimitiveRestartIndex)(2);
        GL(glPolygonMode)(GL_FRONT_AND_BACK, GL_LINE);
    }
    if (profile == COMPATIBILITY) {
        GL(glPolygonMode)(GL_BACK, GL_POINT);
        GL(glAlphaFunc)(GL_NEVER, 0);
    }
    if (blends_each_buffer) {
        GL(glBlendFunci)(1, GL_DST_COLOR, GL_ZERO);
        GL(glColorMaski)(1, true, false, true, true);
        GL(glEnablei)(GL_BLEND, 1);
    }
    ck_assert_uint_eq(GL(glGetError)(), GL_NO_ERROR);
}

static const char *with_value(const char *text, GLenum name) {
    GLint value[4] = {0};
    GL(glGetIntegerv)(name, value);
    return format_text("%s %x=%d,%d,%d,%d", text, name, value[0], value[1], value[2], value[3]);
}

const char *context_state(void) {
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(capabilities); i++)
        if (has(capabilities[i]) && GL(glIsEnabled)(capabilities[i].name))
            text = format_text("%s %x", text, capabilities[i].name);
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (has(values[i]))
            text = with_value(text, values[i].name);
    GLint active;
    GL(glGetIntegerv)(GL_ACTIVE_TEXTURE, &active);
    for (GLuint unit = 0; unit <= GAMES_UNIT; unit += GAMES_UNIT) {
        GL(glActiveTexture)(GL_TEXTURE0 + unit);
        text = with_value(with_value(text, GL_TEXTURE_BINDING_2D), GL_SAMPLER_BINDING);
    }
    GL(glActiveTexture)((GLenum)active);
    if (blends_each_buffer) {
        GLint source, mask[4];
        GL(glGetIntegeri_v)(GL_BLEND_SRC_RGB, 1, &source);
        GL(glGetIntegeri_v)(GL_COLOR_WRITEMASK, 1, mask);
        text =
            format_text("%s second=%d,%d,%d", text, source, mask[0], GL(glIsEnabledi)(GL_BLEND, 1));
    }
    return format_text("%s error=%x", text, GL(glGetError)());
}
