/* Checks the names and types of an expression, and compiles it to a value. */
#include "acc/compiler/compiler.h"

static const acc_opcode operator_opcodes[] = {
    [OPERATOR_ADD] = ACC_OP_ADD,           [OPERATOR_SUBTRACT] = ACC_OP_SUBTRACT,
    [OPERATOR_MULTIPLY] = ACC_OP_MULTIPLY, [OPERATOR_DIVIDE] = ACC_OP_DIVIDE,
    [OPERATOR_MODULO] = ACC_OP_MODULO,     [OPERATOR_LESS] = ACC_OP_LESS,
    [OPERATOR_AT_MOST] = ACC_OP_AT_MOST,   [OPERATOR_GREATER] = ACC_OP_GREATER,
    [OPERATOR_AT_LEAST] = ACC_OP_AT_LEAST, [OPERATOR_EQUAL] = ACC_OP_EQUAL,
    [OPERATOR_UNEQUAL] = ACC_OP_UNEQUAL,
};

Value require_type(Compiler *compiler, Value value, Type type, const Expression *expression) {
    if (value.type == type || value.type == TYPE_ERROR)
        return value;
    if (type == TYPE_ERROR)
        return ERROR_VALUE;
    if (type == TYPE_NUMBER)
        return error_in(compiler, expression, "expected a number, but this is a colour%s",
                        expression->kind == EXPRESSION_COLOR ? ", as it has eight hex digits" : "");
    if (expression->kind == EXPRESSION_HEX)
        return error_in(compiler, expression,
                        "a colour has eight hex digits, 0xAARRGGBB, as in 0xffff0000 for red");
    return error_in(compiler, expression,
                    "expected a colour, but this is a number; a colour is 0xAARRGGBB, "
                    "rgba(r, g, b, a) or alpha(color, a)");
}

Value compile_typed(Compiler *compiler, const Expression *expression, Type type) {
    return require_type(compiler, compile_expression(compiler, expression), type, expression);
}

static bool is_value(const Compiler *compiler, const SymbolInfo *info) {
    const Binding *binding = find_binding(compiler, info);
    return binding && binding->kind != BINDING_MACRO;
}

static Value unknown_value(Compiler *compiler, Symbol *symbol, Place place) {
    const ScriptRequest *request = compiler->request;
    const SymbolInfo *info = info_of(compiler, symbol);
    /* A font is a sequence too, if nothing else has its name. */
    if (info->font && compiler->knows_all_names)
        return sequence_value(acc_font_at(request->sprites, info->font - 1));
    if (!should_report_unknown(compiler, symbol, place) || request->sprites_broken)
        return ERROR_VALUE;
    const char *field = field_named(symbol);
    if (is_bare_option(compiler, symbol) && !info->was_local)
        return error_at(compiler, place, "unknown name '%s'; the option is written %s=value%s%s",
                        symbol->text, symbol->text, field ? ", and the object's field self." : "",
                        field ? field : "");
    if (info->function && info->function->parameters)
        return error_at(compiler, place, "'%s' is a function, and its '(' must touch its name",
                        symbol->text);
    if (info->was_local)
        return error_at(compiler, place, "'%s' belongs to another block or macro", symbol->text);

    Nearest nearest = nearest_symbol(compiler, symbol, is_value);
    offer_functions(&nearest, true);
    if (compiler->depth == 0 && compiler->declaring)
        error_unknown_name(compiler, place, "name", &nearest,
                           "a declaration can use only the constants above it");
    else
        error_unknown_variable(
            compiler, place, "name", symbol, &nearest,
            request->sprites ? NULL : "sprites have names only in a project, or with --sprites");
    return ERROR_VALUE;
}

bool find_value(Compiler *compiler, const Expression *name, Value *value) {
    const SymbolInfo *info = info_of(compiler, name->symbol);
    const Binding *binding = find_binding(compiler, info);
    if (is_built_in_value(info) && (!binding || binding->kind == BINDING_SPRITE)) {
        *value = compile_built_in_value(compiler, info->function, name);
        return true;
    }
    if (!is_value(compiler, info) || binding->has_no_value || binding->value.type == TYPE_TEXT)
        return false;
    *value = binding->slot.home == SLOT_NONE
                 ? binding->value
                 : load_value(compiler, binding->value.type, binding->slot, name->place);
    value->origin = binding->value.origin;
    return true;
}

Value error_text_as_value(Compiler *compiler, const Symbol *name, const Binding *binding,
                          Place place) {
    if (binding->kind == BINDING_PARAMETER)
        return error_at(compiler, place, "'%s' was given text, not a value", name->text);
    return error_at(compiler, place, "'%s' is text, not a value; length(%s) counts its characters",
                    name->text, name->text);
}

