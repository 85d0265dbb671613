/* What the player keeps of its run and its view when a save changes the project. */
#include "tests/acc/player/screen.h"

#include <string.h>

static const char *square(const char *event, int left, int side, uint32_t color) {
    return format_text("on %s { hold { rect %d 0 %d %d 0xff%06x } }\n", event, left, left + side,
                       side, color);
}

static void save_events(const char *first, const char *second, const char *third) {
    save_text("game/obj.txt", format_text("%s%s%s", first, second, third));
}

START_TEST(a_fire_follows_its_event_and_is_dropped_when_that_has_gone) {
    pid_t process =
        play(format_text("%s%s", square("Idle", 0, 10, RED), square("Hurt", 0, 20, GREEN)), "");
    act("key Home shift+1");
    AWAIT(patch_of(GREEN).width == 20 * ZOOM);
    save_events(square("Idle", 0, 10, RED), square("Die", 0, 10, BLUE),
                square("Hurt", 0, 30, GREEN));
    AWAIT(patch_of(GREEN).width == 30 * ZOOM);

    save_events(square("Idle", 0, 10, RED), square("Die", 0, 10, BLUE),
                square("Spark", 0, 30, BLUE));
    AWAIT(patch_of(GREEN).count == 0 && patch_of(RED).count + patch_of(BLUE).count > 0);
    ck_assert_int_eq(patch_of(BLUE).count, 0);
    AWAIT(shows_notice());
    await_title("Idle, frame 1 ");
    close_window(process);
}
END_TEST

START_TEST(a_renamed_event_goes_on_and_one_that_has_gone_gives_way_to_the_first) {
    pid_t process =
        play(format_text("%s%s", square("Idle", 0, 10, RED), square("Hurt", 0, 10, GREEN)),
             "--event Hurt");
    act("key Home shift+Right");
    await_title("Hurt, frame 10 ");
    save_events(square("Idle", 0, 10, RED), square("Ouch", 0, 10, GREEN), "");
    await_title("Ouch, frame 10 ");
    save_events(square("Collect", 0, 10, RED), square("Spark", 0, 10, GREEN), "");
    AWAIT(!strstr(title(), "Ouch"));
    assert_contains(title(), "Collect, frame 0 ");
    close_window(process);
}
END_TEST

START_TEST(the_list_keeps_the_order_of_the_script) {
    pid_t process = play(square("Idle", 0, 10, RED), "");
    AWAIT(patch_of(RED).count > 0);
    save_events(square("New", 0, 10, GREEN), square("Idle", 0, 10, BLUE), "");
    AWAIT(patch_of(BLUE).count > 0);
    click(100, FIRST_ROW_Y);
    await_title("game: New");
    close_window(process);
}
END_TEST

START_TEST(the_view_holds_still_until_a_save_draws_outside_it_or_far_smaller) {
    pid_t process = play(square("A", 0, 20, RED), "");
    AWAIT(patch_of(RED).width == 20 * ZOOM);
    int left = patch_of(RED).left;
    save_text("game/obj.txt", square("A", 50, 20, GREEN));
    AWAIT(patch_of(GREEN).left == left + 50 * ZOOM);
    save_text("game/obj.txt", square("A", 400, 20, BLUE));
    AWAIT(patch_of(BLUE).count == 20 * 20);
    save_text("game/obj.txt", square("A", 0, 8000, RED));
    AWAIT(patch_of(RED).width > 500 && patch_of(BACKGROUND).count > 0);
    save_text("game/obj.txt", square("A", 0, 80, GREEN));
    AWAIT(patch_of(GREEN).width == 80 * ZOOM);
    close_window(process);
}
END_TEST

START_TEST(a_view_that_the_user_has_moved_stays_through_a_save) {
    pid_t process = play(square("A", 0, 20, RED), "");
    AWAIT(patch_of(RED).count > 0);
    act("key plus");
    AWAIT(patch_of(RED).width == 20 * 3);
    int left = patch_of(RED).left;
    save_text("game/obj.txt", square("B", 0, 900, GREEN));
    AWAIT(patch_of(GREEN).left == left && patch_of(RED).count == 0);
    close_window(process);
}
END_TEST

START_TEST(the_atlas_keeps_its_selected_sprite_by_name) {
    save_square("game/coin.png", 20, RED);
    save_square("game/gem.png", 40, GREEN);
    write_text("game/sprites.txt", "coin coin.png\n");
    pid_t process = open_window("acc play game");
    AWAIT(patch_of(RED).count > 0);
    click(100, FIRST_ROW_Y);
    AWAIT(patch_of(CUE_COLOR).count > 0);
    save_text("game/sprites.txt", "gem gem.png\ncoin coin.png\n");
    AWAIT(patch_of(GREEN).count > 0 && patch_of(CUE_COLOR).width == 20 * ZOOM);
    close_window(process);
}
END_TEST

