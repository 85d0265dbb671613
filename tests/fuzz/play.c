/* Runs a verified program through all that a game calls. */
#include "acc/compiler/script.h"
#include "tests/fuzz/targets.h"

#include <acc_soft.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Small, so that each list is soon full. */
enum { OBJECTS = 12, DRAWS = 24, PAIRS = 4, SIDE = 21, FRAMES = 6 };
static const acc_world_options limits = {.objects = OBJECTS,
                                         .reserved = 2,
                                         .draws = DRAWS,
                                         .boxes = 16,
                                         .cues = 4,
                                         .data = 4,
                                         .clips = 3,
                                         .text_bytes = 100};

static void *make_world(acc_world *world, const acc_program *program) {
    acc_world_options options = limits;
    options.track_draws = program->checksum % 2;
    size_t size = acc_world_size(program, &options);
    void *memory = memory_resize(NULL, size, 1);
    REQUIRE(acc_world_init(world, program, &options, memory, size));
    return memory;
}

static void check_draws(const acc_world *world) {
    const acc_sprites *sprites = world->program->sprites;
    REQUIRE(world->draws.count <= DRAWS);
    for (const acc_draw *draw = world->draws.items; draw < world->draws.items + world->draws.count;
         draw++) {
        REQUIRE(isfinite(draw->x) && isfinite(draw->y) && isfinite(draw->sx) &&
                isfinite(draw->sy) && isfinite(draw->rot) && isfinite(draw->shear));
        REQUIRE(draw->clip <= world->draws.clips.count);
        REQUIRE(draw->mode < ACC_MODE_COUNT);
        REQUIRE(draw == world->draws.items || draw[-1].layer <= draw->layer);
        REQUIRE(!sprites || draw->shape == ACC_SHAPE_RECT ||
                draw->sprite < acc_sprite_count(sprites));
    }
}

/* No child outlives its parent. */
static void check_families(const acc_world *world) {
    for (uint64_t id = 1; id <= FRAMES * OBJECTS; id++) {
        acc_object_info info;
        if (acc_inspect(world, (acc_object){id}, &info) && info.parent.id)
            REQUIRE(info.parent.id < id &&
                    (acc_alive(world, info.parent) || world->faults.count > 0));
    }
}

static void collide(acc_world *world) {
    acc_pair pairs[PAIRS];
    for (uint32_t kind = 0; kind < 2; kind++) {
        size_t count = acc_overlaps(world, 0, kind, pairs, PAIRS);
        for (size_t i = 0; i < count && i < PAIRS; i++)
            REQUIRE(acc_alive(world, pairs[i].a) && acc_alive(world, pairs[i].b));
    }
}

static void draw(acc_world *world, const acc_soft *soft) {
    const acc_sprites *sprites = world->program->sprites;
    acc_view view = {.origin = {8, 8}};
    if (sprites) {
        acc_text_style style = {.color = 0xffffffff, .align = ACC_CENTER, .wrap = 9};
        acc_measure_text(sprites, &style, "1:\n한?");
        acc_add_text(&world->draws, sprites, &style, (acc_rect){0}, "1:\n한?");
        acc_vertex vertices[DRAWS * ACC_VERTICES_PER_DRAW];
        acc_batch batches[DRAWS];
        acc_make_batches(sprites, &world->draws, &view, vertices, batches);
    }
    for (uint32_t i = 0; i < world->draws.count; i++)
        REQUIRE(acc_source_of(world->program, acc_origin_of(world, i).code_offset).file);
    uint8_t pixels[SIDE * SIDE * 4] = {0};
    acc_soft_draw(soft, &(acc_canvas){.pixels = pixels, .width = SIDE, .height = SIDE},
                  acc_blend_steps(world, 0.5F), &view);
}

