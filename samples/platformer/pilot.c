/* Autoplay. It knows nothing of the level but the boxes that it sees around the fox. */
#include "quest.h"

#include "assets.h"

#include <math.h>

enum { READING_TURNS = 200 };

/* The first box of that kind that touches an area, which is measured from the fox's feet, with x
 * running the way that `side` says. NULL if there is none. */
static const acc_box *look(const Fox *fox, const acc_world *level, uint32_t kind, int32_t side,
                           acc_rect area) {
    float left = fox->at.x + (side > 0 ? area.left : -area.right);
    float right = fox->at.x + (side > 0 ? area.right : -area.left);
    for (uint32_t i = 0; i < level->boxes.count; i++) {
        const acc_box *box = &level->boxes.items[i];
        if (box->kind == kind && box->rect.right > left && box->rect.left < right &&
            box->rect.bottom > fox->at.y + area.top && box->rect.top < fox->at.y + area.bottom)
            return box;
    }
    return NULL;
}

static int32_t side_of(const Fox *fox, const acc_box *box) {
    return box->rect.left + box->rect.right < 2 * fox->at.x ? -1 : 1;
}

static bool has_floor(const Fox *fox, const acc_world *level, float ahead, float depth) {
    acc_rect below = {ahead, 0, ahead + 1, depth};
    return look(fox, level, BOX_solid, 1, below) || look(fox, level, BOX_ledge, 1, below);
}

static bool can_strike(const Fox *fox, const acc_world *level, int32_t side) {
    const acc_rect reach = {0, -34, 30, 0};
    return look(fox, level, BOX_foe, side, reach) || look(fox, level, BOX_shot, side, reach);
}

/* Runs to the right, over walls and gaps. */
static Controls travel(const Fox *fox, const acc_world *level) {
    bool wall = look(fox, level, BOX_solid, 1, (acc_rect){0, -8, 30, -1});
    bool gap = !has_floor(fox, level, 2, HEIGHT);
    bool overshooting = fox->velocity.y > 0 && !gap && !has_floor(fox, level, 24, HEIGHT);
    return (Controls){.run = !overshooting, .jump = fox->grounded && (wall || gap)};
}

/* Keeps from under a raised fist, goes for one that is stuck, and jumps over the spikes. */
static Controls fight(const Fox *fox, const acc_world *level, acc_object boss) {
    Controls controls = {0};
    const acc_box *raised = look(fox, level, BOX_warning, 1, (acc_rect){-16, -HEIGHT, 16, HEIGHT});
    const acc_box *stuck = look(fox, level, BOX_foe, 1, (acc_rect){-WIDTH, -HEIGHT, WIDTH, HEIGHT});
    int32_t inwards = fox->at.x < acc_get_pose(level, boss).x ? 1 : -1;
    if (raised)
        controls.run = fox->velocity.x != 0 ? fox->facing : inwards;
    else if (stuck)
        controls.run = side_of(fox, stuck);
    const acc_box *low = look(fox, level, BOX_harm, 1, (acc_rect){-24, -4, 24, 0});
    controls.jump = low && fox->grounded;
    return controls;
}

Controls pilot(const Quest *quest, const acc_world *level, const acc_world *overlay) {
    const Fox *fox = &quest->fox;
    if (quest->phase != PLAYING) {
        acc_object_info words = {0};
        acc_inspect(overlay, quest->phase == TITLE ? quest->status : quest->dialogue, &words);
        return (Controls){.confirm = (words.frame + 1) % READING_TURNS == 0};
    }

    Controls controls = quest->in_lair ? fight(fox, level, quest->boss) : travel(fox, level);
    controls.jump_held = true;
    bool ahead = can_strike(fox, level, fox->facing);
    if (ahead || can_strike(fox, level, -fox->facing)) {
        controls.strike = true;
        controls.run = ahead ? 0 : -fox->facing;
    }
    return controls;
}
