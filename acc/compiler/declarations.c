/* Constants, variables and inputs, and assignments to them. */
#include "acc/compiler/text.h"

#include <math.h>
#include <stdlib.h>

static Value initial_value(Compiler *compiler, const Expression *setting) {
    return setting_value(setting) ? compile_expression(compiler, setting_value(setting))
                                  : constant(TYPE_NUMBER, 0);
}

static Value constant_value(Compiler *compiler, const Expression *setting, const char *rule) {
    compiler->declaring = true;
    Value value = initial_value(compiler, setting);
    compiler->declaring = false;
    return value.is_constant ? value : error_in(compiler, setting_value(setting), "%s", rule);
}

static bool declares_text(Compiler *compiler, const Expression *setting) {
    return setting_value(setting) && is_text(compiler, setting_value(setting));
}

static Binding constant_binding(Compiler *compiler, const Expression *setting) {
    static const char rule[] = "a constant cannot depend on variables, time or chance";
    if (declares_text(compiler, setting))
        return bind_text_constant(compiler, setting, rule);
    Value value =
        setting_value(setting)
            ? constant_value(compiler, setting, rule)
            : error_in(compiler, setting, "a constant needs a value; the form is: const %s",
                       statement_forms[STATEMENT_CONST].operands);
    return (Binding){.kind = BINDING_CONSTANT, .place = setting->place, .value = value};
}

static void export_constant(ScriptConstants *constants, const char *name, const Binding *binding) {
    ScriptConstant exported = {.name = arena_text(&constants->strings, name, strlen(name)),
                               .number = binding->value.number,
                               .is_color = binding->value.type == TYPE_COLOR};
    if (binding->text) {
        Buffer text = {0};
        spell_phrase(binding->text, &text);
        exported.text = arena_text(&constants->strings, text.items ? text.items : "", text.count);
        free(text.items);
    }
    ARRAY_PUSH(&constants->all, exported);
}

static void declare_constant(Compiler *compiler, const Expression *setting) {
    Binding binding = constant_binding(compiler, setting);
    declare(compiler, setting->parts->symbol, binding);
    if (compiler->depth == 0 && compiler->request->constants)
        export_constant(compiler->request->constants, setting->parts->symbol->text, &binding);
}

static Binding variable_binding(const Expression *setting, Type type, Slot slot) {
    return (Binding){
        .kind = BINDING_VARIABLE, .place = setting->place, .value.type = type, .slot = slot};
}

static Value starting_value(Compiler *compiler, const Expression *setting, const char *rule) {
    if (declares_text(compiler, setting))
        return compile_initial_text(compiler, setting_value(setting), rule);
    Value value = constant_value(compiler, setting, rule);
    return isfinite(value.number) ? value
                                  : error_in(compiler, setting_value(setting),
                                             "a variable must start as a finite value");
}

static uint16_t name_flags(Type type) {
    return type == TYPE_COLOR ? ACC_NAME_COLOR : type == TYPE_TEXT ? ACC_NAME_TEXT : 0;
}

static void declare_top_level(Compiler *compiler, const Expression *setting, bool is_input) {
    Assembler *assembler = &compiler->assembler;
    Value value = starting_value(
        compiler, setting, "a top-level variable starts as a constant; assign to it in an event");
    Symbol *name = setting->parts->symbol;
    uint16_t flags = name_flags(value.type);
    uint32_t index = add_variable(assembler, name->text, value.number, flags);
    if (index == ACC_MAX_SLOTS)
        error_over_limit(compiler, setting->place,
                         "there are more top-level variables than the limit of 1,024");
    Binding variable = variable_binding(setting, value.type, (Slot){SLOT_VARIABLE, index});
    variable.value.origin = variable_origin(compiler, false, (int32_t)index);
    note_stored(compiler, &variable, value);
    declare(compiler, name, variable);
    if (is_input)
        add_name(compiler, name, ACC_INPUTS,
                 (acc_name_record){.index = (uint16_t)index, .flags = flags}, setting->place);
}

static void declare_global(Compiler *compiler, const Expression *setting) {
    Value value =
        starting_value(compiler, setting, "a global starts as a constant, until the game sets it");
    Symbol *name = setting->parts->symbol;
    uint16_t flags = name_flags(value.type) | (value.origin == ORIGIN_SPRITE ? ACC_NAME_SPRITE : 0);
    uint32_t index = add_global(&compiler->assembler, name->text, value.number, flags);
    if (index == ACC_MAX_SLOTS)
        error_over_limit(compiler, setting->place,
                         "there are more globals than the limit of 1,024");
    declare(compiler, name,
            (Binding){.kind = BINDING_GLOBAL,
                      .place = setting->place,
                      .value = value,
                      .slot = {SLOT_GLOBAL, index}});
}

