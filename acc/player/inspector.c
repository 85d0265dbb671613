/* The inspector: what the selected draw is, and the state of the object that made it. */
#include "acc/player/player.h"
#include "acc/run/uses.h"
#include "runtime/format/program.h"

enum { FACT_HEIGHT = 19, SECTION_GAP = 8, INDENT = 14 };
enum { LEAST_ROOM_ABOVE = 280 }; /* for the events and the inputs, or else they give way */

/* A row of the inspector. One with no value is a title. */
typedef struct Fact {
    char *name, *value;
    bool has_swatch;
    uint32_t color;
} Fact;

typedef ARRAY(Fact) Facts;

bool has_selection(const Player *player) {
    return player->tab == TAB_PREVIEW && player->selection.origin.object.id;
}

acc_source_line selected_line(const Player *player) {
    return acc_source_of(player->event.playback.program, player->selection.origin.code_offset);
}

/* ---- Facts ---- */

static void add_title(Facts *facts, char *title) {
    Fact fact = {0};
    fact.name = title;
    ARRAY_PUSH(facts, fact);
}

static void add_fact(Facts *facts, const char *name, char *value) {
    add_title(facts, text_format("%s", name));
    facts->items[facts->count - 1].value = value;
}

static void add_color(Facts *facts, const char *name, uint32_t color) {
    ARRAY_PUSH(facts, (Fact){text_format("%s", name), text_format("0x%08x", color), true, color});
}

/* What is as a plain draw has it is left out. Adding 0 turns -0 into 0. */
static void add_pose(Facts *facts, acc_pose pose) {
    add_fact(
        facts, "x, y",
        text_format("%g, %g", round(pose.x * 10.0) / 10 + 0.0, round(pose.y * 10.0) / 10 + 0.0));
    if (pose.sx != 1 || pose.sy != 1)
        add_fact(facts, "sx, sy", text_format("%.3g, %.3g", pose.sx + 0.0, pose.sy + 0.0));
    if (pose.rot != 0)
        add_fact(facts, "rot", text_format("deg(%.4g)", pose.rot * 180 / acos(-1)));
    if (pose.color != UINT32_MAX)
        add_color(facts, "color", pose.color);
}

static void describe_draw(Facts *facts, const acc_sprites *sprites, const acc_draw *draw) {
    bool has_size = draw->shape == ACC_SHAPE_RECT || acc_is_slice(draw);
    add_pose(facts, (acc_pose){draw->x, draw->y, draw->sx, draw->sy, draw->rot, draw->color});
    acc_sprite sprite = acc_sprite_at(sprites, draw->sprite);
    add_fact(facts, "size",
             text_format("%.5g x %.5g", has_size ? width_of(draw->rect) : sprite.width,
                         has_size ? height_of(draw->rect) : sprite.height));
    if (draw->layer)
        add_fact(facts, "layer", text_format("%u", draw->layer));
}

/* A text goes on one row, with a sign for each line end. */
static char *quoted(const char *text) {
    enum { MOST_BYTES = 400 };
    Buffer buffer = {0};
    buffer_format(&buffer, "\"");
    for (; *text && buffer.count < MOST_BYTES; text++)
        buffer_format(&buffer, *text == '\n' ? "\xe2\x86\xb5" : "%c", *text);
    buffer_format(&buffer, "\"");
    return buffer.items;
}

static void add_variable(Facts *facts, const acc_sprites *sprites, const acc_variable *variable) {
    double value = variable->value;
    if (variable->text)
        add_fact(facts, variable->name, quoted(variable->text));
    else if (variable->is_color)
        add_color(facts, variable->name, (uint32_t)clamp(value, 0, UINT32_MAX));
    else if (variable->is_sprite &&
             value == floor(clamp(value, 0, acc_sprite_count(sprites) - 1.0)))
        add_fact(facts, variable->name, sprite_name(sprites, (uint32_t)value));
    else
        add_fact(facts, variable->name, text_format("%.7g", value + 0.0));
}

/* Every object has all the script's top-level variables. Those are left out that its event does not
 * mention and that still have their first values. */
static void add_variables(Facts *facts, const acc_world *world, acc_object object, uint32_t event) {
    const acc_program *program = world->program;
    size_t count = acc_list_variables(world, object, NULL, 0);
    acc_variable *variables = memory_zeroed(count, sizeof *variables);
    acc_list_variables(world, object, variables, count);
    bool *used = variables_used(program, event);
    for (uint32_t i = 0; i < count; i++) {
        double initial;
        acc_table_read(program->tables[ACC_PROGRAM_VARIABLES], i, &initial, sizeof initial);
        if (variables[i].is_local || used[i] || variables[i].value != initial)
            add_variable(facts, program->sprites, &variables[i]);
    }
    free(used);
    free(variables);
}

static void describe_object(Facts *facts, const Player *player, const acc_world *world) {
    acc_object object = player->selection.origin.object;
    acc_object_info info;
    if (!acc_inspect(world, object, &info)) {
        add_title(facts, text_format("Object %llu is not alive", (unsigned long long)object.id));
        return;
    }
    add_title(facts, text_format("%s, object %llu", event_label(player, info.event),
                                 (unsigned long long)object.id));
    /* Both counts are of steps that are over, and the script saw one less during the last. */
    add_fact(facts, "frame", text_format("%u", MAX(info.frame, 1) - 1));
    add_pose(facts, acc_get_pose(world, object));
    if (acc_get_depth(world, object) != 0)
        add_fact(facts, "depth", text_format("%g", acc_get_depth(world, object)));
    acc_object_info parent;
    if (acc_inspect(world, info.parent, &parent))
        add_fact(facts, "parent", text_format("%s", event_label(player, parent.event)));
    add_variables(facts, world, object, info.event);
}

