/* The atlas: one page at a time, and the sprite under the cursor. */
#include "acc/player/player.h"

enum { MAX_NAMES = 6, MAX_MARK_LINES = 8, LINE_HEIGHT = 19 };

void atlas_show_page(Player *player, int64_t page) {
    AtlasView *atlas = &player->atlas;
    uint32_t count = acc_texture_count(live_build_sprites(&player->build));
    atlas->page = (uint32_t)clamp(page, 0, count - 1.0);
    if (count > 0 && acc_assets_image(player->build.assets, atlas->page)->pixels == atlas->pixels)
        return;
    acc_app_drop(player->app, atlas->art);
    atlas->art = NULL;
}

/* A page too large to be seen whole at its true size is also moved to show the sprite. Once a
 * sequence plays, lone sprites take its place too, so that the layout holds still. */
void atlas_select(Player *player, uint32_t sequence) {
    const acc_sprites *sprites = live_build_sprites(&player->build);
    acc_sprite sprite = acc_sprite_at(sprites, acc_sequence_at(sprites, sequence).first);
    free(player->atlas.selected);
    player->atlas.selected = text_format("%s", acc_sequence_at(sprites, sequence).name);
    if (sprite.texture != player->atlas.page)
        atlas_show_page(player, sprite.texture);
    Camera *camera = &player->atlas.camera;
    camera->manual |= camera->zoom < 1;
    camera->zoom = fmaxf(camera->zoom, 1);
    camera->centre = (acc_point){sprite.x + sprite.w / 2.0F, sprite.y + sprite.h / 2.0F};
    player->sequence.is_open |= acc_sequence_at(sprites, sequence).count > 1;
    sequence_start(player);
}

int32_t atlas_selected(const Player *player) {
    const acc_sprites *sprites = live_build_sprites(&player->build);
    for (uint32_t i = 0; player->atlas.selected && i < acc_sequence_count(sprites); i++)
        if (strcmp(acc_sequence_at(sprites, i).name, player->atlas.selected) == 0)
            return (int32_t)i;
    return ACC_NOT_FOUND;
}

static void load_page(Player *player) {
    AtlasView *atlas = &player->atlas;
    const acc_image *image = acc_assets_image(player->build.assets, atlas->page);
    atlas->pixels = image->pixels;
    picture_init(&atlas->picture, image);
    atlas->art = acc_app_load_images(player->app, &atlas->picture.table, image, NULL);
}

/* It is empty if the sprite is on another page. */
static acc_rect place_on_page(const Player *player, uint32_t number) {
    acc_sprite sprite = acc_sprite_at(live_build_sprites(&player->build), number);
    if (sprite.texture != player->atlas.page)
        return (acc_rect){0};
    bool rotated = sprite.flags & ACC_SPRITE_ROTATED;
    return (acc_rect){sprite.x, sprite.y, sprite.x + (rotated ? sprite.h : sprite.w),
                      sprite.y + (rotated ? sprite.w : sprite.h)};
}

static acc_rect place_of(const Player *player, uint32_t number) {
    return camera_rect_to_window(&player->atlas.camera, place_on_page(player, number));
}

static void outline_sprites(Player *player, uint32_t first, uint32_t count, uint32_t color) {
    for (uint32_t number = first; number < first + count; number++) {
        acc_rect place = place_of(player, number);
        acc_rect seen = overlap(place, player->ui.clip);
        if (width_of(seen) <= 0 || height_of(seen) <= 0)
            continue;
        ui_outline(&player->ui, place, color);
        draw_marks(player, number);
    }
}

/* The name is that of the shortest sequence or font that holds the sprite. */
char *sprite_name(const acc_sprites *sprites, uint32_t number) {
    acc_sequence best = {0};
    uint32_t sequences = acc_sequence_count(sprites);
    for (uint32_t i = 0; i < sequences + acc_font_count(sprites); i++) {
        acc_sequence next =
            i < sequences ? acc_sequence_at(sprites, i) : acc_font_at(sprites, i - sequences);
        if (number - next.first < next.count && (!best.name || next.count < best.count))
            best = next;
    }
    if (!best.name)
        return text_format("sprite %u", number);
    return text_format(best.count > 1 ? "%s + %u" : "%s", best.name, number - best.first);
}

