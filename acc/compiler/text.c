/* The `text` statement, with and without a body. */
#include "acc/compiler/text.h"
#include "base/values.h"

static bool is_font(const Compiler *compiler, const SymbolInfo *info) {
    (void)compiler;
    return info->font;
}

int32_t font_operand(Compiler *compiler, const Expression *operand) {
    Symbol *name = name_operand(compiler, operand, "a font");
    if (name && info_of(compiler, name)->font)
        return (int32_t)name->info->font - 1;
    if (name && !compiler->request->sprites_broken && !is_reported(compiler, operand->place)) {
        Nearest nearest = nearest_symbol(compiler, name, is_font);
        error_unknown_name(compiler, operand->place, "font", &nearest,
                           "a 'font' line in sprites.txt makes one");
    }
    return NO_FONT;
}

Value compile_wrap_width(Compiler *compiler, const Expression *width) {
    Value value = compile_operand(compiler, "wrap", 0, ACC_OPERAND_FLOAT, width);
    if (value.is_constant && value.type != TYPE_ERROR && value.number <= 0)
        return error_in(compiler, width,
                        "the width to wrap at must be above 0; leave it out for no wrapping");
    return value;
}

/* ---- The operands after x and y -------------------------------------------------------------- */

static uint32_t align_operands(Compiler *compiler, const Expression *operand) {
    static const uint8_t flags[] = {ACC_LEFT, ACC_CENTER, ACC_RIGHT,
                                    ACC_TOP,  ACC_MIDDLE, ACC_BOTTOM};
    uint32_t align = 0;
    for (int first = -1; operand; operand = operand->next) {
        int word =
            word_operand(compiler, operand, "an alignment", align_words, COUNT_OF(align_words));
        if (word < 0)
            continue;
        if (first >= 0 && first / 3 == word / 3)
            error_in(compiler, operand, "text cannot be both %s and %s", align_words[first],
                     align_words[word]);
        first = word;
        align |= flags[word];
    }
    return align;
}

typedef enum OperandKind { OPERAND_VALUE, OPERAND_ALIGNMENT, OPERAND_EITHER } OperandKind;

/* A name may be an alignment, and also a variable such as `top`. One that is unknown may be a
 * slip for either. */
static OperandKind kind_of(Compiler *compiler, const Expression *operand, Type type) {
    if (operand->kind != EXPRESSION_NAME)
        return OPERAND_VALUE;
    const Binding *binding = find_binding(compiler, info_of(compiler, operand->symbol));
    Symbol *word = binding && binding->alias ? binding->alias : operand->symbol;
    for (size_t i = 0; i < COUNT_OF(align_words); i++) {
        if (!symbol_spells(word, align_words[i]))
            continue;
        info_of(compiler, word)->was_ambiguous = true;
        return binding && binding->value.type == type ? OPERAND_EITHER : OPERAND_ALIGNMENT;
    }
    return (binding && binding->value.type != TYPE_ERROR) ||
                   is_built_in_value(operand->symbol->info)
               ? OPERAND_VALUE
               : OPERAND_EITHER;
}

/* `wrap 90`, and `as glyph` with no block, would otherwise pass for a scale and a colour. */
static bool report_misplaced_word(Compiler *compiler, const Expression *operand) {
    for (; operand; operand = operand->next) {
        if (operand->kind != EXPRESSION_NAME ||
            find_binding(compiler, info_of(compiler, operand->symbol)))
            continue;
        bool is_wrap = symbol_spells(operand->symbol, "wrap");
        if (!is_wrap && !symbol_spells(operand->symbol, "as"))
            continue;
        if (should_report_unknown(compiler, operand->symbol, operand->place))
            error_in(compiler, operand,
                     is_wrap ? "the option is written wrap=value"
                             : "'as' and its names need a block after them, on the same line");
        return true;
    }
    return false;
}

/* Compiles the scale and the colour, if they are there, and gives the operand after them. */
static const Expression *compile_scale_and_color(Compiler *compiler, const Statement *statement,
                                                 const Expression *scale, Transform *transform) {
    if (report_misplaced_word(compiler, scale))
        return NULL;
    const Expression *color = scale ? scale->next : NULL;
    OperandKind first = scale ? kind_of(compiler, scale, TYPE_NUMBER) : OPERAND_ALIGNMENT;
    OperandKind second = color ? kind_of(compiler, color, TYPE_COLOR) : OPERAND_ALIGNMENT;
    bool has_both = second == OPERAND_VALUE || count_expressions(scale) > 3 ||
                    (second == OPERAND_EITHER && first != OPERAND_ALIGNMENT);
    if (color && has_both) {
        transform->sx = transform->sy =
            compile_operand(compiler, "scale", 0, ACC_OPERAND_FLOAT, scale);
        transform->color = compile_operand(compiler, "color", 0, ACC_OPERAND_COLOR, color);
        return color->next;
    }
    transform->color = omitted_color(compiler, statement);
    if (first != OPERAND_VALUE)
        return scale;
    if (scale->kind != EXPRESSION_ERROR && transform->color.type != TYPE_ERROR)
        error_in(
            compiler, scale,
            "a scale and a colour are given together; for one alone, write scale=value or color=value");
    return color;
}

