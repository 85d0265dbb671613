/* Loading builds, and keeping the text of their scripts. */
#include "acc/player/live_build.h"

#include "runtime/assets/assets.h"

#include <stdlib.h>
#include <string.h>

static void set_load_error(LiveBuild *build, const char *text) {
    free(build->load_error);
    build->load_error = text ? text_format("%s", text) : NULL;
}

bool live_build_reload(LiveBuild *build, acc_app *app) {
    if (build->assets && !acc_assets_changed(build->assets))
        return false;
    acc_error error;
    acc_assets *assets = build->assets ? acc_assets_load_again(build->assets, &error)
                                       : acc_assets_load(build->folder, &error);
    if (!assets) {
        set_load_error(build, error.text);
        return false;
    }
    page_art_update(&build->art, app, assets);
    if (build->assets != build->lent)
        acc_assets_free(build->assets);
    build->assets = assets;
    set_load_error(build, NULL);
    return true;
}

const acc_assets *live_build_lend(LiveBuild *build) {
    return build->lent = build->assets;
}

void live_build_take_back(LiveBuild *build) {
    if (build->lent != build->assets)
        acc_assets_free(build->lent);
    build->lent = NULL;
}

static void drop_sources(LiveBuild *build) {
    while (build->sources.count > 0) {
        SourceText *source = &build->sources.items[--build->sources.count];
        free(source->name);
        free(source->text);
        free(source->lines.items);
    }
}

static void add_source(LiveBuild *build, ScriptText script) {
    SourceText source = {.name = text_format("%s", script.name),
                         .text = text_format("%s", script.text)};
    ARRAY_PUSH(&source.lines, 0);
    for (const char *end = source.text; (end = strchr(end, '\n')) != NULL;)
        ARRAY_PUSH(&source.lines, (uint32_t)(++end - source.text));
    ARRAY_PUSH(&build->sources, source);
}

void live_build_receive(LiveBuild *build, BuildMessage message) {
    build->in_progress = message.state == BUILD_STARTED;
    if (build->in_progress) {
        build_message_free(&message);
        return;
    }
    build_message_free(&build->outcome);
    build->outcome = message;
    set_load_error(build, NULL);
    if (message.state != BUILD_SUCCEEDED)
        return;
    drop_sources(build);
    for (size_t i = 0; i < message.scripts.count; i++)
        add_source(build, message.scripts.items[i]);
}

const char *live_build_load_error(const LiveBuild *build) {
    return build->load_error || !*build->art.error.text ? build->load_error : build->art.error.text;
}

bool live_build_failed(const LiveBuild *build) {
    return live_build_load_error(build) || build->outcome.state == BUILD_FAILED;
}

const SourceText *live_build_source(const LiveBuild *build, const char *name) {
    for (size_t i = 0; i < build->sources.count; i++)
        if (strcmp(build->sources.items[i].name, name) == 0)
            return &build->sources.items[i];
    return NULL;
}

const acc_sprites *live_build_sprites(const LiveBuild *build) {
    static const acc_sprites none;
    return build->assets ? acc_assets_sprites(build->assets) : &none;
}

void live_build_free(LiveBuild *build) {
    drop_sources(build);
    free(build->sources.items);
    build_message_free(&build->outcome);
    free(build->load_error);
    page_art_free(&build->art);
    acc_assets_free(build->assets);
}
