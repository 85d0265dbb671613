/* What names stand for, where they are seen, and the slots that hold their values. */
#include "acc/compiler/compiler.h"
#include "runtime/format/sprites.h"

SymbolInfo *info_new(Compiler *compiler, Symbol *symbol) {
    symbol->info = arena_take(&compiler->permanent, sizeof *symbol->info);
    *symbol->info = (SymbolInfo){.function = find_function(symbol)};
    return symbol->info;
}

static const char *const binding_words[] = {
    [BINDING_SPRITE] = "a sprite",       [BINDING_CONSTANT] = "a constant",
    [BINDING_VARIABLE] = "a variable",   [BINDING_INDEX] = "the index of a 'repeat'",
    [BINDING_PARAMETER] = "a parameter", [BINDING_MACRO] = "a macro",
    [BINDING_LABEL] = "a label",         [BINDING_GLOBAL] = "a global",
    [BINDING_AS] = "a name after 'as'",
};

const char *describe_binding(const Binding *binding) {
    return binding_words[binding->kind];
}

static void check_clash(Compiler *compiler, Symbol *symbol, const Binding *binding) {
    const SymbolInfo *info = info_of(compiler, symbol);
    const Binding *other = find_binding(compiler, info);
    const ScriptRequest *request = compiler->request;
    /* A macro's own names hide any from outside it, so that it fits into every script. */
    if (compiler->macro_use != 0 && other == info->top_level)
        return;
    if (other) {
        bool ask = other->kind == BINDING_SPRITE && request->find_sprite;
        error_name_clash(compiler, binding->place, symbol, describe_binding(other),
                         ask ? request->find_sprite(request->context, symbol->text) : other->place);
    } else if (binding->kind == BINDING_MACRO && symbol->form) {
        error_name_clash(compiler, binding->place, symbol, "an instruction", NO_PLACE);
    } else if (is_built_in_value(info)) {
        error_name_clash(compiler, binding->place, symbol, "built in", NO_PLACE);
    } else if (compiler->depth == 0 && (info->was_local || info->was_ambiguous)) {
        /* This starts a second pass. Declarations come first in that, so it reports the clash
         * at the local, and a `text` or a `parent.x` above knows what the name stands for. */
        should_report_unknown(compiler, symbol, binding->place);
    }
}

static Binding *copy_binding(Arena *arena, const Binding *binding) {
    return memcpy(arena_take(arena, sizeof *binding), binding, sizeof *binding);
}

void bind_locally(Compiler *compiler, Binding **link, Binding binding) {
    binding.macro_use = compiler->macro_use;
    binding.link = link;
    binding.hidden = *link;
    binding.older = compiler->scope.newest_binding;
    *link = compiler->scope.newest_binding = copy_binding(&compiler->bindings, &binding);
}

void declare(Compiler *compiler, Symbol *symbol, Binding binding) {
    check_clash(compiler, symbol, &binding);
    SymbolInfo *info = symbol->info;
    if (compiler->depth > 0) {
        info->was_local = true;
        bind_locally(compiler, &info->local, binding);
    } else if (!info->top_level) {
        info->top_level = copy_binding(&compiler->permanent, &binding);
    }
}

static SymbolInfo *info_named(Compiler *compiler, const char *name) {
    return info_of(compiler, symbols_intern(&compiler->symbols, name, strlen(name)));
}

Value sequence_value(acc_sequence sequence) {
    Value value = constant(TYPE_NUMBER, sequence.first);
    value.sprites = sequence.count;
    value.origin = ORIGIN_SPRITE;
    return value;
}

void declare_sprites(Compiler *compiler) {
    const acc_sprites *sprites = compiler->request->sprites;
    if (!sprites)
        return;
    compiler->assembler.summary.sprites_key = acc_sprites_key(sprites);
    for (uint32_t i = 0; i < acc_sequence_count(sprites); i++) {
        acc_sequence sequence = acc_sequence_at(sprites, i);
        Binding binding = {.kind = BINDING_SPRITE, .value = sequence_value(sequence)};
        info_named(compiler, sequence.name)->top_level =
            copy_binding(&compiler->permanent, &binding);
    }
    for (uint32_t i = 0; i < acc_font_count(sprites); i++)
        info_named(compiler, acc_font_at(sprites, i).name)->font = i + 1;
}

