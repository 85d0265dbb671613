/* Times <acc_gl.h> beside SDL2's OpenGL renderer, in that renderer's own context.
 *
 *     gl_bench          whole frames, after checking that both draw the same picture
 *     gl_bench submit   for a driver that draws nothing: the time on the game's own thread */
#include "base/memory.h"
#include "tests/runtime/app/sprite_table.h"

#include <SDL.h>
#include <acc_gl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 800, HEIGHT = 600, SIDE = 16, SPRITES = 32, CELL = SIDE + 2 };
enum { PAGE_WIDTH = SPRITES * CELL, FRAME_BYTES = 4 * WIDTH * HEIGHT };

static SDL_Renderer *sdl;
static SDL_Texture *sdl_page;
static acc_gl *renderer;
static acc_gl_art *art;
static void (*finish)(void);

/* A row of soft discs, each with a transparent border. */
static bool load_art(acc_error *error) {
    static uint8_t pixels[CELL][PAGE_WIDTH][4];
    static acc_sprite sprites[SPRITES];
    static const acc_texture texture = {PAGE_WIDTH, CELL};
    for (int y = 0; y < CELL; y++)
        for (int x = 0; x < PAGE_WIDTH; x++) {
            double distance = hypot(x % CELL - (CELL - 1) / 2.0, y - (CELL - 1) / 2.0);
            uint8_t alpha = (uint8_t)(255 * fmin(fmax(2 - 4 * distance / SIDE, 0), 1));
            SDL_memcpy(pixels[y][x], (uint8_t[]){255, x / CELL * 8, y * 14, alpha}, 4);
        }
    for (int i = 0; i < SPRITES; i++)
        sprites[i] = (acc_sprite){
            .x = i * CELL + 1, .y = 1, .w = SIDE, .h = SIDE, .width = SIDE, .height = SIDE};
    sdl_page =
        SDL_CreateTexture(sdl, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, PAGE_WIDTH, CELL);
    SDL_UpdateTexture(sdl_page, NULL, pixels, sizeof pixels[0]);
    SDL_SetTextureScaleMode(sdl_page, SDL_ScaleModeLinear);
    SDL_SetTextureBlendMode(sdl_page, SDL_BLENDMODE_BLEND);
    acc_sprites table = sprite_table(sprites, SPRITES, &texture, 1);
    renderer = acc_gl_create(SDL_GL_GetProcAddress, error);
    acc_image image = {PAGE_WIDTH, CELL, (uint8_t *)pixels};
    return renderer && (art = acc_gl_load_images(renderer, &table, &image, error));
}

static void draw_acc(const acc_draw_list *draws) {
    acc_gl_draw(renderer, art, draws, NULL);
}

static void draw_sdl2(const acc_draw_list *draws) {
    uint32_t color = 0;
    for (const acc_draw *draw = draws->items; draw < draws->items + draws->count; draw++) {
        if (draw->color != color) {
            color = draw->color;
            SDL_SetTextureColorMod(sdl_page, color >> 16, color >> 8, color);
            SDL_SetTextureAlphaMod(sdl_page, color >> 24);
        }
        SDL_Rect cell = {draw->sprite * CELL + 1, 1, SIDE, SIDE};
        SDL_FRect place = {draw->x, draw->y, SIDE * draw->sx, SIDE * draw->sy};
        SDL_RenderCopyExF(sdl, sdl_page, &cell, &place, draw->rot * 180 / M_PI, &(SDL_FPoint){0, 0},
                          SDL_FLIP_NONE);
    }
    SDL_RenderFlush(sdl);
}

static acc_draw_list scattered(uint32_t count, bool turned) {
    acc_draw *draws = memory_zeroed(count, sizeof *draws);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t mixed = (i + 1) * 2654435761U;
        draws[i] =
            acc_plain_draw(i % SPRITES, (mixed >> 8) % WIDTH, (mixed * mixed >> 12) % HEIGHT);
        if (turned) {
            draws[i].sx = draws[i].sy = 1.25F;
            draws[i].rot = (float)(i % 100) * 0.37F + 0.1F;
            draws[i].color = mixed | 0x80808080;
        }
    }
    return (acc_draw_list){.items = draws, .count = count};
}

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

/* The processor time of all threads, in the quickest of several frames. */
static double seconds_of(void (*draw)(const acc_draw_list *), const acc_draw_list *draws) {
    double best = INFINITY, first = processor_seconds();
    for (int frames = 0; frames < 3 || processor_seconds() < first + 0.2; frames++) {
        SDL_RenderClear(sdl);
        SDL_RenderFlush(sdl);
        finish();
        double start = processor_seconds();
        draw(draws);
        finish();
        best = fmin(best, processor_seconds() - start);
    }
    return best;
}

static void read_frame(uint8_t *pixels) {
    SDL_RenderReadPixels(sdl, NULL, SDL_PIXELFORMAT_RGBA32, pixels, 4 * WIDTH);
}

/* SDL2 filters straight colour, so the pictures differ a little. */
static bool are_alike(const uint8_t *ours, const uint8_t *theirs) {
    double drawn = 0, wrong = 0;
    for (int i = 0; i < FRAME_BYTES; i += 4) {
        drawn += ours[i];
        wrong += abs(ours[i] - theirs[i]);
    }
    return wrong < drawn / 20;
}

static bool print_row(uint32_t count, bool turned, bool checks) {
    static uint8_t ours[FRAME_BYTES], theirs[FRAME_BYTES];
    acc_draw_list draws = scattered(count, turned);
    double peer = seconds_of(draw_sdl2, &draws);
    read_frame(theirs);
    double own = seconds_of(draw_acc, &draws);
    read_frame(ours);
    free(draws.items);
    bool alike = !checks || are_alike(ours, theirs);
    printf("  %6u %-16s%9.3f %9.3f %5.1fx%s\n", count, turned ? "turned, tinted" : "plain",
           own * 1000, peer * 1000, peer / own, alike ? "" : " OTHER PICTURE");
    return alike;
}

int main(int argc, char **argv) {
    (void)argv;
    bool submits = argc > 1, alike = true;
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_Window *window;
    acc_error error;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_OPENGL, &window, &sdl) != 0) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return EXIT_FAILURE;
    }
    if (!load_art(&error)) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }
    finish = (void (*)(void))SDL_GL_GetProcAddress("glFinish");
    printf("\n%-25s%9s %9s\n", submits ? "ms to submit" : "ms for a whole frame", "acc", "SDL2");
    for (uint32_t count = 100; count <= (submits ? 100000 : 10000); count *= 10)
        for (int turned = 0; turned < 2; turned++)
            alike &= print_row(count, turned, !submits);
    return alike ? EXIT_SUCCESS : EXIT_FAILURE;
}
