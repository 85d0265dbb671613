/* The options that build and pack share. */
#include "acc/cli/pack_options.h"

const Option pack_options[] = {
    {"jobs", 'j', "N", "use N threads (default: all cores)"},
    {"max-size", 0, "N", "the longest side of a page (default 4096)"},
    {"padding", 0, "N", "texels between sprites (default 2, also the least)"},
    {"pot", 0, NULL, "make the sides of pages powers of two"},
    {"rotate", 0, NULL, "turn sprites where that saves room"},
    {"no-trim", 0, NULL, "keep transparent margins"},
    {"bleed", 0, NULL, "spread colour under transparent texels, for straight-alpha engines"},
    {0},
};

bool pack_options_read(const Arguments *arguments, PackOptions *options) {
    for (PackSetting setting = 0; setting < PACK_SETTING_COUNT; setting++) {
        const PackSettingRule *rule = &pack_setting_rules[setting];
        int64_t value = 0;
        if (rule->is_switch)
            value = option_value(arguments, rule->name) != NULL;
        else if (!option_integer(arguments, rule->name, rule->min, rule->max, &value))
            return false;
        options->values[setting] = (uint32_t)value;
    }
    return true;
}
