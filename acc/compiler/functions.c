/* The built-in functions and values. */
#include "acc/compiler/compiler.h"
#include "runtime/format/sprites.h"
#include "runtime/vm/arithmetic.h"

/* The first argument has the type `first`, and any others are numbers. */
static Value call_typed(Compiler *compiler, const Expression *call, acc_opcode opcode, Type first,
                        Type result) {
    uint32_t base = compiler->scope.temporaries;
    Value arguments[ACC_MAX_OPERANDS] = {0};
    size_t count = 0;
    for (const Expression *argument = arguments_of(call); argument;
         argument = argument->next, count++)
        arguments[count] = compile_typed(compiler, argument, count == 0 ? first : TYPE_NUMBER);
    return compile_operation(compiler, opcode, result, arguments, call->place, base);
}

static Value call_plain(Compiler *compiler, const Expression *call, const Function *function) {
    return call_typed(compiler, call, function->opcode, TYPE_NUMBER, TYPE_NUMBER);
}

static Value call_color(Compiler *compiler, const Expression *call, const Function *function) {
    return call_typed(compiler, call, function->opcode, TYPE_NUMBER, TYPE_COLOR);
}

static Value call_alpha(Compiler *compiler, const Expression *call, const Function *function) {
    return call_typed(compiler, call, function->opcode, TYPE_COLOR, TYPE_COLOR);
}

static Value call_pi(Compiler *compiler, const Expression *call, const Function *function) {
    (void)compiler, (void)call, (void)function;
    return constant(TYPE_NUMBER, ACC_PI);
}

static Value call_size(Compiler *compiler, const Expression *call, const Function *function) {
    uint32_t base = compiler->scope.temporaries;
    Value sprite = compile_operand(compiler, "sprite", 0, ACC_OPERAND_SPRITE, arguments_of(call));
    const acc_sprites *sprites = compiler->request->sprites;
    if (sprite.is_constant && sprite.type != TYPE_ERROR && sprites)
        return constant(TYPE_NUMBER,
                        acc_sprite_side(sprites, sprite.number, function->opcode == ACC_OP_HEIGHT));
    return compile_operation(compiler, function->opcode, TYPE_NUMBER, &sprite, call->place, base);
}

Value compile_sequence(Compiler *compiler, const Expression *expression) {
    Value sequence = compile_sprite(compiler, expression);
    if (sequence.type != TYPE_ERROR && sequence.sprites == 0)
        return error_in(compiler, expression, "expected the name of a sequence in sprites.txt");
    return sequence;
}

Value sequence_ticks(const Compiler *compiler, Value sequence) {
    if (sequence.type == TYPE_ERROR)
        return ERROR_VALUE;
    const acc_sprites *sprites = compiler->request->sprites;
    uint32_t first = (uint32_t)sequence.number;
    return constant(TYPE_NUMBER, acc_start_tick(sprites, first + sequence.sprites) -
                                     acc_start_tick(sprites, first));
}

Value sequence_at(Compiler *compiler, acc_opcode opcode, Value sequence, Value time, Place place,
                  uint32_t base) {
    if (sequence.type == TYPE_ERROR || time.type == TYPE_ERROR)
        return ERROR_VALUE;
    uint32_t first = (uint32_t)sequence.number, last = first + sequence.sprites - 1;
    Value result;
    if (time.is_constant && opcode == ACC_OP_AT) {
        result = constant(TYPE_NUMBER,
                          acc_sprite_at_time(compiler->request->sprites, first, last, time.number));
    } else {
        result = fresh_value(compiler, TYPE_NUMBER, place, base);
        assemble(&compiler->assembler, opcode,
                 (double[]){result.reference, first, last, reference_to(compiler, time)});
    }
    result.origin = opcode == ACC_OP_AT ? ORIGIN_SPRITE : ORIGIN_NONE;
    return result;
}

static Value call_count(Compiler *compiler, const Expression *call, const Function *function) {
    (void)function;
    Value sequence = compile_sequence(compiler, arguments_of(call));
    return constant(sequence.type, sequence.sprites);
}