static Value compile_name(Compiler *compiler, const Expression *name) {
    Value value;
    if (find_value(compiler, name, &value))
        return value;
    const Binding *binding = find_binding(compiler, name->symbol->info);
    if (!binding)
        return unknown_value(compiler, name->symbol, name->place);
    if (binding->value.type == TYPE_TEXT)
        return error_text_as_value(compiler, name->symbol, binding, name->place);
    if (binding->kind == BINDING_PARAMETER)
        return unknown_value(compiler, binding->alias, binding->alias_place);
    return error_at(compiler, name->place, "'%s' is a macro, not a value", name->symbol->text);
}

Value compile_sprite(Compiler *compiler, const Expression *expression) {
    if (expression->kind == EXPRESSION_STRING)
        return error_in(compiler, expression,
                        "expected a sprite's name, with no quotes; a file gets its name in "
                        "sprites.txt, as in: hero art/hero.png");
    if (expression->kind == EXPRESSION_NAME) {
        const Binding *binding = find_binding(compiler, info_of(compiler, expression->symbol));
        if (binding && binding->sprite)
            binding = binding->sprite;
        if (binding && binding->kind == BINDING_SPRITE)
            return binding->value;
    }
    return compile_typed(compiler, expression, TYPE_NUMBER);
}

/* a ? b : c, and also a && b and a || b. */
typedef struct Choice {
    Value condition;
    const Expression *sides[2]; /* for true, and for false; NULL gives 1 and 0 */
    bool as_truth;              /* a side's value becomes 0 or 1 */
    Place place;
    uint32_t base;
} Choice;

static Value compile_side(Compiler *compiler, const Choice *choice, int side) {
    compiler->scope.temporaries = choice->base;
    const Expression *expression = choice->sides[side];
    if (!expression)
        return constant(TYPE_NUMBER, side == 0);
    if (!choice->as_truth)
        return compile_expression(compiler, expression);
    Value pair[] = {compile_typed(compiler, expression, TYPE_NUMBER), constant(TYPE_NUMBER, 0)};
    return compile_operation(compiler, ACC_OP_UNEQUAL, TYPE_NUMBER, pair, choice->place,
                             choice->base);
}

/* The side that is not taken is checked, and its code thrown away. */
static Value choose_constant(Compiler *compiler, const Choice *choice, Value *sides) {
    int taken = choice->condition.number != 0 ? 0 : 1;
    Assembler *assembler = &compiler->assembler;
    Assembler before = *assembler;
    sides[!taken] = compile_side(compiler, choice, !taken);
    assembler_rewind(assembler, &before);
    return sides[taken] = compile_side(compiler, choice, taken);
}

static Value choose_at_run_time(Compiler *compiler, const Choice *choice, Value *sides) {
    Assembler *assembler = &compiler->assembler;
    Target otherwise = target_new(assembler), done = target_new(assembler);
    jump_unless(compiler, choice->condition, otherwise);
    Value result = ERROR_VALUE;
    for (int side = 0; side < 2; side++) {
        sides[side] = compile_side(compiler, choice, side);
        result = fresh_value(compiler, sides[0].type, choice->place, choice->base);
        store_value(compiler, sides[side], (Slot){SLOT_TEMPORARY, result.reference});
        if (side == 0)
            jump(compiler, done);
        target_place(assembler, side == 0 ? otherwise : done);
    }
    return result;
}

/* Only the side that is chosen runs, which matters when the other calls `rand`. */
static Value choose(Compiler *compiler, Choice choice) {
    Value sides[2];
    Value result = choice.condition.is_constant ? choose_constant(compiler, &choice, sides)
                                                : choose_at_run_time(compiler, &choice, sides);
    if (choice.condition.type == TYPE_ERROR || sides[0].type == TYPE_ERROR ||
        sides[1].type == TYPE_ERROR)
        return ERROR_VALUE;
    if (sides[0].type != sides[1].type)
        return error_at(compiler, choice.place,
                        "one side of this choice is a colour and the other a number");
    result.origin = either_origin(compiler, sides[0].origin, sides[1].origin);
    return result;
}

static Value multiply_color(Compiler *compiler, Value color, const Expression *link,
                            uint32_t base) {
    Value pair[] = {color, compile_expression(compiler, link->parts)};
    if (pair[1].type == TYPE_NUMBER && link->parts->kind != EXPRESSION_HEX)
        return error_in(
            compiler, link->parts,
            "a colour can be multiplied only by a colour; to fade it, write alpha(color, a)");
    pair[1] = require_type(compiler, pair[1], TYPE_COLOR, link->parts);
    return compile_operation(compiler, ACC_OP_MULTIPLY_COLOR, TYPE_COLOR, pair, link->place, base);
}

