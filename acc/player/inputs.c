/* The inputs and globals that the run can use: a slider for a number, four for a colour, and a
 * field for a text. */
#include "acc/run/inputs.h"
#include "acc/player/player.h"
#include "base/values.h"

enum { TRACK_HEIGHT = 18, CHANNELS = 4, GAP = 6, MARGIN = 8, INDENT = 6 };

typedef struct InputState {
    const char *name;
    bool is_color;
    double value, low, high;
} InputState;

/* The least of 1, 2, 5, 10, 20 and so on that reaches the value. */
static double round_up(double value) {
    double power = pow(10, floor(log10(fmax(value, 1))));
    double leading = value / power;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

static SliderRange *find_range(const Player *player, const char *input) {
    for (size_t i = 0; i < player->slider_ranges.count; i++)
        if (strcmp(player->slider_ranges.items[i].input, input) == 0)
            return &player->slider_ranges.items[i];
    return NULL;
}

/* Widens the input's slider, if need be, so that it reaches the value. */
static void extend_range(Player *player, const char *input, double value) {
    SliderRange *range = find_range(player, input);
    if (range)
        *range = (SliderRange){range->input, fmin(range->low, value), fmax(range->high, value)};
    else
        ARRAY_PUSH(&player->slider_ranges, (SliderRange){text_format("%s", input), value, value});
}

static RunInput input_at(const Player *player, uint32_t index) {
    return run_input_at(&player->event.playback.run, player->event.playback.program, index);
}

/* A script gives no range, so the slider spans 0 and every value that the input has had. */
static InputState input_state(const Player *player, uint32_t input) {
    RunInput given = input_at(player, input);
    const SliderRange *range = find_range(player, given.name);
    double low = fmin(fmin(given.initial, given.value), range ? range->low : 0);
    double high = fmax(fmax(given.initial, given.value), range ? range->high : 0);
    bool is_color = given.type == INPUT_COLOR;
    return (InputState){given.name, is_color,
                        is_color ? clamp(given.value, 0, UINT32_MAX) : given.value,
                        low < 0 ? -round_up(-low) : 0, round_up(fmax(high, -low))};
}

/* The view holds still, or the effect of a slider on a position could not be seen. */
static void set_input(Player *player, InputState state, double value) {
    if (!state.is_color)
        extend_range(player, state.name, state.value);
    run_set_input(&player->event.playback.run, state.name, value, state.is_color);
    playback_changed(&player->event.playback);
    player->event.fitting = FIT_NEVER;
}

void inputs_reset(Player *player) {
    while (player->slider_ranges.count > 0)
        free(player->slider_ranges.items[--player->slider_ranges.count].input);
    run_reset_inputs(&player->event.playback.run);
    playback_changed(&player->event.playback);
}

/* A gesture may come from a frame that was drawn before a new build changed the inputs. */
static bool has_input(const Player *player, uint32_t input, bool is_text) {
    return input < run_input_count(player->event.playback.program) &&
           (input_at(player, input).type == INPUT_TEXT) == is_text;
}

static void widen(Player *player, uint32_t input, bool upwards) {
    InputState state = input_state(player, input);
    extend_range(player, state.name, upwards ? fmin(10 * state.high, 1e15) : -state.high);
    state = input_state(player, input);
    notify(player, "%s now goes from %g to %g", state.name, state.low, state.high);
}

static void drag_number(void *context, const Gesture *gesture) {
    Player *player = context;
    if (!has_input(player, gesture->index, false))
        return;
    if (gesture->alternate) {
        if (gesture->phase == PRESSED)
            widen(player, gesture->index, slider_share(gesture) > 0.5);
        return;
    }
    InputState state = input_state(player, gesture->index);
    double step = pow(10, floor(log10(state.high)) - 2);
    step = state.high > 10 ? fmax(step, 1) : step;
    double value = state.low + (state.high - state.low) * clamp(slider_share(gesture), 0, 1);
    /* Dividing by 100 gives exactly the double that 0.07 is, where multiplying by 0.01 would not.
     * Adding 0 turns -0 into 0. */
    set_input(player, state, round(value / step) / (1 / step) + 0.0);
}

/* The sliders are red, green, blue and alpha. */
static uint32_t channel_shift(uint32_t channel) {
    return (16 - 8 * channel) % 32;
}

static void drag_channel(void *context, const Gesture *gesture) {
    Player *player = context;
    if (!has_input(player, gesture->index / CHANNELS, false))
        return;
    InputState state = input_state(player, gesture->index / CHANNELS);
    uint32_t shift = channel_shift(gesture->index % CHANNELS);
    uint32_t level = (uint32_t)round(255 * clamp(slider_share(gesture), 0, 1));
    uint32_t color = (uint32_t)clamp(state.value, 0, UINT32_MAX);
    set_input(player, state, (color & ~(0xffU << shift)) | level << shift);
}

/* ---- Typing ---- */

static bool is_typed(const Player *player, uint32_t input) {
    return (player->typing == TYPING_VALUE || player->typing == TYPING_TEXT) &&
           strcmp(player->typed_input, input_at(player, input).name) == 0 &&
           has_input(player, input, player->typing == TYPING_TEXT);
}

/* The index of the input that is being typed, or one past the last. */
static uint32_t typed_index(const Player *player) {
    uint32_t input = 0;
    while (input < run_input_count(player->event.playback.program) && !is_typed(player, input))
        input++;
    return input;
}

void inputs_check_typed(Player *player) {
    if (player->typing == TYPING_FILTER)
        return;
    uint32_t input = typed_index(player);
    if (input == run_input_count(player->event.playback.program) ||
        !playback_uses_input(&player->event.playback, input))
        typing_stop(player, false);
    else if (player->typing == TYPING_TEXT &&
             strcmp(input_at(player, input).text, field_text(&player->value)) != 0)
        field_set(&player->value, input_at(player, input).text, true);
}

static void point_at_field(Player *player, const Gesture *gesture, bool is_text) {
    if (!has_input(player, gesture->index, is_text))
        return;
    if (gesture->phase == PRESSED && !is_typed(player, gesture->index)) {
        typing_start(player, is_text ? TYPING_TEXT : TYPING_VALUE);
        RunInput input = input_at(player, gesture->index);
        free(player->typed_input);
        player->typed_input = text_format("%s", input.name);
        field_set(&player->value, is_text ? input.text : "", is_text);
    }
    if (is_typed(player, gesture->index))
        field_point(&player->value, &player->ui, gesture, 0);
}

static void click_value(void *context, const Gesture *gesture) {
    point_at_field(context, gesture, false);
}

static void click_text(void *context, const Gesture *gesture) {
    point_at_field(context, gesture, true);
}

void inputs_accept_typed(Player *player) {
    const char *text = field_text(&player->value);
    RunInput input = input_at(player, typed_index(player));
    if (input.type == INPUT_TEXT ? strcmp(text, input.text) == 0 : !*text)
        return;
    if (input.type == INPUT_TEXT && input_refusal(INPUT_TEXT, text, NULL)) {
        notify(player, "%s %s", input.name, input_refusal(INPUT_TEXT, text, NULL));
        field_set(&player->value, input.text, true);
    } else if (input.type == INPUT_TEXT) {
        run_set_text(&player->event.playback.run, input.name, text);
        playback_changed(&player->event.playback);
        player->event.fitting = FIT_IF_NEEDED;
    } else if (parse_number(text, &input.value) &&
               parse_color(text, &(uint32_t){0}) == (input.type == INPUT_COLOR)) {
        set_input(player, input_state(player, typed_index(player)), input.value);
    } else {
        notify(player, "Type a %s", input.type == INPUT_COLOR ? "colour as 0xAARRGGBB" : "number");
    }
}

/* ---- Drawing ---- */

static void draw_typed(Player *player, acc_rect rect) {
    player->field_rect = rect;
    player->caret = draw_field(&player->ui, rect, &player->value, 0);
}

static void draw_value(Player *player, acc_rect rect, uint32_t input, InputState state) {
    Ui *ui = &player->ui;
    bool hovered =
        ui_hotspot(ui, (Hotspot){.rect = rect,
                                 .handle = click_value,
                                 .index = input,
                                 .tip = "Click to type a value, also beyond the slider"});
    Style style = {FACE_CODE, hovered ? COLOR_TEXT : COLOR_ACCENT, ACC_RIGHT};
    if (is_typed(player, input))
        draw_typed(player, rect);
    else if (state.is_color)
        ui_text(ui, rect, style, "0x%08x", (uint32_t)state.value);
    else
        ui_text(ui, rect, style, "%.8g", state.value);
}

/* It is 0 for one that is not shown. */
static float input_height(Player *player, uint32_t index, float width) {
    if (!playback_uses_input(&player->event.playback, index))
        return 0;
    RunInput input = input_at(player, index);
    if (input.type == INPUT_TEXT)
        return ROW_HEIGHT + field_height(&player->ui, input.text, width - 2 * INDENT) + GAP;
    return ROW_HEIGHT + TRACK_HEIGHT * (input.type == INPUT_COLOR ? CHANNELS : 1) + GAP;
}

static void draw_name(Ui *ui, acc_rect row, RunInput input) {
    row.left += ui_text(ui, row, (Style){FACE_BODY, COLOR_TEXT, ACC_LEFT}, "%s", input.name) + 6;
    if (input.is_global && width_of(row) > ui_text_width(ui, FACE_SMALL, "global"))
        ui_text(ui, row, (Style){FACE_SMALL, COLOR_FAINT, ACC_LEFT}, "global");
}

static void draw_text_input(Player *player, acc_rect rect, uint32_t index) {
    Ui *ui = &player->ui;
    RunInput input = input_at(player, index);
    rect = inset(rect, INDENT, 0);
    draw_name(ui, cut_top(&rect, ROW_HEIGHT), input);
    cut_bottom(&rect, GAP);
    ui_hotspot(ui,
               (Hotspot){.rect = rect,
                         .handle = click_text,
                         .index = index,
                         .tip = "Type a text; Shift+Enter starts a new line, and Enter leaves"});
    if (is_typed(player, index))
        draw_typed(player, rect);
    else
        draw_idle_field(ui, rect, input.text, true, 0);
}

static void draw_sliders(Player *player, acc_rect rect, uint32_t input) {
    static const uint32_t channel_colors[CHANNELS] = {COLOR_ERROR, COLOR_GOOD, COLOR_ACCENT,
                                                      COLOR_DIM};
    Ui *ui = &player->ui;
    InputState state = input_state(player, input);
    acc_rect row = inset(cut_top(&rect, ROW_HEIGHT), INDENT, 0);
    draw_value(player, cut_right(&row, 92), input, state);
    if (state.is_color)
        ui_round(ui, around(centre_of(cut_right(&row, 12)), 12, 12), 3, (uint32_t)state.value);
    draw_name(ui, row, input_at(player, input));
    if (!state.is_color) {
        Hotspot hotspot = {
            .rect = cut_top(&rect, TRACK_HEIGHT),
            .handle = drag_number,
            .index = input,
            .tip = "Right-click the right half for ten times the range, the left for negatives"};
        ui_slider(ui, hotspot, (state.value - state.low) / (state.high - state.low), COLOR_ACCENT);
        return;
    }
    for (uint32_t channel = 0; channel < CHANNELS; channel++) {
        Hotspot hotspot = {.rect = cut_top(&rect, TRACK_HEIGHT),
                           .handle = drag_channel,
                           .index = input * CHANNELS + channel};
        uint8_t level = (uint8_t)((uint32_t)state.value >> channel_shift(channel));
        ui_slider(ui, hotspot, level / 255.0, channel_colors[channel]);
    }
}

void draw_inputs(Player *player, acc_rect *panel) {
    uint32_t count = run_input_count(player->event.playback.program);
    float height = 0, width = width_of(*panel) - 2 * MARGIN;
    for (uint32_t input = 0; input < count; input++)
        height += input_height(player, input, width);
    if (height == 0)
        return;
    acc_rect rect =
        cut_bottom(panel, fminf(HEADING_HEIGHT + height, floorf(height_of(*panel) / 2)));
    ui_fill(&player->ui, (acc_rect){rect.left, rect.top, rect.right, rect.top + 1}, COLOR_EDGE);
    acc_rect heading = ui_heading(&player->ui, &rect, "INPUTS");
    heading.right += 8;
    if (player->event.playback.run.settings.count + player->slider_ranges.count > 0)
        text_button(player, cut_right(&heading, 54), DO_RESET, false, "Reset");

    float top = ui_scroll_begin(&player->ui, &player->inputs_scroll, rect, height);
    for (uint32_t input = 0; input < count; input++) {
        acc_rect row = {rect.left + MARGIN, top, rect.right - MARGIN,
                        top + input_height(player, input, width)};
        bool in_view = row.bottom > rect.top && row.top < rect.bottom;
        if (height_of(row) > 0 && (in_view || is_typed(player, input)))
            (has_input(player, input, true) ? draw_text_input : draw_sliders)(player, row, input);
        top = row.bottom;
    }
    if (player->scroll_to_caret) {
        float content_top = top - height;
        scroll_reveal(&player->inputs_scroll, player->caret.top - content_top - GAP,
                      player->caret.bottom - content_top + 2 * GAP, height_of(rect));
    }
    player->scroll_to_caret = false;
    ui_clip(&player->ui, player->ui.window);
}
