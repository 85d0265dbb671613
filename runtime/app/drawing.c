/* The drawing calls, passed on to the painter, and the list of loaded art. */
#include "runtime/app/app.h"

#include <stdio.h>
#include <stdlib.h>

struct acc_app_art {
    acc_app_art *next;
    void *loaded; /* from the painter */
};

static acc_app_art *load(acc_app *app, acc_art_source source, acc_error *error) {
    acc_app_art *art = malloc(sizeof *art);
    if (!art) {
        snprintf(error->text, sizeof error->text, "out of memory");
        return NULL;
    }
    *art = (acc_app_art){app->art, app->painter->load(app->surface, &source, error)};
    if (!art->loaded) {
        free(art);
        return NULL;
    }
    return app->art = art;
}

acc_app_art *acc_app_load(acc_app *app, const acc_assets *assets, acc_error *error) {
    return load(app, (acc_art_source){.assets = assets}, error);
}

acc_app_art *acc_app_load_images(acc_app *app, const acc_sprites *sprites, const acc_image *images,
                                 acc_error *error) {
    return load(app, (acc_art_source){.sprites = sprites, .images = images}, error);
}

void acc_app_drop(acc_app *app, acc_app_art *art) {
    for (acc_app_art **link = &app->art; *link; link = &(*link)->next) {
        if (*link == art) {
            *link = art->next;
            app->painter->drop(art->loaded);
            free(art);
            return;
        }
    }
}

void acc_app_clip(acc_app *app, const acc_rect *clip) {
    app->painter->clip(app->surface, clip);
}

void acc_app_clear(acc_app *app, uint32_t color) {
    app->painter->clear(app->surface, color);
}

void acc_app_draw(acc_app *app, const acc_app_art *art, const acc_draw_list *draws,
                  const acc_view *view) {
    app->painter->draw(app->surface, art ? art->loaded : NULL, draws, view);
}

bool acc_app_read(acc_app *app, acc_image *image) {
    size_t size = 4 * (size_t)app->frame.width * (size_t)app->frame.height;
    *image = (acc_image){(uint32_t)app->frame.width, (uint32_t)app->frame.height, malloc(size)};
    if (!image->pixels || !app->painter->read(app->surface, image)) {
        free(image->pixels);
        *image = (acc_image){0};
        return false;
    }
    for (size_t alpha = 3; alpha < size; alpha += 4)
        image->pixels[alpha] = UINT8_MAX;
    return true;
}