/* Applies a link's operation to `left`, the value of all that starts with `first`. */
static Value compile_link(Compiler *compiler, Value left, const Expression *first,
                          const Expression *link, uint32_t base) {
    if (link->operation == OPERATOR_MULTIPLY && left.type == TYPE_COLOR)
        return multiply_color(compiler, left, link, base);
    bool compares = link->operation == OPERATOR_EQUAL || link->operation == OPERATOR_UNEQUAL;
    bool may_be_color =
        compares || (link->operation == OPERATOR_MULTIPLY && left.type == TYPE_ERROR);
    Type type = may_be_color ? left.type : TYPE_NUMBER;
    left = require_type(compiler, left, type, first);
    if (link->operation == OPERATOR_AND)
        return choose(compiler, (Choice){left, {link->parts, NULL}, true, link->place, base});
    if (link->operation == OPERATOR_OR)
        return choose(compiler, (Choice){left, {NULL, link->parts}, true, link->place, base});
    Value pair[] = {left, compile_typed(compiler, link->parts, type)};
    return compile_operation(compiler, operator_opcodes[link->operation], TYPE_NUMBER, pair,
                             link->place, base);
}

Value compile_assigned(Compiler *compiler, const Expression *target, const Expression *source) {
    uint32_t base = compiler->scope.temporaries;
    if (source->kind != EXPRESSION_LINK)
        return compile_expression(compiler, source);
    return compile_link(compiler, compile_expression(compiler, target), target, source, base);
}

/* Leaves out the links from `end` on, which may be NULL. Inlined, it would make compile_expression
 * save more registers for every plain operand. */
NEVER_INLINE static Value compile_chain(Compiler *compiler, const Expression *chain,
                                        const Expression *end, uint32_t base) {
    const Expression *first = chain->parts, *link = first->next;
    if (report_joined_texts(compiler, chain))
        return ERROR_VALUE;
    bool has_text = link->operation >= OPERATOR_LESS && link->operation <= OPERATOR_UNEQUAL &&
                    (is_text(compiler, first) || is_text(compiler, link->parts));
    Value value =
        has_text ? compare_texts(compiler, first, link) : compile_expression(compiler, first);
    for (link = has_text ? link->next : link; link != end; link = link->next)
        value = compile_link(compiler, value, first, link, base);
    return value;
}

/* The first of the && links with which a chain ends, or NULL. */
static const Expression *last_conjunction(const Expression *expression) {
    const Expression *first = NULL;
    if (expression->kind == EXPRESSION_CHAIN)
        for (const Expression *link = expression->parts->next; link; link = link->next)
            first = link->operation != OPERATOR_AND ? NULL : first ? first : link;
    return first;
}

/* Each side of an && jumps for itself, so the whole is never made into a value. */
void compile_condition(Compiler *compiler, const Expression *condition, Target otherwise) {
    uint32_t base = compiler->scope.temporaries;
    const Expression *link = last_conjunction(condition);
    Value value = link ? require_type(compiler, compile_chain(compiler, condition, link, base),
                                      TYPE_NUMBER, condition->parts)
                       : compile_typed(compiler, condition, TYPE_NUMBER);
    jump_unless(compiler, value, otherwise);
    compiler->scope.temporaries = base;
    for (; link; link = link->next)
        compile_condition(compiler, link->parts, otherwise);
}

Value compile_expression(Compiler *compiler, const Expression *expression) {
    const Expression *first = has_parts(expression) ? expression->parts : NULL;
    uint32_t base = compiler->scope.temporaries;
    Value value;
    switch ((ExpressionKind)expression->kind) {
    case EXPRESSION_DECIMAL:
    case EXPRESSION_HEX:
        return constant(TYPE_NUMBER, expression->number);
    case EXPRESSION_COLOR:
        return constant(TYPE_COLOR, expression->number);
    case EXPRESSION_NAME:
        return compile_name(compiler, expression);
    case EXPRESSION_CALL:
        return compile_call(compiler, expression);
    case EXPRESSION_RANGE:
        return report_joined_texts(compiler, expression) ? ERROR_VALUE
                                                         : compile_range(compiler, expression);
    case EXPRESSION_NEGATE:
    case EXPRESSION_NOT:
        value = compile_typed(compiler, first, TYPE_NUMBER);
        return compile_operation(compiler,
                                 expression->kind == EXPRESSION_NOT ? ACC_OP_NOT : ACC_OP_NEGATE,
                                 TYPE_NUMBER, &value, expression->place, base);
    case EXPRESSION_CHAIN:
        return compile_chain(compiler, expression, NULL, base);
    case EXPRESSION_CHOICE:
        value = compile_typed(compiler, first, TYPE_NUMBER);
        return choose(
            compiler,
            (Choice){value, {first->next, first->next->next}, false, expression->place, base});
    case EXPRESSION_FIELD:
        return compile_field(compiler, expression);
    case EXPRESSION_KEY:
        return error_at(compiler, expression->place,
                        "only 'keys' takes time: value, after its first argument");
    case EXPRESSION_INDEX:
        return error_in(compiler, expression, "expected a value, not a line of text");
    case EXPRESSION_STRING:
        return error_in(compiler, expression, "expected a value, not text");
    case EXPRESSION_ERROR: /* has been reported */
    case EXPRESSION_LINK:  /* these occur only within a statement, a chain or a string */
    case EXPRESSION_SETTING:
    case EXPRESSION_TEXT:
    case EXPRESSION_HOLE:
        break;
    }
    return ERROR_VALUE;
}
