/* Marks: the named rectangles and points that sprites carry.
 *
 * A script stays valid when marks move or go to other sprites, so its code depends only on
 * their names. */
#include "acc/compiler/compiler.h"
#include "runtime/vm/arithmetic.h"

/* The number of the name in sprites.dat; or -1, after an error. */
static int32_t mark_operand(Compiler *compiler, const Expression *operand) {
    const ScriptRequest *request = compiler->request;
    const Symbol *name = name_operand(compiler, operand, "a mark");
    if (!name)
        return -1;
    int32_t number = request->sprites ? acc_find_mark_name(request->sprites, name->text) : -1;
    if (number >= 0 || request->sprites_broken || is_reported(compiler, operand->place))
        return number;
    Nearest nearest = {.wanted = name->text};
    for (uint32_t i = 0; request->sprites && i < acc_mark_name_count(request->sprites); i++)
        nearest_offer(&nearest, acc_mark_name(request->sprites, i));
    error_unknown_name(
        compiler, operand->place, "mark", &nearest,
        "no sprite carries one of that name, from a slice or from a 'mark' line in sprites.txt");
    return -1;
}

Value call_mark(Compiler *compiler, const Expression *call, const Function *function) {
    uint32_t base = compiler->scope.temporaries;
    Value sprite = compile_operand(compiler, "sprite", 0, ACC_OPERAND_SPRITE, arguments_of(call));
    int32_t mark = mark_operand(compiler, arguments_of(call)->next);
    if (mark < 0 || sprite.type == TYPE_ERROR)
        return ERROR_VALUE;
    Value result = fresh_value(compiler, TYPE_NUMBER, call->place, base);
    assemble(&compiler->assembler, function->opcode,
             (double[]){result.reference, reference_to(compiler, sprite), mark});
    return result;
}

/* A macro is spared, as it may well ask for each kind of box on whatever sprite it is given. */
static void warn_of_no_box(Compiler *compiler, const Expression *operand, Value sprite,
                           uint32_t mark) {
    const acc_sprites *sprites = compiler->request->sprites;
    if (compiler->expansions || !sprite.is_constant || sprite.type == TYPE_ERROR ||
        !(sprite.number >= 0 && sprite.number < acc_sprite_count(sprites)))
        return;
    uint32_t number = (uint32_t)acc_whole(sprite.number);
    for (uint32_t i = 0; i < acc_mark_count(sprites, number, mark); i++) {
        acc_rect rect = acc_mark_at(sprites, number, mark, i).rect;
        if (rect.left != rect.right || rect.top != rect.bottom)
            return;
    }
    bool starts_sequence = false;
    for (uint32_t i = 0; i < acc_sequence_count(sprites); i++)
        starts_sequence |=
            acc_sequence_at(sprites, i).first == number && acc_sequence_at(sprites, i).count > 1;
    report_warning(compiler->diagnostics, operand->span.start,
                   "this sprite has no rectangle marked '%s', so it gives no box%s",
                   acc_mark_name(sprites, mark),
                   starts_sequence ? "; a sequence's name stands for its first sprite only" : "");
}

void compile_box_marks(Compiler *compiler, const Statement *statement) {
    const Expression *kind = statement->operands;
    int32_t mark = mark_operand(compiler, kind);
    Value sprite =
        compile_operand(compiler, operand_names(statement), 1, ACC_OPERAND_SPRITE, kind->next);
    if (mark < 0)
        return;
    warn_of_no_box(compiler, kind->next, sprite, (uint32_t)mark);
    uint32_t number =
        name_number(compiler, name_operand(compiler, kind, "a mark"), ACC_BOX_KINDS, kind->place);
    assemble(&compiler->assembler, ACC_OP_BOX_MARKS,
             (double[]){number, reference_to(compiler, sprite), mark});
}
