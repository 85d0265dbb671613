/* The chosen sequence, played with no script. */
#include "acc/player/player.h"
#include "acc/run/sequence_program.h"

void sequence_load(Player *player) {
    Sequence *sequence = &player->sequence;
    const acc_sprites *sprites = live_build_sprites(&player->build);
    sequence->sprites = acc_sequence_at(sprites, (uint32_t)atlas_selected(player));
    bool exists = sequence->sprites.count > 0;
    playback_changed(&sequence->preview.playback);
    free(sequence->bytes);
    sequence->bytes =
        exists ? sequence_program(&sequence->program, sprites, sequence->sprites) : NULL;
    playback_load(&sequence->preview.playback, exists ? &sequence->program : NULL);
    sequence->preview.fitting = FIT_IF_NEEDED;
    bool is_pixel_art = acc_sprite_at(sprites, sequence->sprites.first).flags & ACC_SPRITE_NEAREST;
    sequence->preview.camera.closest = is_pixel_art ? 4 * CLOSEST_FIT : CLOSEST_FIT;
}

void sequence_start(Player *player) {
    Sequence *sequence = &player->sequence;
    sequence_load(player);
    sequence->preview.playback.loop = (FrameRange){0};
    if (sequence->bytes)
        playback_start(&sequence->preview.playback, 0);
    sequence->preview.fitting = FIT_ALWAYS;
    if (sequence->is_open)
        player->atlas.camera.manual = false; /* the page beside it is shown whole */
}

uint32_t sequence_index(const Player *player, uint32_t frame) {
    const Sequence *sequence = &player->sequence;
    uint32_t index = 0;
    while (index + 1 < sequence->sprites.count &&
           sequence_frame_of(live_build_sprites(&player->build), sequence->sprites, index + 1) <=
               frame)
        index++;
    return index;
}

uint32_t sequence_frame_beside(const Player *player, int64_t sprites) {
    int64_t count = MAX(player->sequence.sprites.count, 1);
    uint32_t frame = player->sequence.preview.playback.frame;
    int64_t index = ((sequence_index(player, frame) + sprites) % count + count) % count;
    return sequence_frame_of(live_build_sprites(&player->build), player->sequence.sprites,
                             (uint32_t)index);
}

void draw_sequence_overlay(Player *player, acc_rect rect) {
    Ui *ui = &player->ui;
    const acc_sprites *sprites = live_build_sprites(&player->build);
    acc_sequence sequence = player->sequence.sprites;
    FrameRange range = shown_frames(player, player->sequence.preview.playback.frame);
    uint32_t index = sequence_index(player, range.start), sprite = sequence.first + index;
    uint32_t frames = range.end - range.start;
    char *caption = sequence.count == 1 ? text_format("%s", sequence.name)
                                        : text_format("%s + %u, for %u frame%s", sequence.name,
                                                      index, frames, frames == 1 ? "" : "s");
    acc_point corner = {rect.left + 10, rect.top + 10};
    corner.y = draw_tag(ui, corner, COLOR_TEXT, caption).bottom + 3;
    free(caption);
    if (!player->shows[SHOW_BOXES])
        return;
    draw_marks_in_world(player, &player->sequence.preview.camera, sprite);
    for (uint32_t name = 0; name < acc_mark_name_count(sprites) && corner.y < rect.bottom; name++) {
        if (acc_mark_count(sprites, sprite, name) == 0)
            continue;
        const char *text = acc_mark_name(sprites, name);
        corner.y = draw_tag(ui, corner, color_of_kind(name), text).bottom + 3;
    }
}
