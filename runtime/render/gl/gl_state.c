/* Takes a context over from the game, and gives it back as it was. */
#include "runtime/render/gl/gl.h"

/* What must be off while acc draws, each with the least profile and version that have it. */
static const struct {
    uint16_t name;
    acc_gl_profile profile;
    int version;
} capabilities[] = {
    {GL_CULL_FACE, ACC_GL_ES, 30},
    {GL_DEPTH_TEST, ACC_GL_ES, 30},
    {GL_STENCIL_TEST, ACC_GL_ES, 30},
    {GL_DITHER, ACC_GL_ES, 30},
    {GL_RASTERIZER_DISCARD, ACC_GL_ES, 30},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, ACC_GL_ES, 30},
    {GL_SAMPLE_COVERAGE, ACC_GL_ES, 30},
    {GL_SAMPLE_MASK, ACC_GL_ES, 31},
    {GL_MULTISAMPLE, ACC_GL_CORE, 33},
    {GL_FRAMEBUFFER_SRGB, ACC_GL_CORE, 33},
    {GL_COLOR_LOGIC_OP, ACC_GL_CORE, 33},
    {GL_POLYGON_SMOOTH, ACC_GL_CORE, 33},
    {GL_PRIMITIVE_RESTART, ACC_GL_CORE, 33},
    {GL_CLIP_DISTANCE0, ACC_GL_CORE, 33},
    {GL_CLIP_DISTANCE0 + 1, ACC_GL_CORE, 33},
    {GL_CLIP_DISTANCE0 + 2, ACC_GL_CORE, 33},
    {GL_CLIP_DISTANCE0 + 3, ACC_GL_CORE, 33},
    {GL_CLIP_DISTANCE0 + 4, ACC_GL_CORE, 33},
    {GL_CLIP_DISTANCE0 + 5, ACC_GL_CORE, 33},
    {GL_CLIP_DISTANCE0 + 6, ACC_GL_CORE, 33},
    {GL_CLIP_DISTANCE0 + 7, ACC_GL_CORE, 33},
    {GL_ALPHA_TEST, ACC_GL_COMPATIBILITY, 33},
    {GL_POLYGON_STIPPLE, ACC_GL_COMPATIBILITY, 33},
};

enum { CAPABILITY_COUNT = sizeof capabilities / sizeof capabilities[0] };
_Static_assert(CAPABILITY_COUNT <= 32, "each has a bit");

void acc_gl_set_blend(const acc_gl_api *gl, acc_blend_function color, acc_blend_function alpha) {
    if (gl->BlendFuncSeparatei) {
        gl->BlendEquationSeparatei(0, color.equation, alpha.equation);
        gl->BlendFuncSeparatei(0, color.source, color.destination, alpha.source, alpha.destination);
    } else {
        gl->BlendEquationSeparate(color.equation, alpha.equation);
        gl->BlendFuncSeparate(color.source, color.destination, alpha.source, alpha.destination);
    }
}

void acc_gl_set_channels(const acc_gl_api *gl, uint8_t channels) {
    bool red = channels & ACC_RED, green = channels & ACC_GREEN, blue = channels & ACC_BLUE;
    bool alpha = channels & ACC_ALPHA;
    if (gl->ColorMaski)
        gl->ColorMaski(0, red, green, blue, alpha);
    else
        gl->ColorMask(red, green, blue, alpha);
}

