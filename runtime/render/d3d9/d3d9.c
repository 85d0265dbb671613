/* The Direct3D 9 renderer: makes its buffers, and sends each run of quads to the device. */
#include "runtime/render/d3d9/d3d9.h"

#include "runtime/render/error.h"
#include "runtime/render/premultiply.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { PIECE_BYTES = 4 * sizeof(acc_d3d9_vertex) };

static const char *result_text(HRESULT result) {
    switch (result) {
    case E_OUTOFMEMORY:
        return "out of memory";
    case D3DERR_OUTOFVIDEOMEMORY:
        return "out of video memory";
    case D3DERR_DEVICELOST:
        return "the device is lost";
    case D3DERR_NOTAVAILABLE:
        return "the display or its driver does not offer that";
    default:
        return "the driver refused";
    }
}

void acc_d3d9_fail(acc_error *error, HRESULT result, const char *action, ...) {
    char words[sizeof error->text - 100];
    va_list arguments;
    va_start(arguments, action);
    vsnprintf(words, sizeof words, action, arguments);
    va_end(arguments);
    acc_render_fail(error, "Direct3D 9 cannot %s: %s (0x%08lx)", words, result_text(result),
                    (unsigned long)result);
}

acc_d3d9 *acc_d3d9_create(IDirect3DDevice9 *device, acc_error *error) {
    if (!device) {
        acc_render_fail(error, "the Direct3D 9 device is NULL");
        return NULL;
    }
    acc_d3d9 *renderer = calloc(1, sizeof *renderer);
    HRESULT result =
        renderer ? IDirect3DDevice9_GetDeviceCaps(device, &renderer->caps) : E_OUTOFMEMORY;
    const char *missing = FAILED(result) ? NULL : acc_d3d9_missing_capability(&renderer->caps);
    if (SUCCEEDED(result) && !missing) {
        IDirect3DDevice9_AddRef(device);
        renderer->device = device;
        return renderer;
    }
    if (missing)
        acc_render_fail(error, "the Direct3D 9 device lacks %s", missing);
    else
        acc_d3d9_fail(error, result, "start");
    free(renderer);
    return NULL;
}

void acc_d3d9_lost(acc_d3d9 *renderer) {
    if (!renderer)
        return;
    ACC_RELEASE(renderer->callers_state);
    ACC_RELEASE(renderer->vertex_buffer);
    ACC_RELEASE(renderer->index_buffer);
}

void acc_d3d9_free(acc_d3d9 *renderer) {
    if (!renderer)
        return;
    acc_d3d9_lost(renderer);
    ACC_RELEASE(renderer->device);
    free(renderer);
}

uint64_t acc_d3d9_draw_calls(const acc_d3d9 *renderer) {
    return renderer ? renderer->draw_calls : 0;
}

static bool make_buffers(acc_d3d9 *renderer) {
    IDirect3DDevice9 *device = renderer->device;
    DWORD usage = D3DUSAGE_WRITEONLY;
    if (IDirect3DDevice9_GetSoftwareVertexProcessing(device))
        usage |= D3DUSAGE_SOFTWAREPROCESSING;
    uint16_t *indices;
    if (FAILED(IDirect3DDevice9_CreateVertexBuffer(
            device, ACC_QUEUE_PIECES * PIECE_BYTES, usage | D3DUSAGE_DYNAMIC, ACC_D3D9_FVF,
            D3DPOOL_DEFAULT, &renderer->vertex_buffer, NULL)) ||
        FAILED(IDirect3DDevice9_CreateIndexBuffer(
            device, sizeof *indices * ACC_PIECE_INDICES * ACC_QUEUE_PIECES, usage, D3DFMT_INDEX16,
            D3DPOOL_DEFAULT, &renderer->index_buffer, NULL)) ||
        FAILED(IDirect3DIndexBuffer9_Lock(renderer->index_buffer, 0, 0, (void **)&indices, 0)))
        return false;
    acc_fill_piece_indices(indices);
    renderer->pieces_in_buffer = 0;
    return SUCCEEDED(IDirect3DIndexBuffer9_Unlock(renderer->index_buffer));
}

static void take_over_device(const acc_d3d9 *renderer) {
    IDirect3DDevice9_SetStreamSource(renderer->device, 0, renderer->vertex_buffer, 0,
                                     sizeof(acc_d3d9_vertex));
    IDirect3DDevice9_SetIndices(renderer->device, renderer->index_buffer);
    acc_d3d9_set_pipeline(renderer->device);
}

