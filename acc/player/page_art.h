/* A build's art, loaded into the back end one page at a time. A page is loaded when it is first
 * drawn, and kept for as long as it is unchanged. So a save costs the same in a project of any
 * size. */
#ifndef ACC_PLAYER_PAGE_ART_H
#define ACC_PLAYER_PAGE_ART_H

#include "base/memory.h"

#include <acc_app.h>

/* Empty when zeroed. */
typedef struct PageArt {
    const acc_assets *assets;
    ARRAY(struct Page *) pages;
    uint16_t *numbers;     /* for each sprite, its number among those of its page */
    ARRAY(acc_draw) draws; /* room in which to renumber a draw list */
    acc_error error;       /* why a page of this build could not be loaded, or "" */
} PageArt;

/* Goes over to another build. Both that and the one before must be alive during the call. */
void page_art_update(PageArt *art, acc_app *app, const acc_assets *assets);

/* As acc_app_draw. */
void page_art_draw(PageArt *art, acc_app *app, const acc_draw_list *list, const acc_view *view);

/* Call it after closing the app, which drops the art. */
void page_art_free(PageArt *art);

#endif