static void declare_local(Compiler *compiler, const Expression *setting) {
    Scope *scope = &compiler->scope;
    Slot slot = scope->next_cleared;
    if (scope->cleared_left > 0) {
        scope->cleared_left--;
        scope->next_cleared.index++;
    } else {
        slot = take_slot(compiler, setting->place);
    }
    uint32_t base = scope->temporaries;
    Value value =
        declares_text(compiler, setting)
            ? error_in(
                  compiler, setting_value(setting),
                  "only a top-level variable can hold text; declare it outside any block, and assign to it here")
            : initial_value(compiler, setting);
    Binding variable = variable_binding(setting, value.type, slot);
    initialize_local(compiler, setting->parts->symbol, &variable, value);
    scope->temporaries = base;
    declare(compiler, setting->parts->symbol, variable);
}

void compile_declaration(Compiler *compiler, const Statement *statement) {
    for (const Expression *setting = statement->operands; setting; setting = setting->next) {
        if (setting->kind == EXPRESSION_ERROR)
            continue;
        if (statement->kind == STATEMENT_CONST)
            declare_constant(compiler, setting);
        else if (statement->kind == STATEMENT_GLOBAL)
            declare_global(compiler, setting);
        else if (compiler->depth > 0)
            declare_local(compiler, setting);
        else
            declare_top_level(compiler, setting, statement->kind == STATEMENT_INPUT);
    }
}

static bool is_variable(const Compiler *compiler, const SymbolInfo *info) {
    const Binding *binding = find_binding(compiler, info);
    return binding && binding->kind == BINDING_VARIABLE;
}

static void error_not_variable(Compiler *compiler, const Expression *target) {
    const Symbol *name = target->symbol;
    const Binding *binding = find_binding(compiler, name->info);
    if (binding && binding->kind == BINDING_GLOBAL) {
        error_at(compiler, target->place, "'%s' is a global, which only the game can set",
                 name->text);
    } else if (binding || is_built_in_value(name->info)) {
        error_at(compiler, target->place, "only a variable can be assigned to, and '%s' is %s",
                 name->text, binding ? describe_binding(binding) : "built in");
    } else if (should_report_unknown(compiler, name, target->place)) {
        Nearest nearest = nearest_symbol(compiler, name, is_variable);
        error_unknown_variable(compiler, target->place, "variable", name, &nearest,
                               "declare it with 'var'");
    }
}

static void assign_text(Compiler *compiler, const Expression *target, const Expression *source) {
    if (source->kind == EXPRESSION_LINK)
        error_at(compiler, source->place,
                 "text takes no arithmetic; to add to it, write %s = \"{%s}...\"",
                 target->symbol->text, target->symbol->text);
    else
        store_text(compiler, source, target->symbol->info->top_level->slot.index, false);
}

void compile_assignment(Compiler *compiler, const Statement *statement) {
    const Expression *target = statement->operands, *source = target->next;
    if (target->kind == EXPRESSION_FIELD)
        assign_field(compiler, target, source);
    if (target->kind != EXPRESSION_NAME)
        return;
    const SymbolInfo *info = info_of(compiler, target->symbol);
    if (!is_variable(compiler, info)) {
        if (!is_text(compiler, source))
            compile_expression(compiler, source->kind == EXPRESSION_LINK ? source->parts : source);
        error_not_variable(compiler, target);
        return;
    }
    if (is_text(compiler, target)) {
        assign_text(compiler, target, source);
        return;
    }
    const Binding *variable = find_binding(compiler, info);
    if (is_text(compiler, source)) {
        error_text_for_value(compiler, target->symbol, variable, source);
        return;
    }
    Value value = require_type(compiler, compile_assigned(compiler, target, source),
                               variable->value.type, source);
    store_value(compiler, value, variable->slot);
    note_stored(compiler, variable, value);
}

/* A jump to one of a block's labels may skip a `var` above it. Such variables get slots that
 * nothing else in the block uses, and are set to 0 here, so that they never hold a stale value. */
void clear_variables(Compiler *compiler, const Statement *body) {
    size_t variables = 0, passable = 0;
    for (const Statement *statement = body; statement; statement = statement->next) {
        if (statement->kind == STATEMENT_VAR)
            variables += count_expressions(statement->operands);
        if (statement->kind == STATEMENT_LABEL)
            passable = variables;
    }
    for (size_t i = 0; i < passable && !compiler->stopped; i++) {
        Slot slot = take_slot(compiler, body->span.start);
        store_value(compiler, constant(TYPE_NUMBER, 0), slot);
        if (compiler->scope.cleared_left++ == 0)
            compiler->scope.next_cleared = slot;
    }
}
