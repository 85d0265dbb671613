/* The options of drawing statements and groups, such as scale=2 and alpha=255..0. */
#include "acc/compiler/compiler.h"

#include <float.h>
#include <math.h>

typedef enum Option {
    OPTION_SCALE,
    OPTION_SX,
    OPTION_SY,
    OPTION_ROT,
    OPTION_COLOR,
    OPTION_ALPHA,
    OPTION_MODE,
    OPTION_OWN
} Option;

const char *const option_names[OPTION_OWN + 1] = {"scale", "sx",    "sy",  "rot",
                                                  "color", "alpha", "mode"};
const char *const option_summaries[OPTION_OWN] = {
    "Scales in both directions.",
    "Scales horizontally. A negative scale mirrors.",
    "Scales vertically. A negative scale mirrors.",
    "Rotates by an angle in radians.",
    "Multiplies by a colour.",
    "Multiplies the opacity: 0 is invisible, and 255 leaves it as it is.",
    "Blends in this mode, such as add, whatever `setdrawmode` has set.",
};

/* What other tools call them. These are too far from our names for the search to find those. */
static const char *const synonyms[][2] = {
    {"rotation", "rot"}, {"rotate", "rot"}, {"angle", "rot"},      {"opacity", "alpha"},
    {"tint", "color"},   {"zoom", "scale"}, {"size", "scale"},     {"scalex", "sx"},
    {"scaley", "sy"},    {"scale_x", "sx"}, {"scale_y", "sy"},     {"xscale", "sx"},
    {"yscale", "sy"},    {"blend", "mode"}, {"blendmode", "mode"}, {"drawmode", "mode"},
};

Transform identity_transform(void) {
    Value zero = constant(TYPE_NUMBER, 0), one = constant(TYPE_NUMBER, 1);
    return (Transform){zero, zero, one, one, zero, WHITE_VALUE};
}

bool transform_scales(const Transform *transform) {
    return !is_constantly(transform->sx, 1) || !is_constantly(transform->sy, 1);
}

bool transform_rotates(const Transform *transform) {
    return !is_constantly(transform->rot, 0);
}

static bool is_option(const Expression *setting, const char *name) {
    return setting->kind == EXPRESSION_SETTING && setting->parts->kind == EXPRESSION_NAME &&
           symbol_spells(setting->parts->symbol, name);
}

const Expression *find_option(const Statement *statement, const char *name) {
    for (const Expression *setting = statement->options; setting; setting = setting->next)
        if (is_option(setting, name))
            return setting_value(setting);
    return NULL;
}

bool is_bare_option(Compiler *compiler, Symbol *symbol) {
    for (Option option = 0; option < OPTION_OWN; option++)
        if (symbol_spells(symbol, option_names[option]))
            return !find_binding(compiler, info_of(compiler, symbol)) && !symbol->info->font;
    return false;
}

static void error_unknown_option(Compiler *compiler, const Statement *statement,
                                 const Expression *name) {
    if (name->kind == EXPRESSION_FIELD) {
        error_in(compiler, name,
                 "only 'spawn' takes a field as a setting; assign to it on a line of its own");
        return;
    }
    if (symbol_spells(name->symbol, "x") || symbol_spells(name->symbol, "y")) {
        error_form(compiler, statement, name, "a position is no option");
        return;
    }
    const char *own = statement_rules[statement->kind].own_option;
    Nearest nearest = {.wanted = name->symbol->text};
    for (Option option = 0; option < OPTION_OWN; option++)
        nearest_offer(&nearest, option_names[option]);
    if (own)
        nearest_offer(&nearest, own);
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (symbol_spells(name->symbol, synonyms[i][0]))
            nearest.best = synonyms[i][1];
    error_unknown_name(compiler, name->place, "option", &nearest,
                       "use scale, sx, sy, rot, color, alpha or mode");
}

/* Which option a setting is; or -1, after an error. */
static int identify_option(Compiler *compiler, const Statement *statement,
                           const Expression *setting) {
    if (setting->kind == EXPRESSION_ERROR)
        return -1;
    for (Option option = 0; option < OPTION_OWN; option++)
        if (is_option(setting, option_names[option]))
            return (int)option;
    const char *own = statement_rules[statement->kind].own_option;
    if (own && is_option(setting, own))
        return OPTION_OWN;
    error_unknown_option(compiler, statement, setting->parts);
    return -1;
}

/* The greatest size of the numbers that are typed as the value, as the ends of its range or as the
 * values of its keys. NaN if any of those is computed. */
