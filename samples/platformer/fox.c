/* Running and jumping, against the `solid` and `ledge` boxes that level.txt made in the last step.
 */
#include "fox.h"

#include "assets.h"

#include <math.h>

static const float HALF_WIDTH = 5;
static const float RUN_SPEED = 2, GROUND_GRIP = 0.3f, AIR_GRIP = 0.2f;
static const float JUMP_SPEED = 5.3f, GRAVITY = 0.26f, MAX_FALL_SPEED = 6;

static float move_towards(float from, float to, float most) {
    return from + fminf(fmaxf(to - from, -most), most);
}

static bool count_down(int32_t *steps) {
    return *steps > 0 && (*steps)-- > 0;
}

void fox_place(Fox *fox, acc_world *level, acc_point at) {
    *fox = (Fox){
        .object = fox->object, .slashes = fox->slashes, .at = at, .facing = 1, .grounded = true};
    acc_move(level, fox->object, at.x, at.y);
    acc_snap(level, fox->object);
}

void fox_listen(Fox *fox, Controls controls) {
    fox->run = controls.run;
    fox->jump_held = controls.jump_held;
    if (controls.jump)
        fox->jump_wanted = BUFFER_STEPS;
    if (controls.strike)
        fox->strike_wanted = BUFFER_STEPS;
}

/* `event` is what the script is showing. It goes back to Fox by itself after a Slash or a Hurt. */
static void obey(Fox *fox, acc_world *level, uint32_t event) {
    bool may_jump = fox->grounded || count_down(&fox->coyote);
    bool jump = count_down(&fox->jump_wanted), strike = count_down(&fox->strike_wanted);
    if (event == EVENT_Hurt)
        return;

    float speed = event == EVENT_Slash && fox->grounded ? RUN_SPEED / 3 : RUN_SPEED;
    fox->velocity.x = move_towards(fox->velocity.x, (float)fox->run * speed,
                                   fox->grounded ? GROUND_GRIP : AIR_GRIP);
    if (jump && may_jump) {
        fox->velocity.y = -JUMP_SPEED;
        fox->jump_wanted = fox->coyote = 0;
    }
    if (event == EVENT_Slash)
        return;

    if (fox->run)
        fox->facing = fox->run;
    if (strike) {
        fox->strike_wanted = 0;
        fox->slashes++;
        acc_fire(level, fox->object, EVENT_Slash);
    }
}

/* Letting go of the button cuts a jump short, and the way down is quicker than the way up. */
static float gravity_on(const Fox *fox) {
    if (fox->velocity.y < 0)
        return fox->jump_held ? GRAVITY : 3 * GRAVITY;
    return 1.3f * GRAVITY;
}

static void move_across(Fox *fox, const acc_world *level, acc_rect bounds) {
    float left = bounds.left, right = bounds.right;
    for (uint32_t i = 0; i < level->boxes.count; i++) {
        const acc_box *box = &level->boxes.items[i];
        if (box->kind != BOX_solid || box->rect.top >= fox->at.y)
            continue;
        if (box->rect.right <= fox->at.x)
            left = fmaxf(left, box->rect.right);
        else if (box->rect.left >= fox->at.x)
            right = fminf(right, box->rect.left);
    }
    float wanted = fox->at.x + fox->velocity.x;
    fox->at.x = fminf(fmaxf(wanted, left + HALF_WIDTH), right - HALF_WIDTH);
    if (fox->at.x != wanted)
        fox->velocity.x = 0;
}

/* A ledge holds only what comes from above. Solid ground also lifts the fox out of itself, as it
 * must when an edit of the level has buried the fox. */
static void move_down(Fox *fox, const acc_world *level) {
    float floor = INFINITY;
    for (uint32_t i = 0; i < level->boxes.count; i++) {
        const acc_box *box = &level->boxes.items[i];
        if (fox->at.x + HALF_WIDTH > box->rect.left && fox->at.x - HALF_WIDTH < box->rect.right &&
            (box->kind == BOX_solid || (box->kind == BOX_ledge && fox->at.y <= box->rect.top)))
            floor = fminf(floor, box->rect.top);
    }
    fox->velocity.y = fminf(fox->velocity.y + gravity_on(fox), MAX_FALL_SPEED);
    fox->at.y += fox->velocity.y;
    fox->grounded = fox->at.y >= floor;
    if (fox->grounded) {
        fox->at.y = floor;
        fox->velocity.y = 0;
        fox->coyote = COYOTE_STEPS;
    }
}

void fox_step(Fox *fox, acc_world *level, acc_rect bounds) {
    acc_object_info info;
    if (!acc_inspect(level, fox->object, &info) || info.frozen)
        return;
    obey(fox, level, info.event);
    move_across(fox, level, bounds);
    move_down(fox, level);

    acc_move(level, fox->object, fox->at.x, fox->at.y);
    acc_set_facing(level, fox->object, fox->facing);
    acc_set_input(level, fox->object, INPUT_run_speed, fox->velocity.x);
    acc_set_input(level, fox->object, INPUT_fall_speed, fox->velocity.y);
    acc_set_input(level, fox->object, INPUT_grounded, fox->grounded);
    acc_set_input(level, fox->object, INPUT_blinking, count_down(&fox->safe));
    acc_set_global(level, GLOBAL_fox_x, fox->at.x);
    acc_set_global(level, GLOBAL_fox_y, fox->at.y);
}

void fox_hurt(Fox *fox, acc_world *level, float from_x) {
    fox->facing = from_x < fox->at.x ? -1 : 1;
    fox->velocity = (acc_point){-1.2f * (float)fox->facing, -4};
    fox->safe = SAFE_STEPS;
    acc_fire(level, fox->object, EVENT_Hurt);
    acc_set_input(level, fox->object, INPUT_flash, 1);
}
