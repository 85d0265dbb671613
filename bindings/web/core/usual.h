/* Fills the quad queue, with a quick way for the usual draw: a whole packed sprite with no clip. */
#ifndef ACC_WEB_USUAL_H
#define ACC_WEB_USUAL_H

#include "runtime/render/quad_queue.h"

/* As acc_fill_queue, with `web_art`. */
uint32_t web_fill_queue(acc_quad_queue *queue, const acc_draw_list *draws, uint32_t first,
                        const acc_view *view);

#endif
