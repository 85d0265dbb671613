/* The same draws through other software renderers, each by its quickest calls. */
#include "tests/bench/render.h"

#include <math.h>

#if defined WITH_PIXMAN || defined WITH_SDL2 || defined WITH_BLEND2D
/* A draw's matrix: where a step across and a step down its image lead. */
typedef struct Steps {
    double across_x, across_y, down_x, down_y;
} Steps;

static Steps steps_of(const acc_draw *draw) {
    double x = cosf(draw->rot) * draw->sx, y = sinf(draw->rot) * draw->sx;
    return (Steps){x, y, x * draw->shear - y, y * draw->shear + x};
}
#endif

#ifdef WITH_PIXMAN
#include <pixman.h>

static struct {
    pixman_image_t *canvas, *sprites[BENCH_MAX_SPRITES], *tinted[BENCH_MAX_SPRITES];
} pixman;

static pixman_image_t *pixman_image_over(acc_image image) {
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, image.width, image.height,
                                    (uint32_t *)image.pixels, image.width * 4);
}

static void open_pixman(const Workload *workload) {
    pixman.canvas = pixman_image_over((acc_image){BENCH_WIDTH, BENCH_HEIGHT, workload->canvas});
    for (int i = 0; i < workload->sprite_count; i++) {
        acc_image image = workload->premultiplied[i];
        pixman.sprites[i] = pixman_image_over(image);
        pixman.tinted[i] = pixman_image_over((acc_image){image.width, image.height, NULL});
    }
}

/* It tints only in a pass of its own, which is quickest before scaling. */
static pixman_image_t *tint_for_pixman(const acc_draw *draw) {
    pixman_image_t *sprite = pixman.sprites[draw->sprite], *tinted = pixman.tinted[draw->sprite];
    uint32_t color = draw->color, alpha = (color >> 24) * 257;
    if (color == UINT32_MAX)
        return sprite;
    pixman_image_t *tint = pixman_image_create_solid_fill(
        &(pixman_color_t){(color & 255) * alpha / 255, (color >> 8 & 255) * alpha / 255,
                          (color >> 16 & 255) * alpha / 255, alpha});
    pixman_image_set_component_alpha(tint, true);
    pixman_image_composite32(PIXMAN_OP_SRC, sprite, tint, tinted, 0, 0, 0, 0, 0, 0,
                             pixman_image_get_width(sprite), pixman_image_get_height(sprite));
    pixman_image_unref(tint);
    return tinted;
}

/* Sets the sprite's transform, and gives the pixels that it covers. */
static pixman_box16_t place_for_pixman(pixman_image_t *sprite, const acc_draw *draw, bool nearest) {
    pixman_box16_t box = {0, 0, pixman_image_get_width(sprite), pixman_image_get_height(sprite)};
    if (draw->sx == 1 && draw->rot == 0) {
        pixman_image_set_transform(sprite, NULL);
        pixman_image_set_filter(sprite, PIXMAN_FILTER_NEAREST, NULL, 0);
        return box;
    }
    Steps steps = steps_of(draw);
    struct pixman_f_transform back,
        forward = {
            {{steps.across_x, steps.down_x, 0}, {steps.across_y, steps.down_y, 0}, {0, 0, 1}}};
    pixman_f_transform_invert(&back, &forward);
    pixman_f_transform_bounds(&forward, &box);
    pixman_transform_t transform;
    pixman_transform_from_pixman_f_transform(&transform, &back);
    pixman_image_set_transform(sprite, &transform);
    pixman_image_set_filter(sprite, nearest ? PIXMAN_FILTER_NEAREST : PIXMAN_FILTER_BILINEAR, NULL,
                            0);
    return box;
}

static void draw_pixman(const Workload *workload, const acc_draw_list *draws) {
    for (const acc_draw *draw = draws->items; draw < draws->items + draws->count; draw++) {
        pixman_image_t *source = tint_for_pixman(draw);
        pixman_box16_t box = place_for_pixman(source, draw, workload->nearest);
        if (draw->clip) {
            acc_rect clip = draws->clips.items[draw->clip - 1];
            box = (pixman_box16_t){
                fmaxf(box.x1, clip.left - draw->x), fmaxf(box.y1, clip.top - draw->y),
                fminf(box.x2, clip.right - draw->x), fminf(box.y2, clip.bottom - draw->y)};
        }
        if (box.x1 >= box.x2 || box.y1 >= box.y2)
            continue;
        pixman_image_composite32(draw->mode == ACC_MODE_ADD ? PIXMAN_OP_ADD : PIXMAN_OP_OVER,
                                 source, NULL, pixman.canvas, box.x1, box.y1, 0, 0,
                                 (int)draw->x + box.x1, (int)draw->y + box.y1, box.x2 - box.x1,
                                 box.y2 - box.y1);
    }
    for (int i = 0; i < workload->sprite_count; i++)
        pixman_image_set_transform(pixman.sprites[i], NULL); /* as tinting needs them */
}

static void close_pixman(const Workload *workload) {
    for (int i = 0; i < workload->sprite_count; i++) {
        pixman_image_unref(pixman.sprites[i]);
        pixman_image_unref(pixman.tinted[i]);
    }
    pixman_image_unref(pixman.canvas);
}

const Contender pixman_contender = {"pixman", open_pixman, draw_pixman, close_pixman};
#else
const Contender pixman_contender = {.name = "pixman"};
#endif

#ifdef WITH_SDL2
#include <SDL.h>

static struct {
    SDL_Surface *canvas;
    SDL_Renderer *renderer;
    SDL_Texture *sprites[BENCH_MAX_SPRITES];
} sdl;

