/* Random scripts and random play, blended by the runtime and by a plain model of docs/timing.md.
 *
 * The model uses only a world that tracks nothing. The scripts tell it what it needs: each object
 * has a number `me`, and each draw's sprite is made of that, its statement and its round. An object
 * first draws its anchor, which shows its place, and gives a datum with `me` and whether it
 * snapped.
 */
#include "tests/runtime/vm/frames.h"

#include <string.h>

enum { EVENTS = 3, STATEMENTS = 7, ROUNDS = 4, PER_OBJECT = 128, FIRST_ANCHOR = 120 };
enum { ROOTS = 7, FAMILY = 64, OBJECTS = ROOTS * FAMILY, ADDED = 0xffff, MOST_DRAWS = 4096 };

/* ---- Scripts --------------------------------------------------------------------------------- */

static const char *any_of(uint64_t *seed, const char *const *choices, int count) {
    return choices[random_below(seed, (uint32_t)count)];
}

static const char *random_statement(uint64_t *seed, int number) {
    static const char *const options[] = {"", "rot=rand(-9, 9)", "scale=rand(0.5, 2)",
                                          "sx=rand(-0.3, 2)",
                                          "color=hsv(age * 40, 1, 1) alpha=rand(0, 255)"};
    static const char *const blocks[] = {"if 1", "if rand(0, 3) < 2",
                                         "group age 0 sy=0.5 rot=(age / 9)", "group 9 9 upright",
                                         "clip (-age) -9 rand(5, 50) 9"};
    static const char *const layers[] = {"", "", "layer rand(0, 3)\n"};
    const char *option = any_of(seed, options, COUNT(options));
    const char *layer = any_of(seed, layers, COUNT(layers));
    const char *block = any_of(seed, blocks, COUNT(blocks));
    return format_text(
        "%s { repeat %s i {\n%sdraw (me * %d + %d + i) rand(-9, 9) (i * age) %s\n} }\n", block,
        random_below(seed, 2) ? "1" : "rand(0, 4.9)", layer, PER_OBJECT, number * ROUNDS, option);
}

static const char *random_script(uint64_t *seed) {
    static const char *const motions[] = {"move rand(-5, 5) 2", "self.rot += rand(0, 0.3)",
                                          "self.depth = rand(-2, 2)", "self.y -= 3",
                                          "if rand(0, 6) < 1 { self.facing = -self.facing }"};
    const char *script = format_text(
        "input me\nvar children\nmacro begin n {\nvar snaps = rand(0, 12) < 1\nif snaps { snap }\n"
        "setdata 0 me snaps\ndraw (me * %d + %d + n) 0 0\n}\n",
        PER_OBJECT, FIRST_ANCHOR);
    for (int event = 0; event < EVENTS; event++) {
        script = format_text("%son E%d { over rand(5, 40) {\n", script, event);
        for (int i = 0; i < 3; i++)
            script = format_text("%s%s\n", script, any_of(seed, motions, COUNT(motions)));
        script = format_text("%sbegin %d\n", script, event);
        for (int i = 0; i < STATEMENTS; i++)
            script = format_text("%s%s", script, random_statement(seed, event * STATEMENTS + i));
        /* Within a family, the children of n are 3n + 1 to 3n + 3. */
        script =
            format_text("%sif me %% %d < 13 && children < 3 && rand(0, 5) < 1 {\nchildren += 1\n"
                        "spawn E%u 20 5 attached me=(me + me %% %d * 2 + children)\n}\n}\n"
                        "if rand(0, 2) < 1 { fire E%d }\nbegin %d\n}\n",
                        script, FAMILY, random_below(seed, EVENTS), FAMILY, (event + 1) % EVENTS,
                        EVENTS + event);
    }
    return script;
}

/* ---- The model ------------------------------------------------------------------------------- */

typedef struct Step {
    acc_draw draws[MOST_DRAWS];
    acc_rect clips[MOST_DRAWS];
    uint32_t count;
    uint16_t by_sprite[ADDED + 1]; /* 1 more than the index of the draw, or 0 */
    uint64_t ids[OBJECTS];         /* by `me` */
    bool snaps[OBJECTS];
} Step;

