/* What a script says of objects: the fields of `self` and `parent`, and `spawn`. */
#include "acc/compiler/compiler.h"

static bool is_top_level_variable(const Compiler *compiler, const SymbolInfo *info) {
    (void)compiler;
    return info->top_level && info->top_level->kind == BINDING_VARIABLE;
}

/* self.scale is the compiler's own. It reads as self.sx, and sets both scales. */
enum { FIELD_SCALE = ACC_FIELD_COUNT };

static const char *name_of_field(int field) {
    return field == FIELD_SCALE ? "scale" : field_names[field];
}

/* The field of `self` that the name spells; or -1. */
static int find_field(const Symbol *name) {
    for (int field = 0; field <= FIELD_SCALE; field++)
        if (symbol_spells(name, name_of_field(field)))
            return field;
    return -1;
}

const char *field_named(const Symbol *name) {
    int field = find_field(name);
    return field < 0 ? NULL : name_of_field(field);
}

void error_unknown_variable(Compiler *compiler, Place place, const char *kind, const Symbol *name,
                            const Nearest *nearest, const char *hint) {
    const char *field = field_named(name);
    if (!field) {
        error_unknown_name(compiler, place, kind, nearest, hint);
        return;
    }
    report_suggesting(compiler->diagnostics, (Span){place, NO_PLACE}, nearest->best,
                      "unknown %s '%s'; write self.%s for the object's field, or declare it with "
                      "'var'",
                      kind, name->text, field);
    note_expansions(compiler, compiler->expansions);
}

/* NULL after an error. If the name is unknown, `advice` takes the place of the usual, unless it is
 * NULL. */
static const Binding *top_level_variable(Compiler *compiler, const Expression *name,
                                         const char *advice) {
    const SymbolInfo *info = info_of(compiler, name->symbol);
    if (is_top_level_variable(compiler, info))
        return info->top_level;
    if (info->top_level) {
        error_in(compiler, name, "'%s' is %s, not a variable that each object has",
                 name->symbol->text, describe_binding(info->top_level));
    } else if (should_report_unknown(compiler, name->symbol, name->place)) {
        Nearest nearest = advice ? (Nearest){.wanted = name->symbol->text}
                                 : nearest_symbol(compiler, name->symbol, is_top_level_variable);
        error_unknown_name(compiler, name->place, "top-level variable", &nearest,
                           advice ? advice : "declare it with 'var' outside any block");
    }
    return NULL;
}

static bool belongs_to(const Expression *field, const char *owner) {
    return symbol_spells(field->parts->symbol, owner);
}

static void error_unknown_owner(Compiler *compiler, const Expression *owner) {
    Nearest nearest = {.wanted = owner->symbol->text};
    nearest_offer(&nearest, "self");
    nearest_offer(&nearest, "parent");
    if (symbol_spells(owner->symbol, "this"))
        nearest.best = "self";
    error_unknown_name(compiler, owner->place, "object", &nearest,
                       "only 'self' and 'parent' have fields");
}

/* Fields that one might expect, from the options or from other tools. */
static const char *const absent_fields[][2] = {
    {"alpha", "write self.color = alpha(self.color, a)"},
    {"rotation", "the angle is self.rot"},
    {"angle", "the angle is self.rot"},
    {"z", "the order within a layer is self.depth"},
    {"layer", "write the instruction 'layer n'"},
};

static void error_unknown_field(Compiler *compiler, const Expression *name) {
    Nearest nearest = {.wanted = name->symbol->text};
    const char *hint = NULL;
    for (size_t i = 0; i < COUNT_OF(absent_fields); i++)
        if (symbol_spells(name->symbol, absent_fields[i][0]))
            hint = absent_fields[i][1];
    for (int i = 0; !hint && i <= FIELD_SCALE; i++)
        nearest_offer(&nearest, name_of_field(i));
    error_unknown_name(compiler, name->place, "field", &nearest,
                       hint ? hint : "use x, y, scale, sx, sy, rot, color, depth or facing");
}

/* The number of a field such as self.x; or -1, after an error. */
static int own_field(Compiler *compiler, const Expression *field) {
    const Expression *name = field->parts->next;
    if (!belongs_to(field, "self")) {
        error_unknown_owner(compiler, field->parts);
        return -1;
    }
    int number = find_field(name->symbol);
    if (number >= 0)
        return number;
    const SymbolInfo *info = info_of(compiler, name->symbol);
    if (is_top_level_variable(compiler, info) || is_built_in_value(info))
        error_in(compiler, field, "'%s' is no field; write it without 'self.'", name->symbol->text);
    else if (should_report_unknown(compiler, name->symbol, name->place))
        error_unknown_field(compiler, name);
    return -1;
}

static Type field_type(int field) {
    return field == ACC_FIELD_color ? TYPE_COLOR : TYPE_NUMBER;
}

/* `opcode` says whose field it is: this object's, or its parent's. */
static Value read_field(Compiler *compiler, acc_opcode opcode, int number, Place place) {
    Value value = fresh_value(compiler, field_type(number), place, compiler->scope.temporaries);
    assemble(&compiler->assembler, opcode,
             (double[]){value.reference, number == FIELD_SCALE ? ACC_FIELD_sx : number});
    return value;
}