static Facts gather_facts(Player *player) {
    Playback *playback = &player->event.playback;
    const acc_world *world = playback_world(playback);
    const acc_sprites *sprites = live_build_sprites(&player->build);
    Selection *selection = &player->selection;
    int32_t draw = selection_find(selection, world);
    if (draw != ACC_NOT_FOUND)
        *selection = selection_of(world, playback->frame, (uint32_t)draw);
    Facts facts = {0};
    add_title(&facts, selection->draw.shape == ACC_SHAPE_RECT
                          ? text_format("A rectangle")
                          : sprite_name(sprites, selection->draw.sprite));
    if (draw != ACC_NOT_FOUND)
        describe_draw(&facts, sprites, &selection->draw);
    else
        add_fact(&facts, "last seen", text_format("frame %u", selection->frame));
    describe_object(&facts, player, world);
    return facts;
}

static void facts_free(Facts *facts) {
    for (size_t i = 0; i < facts->count; i++) {
        free(facts->items[i].name);
        free(facts->items[i].value);
    }
    free(facts->items);
}

/* ---- Drawing ---- */

static float height_of_facts(const Facts *facts) {
    float height = 0;
    for (size_t i = 0; i < facts->count; i++)
        height += FACT_HEIGHT + (facts->items[i].value ? 0 : SECTION_GAP);
    return height;
}

static float width_of_names(Ui *ui, const Facts *facts) {
    float width = ui_text_width(ui, FACE_CODE, "sx, sy");
    for (size_t i = 0; i < facts->count; i++)
        if (facts->items[i].value)
            width = fmaxf(width, ui_text_width(ui, FACE_CODE, facts->items[i].name));
    return ceilf(width) + 12;
}

static void draw_fact(Ui *ui, acc_rect row, float name_width, const Fact *fact) {
    if (!fact->value) {
        ui_name(ui, row, COLOR_TEXT, fact->name);
        return;
    }
    ui_text(ui, cut_left(&row, fminf(name_width, width_of(row) * 0.5F)),
            (Style){FACE_CODE, COLOR_DIM, ACC_LEFT}, "%s", fact->name);
    row.left += ui_text(ui, row, (Style){FACE_CODE, COLOR_TEXT, ACC_LEFT}, "%s", fact->value) + 6;
    if (fact->has_swatch && width_of(row) >= 12)
        ui_round(ui, around(centre_of(cut_left(&row, 12)), 12, 12), 3, fact->color);
}

/* The statement, without its indent, for when the source pane is not there to show it; or NULL. */
static const char *selected_text(const Player *player) {
    acc_source_line place = selected_line(player);
    const SourceText *source = live_build_source(&player->build, place.file);
    if (!source || place.line == 0 || place.line >= source->lines.count)
        return NULL;
    const char *text = source->text + source->lines.items[place.line - 1];
    return text + strspn(text, " \t");
}

static float height_of_text(Ui *ui, const char *text, float width) {
    return text ? script_line_rows(ui, text, width - 2 * INDENT) * CODE_HEIGHT + SECTION_GAP : 0;
}

static void draw_panel(Player *player, acc_rect panel, const char *text, const Facts *facts) {
    Ui *ui = &player->ui;
    acc_rect heading = ui_heading(ui, &panel, "SELECTED");
    heading.right += 8;
    icon_button(player, cut_right(&heading, 26), DO_CLOSE, ICON_CLOSE);
    acc_source_line place = selected_line(player);
    ui_text(ui, inset(heading, 2, 0), (Style){FACE_SMALL, COLOR_PICKED, ACC_RIGHT}, "%s:%u",
            place.file, place.line);
    cut_bottom(&panel, 4);
    float text_height = height_of_text(ui, text, width_of(panel));
    acc_rect rest = inset(panel, INDENT, 0);
    rest.top =
        ui_scroll_begin(ui, &player->inspector_scroll, panel, text_height + height_of_facts(facts));
    rest.bottom = INFINITY;
    float name_width = width_of_names(ui, facts);
    if (text)
        draw_script_line(ui, cut_top(&rest, text_height), text);
    for (size_t i = 0; i < facts->count && rest.top < panel.bottom; i++) {
        cut_top(&rest, i > 0 && !facts->items[i].value ? SECTION_GAP : 0);
        draw_fact(ui, cut_top(&rest, FACT_HEIGHT), name_width, &facts->items[i]);
    }
    ui_clip(ui, ui->window);
}

void draw_inspector(Player *player, acc_rect *panel, bool is_under_source) {
    Ui *ui = &player->ui;
    Facts facts = gather_facts(player);
    const char *text = is_under_source ? NULL : selected_text(player);
    float needed =
        HEADING_HEIGHT + height_of_text(ui, text, width_of(*panel)) + height_of_facts(&facts) + 6;
    /* It never shrinks while a draw is selected, or it would jump as rows come and go. */
    float height = player->inspector_height = fmaxf(player->inspector_height, needed);
    if (is_under_source)
        height = fminf(height, floorf(height_of(*panel) / 2));
    else if (height_of(*panel) - height < LEAST_ROOM_ABOVE)
        height = height_of(*panel);
    acc_rect rect = cut_bottom(panel, height);
    ui_fill(ui, cut_bottom(panel, 1), COLOR_EDGE);
    draw_panel(player, rect, text, &facts);
    facts_free(&facts);
}