/* ---- The statement --------------------------------------------------------------------------- */

typedef struct Text {
    int32_t font;
    const Phrase *phrase;
    Transform transform;
    uint32_t align;
    bool wraps;
    Value wrap;
} Text;

static Text compile_text_operands(Compiler *compiler, const Statement *statement) {
    const Expression *string = statement->operands->next, *x = string->next;
    Text text = {.font = font_operand(compiler, statement->operands),
                 .transform = identity_transform()};
    text.phrase = compile_phrase(compiler, string);
    check_glyphs(compiler, text.phrase, text.font);
    text.font = text.font == NO_FONT ? 0 : text.font;
    compile_position(compiler, x, &text.transform);
    text.align = align_operands(
        compiler, compile_scale_and_color(compiler, statement, x->next->next, &text.transform));
    apply_options(compiler, statement, &text.transform);
    const Expression *width = find_option(statement, "wrap");
    text.wraps = width;
    if (width)
        text.wrap = compile_wrap_width(compiler, width);
    return text;
}

static void say_text(Compiler *compiler, const Text *text) {
    say_phrase(compiler, text->phrase);
    if (text->wraps)
        assemble(&compiler->assembler, ACC_OP_WRAP, (double[]){reference_to(compiler, text->wrap)});
}

static void draw_text(Compiler *compiler, const Text *text, const Transform *transform) {
    say_text(compiler, text);
    Value values[] = {transform->x, transform->y, transform->sx, transform->color};
    double operands[ACC_MAX_OPERANDS] = {text->font};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        operands[1 + i] = reference_to(compiler, values[i]);
    operands[1 + COUNT_OF(values)] = text->align;
    assemble_in_mode(compiler, ACC_OP_TEXT, operands);
}

static bool is_same_value(Value a, Value b) {
    return a.is_constant ? is_constantly(b, a.number)
                         : !b.is_constant && a.reference == b.reference;
}

/* The instruction takes a place, one scale and a colour. More than that takes a group. */
void compile_text(Compiler *compiler, const Statement *statement) {
    Text text = compile_text_operands(compiler, statement);
    OpenGroup group;
    if (is_same_value(text.transform.sx, text.transform.sy) &&
        !transform_rotates(&text.transform)) {
        draw_text(compiler, &text, &text.transform);
    } else if (begin_group(compiler, statement, &text.transform, &group)) {
        Transform inner = identity_transform();
        draw_text(compiler, &text, &inner);
        end_group(compiler, &group);
    }
}

/* Each round of the loop opens a group at its glyph. */
static void compile_glyph_loop(Compiler *compiler, const Statement *statement) {
    Assembler *assembler = &compiler->assembler;
    Place place = statement->span.start;
    Scope outer;
    if (!enter_groups(compiler, statement, 1, &outer))
        return;
    compiler->scope.text_body = statement;
    Value sprite = computed(TYPE_NUMBER, take_temporary(compiler, place)), index = ERROR_VALUE;
    sprite.origin = ORIGIN_SPRITE;
    Target top = target_new(assembler), past = target_new(assembler);
    target_place(assembler, top);
    assemble(assembler, ACC_OP_NEXT_GLYPH, (double[]){sprite.reference, 0});
    assemble_branch(assembler, BRANCH_MAYBE, past);
    if (statement->names->next) {
        index = computed(TYPE_NUMBER, take_temporary(compiler, place));
        assemble(assembler, ACC_OP_GLYPH_INDEX, (double[]){index.reference});
    }
    declare_as_names(compiler, statement, sprite, index);
    compile_body(compiler, statement->body);

    leave_scope(compiler, &outer);
    locate_statement(compiler, statement);
    assemble(assembler, ACC_OP_UNGROUP, (double[]){compiler->scope.groups});
    jump(compiler, top);
    note_jump(compiler, NULL, place);
    target_place(assembler, past);
}

void compile_text_body(Compiler *compiler, const Statement *statement) {
    const Statement *outer = compiler->scope.text_body;
    if (outer && !compiler->unclosed_block)
        error_at(compiler, statement->span.start,
                 "only text without a body can stand within the body of the 'text' on line %u",
                 outer->line);
    Text text = compile_text_operands(compiler, statement);
    OpenGroup group;
    if (!begin_group(compiler, statement, &text.transform, &group))
        return;
    say_text(compiler, &text);
    assemble(&compiler->assembler, ACC_OP_GLYPHS, (double[]){text.font, text.align});
    compile_glyph_loop(compiler, statement);
    end_group(compiler, &group);
}