static void open_sdl2(const Workload *workload) {
    sdl.canvas = SDL_CreateRGBSurfaceWithFormatFrom(workload->canvas, BENCH_WIDTH, BENCH_HEIGHT, 32,
                                                    BENCH_WIDTH * 4, SDL_PIXELFORMAT_ARGB8888);
    sdl.renderer = SDL_CreateSoftwareRenderer(sdl.canvas);
    for (int i = 0; i < workload->sprite_count; i++) {
        const acc_image *image = &workload->straight[i];
        /* A static texture would be run-length coded again for each change of colour. */
        sdl.sprites[i] =
            SDL_CreateTexture(sdl.renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING,
                              image->width, image->height);
        SDL_UpdateTexture(sdl.sprites[i], NULL, image->pixels, image->width * 4);
        SDL_SetTextureScaleMode(sdl.sprites[i],
                                workload->nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    }
}

static void draw_sdl2(const Workload *workload, const acc_draw_list *draws) {
    for (const acc_draw *draw = draws->items; draw < draws->items + draws->count; draw++) {
        SDL_Texture *sprite = sdl.sprites[draw->sprite];
        const acc_image *image = &workload->straight[draw->sprite];
        SDL_SetTextureBlendMode(sprite, draw->mode == ACC_MODE_ADD ? SDL_BLENDMODE_ADD
                                                                   : SDL_BLENDMODE_BLEND);
        if (draw->clip) {
            acc_rect clip = draws->clips.items[draw->clip - 1];
            SDL_RenderSetClipRect(
                sdl.renderer,
                &(SDL_Rect){clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top});
        }
        SDL_SetTextureColorMod(sprite, draw->color, draw->color >> 8, draw->color >> 16);
        SDL_SetTextureAlphaMod(sprite, draw->color >> 24);
        SDL_FRect place = {draw->x, draw->y, image->width * draw->sx, image->height * draw->sy};
        SDL_RenderCopyExF(sdl.renderer, sprite, NULL, &place, draw->rot * 180 / M_PI,
                          &(SDL_FPoint){0, 0}, SDL_FLIP_NONE);
    }
    SDL_RenderSetClipRect(sdl.renderer, NULL);
    SDL_RenderFlush(sdl.renderer);
}

static void close_sdl2(const Workload *workload) {
    (void)workload;
    SDL_DestroyRenderer(sdl.renderer);
    SDL_FreeSurface(sdl.canvas);
}

const Contender sdl2_contender = {"SDL2", open_sdl2, draw_sdl2, close_sdl2};
#else
const Contender sdl2_contender = {.name = "SDL2"};
#endif

#ifdef WITH_BLEND2D
#include <blend2d/blend2d.h>

static struct {
    BLContextCore context;
    BLImageCore canvas, sprites[BENCH_MAX_SPRITES];
} blend2d;

static void blend2d_image_over(BLImageCore *made, acc_image image) {
    bl_image_init_as_from_data(made, image.width, image.height, BL_FORMAT_PRGB32, image.pixels,
                               image.width * 4, BL_DATA_ACCESS_RW, NULL, NULL);
}

static void open_blend2d(const Workload *workload) {
    blend2d_image_over(&blend2d.canvas, (acc_image){BENCH_WIDTH, BENCH_HEIGHT, workload->canvas});
    bl_context_init_as(&blend2d.context, &blend2d.canvas, NULL);
    if (workload->nearest)
        bl_context_set_hint(&blend2d.context, BL_CONTEXT_HINT_PATTERN_QUALITY,
                            BL_PATTERN_QUALITY_NEAREST);
    for (int i = 0; i < workload->sprite_count; i++)
        blend2d_image_over(&blend2d.sprites[i], workload->premultiplied[i]);
}

/* It cannot tint, so it only fades. */
static void draw_blend2d(const Workload *workload, const acc_draw_list *draws) {
    (void)workload;
    BLContextCore *context = &blend2d.context;
    for (const acc_draw *draw = draws->items; draw < draws->items + draws->count; draw++) {
        BLImageCore *sprite = &blend2d.sprites[draw->sprite];
        bl_context_set_comp_op(context,
                               draw->mode == ACC_MODE_ADD ? BL_COMP_OP_PLUS : BL_COMP_OP_SRC_OVER);
        bl_context_set_global_alpha(context, (draw->color >> 24) / 255.0);
        if (draw->clip) {
            acc_rect clip = draws->clips.items[draw->clip - 1];
            bl_context_restore_clipping(context);
            bl_context_clip_to_rect_i(
                context,
                &(BLRectI){clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top});
        }
        if (draw->sx == 1 && draw->rot == 0) {
            bl_context_blit_image_i(context, &(BLPointI){(int)draw->x, (int)draw->y}, sprite, NULL);
            continue;
        }
        Steps steps = steps_of(draw);
        bl_context_apply_transform_op(context, BL_TRANSFORM_OP_ASSIGN,
                                      (double[]){steps.across_x, steps.across_y, steps.down_x,
                                                 steps.down_y, draw->x, draw->y});
        bl_context_blit_image_i(context, &(BLPointI){0, 0}, sprite, NULL);
        bl_context_apply_transform_op(context, BL_TRANSFORM_OP_RESET, NULL);
    }
    bl_context_restore_clipping(context);
}

static void close_blend2d(const Workload *workload) {
    bl_context_destroy(&blend2d.context);
    bl_image_destroy(&blend2d.canvas);
    for (int i = 0; i < workload->sprite_count; i++)
        bl_image_destroy(&blend2d.sprites[i]);
}

const Contender blend2d_contender = {"Blend2D", open_blend2d, draw_blend2d, close_blend2d};
#else
const Contender blend2d_contender = {.name = "Blend2D"};
#endif