/* A block of just the states that we set is much quicker to save and restore than one of all. */
static bool make_state_block(acc_d3d9 *renderer) {
    if (FAILED(IDirect3DDevice9_BeginStateBlock(renderer->device)))
        return false;
    take_over_device(renderer);
    acc_d3d9_set_style(renderer->device, &(acc_d3d9_style){0}, NULL);
    return SUCCEEDED(IDirect3DDevice9_EndStateBlock(renderer->device, &renderer->callers_state));
}

/* Direct3D 9 has pixel centres at whole numbers. The fields are set one by one: a whole struct is
 * put together on the stack, and reading that back stalls the processor. */
static void convert_piece(acc_d3d9_vertex *restrict to, const acc_vertex *restrict from) {
    D3DCOLOR color = acc_premultiply((uint32_t)from->a << 24 | (uint32_t)from->r << 16 |
                                     (uint32_t)from->g << 8 | from->b);
    for (int i = 0; i < 4; i++) {
        to[i].x = from[i].x - 0.5F;
        to[i].y = from[i].y - 0.5F;
        to[i].z = 0;
        to[i].rhw = 1;
        to[i].color = color;
        to[i].u = from[i].u;
        to[i].v = from[i].v;
    }
}

/* Appends to the buffer while there is room, so that the device can go on reading the rest. */
static bool upload(acc_d3d9 *renderer) {
    const acc_quad_queue *queue = &renderer->queue;
    if (renderer->pieces_in_buffer + queue->piece_count > ACC_QUEUE_PIECES)
        renderer->pieces_in_buffer = 0;
    UINT offset = renderer->pieces_in_buffer * PIECE_BYTES, size = queue->piece_count * PIECE_BYTES;
    acc_d3d9_vertex *vertices;
    if (FAILED(IDirect3DVertexBuffer9_Lock(renderer->vertex_buffer, offset, size,
                                           (void **)&vertices,
                                           offset ? D3DLOCK_NOOVERWRITE : D3DLOCK_DISCARD)))
        return false;
    for (size_t i = 0; i < queue->piece_count; i++)
        convert_piece(&vertices[4 * i], &queue->vertices[4 * i]);
    return SUCCEEDED(IDirect3DVertexBuffer9_Unlock(renderer->vertex_buffer));
}

static acc_d3d9_style on_device(const acc_d3d9_art *art, acc_run_style style) {
    bool textured = art && style.texture != ACC_NO_TEXTURE;
    return (acc_d3d9_style){textured ? art->textures[style.texture].texture : NULL, style.mode,
                            style.channels, style.nearest};
}

static bool flush(acc_d3d9 *renderer, const acc_d3d9_art *art) {
    const acc_quad_queue *queue = &renderer->queue;
    bool working = queue->piece_count == 0 || upload(renderer);
    acc_d3d9_style before = {0};
    for (uint32_t i = 0; working && i < queue->run_count; i++) {
        const acc_piece_run *run = &queue->runs[i];
        acc_d3d9_style style = on_device(art, run->style);
        acc_d3d9_set_style(renderer->device, &style, i > 0 ? &before : NULL);
        before = style;
        working = SUCCEEDED(IDirect3DDevice9_DrawIndexedPrimitive(
            renderer->device, D3DPT_TRIANGLELIST, 4 * (INT)renderer->pieces_in_buffer, 0,
            4 * run->piece_count, 0, 2 * run->piece_count));
        renderer->pieces_in_buffer += run->piece_count;
        renderer->draw_calls++;
    }
    return working;
}

bool acc_d3d9_draw(acc_d3d9 *renderer, const acc_d3d9_art *art, const acc_draw_list *draws,
                   const acc_view *view) {
    /* A lost device may report success for each draw call, so it is asked first. */
    if (!renderer || !draws || !acc_d3d9_usable(renderer->device) ||
        (art && !acc_d3d9_finish_load(renderer->device, art)))
        return false;
    if (!renderer->callers_state && !(make_buffers(renderer) && make_state_block(renderer))) {
        acc_d3d9_lost(renderer);
        return false;
    }
    D3DVIEWPORT9 port;
    if (FAILED(IDirect3DDevice9_GetViewport(renderer->device, &port)) ||
        FAILED(IDirect3DStateBlock9_Capture(renderer->callers_state)))
        return false;
    renderer->queue.viewport =
        (acc_area){port.X, port.Y, port.X + port.Width, port.Y + port.Height};
    take_over_device(renderer);
    bool working = true;
    for (uint32_t next = 0; working && next < draws->count;) {
        next = acc_fill_queue(&renderer->queue, art ? &art->placed : NULL, draws, next, view);
        working = flush(renderer, art);
    }
    IDirect3DStateBlock9_Apply(renderer->callers_state);
    return working;
}
