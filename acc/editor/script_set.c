/* Follows a script's includes through its tokens. */
#include "acc/editor/script_set.h"

#include "base/find_path.h"
#include "base/path.h"

#include <stdlib.h>

char *path_identity(const char *path) {
    char *resolved = acc_path_resolve(path);
    if (resolved)
        return resolved;
    char *folder = path_folder(path), *home = acc_path_resolve(folder);
    resolved = home ? path_join(home, path_name(path)) : text_format("%s", path);
    free(home);
    free(folder);
    return resolved;
}

const Source *script_set_find(const ScriptSet *set, const char *identity) {
    for (size_t i = 0; i < set->scripts.count; i++)
        if (strcmp(set->scripts.items[i].identity, identity) == 0)
            return set->scripts.items[i].source;
    return NULL;
}

static const Source *read_once(ScriptSet *set, const char *path, Place place,
                               Diagnostics *diagnostics) {
    ScannedScript script = {.identity = path_identity(path)};
    const Source *known = script_set_find(set, script.identity);
    script.source = known ? NULL : diagnostics_read(diagnostics, path, place);
    if (!script.source) {
        free(script.identity);
        return known;
    }
    script_tokenize(script.source, &script.tokens);
    hidden_statements_add(&set->hidden, script.source, &script.tokens);
    ARRAY_PUSH(&set->scripts, script);
    return script.source;
}

static void follow_include(ScriptSet *set, const Source *from, Span quoted, Search *search) {
    char *folder = path_folder(from->path);
    char *path = script_path(source_at(from, quoted.start), quoted.end - quoted.start);
    search->place = quoted.start;
    Input file = find_path(search, folder, path);
    const Source *source = file.stamp.kind == ACC_MISSING
                               ? NULL
                               : read_once(set, file.path, quoted.start, search->diagnostics);
    if (source)
        ARRAY_PUSH(&set->inclusions, (Inclusion){quoted, source});
    free(path);
    free(folder);
}

void script_set_read(ScriptSet *set, const char *path, Diagnostics *diagnostics) {
    Inputs inputs = {.stamps_only = true};
    FolderCache folders = {0};
    Search search = {&inputs, diagnostics, NO_PLACE, &folders};
    read_once(set, path, NO_PLACE, diagnostics);
    for (size_t i = 0; i < set->scripts.count; i++) {
        ScannedScript script = set->scripts.items[i];
        for (const Token *token = script.tokens.items; token->kind != TOKEN_END; token++)
            if (token->kind == TOKEN_PATH)
                follow_include(set, script.source, token->span, &search);
    }
    folder_cache_free(&folders);
    inputs_free(&inputs);
}

void script_set_free(ScriptSet *set) {
    for (size_t i = 0; i < set->scripts.count; i++) {
        free(set->scripts.items[i].identity);
        free(set->scripts.items[i].tokens.items);
    }
    free(set->scripts.items);
    free(set->inclusions.items);
    *set = (ScriptSet){0};
}