/* A top-level variable hides the field of its name, even if it is declared further down. */
static Value read_parent(Compiler *compiler, const Expression *field) {
    const Expression *name = field->parts->next;
    SymbolInfo *info = info_of(compiler, name->symbol);
    int number = find_field(name->symbol);
    if (number >= 0 && !is_top_level_variable(compiler, info)) {
        info->was_ambiguous = true;
        return read_field(compiler, ACC_OP_GET_PARENT_FIELD, number, field->place);
    }
    const Binding *variable = top_level_variable(compiler, name, NULL);
    if (!variable)
        return ERROR_VALUE;
    if (variable->value.type == TYPE_TEXT)
        return error_in(compiler, field, "expected a value, not text");
    Value value =
        fresh_value(compiler, variable->value.type, field->place, compiler->scope.temporaries);
    assemble(&compiler->assembler, ACC_OP_GET_PARENT,
             (double[]){value.reference, variable->slot.index});
    value.origin = variable->value.origin;
    return value;
}

Value compile_field(Compiler *compiler, const Expression *field) {
    if (belongs_to(field, "parent"))
        return read_parent(compiler, field);
    int number = own_field(compiler, field);
    return number < 0 ? ERROR_VALUE : read_field(compiler, ACC_OP_GET_SELF, number, field->place);
}

/* `opcode` says whose field it is: this object's, or that of the one just spawned. */
static void set_field(Compiler *compiler, acc_opcode opcode, const Expression *field,
                      const Expression *source) {
    if (belongs_to(field, "parent")) {
        error_in(compiler, field,
                 "an object can read its parent's pose and variables, but cannot set them");
        return;
    }
    int number = own_field(compiler, field);
    if (number < 0)
        return;
    if (number == ACC_FIELD_rot)
        warn_of_degrees(compiler, source->kind == EXPRESSION_LINK ? source->parts : source);
    Value value = source->kind == EXPRESSION_LINK
                      ? compile_assigned(compiler, field, source)
                      : compile_operand(compiler, name_of_field(number), 0,
                                        field_type(number) == TYPE_COLOR ? ACC_OPERAND_COLOR
                                                                         : ACC_OPERAND_FLOAT,
                                        source);
    double reference = reference_to(compiler, value);
    if (number == FIELD_SCALE) {
        assemble(&compiler->assembler, opcode, (double[]){ACC_FIELD_sx, reference});
        number = ACC_FIELD_sy;
    }
    assemble(&compiler->assembler, opcode, (double[]){number, reference});
}

void assign_field(Compiler *compiler, const Expression *field, const Expression *value) {
    set_field(compiler, ACC_OP_SET_SELF, field, value);
}

/* For a setting of `spawn` that is named as a field is, or as an option of a draw; else NULL. */
static const char *pose_advice(const Symbol *name) {
    if (symbol_spells(name, "alpha"))
        return "to fade the new object, write self.color=alpha(0xffffffff, a)";
    if (symbol_spells(name, "angle") || symbol_spells(name, "rotation"))
        return "to turn the new object, set self.rot";
    return field_named(name) ? "to set the new object's pose, put 'self.' before the name" : NULL;
}

static void give_variable(Compiler *compiler, const Expression *name, const Expression *source) {
    const Binding *variable = top_level_variable(compiler, name, pose_advice(name->symbol));
    if (variable && variable->value.type == TYPE_TEXT) {
        store_text(compiler, source, variable->slot.index, true);
        return;
    }
    if (is_text(compiler, source)) {
        if (variable)
            error_text_for_value(compiler, name->symbol, variable, source);
        return;
    }
    Value value = compile_expression(compiler, source);
    if (!variable)
        return;
    value = require_type(compiler, value, variable->value.type, source);
    assemble(&compiler->assembler, ACC_OP_GIVE,
             (double[]){variable->slot.index, reference_to(compiler, value)});
    note_stored(compiler, variable, value);
}

static uint32_t spawn_flags(Compiler *compiler, const Statement *statement,
                            const Expression *operand) {
    static const char *const words[] = {"inherit", "attached"};
    static const uint8_t bits[] = {ACC_SPAWN_INHERIT, ACC_SPAWN_ATTACHED};
    uint32_t flags = 0;
    for (; operand; operand = operand->next) {
        if (operand->kind != EXPRESSION_NAME) {
            if (operand->kind != EXPRESSION_ERROR)
                error_form(compiler, statement, operand, "expected name=value");
            continue;
        }
        int word = word_operand(compiler, operand, "a word", words, COUNT_OF(words));
        if (word < 0)
            break;
        flags |= bits[word];
    }
    return flags;
}

void compile_spawn(Compiler *compiler, const Statement *statement) {
    const Expression *event = statement->operands, *x = event->next;
    Transform place = identity_transform();
    compile_position(compiler, x, &place);
    double operands[4] = {0};
    operands[1] = reference_to(compiler, place.x);
    operands[2] = reference_to(compiler, place.y);
    operands[3] = spawn_flags(compiler, statement, x->next->next);
    note_event_use(compiler, event);
    assemble(&compiler->assembler, operands[3] != 0 ? ACC_OP_SPAWN_AS : ACC_OP_SPAWN, operands);

    uint32_t base = compiler->scope.temporaries;
    for (const Expression *setting = statement->options; setting; setting = setting->next) {
        if (setting->kind == EXPRESSION_ERROR)
            continue;
        if (setting->parts->kind == EXPRESSION_FIELD)
            set_field(compiler, ACC_OP_GIVE_SELF, setting->parts, setting_value(setting));
        else
            give_variable(compiler, setting->parts, setting_value(setting));
        compiler->scope.temporaries = base;
    }
}

void compile_end_attached(Compiler *compiler, const Statement *statement) {
    static const char *const words[] = {"attached"};
    if (statement->operands->kind != EXPRESSION_NAME) {
        error_in(compiler, statement->operands,
                 "too many operands; the form is: end, or end attached");
    } else if (word_operand(compiler, statement->operands, "a word", words, COUNT_OF(words)) == 0) {
        assemble(&compiler->assembler, ACC_OP_END_ATTACHED, NULL);
        return;
    }
    assemble_error_placeholder(compiler);
}
