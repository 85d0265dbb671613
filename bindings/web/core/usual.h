/* Fills the quad queue, with a quick way for the usual draw: a whole packed sprite with no clip. */
#ifndef ACC_WEB_USUAL_H
#define ACC_WEB_USUAL_H

#include "runtime/render/quad_queue.h"

/* Works out all that such a draw takes from each sprite of `web_art`. False if memory ran out. */
bool web_make_stamps(void);

/* As acc_fill_queue, with `web_art`. */
uint32_t web_fill_queue(acc_quad_queue *queue, const acc_draw_list *draws, uint32_t first,
                        const acc_view *view);

#endif
