/* What the compiler knows as it works through a script. */
#ifndef ACC_COMPILER_STATE_H
#define ACC_COMPILER_STATE_H

#include "acc/compiler/assembler.h"
#include "acc/compiler/script.h"
#include "grammar/script.h"

/* TYPE_ERROR is that of an expression whose error has been reported. It fits wherever any type is
 * wanted, so one error causes no others. Names may have TYPE_TEXT, but no expression's Value does.
 */
typedef enum Type { TYPE_ERROR, TYPE_NUMBER, TYPE_COLOR, TYPE_TEXT } Type;

/* Where a value may have come from, which says whether it is a sprite's number: see origins.c. */
typedef uint32_t Origin;
enum { ORIGIN_NONE, ORIGIN_SPRITE };

/* The result of compiling an expression. */
typedef struct Value {
    union {
        double number;      /* if it is constant */
        uint32_t reference; /* if it is not: the register that holds it */
    };
    Origin origin;
    uint16_t sprites; /* if it is a sequence's name, how many sprites that has; else 0 */
    uint8_t type;     /* Type */
    bool is_constant : 1;
    bool is_fresh : 1; /* it is in a temporary that nothing else will read */
} Value;

/* What a statement does to a point: it scales it, rotates it, and moves it by x and y. */
typedef struct Transform {
    Value x, y, sx, sy, rot, color;
} Transform;

/* Where a name's value is kept while the script runs. A temporary lasts for one step. A variable
 * is declared at the top level, and a local within a block. A global is the world's. */
typedef struct Slot {
    enum { SLOT_NONE, SLOT_TEMPORARY, SLOT_VARIABLE, SLOT_LOCAL, SLOT_GLOBAL } home;
    uint32_t index;
} Slot;

/* An entry of the expansion stack: a macro use or an include that led to the current statement.
 * Errors list the stack as notes. Entries live on the C stack, until keep_expansions copies them
 * for a check that is made later. */
typedef struct Expansion {
    Place place;
    const Symbol *macro; /* NULL for an include */
    struct Expansion *outer;
    struct Expansion *kept; /* its permanent copy, once there is one */
} Expansion;

/* The offsets of a block's code. Only jumps from within it may land in it. */
typedef struct CodeRange {
    uint32_t start, end;
} CodeRange;

typedef struct Label {
    Symbol *symbol; /* NULL for the label of an unnamed event 0 */
    Target target;
    int32_t number;         /* in the file's table, once it is jumped to; else -1 */
    Place place;            /* NO_PLACE until it is defined */
    const CodeRange *block; /* NULL at the top level */
    uint8_t groups;         /* how many are open at it */
} Label;

typedef struct Macro {
    const Statement *definition;
    uint32_t file; /* that holds it, as the assembler numbers files */
    enum { MACRO_NEW, MACRO_MEASURING, MACRO_MEASURED, MACRO_UNUSABLE } state;
    bool has_labels;
    uint64_t instructions; /* the fewest that one use makes */
    uint64_t work;         /* an estimate of the compiler's effort for one use */
} Macro;

typedef enum BindingKind {
    BINDING_SPRITE,
    BINDING_CONSTANT,
    BINDING_VARIABLE,
    BINDING_GLOBAL,
    BINDING_INDEX,
    BINDING_AS,
    BINDING_PARAMETER,
    BINDING_MACRO,
    BINDING_LABEL,
} BindingKind;

/* What one declaration makes a name stand for. */
typedef struct Binding {
    BindingKind kind;
    Place place;
    Value value; /* if there is a slot, only `type` and `origin` count */
    Slot slot;
    Macro *macro;

    /* If a macro's argument is a bare name, the parameter stands for that name too. The name need
     * have no value: it may be an event's or a font's, for example. */
    Symbol *alias;
    Place alias_place;
    bool has_no_value;
    const struct Binding *sprite; /* that the name stands for; or NULL */
    struct Phrase *text;          /* that a parameter or a constant stands for; or NULL */
    Label *label; /* a macro's private label; or the one that the alias named, if private */

    /* The rest is for bindings that are made within a block, and are undone when it ends. */
    uint32_t macro_use;     /* the use of a macro in which it is visible; 0 outside any */
    struct Binding **link;  /* the member of a SymbolInfo that points to it */
    struct Binding *hidden; /* what that member pointed to before */
    struct Binding *older;  /* the local binding that was made before it */
} Binding;

