/* Reads a script and its includes, and feeds their statements to the compiler.
 *
 * The first pass compiles each statement as it is read, in little memory. If that meets a name
 * which is not declared yet, a second pass starts again and compiles all the declarations first. */
#include "acc/compiler/compiler.h"
#include "acc/compiler/optimizer/optimizer.h"
#include "base/path.h"

#include <stdlib.h>

/* A statement that the second pass puts off until it has read all the declarations. */
typedef struct Deferred {
    const Statement *statement;
    Expansion *expansions;
    uint32_t file;
} Deferred;

typedef struct ScriptFile {
    const Source *source;
    const char *name; /* relative to the main script's folder, so the same wherever that lies */
} ScriptFile;

typedef struct Pass {
    Compiler compiler;
    ScriptParser parser;
    Arena trees;
    const Source *unskimmed; /* the main script, until find_hiding_macros has read it */
    ScriptFile file;         /* the one that is being parsed */
    uint32_t include_depth;
    ARRAY(bool) was_parsed; /* by each source's number */
    ARRAY(Deferred) deferred;
} Pass;

static void compile_code(Compiler *compiler, const Statement *statement) {
    if (compiler->opening == OPENING_CLOSED || !compile_opening(compiler, statement))
        compile_statement(compiler, statement);
}

static void parse_once(Pass *pass, ScriptFile file) {
    while (pass->was_parsed.count <= file.source->number)
        ARRAY_PUSH(&pass->was_parsed, false);
    if (pass->was_parsed.items[file.source->number])
        return;
    pass->was_parsed.items[file.source->number] = true;

    Assembler *assembler = &pass->compiler.assembler;
    ScriptFile outer = pass->file;
    uint32_t outer_number = assembler->file;
    pass->file = file;
    assembler->file = add_string(assembler, file.name);
    pass->compiler.stopped |= !script_parse(&pass->parser, file.source);
    pass->file = outer;
    assembler->file = outer_number;
}

static void include(Pass *pass, const Expression *path) {
    Compiler *compiler = &pass->compiler;
    const ScriptRequest *request = compiler->request;
    if (path->kind != EXPRESSION_TEXT)
        return;
    if (pass->include_depth == NESTING_LIMIT) {
        error_over_limit(compiler, path->place, NESTING_LIMIT_MESSAGE);
        return;
    }
    const Source *source =
        request->open_include(request->include_context, pass->file.source, path->text, path->place);
    if (!source) {
        note_expansions(compiler, compiler->expansions);
        compiler->names_missing = true;
        return;
    }
    char *folder = path_folder(pass->file.name), *name = path_join(folder, path->text);
    Expansion expansion = {path->place, NULL, compiler->expansions, NULL};
    compiler->expansions = &expansion;
    pass->include_depth++;
    parse_once(pass, (ScriptFile){source, name});
    pass->include_depth--;
    compiler->expansions = expansion.outer;
    free(folder);
    free(name);
}

static ParseAction take_statement(void *context, Statement *statement) {
    Pass *pass = context;
    Compiler *compiler = &pass->compiler;
    compiler->unclosed_block = pass->parser.unclosed_block;
    /* What an include keeps lies after it in the arena, so the include must be kept too. */
    bool keep = statement->kind == STATEMENT_MACRO || statement->kind == STATEMENT_INCLUDE;
    if (statement->kind == STATEMENT_INCLUDE) {
        include(pass, statement->operands);
    } else if (statement_rules[statement->kind].declares) {
        compile_statement(compiler, statement);
    } else if (compiler->knows_all_names) {
        ARRAY_PUSH(&pass->deferred,
                   (Deferred){statement, keep_expansions(compiler), compiler->assembler.file});
        keep = true;
    } else {
        compile_code(compiler, statement);
    }
    return compiler->stopped ? PARSE_STOP : keep ? PARSE_KEEP : PARSE_DISCARD;
}

static void annotate_error(void *context) {
    Compiler *compiler = &((Pass *)context)->compiler;
    note_expansions(compiler, compiler->expansions);
}

static bool is_macro(void *context, const Symbol *word) {
    Pass *pass = context;
    if (pass->unskimmed)
        find_hiding_macros(&pass->compiler, pass->unskimmed);
    pass->unskimmed = NULL;
    return word->info && word->info->hides_instruction;
}

static void run_pass(Pass *pass, const Source *script) {
    Compiler *compiler = &pass->compiler;
    pass->parser = (ScriptParser){.diagnostics = compiler->diagnostics,
                                  .symbols = &compiler->symbols,
                                  .trees = &pass->trees,
                                  .take = take_statement,
                                  .annotate = annotate_error,
                                  .context = pass,
                                  .is_macro = is_macro};
    pass->unskimmed = script;
    origins_begin(compiler);
    arena_take(&compiler->bindings, 0); /* so that leaving a block does not free a chunk */
    declare_sprites(compiler);
    parse_once(pass, (ScriptFile){script, path_name(script->path)});
    for (size_t i = 0; i < pass->deferred.count && !compiler->stopped; i++) {
        const Deferred *deferred = &pass->deferred.items[i];
        compiler->expansions = deferred->expansions;
        compiler->assembler.file = deferred->file;
        compile_code(compiler, deferred->statement);
    }
    if (compiler->stopped)
        return;
    assemble_stop(&compiler->assembler, ACC_OP_END);
    resolve_labels(compiler);
    mark_sprite_variables(compiler);
}

static void pass_free(Pass *pass) {
    Compiler *compiler = &pass->compiler;
    assembler_free(&compiler->assembler);
    symbols_free(&compiler->symbols);
    arena_free(&compiler->permanent);
    arena_free(&compiler->bindings);
    free(compiler->opening_events.items);
    free(compiler->block_events.items);
    free(compiler->jumps.items);
    free(compiler->event_uses.items);
    free(compiler->origins.items);
    free(compiler->flows.items);
    arena_free(&pass->trees);
    free(pass->was_parsed.items);
    free(pass->deferred.items);
}

void script_constants_free(ScriptConstants *constants) {
    free(constants->all.items);
    arena_free(&constants->strings);
}

bool script_compile(const Source *script, const ScriptRequest *request, Diagnostics *diagnostics,
                    Buffer *bytes) {
    size_t earlier_errors = diagnostics->error_count;
    Pass fresh = {.compiler = {.request = request, .diagnostics = diagnostics}};
    Pass pass = fresh;
    run_pass(&pass, script);
    if (pass.compiler.needs_all_names) {
        /* The second pass meets the first one's errors again, and the diagnostics drop repeats. */
        pass_free(&pass);
        if (request->constants)
            request->constants->all.count = 0;
        pass = fresh;
        pass.compiler.knows_all_names = true;
        run_pass(&pass, script);
    }
    bool compiled = diagnostics->error_count == earlier_errors && !pass.compiler.stopped &&
                    !diagnostics_flooded(diagnostics) && !request->sprites_broken;
    if (compiled && !request->skips_optimizer)
        optimize(&pass.compiler.assembler, request->sprites);
    if (compiled)
        assembler_finish(&pass.compiler.assembler, bytes);
    pass_free(&pass);
    return compiled;
}
