/* Plays a built folder with SDL's own renderer. A click starts the event again at the cursor.
 *
 *     cc embed.c -o embed $(pkg-config --cflags --libs acc sdl2)
 *     ./embed ../shooter/build Blast */
#include <SDL.h>
#include <acc.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 800, HEIGHT = 600, DRAWS = 4096 };

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "embed: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

static SDL_Texture *upload(SDL_Renderer *renderer, const acc_image *image) {
    size_t count = (size_t)image->width * image->height;
    void *pixels = malloc(4 * count);
    require(pixels, "out of memory");
    acc_premultiply_pixels(pixels, image->pixels, count);
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, image->width, image->height);
    require(texture && !SDL_UpdateTexture(texture, NULL, pixels, 4 * image->width), SDL_GetError());
    free(pixels);
    return texture;
}

static SDL_BlendFactor factor_of(uint16_t factor) {
    return factor == ACC_FACTOR_ONE                   ? SDL_BLENDFACTOR_ONE
           : factor == ACC_FACTOR_DST_COLOR           ? SDL_BLENDFACTOR_DST_COLOR
           : factor == ACC_FACTOR_ONE_MINUS_SRC_COLOR ? SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR
                                                      : SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
}

/* A window has no alpha, so only the function for colour matters. SDL has no shaders, without which
 * `min` and `fill` cannot be done, so they are drawn as `normal`. */
static SDL_BlendMode blend_mode_of(uint8_t mode) {
    acc_blend_function color =
        acc_blend_state_of(mode == ACC_MODE_MIN ? ACC_MODE_NORMAL : mode).color;
    SDL_BlendFactor source = factor_of(color.source), destination = factor_of(color.destination);
    SDL_BlendOperation operation = color.equation == ACC_EQUATION_ADD ? SDL_BLENDOPERATION_ADD
                                   : color.equation == ACC_EQUATION_MAX
                                       ? SDL_BLENDOPERATION_MAXIMUM
                                       : SDL_BLENDOPERATION_REV_SUBTRACT;
    return SDL_ComposeCustomBlendMode(source, destination, operation, source, destination,
                                      operation);
}

static void draw(SDL_Renderer *renderer, SDL_Texture **textures, const acc_sprites *sprites,
                 const acc_draw_list *draws) {
    static acc_vertex vertices[DRAWS * ACC_VERTICES_PER_DRAW];
    static acc_batch batches[DRAWS];
    uint32_t count = acc_make_batches(sprites, draws, NULL, vertices, batches);
    for (const acc_batch *batch = batches; batch < batches + count; batch++) {
        SDL_BlendMode blend = blend_mode_of(batch->mode);
        SDL_Texture *texture = batch->texture == ACC_NO_TEXTURE ? NULL : textures[batch->texture];
        require(!SDL_SetRenderDrawBlendMode(renderer, blend),
                "this SDL renderer lacks a blend mode");
        if (texture) {
            SDL_SetTextureBlendMode(texture, blend);
            SDL_SetTextureScaleMode(texture,
                                    batch->nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
        }
        SDL_Rect clip = {batch->scissor.x, batch->scissor.y, batch->scissor.width,
                         batch->scissor.height};
        SDL_RenderSetClipRect(renderer, clip.w > 0 ? &clip : NULL);
        acc_vertex *first = &vertices[batch->first_vertex];
        for (acc_vertex *vertex = first; vertex < first + batch->vertex_count; vertex++)
            acc_premultiply_pixels(&vertex->r, &vertex->r, 1);
        SDL_RenderGeometryRaw(renderer, texture, &first->x, sizeof *first,
                              (const SDL_Color *)&first->r, sizeof *first, &first->u, sizeof *first,
                              batch->vertex_count, NULL, 0, 0);
    }
    SDL_RenderSetClipRect(renderer, NULL);
}

int main(int argc, char **argv) {
    require(argc == 3, "give a built folder and the name of an event");
    acc_error error;
    acc_assets *assets = acc_assets_load(argv[1], &error);
    require(assets, error.text);
    const acc_sprites *sprites = acc_assets_sprites(assets);
    const acc_program *program = acc_assets_program(assets);
    int32_t event = program ? acc_find(program, ACC_EVENTS, argv[2]) : ACC_NOT_FOUND;
    require(event != ACC_NOT_FOUND, "there is no such event");

    acc_world world;
    acc_world_options options = {.draws = DRAWS};
    size_t size = acc_world_size(program, &options);
    void *memory = malloc(size);
    require(acc_world_init(&world, program, &options, memory, size), "out of memory");
    acc_start(&world, event, WIDTH / 2.0f, HEIGHT / 2.0f);

    SDL_Window *window;
    SDL_Renderer *renderer;
    require(!SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer), SDL_GetError());
    SDL_SetWindowTitle(window, argv[2]);
    static SDL_Texture *textures[ACC_NO_TEXTURE];
    for (uint32_t i = 0; i < acc_texture_count(sprites); i++)
        textures[i] = upload(renderer, acc_assets_image(assets, i));

    SDL_Event input = {0};
    for (Uint64 start = SDL_GetTicks64(), steps = 0; input.type != SDL_QUIT; SDL_Delay(4)) {
        while (input.type != SDL_QUIT && SDL_PollEvent(&input))
            if (input.type == SDL_MOUSEBUTTONDOWN)
                acc_start(&world, event, input.button.x, input.button.y);
        /* The clock sets the number of steps, however often the window is drawn. */
        for (; steps * 1000 <= (SDL_GetTicks64() - start) * ACC_STEPS_PER_SECOND; steps++)
            acc_step(&world);
        SDL_SetRenderDrawColor(renderer, 0x20, 0x24, 0x38, 0xff);
        SDL_RenderClear(renderer);
        draw(renderer, textures, sprites, &world.draws);
        SDL_RenderPresent(renderer);
    }
    SDL_Quit();
    free(memory);
    acc_assets_free(assets);
    return EXIT_SUCCESS;
}
