/* How to pack, as the command line or a sprite list says it. */
#ifndef ACC_PACK_OPTIONS_H
#define ACC_PACK_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum PackSetting {
    PACK_JOBS, /* the only one that never changes the result */
    PACK_MAX_SIZE,
    PACK_PADDING,
    PACK_POT,
    PACK_ROTATE,
    PACK_NO_TRIM,
    PACK_BLEED,
    PACK_SETTING_COUNT
} PackSetting;

typedef struct PackSettingRule {
    const char *name; /* as on the command line, without the dashes */
    bool is_switch;   /* then it takes no value, and is set to 1 */
    uint32_t min, max, usual;
} PackSettingRule;

extern const PackSettingRule pack_setting_rules[PACK_SETTING_COUNT];

/* A value of 0 was not given. */
typedef struct PackOptions {
    uint32_t values[PACK_SETTING_COUNT];
} PackOptions;

/* The value given, or the usual one. For PACK_JOBS that is 0: all cores. */
uint32_t pack_setting(const PackOptions *options, PackSetting setting);

/* What `first` gives, and otherwise what `second` gives. */
PackOptions pack_options_merge(const PackOptions *first, const PackOptions *second);

#endif