static void take_step(Step *step, const acc_world *world, const bool *game_snaps) {
    step->count = world->draws.count;
    memcpy(step->draws, world->draws.items, step->count * sizeof(acc_draw));
    memcpy(step->clips, world->draws.clips.items, world->draws.clips.count * sizeof(acc_rect));
    memset(step->by_sprite, 0, sizeof step->by_sprite);
    for (uint32_t i = 0; i < step->count; i++)
        step->by_sprite[step->draws[i].sprite] = (uint16_t)(i + 1);
    memset(step->ids, 0, sizeof step->ids);
    for (const acc_datum *at = world->data.items; at < world->data.items + world->data.count;
         at++) {
        step->ids[at->x] = at->object.id;
        step->snaps[at->x] = at->y || game_snaps[at->x];
    }
}

static const acc_draw *find_draw(const Step *step, int sprite) {
    return step->by_sprite[sprite] ? &step->draws[step->by_sprite[sprite] - 1] : NULL;
}

static acc_draw find_anchor(const Step *step, int me) {
    for (int sprite = me * PER_OBJECT + FIRST_ANCHOR; sprite < (me + 1) * PER_OBJECT; sprite++)
        if (find_draw(step, sprite))
            return *find_draw(step, sprite);
    ck_abort_msg("object %d drew no anchor", me);
    return (acc_draw){0};
}

static int parent_of(int me) {
    return me % FAMILY ? me - me % FAMILY + (me % FAMILY - 1) / 3 : -1;
}

typedef struct Motion {
    acc_point way_back;
    bool snaps, may_match, leaps;
} Motion;

static Motion motion_of(const Step *earlier, const Step *last,
                        int me) { // NOLINT(misc-no-recursion)
    Motion parent = parent_of(me) < 0 ? (Motion){0} : motion_of(earlier, last, parent_of(me));
    if (parent.snaps || last->snaps[me])
        return (Motion){.snaps = true};
    if (earlier->ids[me] != last->ids[me])
        return (Motion){.way_back = parent.way_back};
    acc_draw was = find_anchor(earlier, me);
    acc_draw now = find_anchor(last, me);
    bool flips = parent.leaps || (was.sx * was.sy < 0) != (now.sx * now.sy < 0);
    acc_point own = {was.x - now.x, was.y - now.y};
    bool leaps = flips && parent_of(me) >= 0;
    return (Motion){leaps ? parent.way_back : own, false, !flips, leaps};
}

static const acc_draw *find_match(const Step *earlier, const Step *last, const acc_draw *draw) {
    const acc_draw *match = find_draw(earlier, draw->sprite);
    return match && motion_of(earlier, last, draw->sprite / PER_OBJECT).may_match &&
                   match->sx * draw->sx >= 0 && match->sy * draw->sy >= 0
               ? match
               : NULL;
}

static bool is_between(double value, double from, double to, double fraction, double slack) {
    return fabs(value - (from + (to - from) * fraction)) <= slack;
}

static bool is_rect_between(acc_rect rect, acc_rect from, acc_rect to, double t) {
    return is_between(rect.left, from.left, to.left, t, 1e-3) &&
           is_between(rect.top, from.top, to.top, t, 1e-3) &&
           is_between(rect.right, from.right, to.right, t, 1e-3) &&
           is_between(rect.bottom, from.bottom, to.bottom, t, 1e-3);
}

static bool is_draw_between(acc_draw draw, acc_draw from, acc_draw to, double t) {
    bool fine =
        is_between(draw.x, from.x, to.x, t, 1e-3) && is_between(draw.y, from.y, to.y, t, 1e-3) &&
        is_between(draw.sx, from.sx, to.sx, t, 1e-4) &&
        is_between(draw.sy, from.sy, to.sy, t, 1e-4) &&
        is_between(draw.shear, from.shear, to.shear, t, 1e-4) &&
        is_between(draw.rot, to.rot + remainder(from.rot - to.rot, 2 * M_PI), to.rot, t, 1e-4);
    for (int shift = 0; shift < 32; shift += 8)
        fine &= is_between(draw.color >> shift & 0xff, from.color >> shift & 0xff,
                           to.color >> shift & 0xff, t, 1);
    return fine && draw.sprite == to.sprite && draw.layer == to.layer && !draw.clip == !to.clip;
}

typedef struct Tally {
    uint32_t matched, drifting, clipped;
} Tally;

