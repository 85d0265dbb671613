/* Moves values between registers and slots, and folds or assembles operations on them. */
#include "acc/compiler/compiler.h"
#include "runtime/vm/arithmetic.h"

uint32_t reference_to(Compiler *compiler, Value value) {
    return value.is_constant ? add_constant(&compiler->assembler, value.number) : value.reference;
}

Value load_value(Compiler *compiler, Type type, Slot slot, Place place) {
    static const acc_opcode opcodes[] = {[SLOT_VARIABLE] = ACC_OP_GET,
                                         [SLOT_LOCAL] = ACC_OP_GET_LOCAL,
                                         [SLOT_GLOBAL] = ACC_OP_GET_GLOBAL};
    if (slot.home == SLOT_TEMPORARY)
        return computed(type, slot.index);
    Value value = fresh_value(compiler, type, place, compiler->scope.temporaries);
    assemble(&compiler->assembler, opcodes[slot.home], (double[]){value.reference, slot.index});
    return value;
}

void store_value(Compiler *compiler, Value value, Slot slot) {
    static const acc_opcode opcodes[] = {[SLOT_TEMPORARY] = ACC_OP_MOVE,
                                         [SLOT_VARIABLE] = ACC_OP_SET,
                                         [SLOT_LOCAL] = ACC_OP_SET_LOCAL};
    bool is_there = slot.home == SLOT_TEMPORARY && value.is_fresh &&
                    (value.reference == slot.index ||
                     redirect_result(&compiler->assembler, value.reference, slot.index));
    if (!is_there)
        assemble(&compiler->assembler, opcodes[slot.home],
                 (double[]){slot.index, reference_to(compiler, value)});
}

void initialize_local(Compiler *compiler, const Symbol *name, Binding *local, Value value) {
    Assembler *assembler = &compiler->assembler;
    store_value(compiler, value, local->slot);
    bool outlasts_frame = local->slot.home == SLOT_LOCAL;
    local->value.origin =
        variable_origin(compiler, true, outlasts_frame ? (int32_t)assembler->locals.count : -1);
    if (outlasts_frame)
        add_local(assembler, name->text, local->slot.index,
                  value.type == TYPE_COLOR ? ACC_NAME_COLOR : 0);
    note_stored(compiler, local, value);
}

Value fresh_value(Compiler *compiler, Type type, Place place, uint32_t base) {
    compiler->scope.temporaries = base;
    Value value = computed(type, take_temporary(compiler, place));
    value.is_fresh = true;
    return value;
}

Value compile_operation(Compiler *compiler, acc_opcode opcode, Type type, const Value *arguments,
                        Place place, uint32_t base) {
    size_t count = strlen(acc_instruction_forms[opcode].signature) - 1;
    bool folds = acc_instruction_forms[opcode].is_pure;
    double numbers[ACC_MAX_OPERANDS] = {0};
    for (size_t i = 0; i < count; i++) {
        if (arguments[i].type == TYPE_ERROR)
            return ERROR_VALUE;
        folds &= arguments[i].is_constant;
        numbers[i] = arguments[i].number;
    }
    Value result =
        folds ? constant(type, acc_compute(opcode, numbers[0], numbers[1], numbers[2], numbers[3]))
              : fresh_value(compiler, type, place, base);
    result.origin = result_origin(compiler, opcode, arguments);
    if (folds)
        return result;

    numbers[0] = result.reference;
    for (size_t i = 0; i < count; i++)
        numbers[i + 1] = reference_to(compiler, arguments[i]);
    assemble(&compiler->assembler, opcode, numbers);
    return result;
}

void jump(Compiler *compiler, Target target) {
    assemble(&compiler->assembler, ACC_OP_JUMP, (double[]){0});
    assemble_branch(&compiler->assembler, BRANCH_ALWAYS, target);
}

void jump_unless(Compiler *compiler, Value condition, Target target) {
    if (condition.is_constant && condition.type != TYPE_ERROR) {
        if (condition.number == 0)
            jump(compiler, target);
        return;
    }
    assemble(&compiler->assembler, ACC_OP_JUMP_UNLESS,
             (double[]){reference_to(compiler, condition), 0});
    assemble_branch(&compiler->assembler, BRANCH_MAYBE, target);
}
