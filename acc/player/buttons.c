/* Buttons that do what a key does, and name that key in the status bar. */
#include "acc/player/player.h"

static void click_button(void *context, const Gesture *gesture) {
    Player *player = context;
    const Binding *binding = &bindings[gesture->index];
    if (gesture->phase == PRESSED)
        binding->run(player, binding->argument, gesture->alternate);
}

Hotspot action_hotspot(acc_rect rect, Action action) {
    return (Hotspot){.rect = rect,
                     .handle = click_button,
                     .index = action,
                     .tip = bindings[action].help,
                     .key = bindings[action].label};
}

void icon_button(Player *player, acc_rect rect, Action action, Icon icon) {
    uint32_t color = ui_button(&player->ui, action_hotspot(rect, action), action == DO_PAUSE);
    ui_icon(&player->ui, centre_of(rect), icon, color);
}

void text_button(Player *player, acc_rect rect, Action action, bool lit, const char *label) {
    uint32_t color = ui_button(&player->ui, action_hotspot(rect, action), lit);
    ui_text(&player->ui, rect, (Style){FACE_BODY, color, ACC_CENTER}, "%s", label);
}
