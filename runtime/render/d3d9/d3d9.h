/* What the files of the Direct3D 9 renderer share. */
#ifndef ACC_RENDER_D3D9_D3D9_H
#define ACC_RENDER_D3D9_D3D9_H

#include "runtime/render/art_source.h"
#include "runtime/render/quad_queue.h"

#include <acc_d3d9.h>
#include <d3d9.h>

/* Releases a COM object, if there is one, and forgets it. */
#define ACC_RELEASE(object)                      \
    do {                                         \
        if (object)                              \
            (object)->lpVtbl->Release((object)); \
        (object) = NULL;                         \
    } while (0)

/* Direct3D's order is B, G, R, A, and acc's is R, G, B, A. */
static inline uint32_t acc_swap_red_and_blue(uint32_t pixel) {
    return (pixel & 0xff00ff00) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
}

/* Fills `error` with "Direct3D 9 cannot <action>: <why>" for a call that failed. */
void acc_d3d9_fail(acc_error *error, HRESULT result, const char *action, ...)
    __attribute__((format(printf, 3, 4)));

/* False while the device is lost or not reset. Then only Reset, TestCooperativeLevel and Release
 * may be called. */
static inline bool acc_d3d9_usable(IDirect3DDevice9 *device) {
    return SUCCEEDED(IDirect3DDevice9_TestCooperativeLevel(device));
}

typedef struct acc_d3d9_texture {
    IDirect3DTexture9 *texture;
    UINT width, height; /* padding included */
    acc_image pending;  /* a copy of the image, kept until the device can take it */
} acc_d3d9_texture;

struct acc_d3d9_art {
    acc_placed_art placed;
    acc_d3d9_texture *textures;
    uint32_t texture_count;
    bool deferred; /* it was loaded while the device was not usable */
};

acc_d3d9_art *acc_d3d9_load_source(acc_d3d9 *renderer, const acc_art_source *source,
                                   acc_error *error);

/* Makes the textures that are still pending. The device must be usable. */
bool acc_d3d9_finish_load(IDirect3DDevice9 *device, const acc_d3d9_art *art);

/* acc_d3d9_screen_read, into rows that are `stride` bytes apart. */
bool acc_d3d9_screen_read_rows(acc_d3d9_screen *screen, uint8_t *pixels, size_t stride);

typedef struct acc_d3d9_vertex {
    float x, y, z, rhw;
    D3DCOLOR color;
    float u, v;
} acc_d3d9_vertex;

enum { ACC_D3D9_FVF = D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1 };

/* An acc_run_style with the device's own texture. */
typedef struct acc_d3d9_style {
    IDirect3DTexture9 *texture; /* NULL for plain rectangles */
    uint8_t mode, channels;
    bool nearest;
} acc_d3d9_style;

/* Between them, these set every state that affects a draw but the buffers, the render target, the
 * viewport and the scissor test. `before` is the style in effect, or NULL. */
void acc_d3d9_set_pipeline(IDirect3DDevice9 *device);
void acc_d3d9_set_style(IDirect3DDevice9 *device, const acc_d3d9_style *style,
                        const acc_d3d9_style *before);

/* What the device would need for those states, or NULL if it has all. */
const char *acc_d3d9_missing_capability(const D3DCAPS9 *caps);

struct acc_d3d9 {
    IDirect3DDevice9 *device;
    D3DCAPS9 caps;
    uint64_t draw_calls;

    /* These three do not survive a reset. */
    IDirect3DVertexBuffer9 *vertex_buffer;
    IDirect3DIndexBuffer9 *index_buffer;
    IDirect3DStateBlock9 *callers_state;
    uint32_t pieces_in_buffer;

    acc_quad_queue queue;
};

#endif