typedef struct CardLine {
    char *text;
    Style style;
} CardLine;

typedef ARRAY(CardLine) CardLines;

static void add_detail(CardLines *lines, uint32_t color, char *text) {
    CardLine line = {.style = {FACE_SMALL, color, ACC_LEFT}};
    line.text = text;
    ARRAY_PUSH(lines, line);
}

/* Each has the colour in which it is drawn, so the card is also the legend. */
static void describe_marks(CardLines *lines, const acc_sprites *sprites, uint32_t sprite) {
    acc_borders borders = acc_borders_of(sprites, sprite);
    if (borders.left || borders.top || borders.right || borders.bottom)
        add_detail(lines, COLOR_GOOD,
                   text_format("borders %u, %u, %u, %u", borders.left, borders.top, borders.right,
                               borders.bottom));
    size_t most = lines->count + MAX_MARK_LINES;
    for (uint32_t name = 0; name < acc_mark_name_count(sprites) && lines->count < most; name++) {
        uint32_t count = acc_mark_count(sprites, sprite, name);
        acc_point point = acc_mark_at(sprites, sprite, name, 0).point;
        if (count > 0)
            add_detail(lines, color_of_kind(name),
                       text_format(count > 1 ? "%s at %g, %g, and %u more" : "%s at %g, %g",
                                   acc_mark_name(sprites, name), point.x, point.y, count - 1));
    }
}

static CardLines describe_sprites(const acc_sprites *sprites, const uint32_t *numbers,
                                  size_t count) {
    CardLines lines = {0};
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(&lines,
                   (CardLine){sprite_name(sprites, numbers[i]), {FACE_BODY, COLOR_TEXT, ACC_LEFT}});
    acc_sprite sprite = acc_sprite_at(sprites, numbers[0]);
    add_detail(&lines, COLOR_DIM,
               text_format("number %u, %u x %u, pivot %g, %g", numbers[0], sprite.width,
                           sprite.height, sprite.pivot_x, sprite.pivot_y));
    add_detail(&lines, COLOR_DIM,
               text_format("stored as %u x %u at %u, %u%s", sprite.w, sprite.h, sprite.x, sprite.y,
                           sprite.flags & ACC_SPRITE_ROTATED ? ", rotated" : ""));
    describe_marks(&lines, sprites, numbers[0]);
    return lines;
}

/* Draws the lines beside the cursor, and frees them. */
static void draw_card(Ui *ui, acc_rect rect, CardLines lines) {
    float width = 0, height = (float)lines.count * LINE_HEIGHT + 14;
    for (size_t i = 0; i < lines.count; i++)
        width =
            fmaxf(width, ui_text_width(ui, lines.items[i].style.face, lines.items[i].text) + 24);
    float left = fminf(ui->cursor.x + 14, rect.right - width - 8), top = ui->cursor.y + 18;
    top = top + height < rect.bottom ? top : ui->cursor.y - 12 - height;
    acc_rect card = {left, top, left + width, top + height};
    ui_card(ui, card, COLOR_CONTROL);
    card = inset(card, 11, 7);
    for (size_t i = 0; i < lines.count; i++) {
        ui_text(ui, cut_top(&card, LINE_HEIGHT), lines.items[i].style, "%s", lines.items[i].text);
        free(lines.items[i].text);
    }
    free(lines.items);
}

/* Sprites that share an image, or that overlap on a sheet, are all named. */
static void describe_hovered(Player *player, acc_rect rect) {
    uint32_t numbers[MAX_NAMES], total = acc_sprite_count(live_build_sprites(&player->build));
    size_t count = 0;
    for (uint32_t number = 0; number < total && count < MAX_NAMES; number++) {
        if (contains(overlap(place_of(player, number), rect), player->ui.cursor)) {
            numbers[count++] = number;
            outline_sprites(player, number, 1, 0xffffffff);
        }
    }
    if (count > 0)
        draw_card(&player->ui, rect,
                  describe_sprites(live_build_sprites(&player->build), numbers, count));
}