/* All that one name stands for, in each namespace. */
typedef struct SymbolInfo {
    Binding *top_level, *local, *private_label;
    bool was_local;         /* some block has declared it */
    bool was_ambiguous;     /* it may have been a value, or else an alignment or a field */
    bool hides_instruction; /* see find_hiding_macros */
    Label *label;
    const struct Function *function; /* or built-in value */

    /* Its numbers, each plus one so that 0 means none. */
    uint32_t numbers[ACC_BOX_KINDS + 1]; /* by acc_name_kind */
    uint32_t font;

    /* Remembers the last list of modes, eases or the like in which it was found, and where. */
    int word;
    const char *const *words;
} SymbolInfo;

/* A `mode=`, or zeros for none. */
typedef struct ModeOption {
    Place place;
    uint8_t mode;
} ModeOption;

/* The state of the innermost block. Leaving a block restores that of the one around it. */
typedef struct Scope {
    uint32_t start;               /* the offset of its code */
    CodeRange *code;              /* made when its first label is defined */
    uint32_t locals, temporaries; /* how many are in use */
    Binding *newest_binding;
    Arena binding_mark;

    /* The slots that clear_variables set aside, and that no `var` has taken yet. */
    Slot next_cleared;
    uint32_t cleared_left;

    /* The innermost statement around this whose body cannot end a frame; or NULL. */
    const Statement *frame;
    uint32_t groups;            /* how many groups and clips are open */
    const Statement *text_body; /* the `text` whose body this lies in; or NULL */

    ModeOption mode; /* the innermost around this */

    /* The `over` or `play` to which ranges belong. */
    struct {
        bool exists;
        uint8_t ease;
        uint32_t index;    /* the local that counts its frames */
        uint32_t progress; /* the register that says how far a..b has come */
    } timer;

    /* The line that opened this block or one around it had a syntax error, so it may have been a
     * block of any kind. */
    bool in_broken_block;
} Scope;

/* A jump that is checked at the end, when all labels are known. */
typedef struct Jump {
    Place place;
    uint32_t branch; /* its index in the assembler's list */
    Label *label;    /* NULL for the jump that closes a loop, and at first for that of a `fire` */
    Expansion *expansions;
    bool closes_groups; /* it follows an `ungroup`, which is to leave the label's groups open */
} Jump;

typedef struct Event {
    Jump jump;
    EventRecord record;
} Event;

typedef ARRAY(Event) Events;

/* A `spawn` or `fire`, whose event's number is filled in at the end. */
typedef struct EventUse {
    Place place;
    uint32_t operand_offset;
    Symbol *event;   /* NULL if the event is given by number */
    uint32_t number; /* in that case */
    Expansion *expansions;
    bool fires;
    uint32_t jump; /* of a `fire`: its index in the compiler's list */
} EventUse;

typedef struct OriginRecord {
    uint32_t last_flow; /* the latest that leads from it, plus one; or 0 */
    bool is_sprite;
    bool is_local;
    int32_t variable; /* the assembler's record of the variable or local that it is; or -1 */
} OriginRecord;

/* A value of one origin becomes one of the origin `to`, but no sprite's number if `unless` is. */
typedef struct OriginFlow {
    Origin to, unless;
    uint32_t earlier; /* the flow before it from the same origin, plus one; or 0 */
} OriginFlow;

typedef struct Compiler {
    const ScriptRequest *request;
    Diagnostics *diagnostics;
    Assembler assembler;
    Symbols symbols;
    Arena permanent; /* lasts for the whole pass */
    Arena bindings;  /* is rewound when a block ends */

    bool knows_all_names; /* every top-level declaration has been read */
    bool needs_all_names; /* the first pass met an unknown name, and so a second must follow */
    bool stopped;         /* by that, by a limit or by a flood of errors */
    bool unclosed_block;  /* statements may seem deeper than was meant */
    bool names_missing;   /* a file could not be included, and it may have declared any name */
    bool declaring;       /* the value of a constant or top-level variable is being compiled */
    uint32_t errors_met;  /* repeats included */

    Scope scope;
    uint32_t depth; /* of blocks and macro uses */
    Expansion *expansions;
    uint32_t macro_use, macro_use_count; /* uses are numbered from 1 */
    uint64_t expected_work;              /* of the macro uses so far */

    /* How the script opens, which decides its first events: see compile_opening. */
    enum { OPENING_EMPTY, OPENING_CODE, OPENING_GOTOS, OPENING_CLOSED } opening;
    Events opening_events, block_events; /* numbered in this order */
    ARRAY(Jump) jumps;
    ARRAY(EventUse) event_uses;
    ARRAY(OriginRecord) origins;
    ARRAY(OriginFlow) flows;
} Compiler;

#endif