/* False after a runaway: each further one would only cost time. */
static bool step(acc_world *world, const acc_soft *soft) {
    acc_step(world);
    REQUIRE(acc_object_count(world) <= OBJECTS);
    check_draws(world);
    check_families(world);
    collide(world);
    draw(world, soft);
    bool ran_away = false;
    for (uint32_t i = 0; i < world->faults.count; i++) {
        REQUIRE(acc_source_of(world->program, world->faults.items[i].code_offset).file);
        ran_away |= world->faults.items[i].kind == ACC_FAULT_RUNAWAY;
    }
    return !ran_away;
}

/* Each frame starts more events, and does something else to the objects that run. */
static bool run_frames(acc_world *world, const acc_soft *soft) {
    uint32_t events = acc_name_count(world->program, ACC_EVENTS);
    acc_object first = acc_start(world, 0, 0, 0);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        acc_object newest = acc_start(world, 2 * frame + 1, 1.5F, (float)frame);
        acc_start(world, 2 * frame + 2, -3, 2);
        acc_set_input(world, newest, 0, frame == 1 ? NAN : frame * 0.25);
        acc_set_global(world, 0, frame == 1 ? INFINITY : frame);
        for (uint32_t input = 0; input < 2; input++) {
            acc_set_text(world, newest, input,
                         frame % 2 ? "12 ab\r\n한?\n" : acc_get_global_text(world, input));
            acc_set_global_text(world, input, acc_get_text(world, first, input));
        }
        if (frame == 2) {
            acc_set_pose(world, first, &(acc_pose){1, 2, -2, 0.5F, 1, 0x80ff8000});
            acc_set_depth(world, newest, -1);
        }
        acc_variable variables[4];
        acc_list_variables(world, first, variables, 4);
        if (frame == 1 || frame == 3)
            acc_freeze(world, frame == 1 ? newest : first, frame);
        if (frame == 3)
            acc_fire(world, first, events - 1);
        if (frame == 4)
            acc_restart(world, first, events / 2);
        if (!step(world, soft))
            return false;
        if (frame == 2)
            acc_end(world, newest);
    }
    return true;
}

static void list(const acc_program *program) {
    Buffer text = {0};
    script_list(program, &text);
    free(text.items);
    for (acc_name_kind kind = ACC_EVENTS; kind <= ACC_GLOBALS; kind++)
        if (acc_name_count(program, kind) > 0)
            REQUIRE(acc_find(program, kind, acc_name(program, kind, 0)) == 0);
}

/* A program with each kind of place to wait at, to reload into and out of. */
static const char other_script[] =
    "input hp\nvar n\non A {\nvar x = 2\nrepeat 2 { over (x + n) { n = n + 1 } }\nframeend\n"
    "hold { emit c x }\n}\non B { loop { frameend } }\n";

static void reload_through(const acc_program *program, const acc_world *old, const acc_soft *soft) {
    Diagnostics diagnostics = {0};
    Buffer bytes = {0};
    acc_program other;
    const Source *source =
        sources_add(&diagnostics.sources, "other.txt", text_format("%s", other_script),
                    strlen(other_script), &(const char *){0});
    REQUIRE(script_compile(source, &(ScriptRequest){0}, &diagnostics, &bytes));
    REQUIRE(acc_program_open(&other, bytes.items, bytes.count, NULL) == ACC_OK);
    acc_world between, back;
    void *memory = make_world(&between, &other), *more_memory = make_world(&back, program);
    acc_world_adopt(&between, old);
    acc_start(&between, 0, 0, 0);
    acc_step(&between);
    acc_world_adopt(&back, &between);
    step(&back, soft);
    free(more_memory);
    free(memory);
    free(bytes.items);
    diagnostics_free(&diagnostics);
}

void play(const acc_program *program, const acc_assets *assets) {
    list(program);
    acc_soft *soft = assets ? acc_soft_create(assets) : NULL;
    acc_world world, reloaded;
    void *memory = make_world(&world, program), *more_memory = make_world(&reloaded, program);
    if (run_frames(&world, soft)) {
        acc_world_adopt(&reloaded, &world);
        step(&reloaded, soft);
        reload_through(program, &world, soft);
    }
    free(more_memory);
    free(memory);
    acc_soft_free(soft);
}