static Value call_ticks(Compiler *compiler, const Expression *call, const Function *function) {
    (void)function;
    return sequence_ticks(compiler, compile_sequence(compiler, arguments_of(call)));
}

static Value call_at(Compiler *compiler, const Expression *call, const Function *function) {
    (void)function;
    uint32_t base = compiler->scope.temporaries;
    Value sequence = compile_sequence(compiler, arguments_of(call));
    Value time = compile_typed(compiler, arguments_of(call)->next, TYPE_NUMBER);
    return sequence_at(compiler, ACC_OP_AT, sequence, time, call->place, base);
}

const Function functions[] = {
    {"frame", NULL, call_plain, ACC_OP_FRAME,
     "The steps since the object was last started or fired, from 0."},
    {"age", NULL, call_plain, ACC_OP_AGE, "The steps since the object was started, from 0."},
    {"pi", NULL, call_pi, 0, "Half a turn, in radians."},
    {"deg", "degrees", call_plain, ACC_OP_DEG, "Degrees as radians."},
    {"rand", "low, high", call_plain, ACC_OP_RAND,
     "A random real number from low to just below high."},
    {"sin", "angle", call_plain, ACC_OP_SIN, "The sine of an angle in radians."},
    {"cos", "angle", call_plain, ACC_OP_COS, "The cosine of an angle in radians."},
    {"atan2", "y, x", call_plain, ACC_OP_ATAN2, "The angle of the point (x, y), in radians."},
    {"sqrt", "x", call_plain, ACC_OP_SQRT, "The square root of x."},
    {"abs", "x", call_plain, ACC_OP_ABS, "x without its sign."},
    {"floor", "x", call_plain, ACC_OP_FLOOR, "The greatest whole number that is not above x."},
    {"round", "x", call_plain, ACC_OP_ROUND, "The nearest whole number; a half goes away from 0."},
    {"sign", "x", call_plain, ACC_OP_SIGN, "-1, 0 or 1."},
    {"pow", "x, power", call_plain, ACC_OP_POW, "x to a power."},
    {"exp", "x", call_plain, ACC_OP_EXP, "e to the power of x."},
    {"min", "a, b", call_plain, ACC_OP_MIN, "The lesser of the two."},
    {"max", "a, b", call_plain, ACC_OP_MAX, "The greater of the two."},
    {"clamp", "x, low, high", call_plain, ACC_OP_CLAMP,
     "x, but no less than low and no more than high."},
    {"lerp", "a, b, t", call_lerp, 0, "a + (b - a) * t, for numbers or colours."},
    {"keys", "t, time: value [ease], ...", call_keys, ACC_OP_KEY,
     "The value at t of a curve through the keys."},
    {"hsv", "degrees, s, v", call_color, ACC_OP_HSV,
     "The opaque colour of that hue; s and v run from 0 to 1."},
    {"rgba", "r, g, b, a", call_color, ACC_OP_RGBA, "A colour, from parts that run from 0 to 255."},
    {"alpha", "color, a", call_alpha, ACC_OP_ALPHA,
     "The colour with its alpha replaced by a, from 0 to 255."},
    {"width", "sprite", call_size, ACC_OP_WIDTH,
     "The width of the sprite's image, before any trimming."},
    {"height", "sprite", call_size, ACC_OP_HEIGHT,
     "The height of the sprite's image, before any trimming."},
    {"count", "sequence", call_count, 0, "How many sprites the sequence has."},
    {"ticks", "sequence", call_ticks, 0, "How many frames the sequence lasts."},
    {"at", "sequence, t", call_at, 0,
     "The sprite that the sequence shows t frames in, if it plays in a loop."},
    {"markx", "sprite, name", call_mark, ACC_OP_MARK_X,
     "The x of the sprite's first mark of that name."},
    {"marky", "sprite, name", call_mark, ACC_OP_MARK_Y,
     "The y of the sprite's first mark of that name."},
    {"hasmark", "sprite, name", call_mark, ACC_OP_HAS_MARK,
     "1 if the sprite has a mark of that name, else 0."},
    {"length", "text", call_length, 0, "How many characters the text has."},
    {"lines", "text", call_lines, 0, "How many lines the text has."},
    {"textwidth", "font, text [, wrap]", call_textwidth, 0,
     "The width of the text in that font, if it is wrapped at that width."},
    {"textheight", "font, text [, wrap]", call_textheight, 0,
     "The height of the text in that font, if it is wrapped at that width."},
    {0},
};

