/* Lists the language's words for each role. */
#include "acc/editor/vocabulary.h"

#include "acc/art/entry.h"
#include "acc/pack/options.h"
#include "base/values.h"

#include <strings.h>

static const char *const field_summaries[ACC_FIELD_COUNT] = {
    [ACC_FIELD_x] = "The object's position in the world, across.",
    [ACC_FIELD_y] = "The object's position in the world, down.",
    [ACC_FIELD_sx] = "The object's scale across.",
    [ACC_FIELD_sy] = "The object's scale down.",
    [ACC_FIELD_rot] = "The object's angle, in radians.",
    [ACC_FIELD_color] = "A colour that multiplies all the object's draws.",
    [ACC_FIELD_depth] = "The object's order within a layer, lowest first.",
    [ACC_FIELD_facing] = "-1 while the object is mirrored, else 1.",
};

static const Term owners[] = {
    {ROLE_OWNER, "self", NULL, "This object. Its fields are its pose and its depth."},
    {ROLE_OWNER, "parent", NULL,
     "The object to which this one is attached, with its pose and its variables."},
};

static const Term line_kinds[] = {
    {ROLE_LINE_KIND, "font", "name path [options]", "Makes a font of images or of a font file."},
    {ROLE_LINE_KIND, "mark", "name sprites [options]", "Gives sprites a named point or rectangle."},
    {ROLE_LINE_KIND, "pack", "settings", "Sets options of the packer."},
};

static const struct {
    StatementKind statement;
    const char *word, *summary;
} own_words[] = {
    {STATEMENT_SPAWN, "inherit",
     "The new object starts with the scale, angle and colour in force."},
    {STATEMENT_SPAWN, "attached", "The new object's pose is relative to this one's."},
    {STATEMENT_END, "attached", "Ends the objects that are attached to this one."},
    {STATEMENT_GROUP, "upright", "The group takes only its place from those around it."},
    {STATEMENT_PLAY, "as", "Runs a block with the sprite, in place of drawing it."},
    {STATEMENT_TEXT, "as", "Runs a block for each glyph, in place of drawing it."},
};

static void add_words(Terms *terms, Role role, const char *const *words, size_t count,
                      const char *summary) {
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(terms, (Term){role, words[i], NULL, summary});
}

static void add_terms(Terms *terms, const Term *more, size_t count) {
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(terms, more[i]);
}

/* The argument of a macro, which has no form, may go to any statement. */
static void add_own_words(Terms *terms, const StatementForm *form) {
    for (size_t i = 0; i < COUNT_OF(own_words); i++)
        if (form && form->kind == own_words[i].statement)
            ARRAY_PUSH(terms, (Term){ROLE_WORD, own_words[i].word, NULL, own_words[i].summary});
    if (!form || form->kind == STATEMENT_TEXT)
        add_words(terms, ROLE_WORD, align_words, ALIGN_WORD_COUNT,
                  "An alignment: which point of the text lands on (x, y).");
}

static void add_options(Terms *terms, const StatementForm *form) {
    if (!form || !strstr(form->operands, "[options]"))
        return;
    for (size_t i = 0; option_names[i]; i++)
        ARRAY_PUSH(terms, (Term){ROLE_OPTION, option_names[i], NULL, option_summaries[i]});
    const char *wrap = statement_rules[form->kind].own_option;
    if (wrap)
        ARRAY_PUSH(terms, (Term){ROLE_OPTION, wrap, NULL, "Breaks lines at this width."});
}

static void add_list_options(Terms *terms, ListLineKind line) {
    for (PackSetting i = 0; line == LINE_SETTINGS && i < PACK_SETTING_COUNT; i++)
        if (pack_setting_shapes_result(i))
            ARRAY_PUSH(terms, (Term){ROLE_LIST_OPTION, pack_options[i].name, pack_options[i].value,
                                     pack_options[i].help});
    OptionHelp help;
    for (EntryOption i = 0; line != LINE_SETTINGS && i < ENTRY_OPTION_COUNT; i++)
        if (entry_option_help(i, line, &help))
            ARRAY_PUSH(terms, (Term){ROLE_LIST_OPTION, help.word, help.operands, help.summary});
}

static void add_for_role(Terms *terms, const Mention *where, Role role) {
    switch (role) {
    case ROLE_STATEMENT:
        for (const StatementForm *form = statement_forms;
             form < statement_forms + STATEMENT_FORM_COUNT; form++)
            ARRAY_PUSH(terms, (Term){role, form->word, form->operands, form->summary});
        break;
    case ROLE_VALUE:
    case ROLE_FUNCTION:
        for (const Function *function = functions; function->name; function++)
            if ((role == ROLE_FUNCTION) == (function->parameters != NULL))
                ARRAY_PUSH(terms,
                           (Term){role, function->name, function->parameters, function->summary});
        break;
    case ROLE_MODE:
        add_words(terms, role, mode_names, ACC_MODE_COUNT,
                  "A mode: how draws blend with what is under them.");
        break;
    case ROLE_CHANNELS:
        add_words(terms, role, (const char *const[]){"RGBA", "RGB", "A"}, 3,
                  "The channels that draws change: any of R, G, B and A.");
        break;
    case ROLE_EASE:
        add_words(terms, role, ease_names, ACC_EASE_COUNT, "An ease, which shapes a movement.");
        if (where->function)
            ARRAY_PUSH(terms, (Term){role, "step", NULL, "The value waits, and jumps at its key."});
        break;
    case ROLE_FIELD:
        for (size_t i = 0; i < ACC_FIELD_COUNT; i++)
            ARRAY_PUSH(terms, (Term){role, field_names[i], NULL, field_summaries[i]});
        ARRAY_PUSH(terms, (Term){role, "scale", NULL, "Sets both sx and sy, and reads as sx."});
        break;
    case ROLE_WORD:
        add_own_words(terms, where->form);
        break;
    case ROLE_OPTION:
        add_options(terms, where->form);
        break;
    case ROLE_OWNER:
        add_terms(terms, owners, COUNT_OF(owners));
        break;
    case ROLE_LINE_KIND:
        add_terms(terms, line_kinds, COUNT_OF(line_kinds));
        break;
    case ROLE_LIST_OPTION:
        add_list_options(terms, where->line_kind);
        break;
    default:
        break;
    }
}

void terms_add(Terms *terms, const Mention *where, Roles roles) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (roles & ROLE_BIT(role))
            add_for_role(terms, where, role);
}

void terms_add_spelt(Terms *terms, const Mention *where, Roles roles, const char *word) {
    size_t kept = terms->count;
    terms_add(terms, where, roles);
    for (size_t i = kept; i < terms->count; i++) {
        Term term = terms->items[i];
        if ((term.role == ROLE_VALUE ? strcmp : strcasecmp)(term.word, word) == 0)
            terms->items[kept++] = term;
    }
    terms->count = kept;
}

void term_spell(const Term *term, Buffer *text) {
    buffer_format(text, "%s%s", term->role == ROLE_FIELD ? "self." : "", term->word);
    if (term->role == ROLE_FUNCTION)
        buffer_format(text, "(%s)", term->operands);
    else if (term->role == ROLE_OPTION)
        buffer_format(text, "=value");
    else if (term->operands && *term->operands)
        buffer_format(text, " %s", term->operands);
}