/* Beside a sequence that plays, the other sprites are faded. */
static void draw_page(Player *player, acc_sequence selected) {
    acc_view view = camera_view(&player->atlas.camera);
    acc_draw whole = picture_draw((acc_point){0, 0}, &view);
    ARRAY(acc_draw) draws = {0};
    ARRAY_PUSH(&draws, whole);
    if (player->sequence.is_open)
        draws.items[0].color = faded(whole.color, 0.2);
    for (uint32_t i = 0; player->sequence.is_open && i < selected.count; i++) {
        acc_draw part = whole;
        part.shape = ACC_SHAPE_PART;
        part.rect = place_on_page(player, selected.first + i);
        ARRAY_PUSH(&draws, part);
    }
    acc_draw_list list = {.items = draws.items, .count = (uint32_t)draws.count};
    acc_app_draw(player->app, player->atlas.art, &list, &view);
    free(draws.items);
}

static void move_camera(void *context, const Gesture *gesture) {
    camera_handle(context, gesture);
}

void draw_atlas(Player *player, acc_rect rect) {
    Ui *ui = &player->ui;
    AtlasView *atlas = &player->atlas;
    Camera *camera = &atlas->camera;
    const acc_sprites *sprites = live_build_sprites(&player->build);
    if (!atlas->art && acc_texture_count(sprites) > 0)
        load_page(player);
    acc_rect page = {0, 0, atlas->picture.texture.width, atlas->picture.texture.height};
    camera->subject = acc_area_of(page);
    camera_place(camera, ui, rect);
    ui_fill(ui, rect, COLOR_RECESS);
    if (!atlas->art) {
        ui_text(ui, rect, (Style){FACE_BODY, COLOR_DIM, ACC_CENTER}, "%s",
                player->build.assets ? "There is no image to show. List one in sprites.txt." : "");
        return;
    }
    bool hovered = ui_hotspot(
        ui, (Hotspot){.rect = rect, .handle = move_camera, .context = camera, .scrolls = true});
    if (player->sequence.is_open)
        ui_clip(ui, rect);
    else
        draw_background(player, rect, camera_rect_to_window(camera, page));
    acc_sequence selected = acc_sequence_at(sprites, (uint32_t)atlas_selected(player));
    draw_page(player, selected);
    if (player->shows[SHOW_GRID] && !player->sequence.is_open)
        draw_grid(ui, camera);
    ui_clip(ui, rect);
    if (player->shows[SHOW_BOUNDS])
        outline_sprites(player, 0, acc_sprite_count(sprites), COLOR_GOOD);
    outline_sprites(player, selected.first, selected.count, COLOR_CUE);
    if (hovered)
        describe_hovered(player, rect);
    ui_clip(ui, ui->window);
}

void draw_page_pane(Player *player, acc_rect panel) {
    acc_rect heading = ui_heading(&player->ui, &panel, "PAGE");
    ui_text(&player->ui, heading, (Style){FACE_SMALL, COLOR_FAINT, ACC_RIGHT}, "%s",
            acc_assets_texture_path(player->build.assets, player->atlas.page));
    draw_atlas(player, panel);
}

void draw_page_bar(Player *player, acc_rect rect) {
    const acc_sprites *sprites = live_build_sprites(&player->build);
    uint32_t page = player->atlas.page, count = acc_texture_count(sprites);
    if (count == 0)
        return;
    Ui *ui = &player->ui;
    rect = inset(rect, 10, 0);
    icon_button(player, cut_left(&rect, 30), DO_BACK, ICON_BACK);
    ui_text(ui, cut_left(&rect, 104), (Style){FACE_BODY, COLOR_TEXT, ACC_CENTER}, "Page %u of %u",
            page + 1, count);
    icon_button(player, cut_left(&rect, 30), DO_FORWARD, ICON_FORWARD);
    acc_texture texture = acc_texture_at(sprites, page);
    Style style = {FACE_BODY, COLOR_DIM, ACC_RIGHT};
    rect = inset(rect, 8, 0);
    rect.right -= ui_text(ui, rect, style, "%u x %u", texture.width, texture.height) + 16;
    ui_text(ui, rect, style, "%s", acc_assets_texture_path(player->build.assets, page));
}
