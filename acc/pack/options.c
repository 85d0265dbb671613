/* How to pack, as the command line or a sprite list says it. */
#include "acc/pack/options.h"

#include "runtime/io/parallel.h"
#include "runtime/io/png.h"

const PackSettingRule pack_setting_rules[PACK_SETTING_COUNT] = {
    [PACK_JOBS] = {"jobs", false, 1, ACC_MAX_THREADS, 0},
    [PACK_MAX_SIZE] = {"max-size", false, 4, ACC_PNG_MAX_SIDE, 4096},
    [PACK_PADDING] = {"padding", false, 2, 1024, 2},
    [PACK_POT] = {"pot", true, 1, 1, 0},
    [PACK_ROTATE] = {"rotate", true, 1, 1, 0},
    [PACK_NO_TRIM] = {"no-trim", true, 1, 1, 0},
    [PACK_BLEED] = {"bleed", true, 1, 1, 0},
};

uint32_t pack_setting(const PackOptions *options, PackSetting setting) {
    return options->values[setting] ? options->values[setting] : pack_setting_rules[setting].usual;
}

PackOptions pack_options_merge(const PackOptions *first, const PackOptions *second) {
    PackOptions merged = *first;
    for (PackSetting setting = 0; setting < PACK_SETTING_COUNT; setting++)
        if (!merged.values[setting])
            merged.values[setting] = second->values[setting];
    return merged;
}