static void check_blend(acc_world *world, const Step *earlier, const Step *last, float t,
                        Tally *tally) {
    const acc_draw_list *list = acc_blend_steps(world, t);
    ck_assert_uint_eq(list->count, last->count);
    bool fine = true;
    for (uint32_t i = 0; fine && i < list->count; i++) {
        const acc_draw *draw = &last->draws[i], *shown = &list->items[i];
        bool is_added = draw->sprite == ADDED;
        const acc_draw *match = is_added ? NULL : find_match(earlier, last, draw);
        acc_draw from = match ? *match : *draw;
        if (!match && !is_added) {
            acc_point way = motion_of(earlier, last, draw->sprite / PER_OBJECT).way_back;
            from.x += way.x;
            from.y += way.y;
            tally->drifting += way.x != 0;
        }
        fine = is_draw_between(*shown, from, *draw, t) &&
               acc_origin_of(world, i).object.id ==
                   (is_added ? 0 : last->ids[draw->sprite / PER_OBJECT]);
        if (fine && match && draw->clip)
            fine = is_rect_between(list->clips.items[shown->clip - 1],
                                   earlier->clips[match->clip - 1], last->clips[draw->clip - 1], t);
        tally->matched += match != NULL;
        tally->clipped += match && draw->clip;
        if (!fine)
            ck_abort_msg("at %g, %s is shown as %s", t, draw_text(&world->draws, draw),
                         draw_text(list, shown));
    }
}

/* ---- Play ------------------------------------------------------------------------------------ */

/* The same thing to both worlds. */
static void meddle(acc_world *worlds[2], uint64_t *seed, acc_object *roots, bool *snaps) {
    acc_object objects[OBJECTS];
    uint32_t count = (uint32_t)acc_list_objects(worlds[0], objects, OBJECTS);
    acc_object object = count ? objects[random_below(seed, count)] : (acc_object){0};
    uint32_t root = random_below(seed, ROOTS), action = random_below(seed, 8);
    uint32_t number = random_below(seed, EVENTS);
    bool starts = !acc_alive(worlds[0], roots[root]);
    for (int i = 0; i < 2; i++) {
        if (starts) {
            roots[root] = acc_start(worlds[i], number, 0, 0);
            acc_set_input(worlds[i], roots[root], 0, root * FAMILY);
        } else if (action < 2) {
            acc_move(worlds[i], object, (float)number * 100, 0);
            if (action == 1 && acc_snap(worlds[i], object))
                snaps[(int)acc_get_input(worlds[i], object, 0)] = true;
        } else if (action == 2) {
            acc_freeze(worlds[i], object, number * 2);
        } else if (action == 3) {
            acc_fire(worlds[i], object, number);
        } else if (action == 4 && number == 0) {
            acc_end(worlds[i], object);
        }
    }
}

START_TEST(blending_agrees_with_a_plain_model) {
    uint64_t seed = (uint64_t)_i + 1;
    const acc_program *program = program_of(random_script(&seed));
    acc_world_options options = {.objects = OBJECTS,
                                 .draws = MOST_DRAWS,
                                 .clips = MOST_DRAWS,
                                 .data = OBJECTS,
                                 .seed = seed};
    acc_world *worlds[2] = {world_of(program, &options)};
    options.track_draws = true;
    worlds[1] = world_of(program, &options);
    Step *earlier = lasting(sizeof(Step)), *last = lasting(sizeof(Step));
    acc_object roots[ROOTS] = {{0}};
    Tally tally = {0};
    for (int frame = 0; frame < 100; frame++) {
        bool snaps[OBJECTS] = {0};
        meddle(worlds, &seed, roots, snaps);
        *earlier = *last;
        if (frame % 31 == 30) {
            ck_assert(acc_world_restore(worlds[1], worlds[0]->state, acc_state_size(worlds[0])));
            memset(earlier->ids, 0, sizeof earlier->ids);
        } else if (frame % 37 == 36) {
            acc_world *old = worlds[1];
            ck_assert(acc_world_adopt(worlds[1] = world_of(program, &options), old));
        }
        acc_draw added = acc_plain_draw(ADDED, (float)frame, 0);
        added.layer = (uint8_t)random_below(&seed, 4);
        for (int i = 0; i < 2; i++) {
            acc_step(worlds[i]);
            for (int left = frame % 3; left > 0; left--)
                acc_add_draw(&worlds[i]->draws, &added);
        }
        ck_assert_uint_eq(worlds[0]->faults.count, 0);
        take_step(last, worlds[0], snaps);
        ck_assert(worlds[1]->draws.count == last->count &&
                  memcmp((void *)worlds[1]->draws.items, (void *)last->draws,
                         last->count * sizeof(acc_draw)) == 0);
        check_blend(worlds[1], earlier, last, frame % 5 ? (float)random_between(&seed, 0, 1) : 0,
                    &tally);
    }
    ck_assert(tally.matched > 1000 && tally.drifting > 100 && tally.clipped > 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, blending_agrees_with_a_plain_model, 0, 12);
}