/* Each step is a block of the tutorial, and the window must show all that it draws. */
START_TEST(the_tutorial_can_be_followed_with_the_window_open) {
    enum { BAR_COLOR = 0x40ff80, FIRE_COLOR = 0xd08cff };
    run_ok("acc init game && awk '/^```acc/ { file = \"step\" ++n; next } /^```/ { file = \"\" } "
           "file { print > file }' \"$ACC_SOURCE/docs/tutorial.md\"");
    pid_t process = open_window("acc play game");
    static const char *const titles[] = {"game: Stand", "game: Hop", "(error) game: Hop",
                                         "game: Idle"};
    for (int step = 1; step <= 4; step++) {
        save_text("game/obj.txt", read_file(format_text("step%d", step), NULL));
        await_title(titles[step - 1]);
    }
    AWAIT(patch_of(BAR_COLOR).width == 80 * ZOOM);
    act(format_text("key Home mousemove 100 %d click 3 mousemove 600 22", FIRST_ROW_Y + ROW_STEP));
    AWAIT(patch_of(FIRE_COLOR).count > 0);

    save_text("game/obj.txt", read_file("step5", NULL));
    await_title("game: Collect, frame 0 ");
    AWAIT(patch_of(FIRE_COLOR).count == 0);
    act("key b End shift+Left");
    await_title("game: Collect, frame 62 ");
    enum { BOUNDS_COLOR = 0x5fd39a };
    AWAIT(patch_of(BOUNDS_COLOR).count > 2000);
    for (int x = VIEWPORT_LEFT; x < VIEWPORT_RIGHT; x++)
        ck_assert_uint_eq(pixel_at(x, VIEWPORT_BOTTOM - 1), BACKGROUND);
    close_window(process);
}
END_TEST

/* Each image fills a page. The draws go back and forth between the pages, and each covers a part of
 * the one before. */
START_TEST(art_on_several_pages_keeps_its_order_and_follows_each_change) {
    static const char list[] =
        "pack max-size 64\nred red.png\ngreen green.png\nring ring.png nine %d %d %d %d\n";
    save_square("game/red.png", 50, RED);
    save_square("game/green.png", 50, GREEN);
    save_ring("game/ring.png", 48, BLUE);
    write_text("game/sprites.txt", format_text(list, 12, 12, 12, 12));
    pid_t process = play("on Pages { hold {\n"
                         "    draw red 0 0\n"
                         "    draw green 10 0\n"
                         "    rect 20 0 70 50 0xffff00ff\n"
                         "    draw red 40 0\n"
                         "    panel ring 0 60 96 156\n"
                         "} }\n",
                         "");
    AWAIT(patch_of(GREEN).count > 0);
    act("key z");
    AWAIT(patch_of(RED).count == 60 * 50 && patch_of(GREEN).count == 10 * 50);
    ck_assert_int_eq(patch_of(RED | BLUE).count, 20 * 50);
    save_square("game/green.png", 50, GREEN | BLUE);
    AWAIT(patch_of(GREEN | BLUE).count == 10 * 50 && patch_of(RED).count == 60 * 50);
    int thin = patch_of(BLUE).count;
    save_text("game/sprites.txt", format_text(list, 1, 1, 1, 1));
    AWAIT(patch_of(BLUE).count > thin * 3 / 2);
    close_window(process);
}
END_TEST

/* Equal images lie on the page once, so the page is the same without `twin`. */
START_TEST(a_page_that_only_loses_a_sprite_still_draws_the_right_ones) {
    static const char rest[] = "red red.png\ngreen green.png\n";
    save_square("game/red.png", 30, RED);
    save_square("game/green.png", 20, GREEN);
    write_text("game/sprites.txt", format_text("twin red.png\n%s", rest));
    /* The blue bar's width tells the number of the green sprite. */
    pid_t process =
        play("on One { hold { draw green 0 0\n rect 0 30 (green * 9) 39 0xff0000ff } }\n", "");
    AWAIT(patch_of(BLUE).width == 18 * ZOOM);
    save_text("game/sprites.txt", rest);
    AWAIT(patch_of(BLUE).width == 9 * ZOOM);
    AWAIT(patch_of(GREEN).width >= 20 * ZOOM - 2 && patch_of(RED).count == 0);
    close_window(process);
}
END_TEST

void add_tests(TCase *tests) {
    if (!have_screen())
        return;
    quieten_libraries();
    tcase_add_test(tests, a_fire_follows_its_event_and_is_dropped_when_that_has_gone);
    tcase_add_test(tests, a_renamed_event_goes_on_and_one_that_has_gone_gives_way_to_the_first);
    tcase_add_test(tests, the_list_keeps_the_order_of_the_script);
    tcase_add_test(tests, the_view_holds_still_until_a_save_draws_outside_it_or_far_smaller);
    tcase_add_test(tests, a_view_that_the_user_has_moved_stays_through_a_save);
    tcase_add_test(tests, the_atlas_keeps_its_selected_sprite_by_name);
    tcase_add_test(tests, art_on_several_pages_keeps_its_order_and_follows_each_change);
    tcase_add_test(tests, a_page_that_only_loses_a_sprite_still_draws_the_right_ones);
    tcase_add_test(tests, the_tutorial_can_be_followed_with_the_window_open);
}
