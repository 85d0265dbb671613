/* The OpenGL renderer: makes its shaders and buffers, and draws each run of quads. */
#include "runtime/render/gl/gl.h"

#include "runtime/render/error.h"
#include "runtime/render/gl/shaders.h"

#include <math.h>
#include <stdlib.h>

/* ---- Making and freeing ---- */

static void attach_shader(const acc_gl *renderer, uint32_t kind, const char *source) {
    const acc_gl_api *gl = &renderer->api;
    const char *parts[] = {gl->profile == ACC_GL_ES ? "#version 300 es\n" : "#version 330 core\n",
                           source};
    uint32_t shader = gl->CreateShader(kind);
    gl->ShaderSource(shader, 2, parts, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(renderer->program, shader);
    gl->DeleteShader(shader); /* It lives on with the program. */
}

static bool make_program(acc_gl *renderer, acc_error *error) {
    const acc_gl_api *gl = &renderer->api;
    uint32_t program = renderer->program = gl->CreateProgram();
    attach_shader(renderer, GL_VERTEX_SHADER, ACC_GL_VERTEX_SHADER);
    attach_shader(renderer, GL_FRAGMENT_SHADER, ACC_GL_FRAGMENT_SHADER);
    gl->LinkProgram(program);
    int linked = false;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[sizeof error->text - 100] = "";
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
        return acc_render_fail(error, "the OpenGL driver refuses acc's shaders: %s", log);
    }
    renderer->transform = gl->GetUniformLocation(program, "transform");
    renderer->tint = gl->GetUniformLocation(program, "tint");
    renderer->white_texel = gl->GetUniformLocation(program, "white_texel");
    renderer->over_white = gl->GetUniformLocation(program, "over_white");
    return true;
}

static uint32_t make_sampler(const acc_gl_api *gl, int filter) {
    uint32_t sampler = 0;
    gl->GenSamplers(1, &sampler);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sampler;
}

static void set_attribute(const acc_gl_api *gl, uint32_t location, int count, uint32_t type,
                          size_t offset) {
    gl->EnableVertexAttribArray(location);
    gl->VertexAttribPointer(location, count, type, type != GL_FLOAT, sizeof(acc_vertex), offset);
}

/* Fills in the vertex array, which must be bound. */
static void describe_vertices(const acc_gl *renderer, const uint16_t *indices, size_t size) {
    const acc_gl_api *gl = &renderer->api;
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->index_buffer);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (ptrdiff_t)size, indices, GL_STATIC_DRAW);
    set_attribute(gl, ACC_GL_POSITION, 2, GL_FLOAT, offsetof(acc_vertex, x));
    set_attribute(gl, ACC_GL_COLOR, 4, GL_UNSIGNED_BYTE, offsetof(acc_vertex, r));
    set_attribute(gl, ACC_GL_TEXTURE_COORDINATES, 2, GL_FLOAT, offsetof(acc_vertex, u));
}

static bool make_objects(acc_gl *renderer, acc_error *error) {
    const acc_gl_api *gl = &renderer->api;
    size_t size = sizeof(uint16_t) * ACC_PIECE_INDICES * ACC_QUEUE_PIECES;
    uint16_t *indices = malloc(size);
    if (!indices)
        return acc_render_fail(error, "out of memory");
    acc_fill_piece_indices(indices);
    gl->GenVertexArrays(1, &renderer->vertex_array);
    gl->GenBuffers(1, &renderer->vertex_buffer);
    gl->GenBuffers(1, &renderer->index_buffer);
    renderer->smooth_sampler = make_sampler(gl, GL_LINEAR);
    renderer->nearest_sampler = make_sampler(gl, GL_NEAREST);
    renderer->white_texture =
        acc_gl_make_texture(gl, &(acc_image){1, 1, (uint8_t[]){255, 255, 255, 255}});
    renderer->queue.subpixel = ldexp(1, -acc_gl_integer(gl, GL_SUBPIXEL_BITS));

    acc_gl_state saved;
    acc_gl_take_over(renderer, &saved);
    describe_vertices(renderer, indices, size);
    gl->Uniform4f(renderer->tint, 1, 1, 1, 1);
    acc_gl_give_back(renderer, &saved);
    free(indices);
    return true;
}