Symbol *name_operand(Compiler *compiler, const Expression *operand, const char *what) {
    if (operand->kind != EXPRESSION_NAME) {
        if (operand->kind != EXPRESSION_ERROR)
            error_in(compiler, operand, "expected the name of %s", what);
        return NULL;
    }
    const Binding *binding = find_binding(compiler, info_of(compiler, operand->symbol));
    if (!binding || binding->kind != BINDING_PARAMETER)
        return operand->symbol;
    if (!binding->alias && (binding->text || binding->value.type != TYPE_ERROR))
        error_in(compiler, operand, "'%s' must be given the name of %s, not a value",
                 operand->symbol->text, what);
    return binding->alias;
}

void add_name(Compiler *compiler, Symbol *symbol, acc_name_kind kind, acc_name_record record,
              Place place) {
    Assembler *assembler = &compiler->assembler;
    if (assembler->names[kind].count == ACC_MAX_NAMES)
        error_over_limit(compiler, place,
                         "there are more names of this kind than the limit of 65,535");
    record.name = add_string(assembler, symbol ? symbol->text : "");
    ARRAY_PUSH(&assembler->names[kind], record);
    if (symbol && !info_of(compiler, symbol)->numbers[kind])
        symbol->info->numbers[kind] = (uint32_t)assembler->names[kind].count;
}

uint32_t name_number(Compiler *compiler, Symbol *symbol, acc_name_kind kind, Place place) {
    if (!info_of(compiler, symbol)->numbers[kind])
        add_name(compiler, symbol, kind, (acc_name_record){0}, place);
    return (uint16_t)(symbol->info->numbers[kind] - 1);
}

bool enter_scope(Compiler *compiler, Place place, Scope *outer) {
    if (compiler->depth == NESTING_LIMIT) {
        error_over_limit(compiler, place, NESTING_LIMIT_MESSAGE);
        return false;
    }
    compiler->depth++;
    Scope *scope = &compiler->scope;
    *outer = *scope;
    scope->code = NULL;
    scope->start = (uint32_t)compiler->assembler.code.count;
    scope->binding_mark = compiler->bindings;
    scope->cleared_left = 0;
    return true;
}

void leave_scope(Compiler *compiler, const Scope *outer) {
    Scope *scope = &compiler->scope;
    if (scope->code)
        scope->code->end = (uint32_t)compiler->assembler.code.count;
    for (Binding *ended = scope->newest_binding; ended != outer->newest_binding;
         ended = ended->older)
        *ended->link = ended->hidden;
    end_locals(&compiler->assembler, outer->locals);
    arena_rewind(&compiler->bindings, &scope->binding_mark);
    *scope = *outer;
    compiler->depth--;
}

static uint32_t take(Compiler *compiler, uint32_t *in_use, uint16_t *most, Place place) {
    if (*in_use == ACC_MAX_SLOTS) {
        error_over_limit(compiler, place, "this needs more values at once than the limit of 1,024");
        return 0;
    }
    if (++*in_use > *most)
        *most = (uint16_t)*in_use;
    return *in_use - 1;
}

uint32_t take_temporary(Compiler *compiler, Place place) {
    return take(compiler, &compiler->scope.temporaries, &compiler->assembler.summary.temporaries,
                place);
}

uint32_t take_local(Compiler *compiler, Place place) {
    return take(compiler, &compiler->scope.locals, &compiler->assembler.summary.locals, place);
}

Slot take_slot(Compiler *compiler, Place place) {
    /* A value that lives within one frame fits a temporary. A local would make every object larger.
     */
    return compiler->scope.frame ? (Slot){SLOT_TEMPORARY, take_temporary(compiler, place)}
                                 : (Slot){SLOT_LOCAL, take_local(compiler, place)};
}
