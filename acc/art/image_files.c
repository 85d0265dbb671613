/* Makes sprites of whole image files of any kind. */
#include "acc/art/image_files.h"

#include "acc/art/animation_files.h"

#include <stdlib.h>
#include <string.h>

/* Free the result. */
static char *stem_of(const FoundImage *file) {
    const char *dot = strrchr(file->name, '.');
    Buffer stem = {0};
    buffer_append(&stem, file->name, dot ? (size_t)(dot - file->name) : strlen(file->name));
    return stem.items;
}

/* It is not decoded now: the packer loads such files on all cores. */
static bool add_still_image(Catalog *catalog, const Entry *entry, const FoundImage *file,
                            size_t files_left) {
    if (!catalog_has_room(catalog, entry, files_left))
        return false;
    int32_t picture = catalog_add_picture(
        catalog, entry, (PackImage){.path = file->path, .version = file->version});
    catalog_add_sprite(catalog, entry, picture)->file_name = file->name;
    return true;
}

bool image_files_add(Catalog *catalog, const Entry *entry, const FoundImage *files, size_t count,
                     FileNaming naming) {
    AnimationFile **animations = memory_zeroed(count + 1, sizeof *animations);
    size_t *firsts = memory_zeroed(count + 1, sizeof *firsts);
    /* It goes on after a bad file, so that one run names them all. */
    bool opened = animation_files_open(catalog, entry, files, count, animations), fine = true;
    firsts[0] = catalog->sprites.count;
    for (size_t i = 0; fine && i < count; i++) {
        fine = animations[i] ? animation_file_add_frames(catalog, entry, animations[i])
                             : add_still_image(catalog, entry, &files[i], count - i);
        firsts[i + 1] = catalog->sprites.count;
    }
    if (fine)
        catalog_name(catalog, entry, firsts[0]);
    for (size_t i = 0; fine && i < count; i++) {
        bool is_named =
            naming == NAME_EACH_FILE || (naming == NAME_ANIMATED_FILES && animations[i]);
        char *stem = is_named ? stem_of(&files[i]) : NULL;
        Sequence *named =
            stem ? catalog_name_part(catalog, entry, stem, firsts[i], firsts[i + 1] - firsts[i])
                 : NULL;
        if (named)
            named->origin = files[i].name;
        fine = !animations[i] || animation_file_add_parts(catalog, entry, animations[i], stem);
        free(stem);
    }
    free(firsts);
    free(animations);
    return fine && opened;
}

bool image_files_sheet(Catalog *catalog, const Entry *entry, const Input *file, size_t *sheet) {
    AnimationFile *animation = NULL;
    return animation_files_open(catalog, entry, &(FoundImage){.path = file->path}, 1, &animation) &&
           (animation ? animation_file_sheet(catalog, entry, animation, sheet)
                      : sheets_find_or_read(catalog, file, entry->place, sheet));
}