static void set_blending(const acc_gl_api *gl, bool on) {
    if (gl->Enablei)
        (on ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
    else
        (on ? gl->Enable : gl->Disable)(GL_BLEND);
}

static uint32_t name_of(const acc_gl_api *gl, uint32_t binding) {
    return (uint32_t)acc_gl_integer(gl, binding);
}

static acc_blend_function blend_of(const acc_gl_api *gl, uint32_t equation, uint32_t source,
                                   uint32_t destination) {
    return (acc_blend_function){(uint16_t)name_of(gl, equation), (uint16_t)name_of(gl, source),
                                (uint16_t)name_of(gl, destination)};
}

static uint8_t channels_of(const acc_gl_api *gl) {
    int mask[4] = {0};
    gl->GetIntegerv(GL_COLOR_WRITEMASK, mask);
    return (mask[0] ? ACC_RED : 0) | (mask[1] ? ACC_GREEN : 0) | (mask[2] ? ACC_BLUE : 0) |
           (mask[3] ? ACC_ALPHA : 0);
}

/* Gives a bit for each that was on. */
static uint32_t disable_capabilities(const acc_gl_api *gl) {
    uint32_t enabled = 0;
    for (int i = 0; i < CAPABILITY_COUNT; i++) {
        if (gl->profile >= capabilities[i].profile && gl->version >= capabilities[i].version &&
            gl->IsEnabled(capabilities[i].name)) {
            gl->Disable(capabilities[i].name);
            enabled |= 1U << i;
        }
    }
    return enabled;
}

static bool fills_polygons(const acc_gl_state *state) {
    return state->polygon_modes[0] == GL_FILL && state->polygon_modes[1] == GL_FILL;
}

void acc_gl_take_over(const acc_gl *renderer, acc_gl_state *saved) {
    const acc_gl_api *gl = &renderer->api;
    *saved = (acc_gl_state){
        .enabled = disable_capabilities(gl),
        .polygon_modes = {GL_FILL, GL_FILL},
        .blending = gl->IsEnabled(GL_BLEND),
        .color = blend_of(gl, GL_BLEND_EQUATION_RGB, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB),
        .alpha = blend_of(gl, GL_BLEND_EQUATION_ALPHA, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA),
        .channels = channels_of(gl),
        .program = name_of(gl, GL_CURRENT_PROGRAM),
        .vertex_array = name_of(gl, GL_VERTEX_ARRAY_BINDING),
        .array_buffer = name_of(gl, GL_ARRAY_BUFFER_BINDING),
        .active_texture = name_of(gl, GL_ACTIVE_TEXTURE),
    };
    gl->ActiveTexture(GL_TEXTURE0);
    saved->texture = name_of(gl, GL_TEXTURE_BINDING_2D);
    saved->sampler = name_of(gl, GL_SAMPLER_BINDING);
    if (gl->PolygonMode) {
        gl->GetIntegerv(GL_POLYGON_MODE, saved->polygon_modes);
        if (!fills_polygons(saved))
            gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    set_blending(gl, true);
    gl->UseProgram(renderer->program);
    gl->BindVertexArray(renderer->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->vertex_buffer);
}

void acc_gl_give_back(const acc_gl *renderer, const acc_gl_state *saved) {
    const acc_gl_api *gl = &renderer->api;
    for (int i = 0; i < CAPABILITY_COUNT; i++)
        if (saved->enabled >> i & 1)
            gl->Enable(capabilities[i].name);
    if (!fills_polygons(saved)) {
        /* Only the compatibility profile has a mode for each face. */
        gl->PolygonMode(GL_FRONT_AND_BACK, (uint32_t)saved->polygon_modes[0]);
        if (gl->profile == ACC_GL_COMPATIBILITY)
            gl->PolygonMode(GL_BACK, (uint32_t)saved->polygon_modes[1]);
    }
    set_blending(gl, saved->blending);
    acc_gl_set_blend(gl, saved->color, saved->alpha);
    acc_gl_set_channels(gl, saved->channels);
    /* A program that the game had deleted lived only for as long as it was in use. */
    gl->UseProgram(gl->IsProgram(saved->program) ? saved->program : 0);
    gl->BindVertexArray(saved->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, saved->array_buffer);
    gl->BindTexture(GL_TEXTURE_2D, saved->texture);
    gl->BindSampler(0, saved->sampler);
    gl->ActiveTexture(saved->active_texture);
}