acc_gl *acc_gl_create(acc_gl_loader *loader, acc_error *error) {
    acc_gl_api api;
    if (!acc_gl_load_api(&api, loader, error))
        return NULL;
    acc_gl *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        acc_render_fail(error, "out of memory");
        return NULL;
    }
    renderer->api = api;
    if (make_program(renderer, error) && make_objects(renderer, error))
        return renderer;
    acc_gl_free(renderer);
    return NULL;
}

/* OpenGL passes over the name 0, which is what was never made. */
void acc_gl_free(acc_gl *renderer) {
    if (!renderer)
        return;
    const acc_gl_api *gl = &renderer->api;
    gl->DeleteProgram(renderer->program);
    gl->DeleteVertexArrays(1, &renderer->vertex_array);
    gl->DeleteBuffers(2, (uint32_t[]){renderer->vertex_buffer, renderer->index_buffer});
    gl->DeleteSamplers(2, (uint32_t[]){renderer->smooth_sampler, renderer->nearest_sampler});
    gl->DeleteTextures(1, &renderer->white_texture);
    free(renderer);
}

uint64_t acc_gl_draw_calls(const acc_gl *renderer) {
    return renderer ? renderer->draw_calls : 0;
}

/* ---- Drawing ---- */

/* `before` is the style in effect, or NULL. */
static void set_style(const acc_gl *renderer, const acc_gl_art *art, const acc_run_style *style,
                      const acc_run_style *before) {
    const acc_gl_api *gl = &renderer->api;
    if (!before || style->texture != before->texture)
        gl->BindTexture(GL_TEXTURE_2D, art && style->texture != ACC_NO_TEXTURE
                                           ? art->textures[style->texture]
                                           : renderer->white_texture);
    if (!before || style->nearest != before->nearest)
        gl->BindSampler(0, style->nearest ? renderer->nearest_sampler : renderer->smooth_sampler);
    if (!before || style->channels != before->channels)
        acc_gl_set_channels(gl, style->channels);
    if (!before || style->mode != before->mode) {
        acc_blend_state blend = acc_blend_state_of(style->mode);
        acc_gl_set_blend(gl, blend.color, blend.alpha);
        gl->Uniform1f(renderer->white_texel, blend.white_texel);
        gl->Uniform1f(renderer->over_white, blend.over_white);
    }
}

/* Each upload makes a new store, so that it never waits for the GPU to finish with the last. */
static void flush(acc_gl *renderer, const acc_gl_art *art) {
    const acc_gl_api *gl = &renderer->api;
    const acc_quad_queue *queue = &renderer->queue;
    if (queue->piece_count == 0)
        return;
    gl->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)(4 * sizeof(acc_vertex) * queue->piece_count),
                   queue->vertices, GL_STREAM_DRAW);
    uint32_t first_index = 0;
    for (uint32_t i = 0; i < queue->run_count; i++) {
        const acc_piece_run *run = &queue->runs[i];
        uint32_t index_count = ACC_PIECE_INDICES * run->piece_count;
        set_style(renderer, art, &run->style, i > 0 ? &run[-1].style : NULL);
        gl->DrawElements(GL_TRIANGLES, (int)index_count, GL_UNSIGNED_SHORT,
                         sizeof(uint16_t) * first_index);
        first_index += index_count;
    }
    renderer->draw_calls += queue->run_count;
}

void acc_gl_draw_taken_over(acc_gl *renderer, const acc_gl_art *art, const acc_draw_list *draws,
                            const acc_view *view, int width, int height) {
    if (!draws || width <= 0 || height <= 0)
        return;
    const float columns[9] = {2.0F / (float)width, 0, 0, 0, -2.0F / (float)height, 0, -1, 1, 1};
    renderer->api.UniformMatrix3fv(renderer->transform, 1, false, columns);
    renderer->queue.viewport = (acc_area){0, 0, width, height};
    for (uint32_t next = 0; next < draws->count;) {
        next = acc_fill_queue(&renderer->queue, art ? &art->placed : NULL, draws, next, view);
        flush(renderer, art);
    }
}

void acc_gl_draw(acc_gl *renderer, const acc_gl_art *art, const acc_draw_list *draws,
                 const acc_view *view) {
    if (!renderer || !draws || draws->count == 0)
        return;
    int viewport[4] = {0};
    renderer->api.GetIntegerv(GL_VIEWPORT, viewport);
    acc_gl_state saved;
    acc_gl_take_over(renderer, &saved);
    acc_gl_draw_taken_over(renderer, art, draws, view, viewport[2], viewport[3]);
    acc_gl_give_back(renderer, &saved);
}