const Function *find_function(const Symbol *symbol) {
    /* A value is found only in lower case, which leaves PI and Age to the user. */
    for (const Function *next = functions; next->name; next++)
        if (symbol_spells(symbol, next->name) &&
            (next->parameters || !strcmp(symbol->text, next->name)))
            return next;
    return NULL;
}

bool is_built_in_value(const SymbolInfo *info) {
    return info->function && !info->function->parameters;
}

void offer_functions(Nearest *nearest, bool values) {
    for (size_t i = 0; functions[i].name; i++)
        if (values == !functions[i].parameters)
            nearest_offer(nearest, functions[i].name);
}

Value compile_built_in_value(Compiler *compiler, const Function *function, const Expression *name) {
    Expression alone = {.kind = EXPRESSION_NAME, .symbol = name->symbol};
    Expression call = {.kind = EXPRESSION_CALL, .place = name->place, .parts = &alone};
    return function->compile(compiler, &call, function);
}

/* Functions that other languages have. These names are no slips of the finger, so the name nearest
 * to one, such as `min` for `mix`, would be bad advice. */
static const struct {
    const char *name, *advice;
} absent_functions[] = {
    {"ceil", "write -floor(-x)"},
    {"mod", "write a % b"},
    {"mix", "write lerp(a, b, t)"},
    {"sqr", "write x * x for a square, or sqrt(x) for a root"},
    {"tan", "write sin(x) / cos(x)"},
    {"atan", "write atan2(x, 1)"},
    {"asin", "write atan2(x, sqrt(1 - x * x))"},
    {"acos", "write atan2(sqrt(1 - x * x), x)"},
    {"rad", "deg(x) turns degrees into radians"},
    {"not", "write !x"},
    {"and", "write a && b"},
    {"or", "write a || b"},
    {"sinh", NULL},
    {"cosh", NULL},
};

static void error_unknown_function(Compiler *compiler, const Expression *name) {
    const SymbolInfo *info = name->symbol->info;
    Nearest nearest = {.wanted = name->symbol->text};
    const char *hint = "if this is a value, put a space before the '('";
    bool may_be_slip = !find_binding(compiler, info) && !is_built_in_value(info);
    for (size_t i = 0; may_be_slip && i < COUNT_OF(absent_functions); i++) {
        if (symbol_spells(name->symbol, absent_functions[i].name)) {
            hint = absent_functions[i].advice;
            may_be_slip = false;
        }
    }
    if (may_be_slip)
        offer_functions(&nearest, false);
    error_unknown_name(compiler, name->place, "function", &nearest, hint);
}

Value compile_call(Compiler *compiler, const Expression *call) {
    const Function *function = info_of(compiler, call->parts->symbol)->function;
    if (!function || !function->parameters) {
        error_unknown_function(compiler, call->parts);
        return ERROR_VALUE;
    }
    size_t wanted = 1, given = count_expressions(arguments_of(call));
    for (const char *next = function->parameters; *next; next++)
        wanted += *next == ',';
    bool takes_more = strstr(function->parameters, "...") != NULL;
    wanted -= takes_more;
    /* The last may be left out if it is in brackets. */
    if (strstr(function->parameters, "[,") && given < wanted)
        wanted--;
    if (given < wanted || (given > wanted && !takes_more))
        return error_at(compiler, call->place,
                        "'%s' takes %s%zu argument%s, not %zu; the form is: %s(%s)", function->name,
                        takes_more ? "at least " : "", wanted, wanted == 1 ? "" : "s", given,
                        function->name, function->parameters);
    return function->compile(compiler, call, function);
}
