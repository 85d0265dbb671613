/* The OpenGL renderer in a game's context, on Mesa's software driver. */
#include "base/memory.h"
#include "tests/runtime/render/device_scenes.h"
#include "tests/runtime/render/gl_context.h"

#include <acc_gl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const least_contexts[] = {"core 3.3", "es 3.0"};
static const char *const hostile_contexts[] = {"core 3.3 hostile", "es 3.0 hostile",
                                               "compatibility 4.5 hostile", "es 3.2 hostile"};

static uint64_t draw_calls;
static acc_error error;

static acc_gl *new_renderer(const char *kind) {
    ck_assert_msg(open_context(kind), "%s", SDL_GetError());
    acc_gl *renderer = acc_gl_create(SDL_GL_GetProcAddress, &error);
    ck_assert_msg(renderer, "%s", error.text);
    return renderer;
}

static void fill_frame(uint32_t color) {
    uint8_t rgba[4] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, color >> 24};
    acc_premultiply_pixels(rgba, rgba, 1);
    GL(glClearColor)(rgba[0] / 255.0F, rgba[1] / 255.0F, rgba[2] / 255.0F, rgba[3] / 255.0F);
    GL(glClear)(GL_COLOR_BUFFER_BIT);
}

static void read_frame(uint8_t *pixels) {
    for (int y = SCENE_HEIGHT - 1; y >= 0; y--, pixels += FRAME_BYTES / SCENE_HEIGHT)
        GL(glReadPixels)(0, y, SCENE_WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

const uint8_t *frames_from(const char *way) {
    ck_assert_msg(open_context(way), "%s", SDL_GetError());
    bool hostile = strstr(way, "hostile");
    /* The frames are cleared first, as hostile state would spoil that too. */
    GLint *framebuffers = lasting(scene_count * sizeof *framebuffers);
    for (size_t i = 0; i < scene_count; i++) {
        bind_new_frame(SCENE_WIDTH, SCENE_HEIGHT, hostile && way[0] != 'e');
        fill_frame(scenes[i].background);
        GL(glGetIntegerv)(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffers[i]);
    }
    if (hostile)
        leave_hostile_state();
    const char *before = context_state();
    assert_contains(before, "error=0");

    acc_assets *assets = acc_assets_load("build", &error);
    acc_gl *renderer = new_renderer(way);
    ck_assert_str_eq(context_state(), before);
    acc_gl_art *loaded = acc_gl_load(renderer, assets, &error);
    ck_assert_msg(loaded, "%s", error.text);
    uint8_t *frames = lasting(scene_count * FRAME_BYTES);
    for (size_t i = 0; i < scene_count; i++) {
        GL(glBindFramebuffer)(GL_FRAMEBUFFER, (GLuint)framebuffers[i]);
        acc_gl_draw(renderer, loaded, &scenes[i].draws, &scenes[i].view);
        read_frame(frames + i * FRAME_BYTES);
    }
    draw_calls = acc_gl_draw_calls(renderer);
    acc_gl_drop(loaded);
    acc_gl_free(renderer);
    acc_assets_free(assets);
    ck_assert_str_eq(context_state(), before);
    return frames;
}

static acc_draw rectangle(acc_rect rect, uint32_t color, acc_mode mode) {
    acc_draw draw = acc_plain_draw(0, 0, 0);
    draw.shape = ACC_SHAPE_RECT;
    draw.rect = rect;
    draw.color = color;
    draw.mode = mode;
    return draw;
}

START_TEST(whatever_state_the_game_left_changes_no_pixel_and_is_kept) {
    build_packed(4);
    make_scenes(12, 4000);
    shear_and_clip_scenes();
    check_scenes(hostile_contexts[_i], LEVELS);
}

START_TEST(a_program_that_the_game_has_deleted_causes_no_error) {
    acc_gl *renderer = new_renderer("core 3.3");
    leave_hostile_state();
    GLint program;
    GL(glGetIntegerv)(GL_CURRENT_PROGRAM, &program);
    GL(glDeleteProgram)((GLuint)program);
    acc_draw draw = rectangle((acc_rect){0, 0, 1, 1}, UINT32_MAX, ACC_MODE_NORMAL);
    acc_gl_draw(renderer, NULL, &(acc_draw_list){.items = &draw, .count = 1}, NULL);
    acc_gl_free(renderer);
    assert_contains(context_state(), "error=0");
}

START_TEST(it_draws_from_the_viewports_top_left_and_within_the_scissor_test) {
    acc_gl *renderer = new_renderer(least_contexts[_i]);
    bind_new_frame(SCENE_WIDTH, SCENE_HEIGHT, false);
    fill_frame(0);
    GL(glViewport)(10, 5, 40, 30);
    GL(glEnable)(GL_SCISSOR_TEST);
    GL(glScissor)(0, 0, 30, SCENE_HEIGHT);
    acc_draw draw = rectangle((acc_rect){2, 3, 1e9F, 1e9F}, UINT32_MAX, ACC_MODE_NORMAL);
    acc_gl_draw(renderer, NULL, &(acc_draw_list){.items = &draw, .count = 1}, NULL);
    acc_gl_free(renderer);
    uint8_t pixels[FRAME_BYTES];
    read_frame(pixels);
    draw.rect = (acc_rect){12, SCENE_HEIGHT - 35 + 3, 30, SCENE_HEIGHT - 5};
    Scene expected = {SCENE_WIDTH, SCENE_HEIGHT, .draws = {.items = &draw, .count = 1}};
    ck_assert_pstr_eq(model_mismatch(&expected, pixels, 0), NULL);
}

START_TEST(a_run_of_one_texture_and_mode_is_one_draw_call_whatever_its_clips) {
    build_sheets(8);
    make_scenes(1, 0);
    scenes[0].view = (acc_view){0};
    scenes[0].draws.count = 6;
    for (int i = 0; i < 6; i++) {
        draws[0][i] = acc_plain_draw(i < 2 ? 0 : 1, 30 + i, 30);
        draws[0][i].mode = i < 4 ? ACC_MODE_NORMAL : ACC_MODE_ADD;
    }
    clips[0][0] = (acc_rect){0, 0, SCENE_WIDTH, 31};
    scenes[0].draws.clips.items = clips[0];
    scenes[0].draws.clips.count = draws[0][1].clip = draws[0][2].clip = 1;
    check_scenes("core 3.3", LEVELS);
    ck_assert_uint_eq(draw_calls, 3);
}

/* Each draw adds one level to a pixel, and every pixel gets as many. */
START_TEST(a_list_longer_than_the_vertex_buffer_loses_no_draw) {
    enum { ROUNDS = 10, PIXELS = SCENE_WIDTH * SCENE_HEIGHT, COUNT = ROUNDS * PIXELS };
    build_sheets(9);
    acc_draw *many = lasting(COUNT * sizeof *many);
    for (int i = 0; i < COUNT; i++) {
        int x = i % SCENE_WIDTH, y = i % PIXELS / SCENE_WIDTH;
        many[i] = rectangle((acc_rect){x, y, x + 1, y + 1}, 0xff010101, ACC_MODE_ADD);
    }
    scenes[0] = (Scene){SCENE_WIDTH, SCENE_HEIGHT, .draws = {.items = many, .count = COUNT}};
    scene_count = 1;
    const uint8_t *pixels = frames_from("es 3.0");
    for (size_t i = 0; i < PIXELS; i++)
        ck_assert_uint_eq(pixels[4 * i], ROUNDS);
    ck_assert_uint_eq(draw_calls, 3);
}

/* No texture of acc's is too large for Mesa, so this stands in for a smaller driver. */
static void APIENTRY get_small_limits(GLenum name, GLint *values) {
    GL(glGetIntegerv)(name, values);
    if (name == GL_MAX_TEXTURE_SIZE)
        *values = 80;
}

static void *small_loader(const char *name) {
    return strcmp(name, "glGetIntegerv") == 0 ? (void *)get_small_limits
                                              : SDL_GL_GetProcAddress(name);
}

START_TEST(a_texture_too_large_for_the_driver_is_refused_by_name) {
    art = art_create(10);
    art_write_project(&art, ".");
    run_ok("acc build");
    ck_assert(open_context("core 3.3"));
    acc_assets *assets = acc_assets_load("build", &error);
    acc_gl *renderer = acc_gl_create(small_loader, &error);
    ck_assert_ptr_null(acc_gl_load(renderer, assets, &error));
    assert_contains(error.text, "atlas-0.png is ");
    assert_contains(error.text, "takes at most 80 by 80");
    acc_gl_free(renderer);
    acc_assets_free(assets);
}

static const char *hidden_function;

static void *forgetful_loader(const char *name) {
    return strcmp(name, hidden_function) == 0 ? NULL : SDL_GL_GetProcAddress(name);
}

START_TEST(a_loader_needs_only_the_functions_of_the_contexts_version) {
    ck_assert(open_context("es 3.0"));
    hidden_function = "glColorMaski";
    acc_gl *renderer = acc_gl_create(forgetful_loader, &error);
    ck_assert_ptr_nonnull(renderer);
    acc_gl_free(renderer);
    hidden_function = "glBindSampler";
    ck_assert_ptr_null(acc_gl_create(forgetful_loader, &error));
    ck_assert_str_eq(error.text, "the OpenGL loader does not find glBindSampler");
}

START_TEST(an_old_context_or_none_is_refused) {
    ck_assert(open_context(_i ? "es 2.0" : "compatibility 2.1"));
    ck_assert_ptr_null(acc_gl_create(SDL_GL_GetProcAddress, &error));
    assert_contains(error.text, _i ? "the context is OpenGL ES 2.0" : "the context is 2.1");
    SDL_GL_MakeCurrent(NULL, NULL);
    ck_assert_ptr_null(acc_gl_create(SDL_GL_GetProcAddress, &error));
    assert_contains(error.text, "no OpenGL context is current");
}

START_TEST(null_arguments_fail_or_do_nothing) {
    ck_assert_ptr_null(acc_gl_create(NULL, NULL));
    ck_assert_ptr_null(acc_gl_load(NULL, NULL, &error));
    ck_assert_str_eq(error.text, "the OpenGL renderer is NULL");
    acc_gl *renderer = new_renderer("core 3.3");
    ck_assert_ptr_null(acc_gl_load(renderer, NULL, &error));
    assert_contains(error.text, "there is no art to load");
    acc_draw sprite = acc_plain_draw(0, 0, 0);
    acc_draw_list list = {.items = &sprite, .count = 1};
    acc_gl_draw(NULL, NULL, &list, NULL);
    acc_gl_draw(renderer, NULL, &list, NULL);
    acc_gl_draw(renderer, NULL, NULL, NULL);
    acc_gl_draw(renderer, NULL, &(acc_draw_list){.count = 1}, NULL);
    ck_assert_uint_eq(acc_gl_draw_calls(renderer) + acc_gl_draw_calls(NULL), 0);
    acc_gl_drop(NULL);
    acc_gl_free(NULL);
    acc_gl_free(renderer);
}

/* A child asks, as each test needs a context of its own. */
static bool have_mesa(void) {
    pid_t child = fork();
    if (child == 0)
        _exit(!open_context("es 3.0"));
    int status = 1;
    waitpid(child, &status, 0);
    return status == 0 || have_program("Mesa with EGL");
}

void add_tests(TCase *tests) {
    if (!have_mesa())
        return;
    /* Mesa compiles anew for each mode, channel mask and filter, which is most of the time. */
    add_device_tests(tests, least_contexts, 2, getenv("ACC_TEST_EVERYTHING") ? 1 : 50);
    tcase_add_loop_test(tests, whatever_state_the_game_left_changes_no_pixel_and_is_kept, 0,
                        COUNT_OF(hostile_contexts));
    tcase_add_test(tests, a_program_that_the_game_has_deleted_causes_no_error);
    tcase_add_loop_test(tests, it_draws_from_the_viewports_top_left_and_within_the_scissor_test, 0,
                        2);
    tcase_add_test(tests, a_run_of_one_texture_and_mode_is_one_draw_call_whatever_its_clips);
    tcase_add_test(tests, a_list_longer_than_the_vertex_buffer_loses_no_draw);
    tcase_add_test(tests, a_texture_too_large_for_the_driver_is_refused_by_name);
    tcase_add_test(tests, a_loader_needs_only_the_functions_of_the_contexts_version);
    tcase_add_loop_test(tests, an_old_context_or_none_is_refused, 0, 2);
    tcase_add_test(tests, null_arguments_fail_or_do_nothing);
}