static double greatest_typed(const Expression *value) {
    if (value->kind == EXPRESSION_DECIMAL)
        return fabs(value->number);
    if (value->kind == EXPRESSION_KEY)
        return greatest_typed(value->parts->next);
    bool is_keys = value->kind == EXPRESSION_CALL && symbol_spells(value->parts->symbol, "keys") &&
                   arguments_of(value);
    if (!is_keys && value->kind != EXPRESSION_RANGE)
        return NAN;
    double greatest = 0;
    for (const Expression *part = is_keys ? arguments_of(value)->next : value->parts; part;
         part = part->next) {
        double size = greatest_typed(part);
        if (size > greatest || isnan(size))
            greatest = size;
    }
    return greatest;
}

void warn_of_degrees(Compiler *compiler, const Expression *angle) {
    double size = greatest_typed(angle);
    if (size >= 15 && size <= 3600 && fmod(size, 15) == 0)
        report_warning(compiler->diagnostics, angle->span.start,
                       "angles are in radians; for degrees, write deg(%.0f)", size);
}

static void warn_of_fraction(Compiler *compiler, const Expression *alpha) {
    double size = greatest_typed(alpha);
    if (size > 0 && (size < 1 || (size == 1 && has_parts(alpha))))
        report_warning(
            compiler->diagnostics, alpha->span.start,
            "alpha runs from 0 to 255, so this will not show; in place of %.15g, write %.0f", size,
            round(size * 255));
}

/* Makes no code where either side is the `neutral` value. */
static Value combine(Compiler *compiler, acc_opcode opcode, Value neutral, Value a, Value b,
                     Place place) {
    if (is_constantly(a, neutral.number))
        return b;
    if (is_constantly(b, neutral.number))
        return a;
    Value result = compile_operation(compiler, opcode, neutral.type, (Value[]){a, b}, place,
                                     compiler->scope.temporaries);
    if (result.is_constant && fabs(result.number) > FLT_MAX)
        return error_at(compiler, place,
                        "with this option, the result is past the limit of 3.4e38");
    return result;
}

static Value fade(Compiler *compiler, Value color, Value alpha, Place place) {
    /* Replacing the alpha of an opaque colour is the same as multiplying it, and is quicker. */
    bool is_opaque = color.is_constant && color.number >= 0xff000000;
    Value faded = compile_operation(compiler, ACC_OP_ALPHA, TYPE_COLOR,
                                    (Value[]){is_opaque ? color : WHITE_VALUE, alpha}, place,
                                    compiler->scope.temporaries);
    return is_opaque ? faded
                     : combine(compiler, ACC_OP_MULTIPLY_COLOR, WHITE_VALUE, color, faded, place);
}

static void apply_option(Compiler *compiler, Option option, const Expression *setting,
                         Transform *transform) {
    Value value = compile_operand(compiler, option_names[option], 0,
                                  option == OPTION_COLOR ? ACC_OPERAND_COLOR : ACC_OPERAND_FLOAT,
                                  setting_value(setting));
    Place place = setting->place;
    Value zero = constant(TYPE_NUMBER, 0), one = constant(TYPE_NUMBER, 1);
    if (option == OPTION_SCALE || option == OPTION_SX)
        transform->sx = combine(compiler, ACC_OP_MULTIPLY, one, transform->sx, value, place);
    if (option == OPTION_SCALE || option == OPTION_SY)
        transform->sy = combine(compiler, ACC_OP_MULTIPLY, one, transform->sy, value, place);
    if (option == OPTION_ROT) {
        warn_of_degrees(compiler, setting_value(setting));
        transform->rot = combine(compiler, ACC_OP_ADD, zero, transform->rot, value, place);
    }
    if (option == OPTION_COLOR)
        transform->color =
            combine(compiler, ACC_OP_MULTIPLY_COLOR, WHITE_VALUE, transform->color, value, place);
    if (option == OPTION_ALPHA) {
        warn_of_fraction(compiler, setting_value(setting));
        transform->color = fade(compiler, transform->color, value, place);
    }
}

static void apply_mode(Compiler *compiler, const Expression *setting) {
    int mode = word_operand(compiler, setting_value(setting), "a mode", mode_names, ACC_MODE_COUNT);
    if (mode >= 0)
        compiler->scope.mode = (ModeOption){setting->place, (uint8_t)mode};
}

void apply_options(Compiler *compiler, const Statement *statement, Transform *transform) {
    bool is_given[OPTION_OWN + 1] = {0};
    for (const Expression *setting = statement->options; setting; setting = setting->next) {
        int option = identify_option(compiler, statement, setting);
        if (option < 0)
            continue;
        if (is_given[option])
            error_in(compiler, setting->parts, "'%s' is given twice", setting->parts->symbol->text);
        else if (option == OPTION_MODE)
            apply_mode(compiler, setting);
        else if (option != OPTION_OWN)
            apply_option(compiler, (Option)option, setting, transform);
        is_given[option] = true;
    }
}
