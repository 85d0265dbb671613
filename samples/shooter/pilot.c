/* Autoplay: tries each of the nine moves, and takes the safest that leads toward a target. */
#include "battle.h"

#include "assets.h"

#include <math.h>

enum { FORESIGHT = 24, HOME_Y = HEIGHT - 110 };

static acc_point after(acc_point at, acc_point velocity, float frames) {
    return (acc_point){at.x + velocity.x * frames, at.y + velocity.y * frames};
}

/* How dangerous a thing is if it and the ship both fly straight on: the more the closer it comes
 * within `reach`, and the sooner. */
static float danger(acc_point ship, acc_point move, acc_point at, acc_point velocity, float reach) {
    float worst = 0;
    for (int frames = 2; frames <= FORESIGHT; frames += 2) {
        acc_point a = after(ship, move, (float)frames), b = after(at, velocity, (float)frames);
        float x = a.x - b.x, y = a.y - b.y;
        worst = fmaxf(worst, (reach - sqrtf(x * x + y * y)) / (float)frames);
    }
    return worst;
}

/* Where a bullet fired now would meet the enemy that is easiest to reach. */
static float target_x(const Battle *battle) {
    float best = WIDTH / 2.0f, nearest = INFINITY;
    for (const Enemy *enemy = battle->enemies; enemy < battle->enemies + battle->enemy_count;
         enemy++) {
        float frames = (battle->at.y - enemy->at.y) / (ACC_CONST_BULLET_SPEED + enemy->velocity.y);
        float x = after(enemy->at, enemy->velocity, frames).x;
        if (frames > 0 && enemy->at.y > 0 && fabsf(x - battle->at.x) < nearest) {
            nearest = fabsf(x - battle->at.x);
            best = x;
        }
    }
    return fminf(fmaxf(best, 80), WIDTH - 80);
}

static float cost_of(const Battle *battle, const acc_world *world, acc_point move) {
    acc_point next = after(battle->at, move, 1);
    float peril = 0;
    for (uint32_t i = 0; i < world->boxes.count; i++) {
        acc_object shot = world->boxes.items[i].object;
        if (world->boxes.items[i].kind != BOX_shot || !acc_alive(world, shot))
            continue;
        acc_pose pose = acc_get_pose(world, shot);
        acc_point velocity = {(float)acc_get_input(world, shot, INPUT_dx),
                              (float)acc_get_input(world, shot, INPUT_dy)};
        peril += danger(battle->at, move, (acc_point){pose.x, pose.y}, velocity, 34);
    }
    for (const Enemy *enemy = battle->enemies; enemy < battle->enemies + battle->enemy_count;
         enemy++)
        peril += danger(battle->at, move, enemy->at, enemy->velocity, 64);
    return 100 * peril + fabsf(next.x - target_x(battle)) + fabsf(next.y - HOME_Y);
}

Controls pilot(const Battle *battle, const acc_world *world) {
    Controls best = {.fire = battle->enemy_count > 0};
    float least = INFINITY;
    for (int32_t y = -1; y <= 1; y++) {
        for (int32_t x = -1; x <= 1; x++) {
            acc_point move = {(float)(x * SHIP_SPEED), (float)(y * SHIP_SPEED)};
            float cost = cost_of(battle, world, move);
            if (cost < least) {
                least = cost;
                best.x = x;
                best.y = y;
            }
        }
    }
    return best;
}
