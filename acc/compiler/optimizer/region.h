/* The optimiser works on one region at a time: the code from one yield or top-level label up to the
 * next. No temporary holds a value from one region to another. */
#ifndef ACC_COMPILER_OPTIMIZER_REGION_H
#define ACC_COMPILER_OPTIMIZER_REGION_H

#include "acc/compiler/assembler.h"

/* A region past the first two limits is left as it is. They bound the time that one takes, and keep
 * the temporaries that it ends up with under ACC_MAX_SLOTS. */
enum { MAX_NODES = 384, MAX_PLAIN_TEMPORARIES = 64, MAX_LOOPS = 8 };

enum { NONE = -1 };
#define NO_JUMP UINT32_MAX

/* An instruction. Until it is assembled again, register MAX_PLAIN_TEMPORARIES + n stands for the
 * result of node n. */
typedef struct Node {
    acc_instruction plain;
    uint32_t offset, line, file; /* in the plain code */
    bool starts_line_range;

    /* Where it may jump: as the assembler names that, and as a plain offset. Both may be NO_JUMP.
     */
    Target label;
    uint32_t target;

    /* The lowest offset from which a jump comes here: 0 if one comes from outside the region or
     * through a label, and NO_JUMP if none does. */
    uint32_t first_source;
    bool is_loop_top; /* a jump comes back here */

    /* Its result is the only one that its readers can get. Otherwise the result is a variable's, or
     * one side of a choice, and stays in its plain temporary. */
    bool is_named;
    bool is_dead;      /* it is left out, unless a fallback needs it */
    uint16_t readers;  /* among the nodes that are not dead */
    int16_t temporary; /* that holds its result in the end, or NONE until that is chosen */

    int16_t gather; /* the one that runs just before it, or NONE */
    double shared;  /* the register that its readers are given: its own name, or an earlier one */
    double tabled;  /* its result in the row that is being worked out */

    /* A fallback is the code that works values out when the instruction that should fetch them
     * cannot. This points to the Table or Gather whose fallback the node is part of, or is NULL. */
    const void *fallback;
} Node;

/* An instruction that reads several of the object's slots at once. */
typedef struct Gather {
    uint32_t slots[ACC_GATHER_WIDTH], count;
    uint32_t temporary; /* the first */
    int position;       /* the node that it runs before */
} Gather;

/* An `over`, `hold` or `repeat` that lies wholly in the region. */
typedef struct Loop {
    int top, close; /* the first node of its body, and the node that jumps back */
    int block;      /* the local that holds its index, or NONE for a `hold` */
    double count;   /* of its rounds, or 0 if that is not a constant */
} Loop;

/* Values that were worked out for each round of a loop, or for each of an object's first frames. */
typedef struct Table {
    const Loop *loop;  /* at whose top it is read */
    acc_opcode reader; /* `row`, or one of those that may leave the work to a fallback */
    int least, most;   /* the lengths of the loop for which it has rows */
    bool is_by_age;    /* for `row.by.time` */
    uint32_t width, first_constant, first_temporary;
} Table;

/* One for each loop, one by `frame` and one by `age`. */
enum { MAX_TABLES = MAX_LOOPS + 2 };

typedef struct Region {
    Assembler *assembler; /* of the new code; it has the plain code's constants and names */
    const acc_sprites *sprites;
    bool is_input[ACC_MAX_SLOTS];
    uint32_t free_local; /* from this one on, the section uses no local */

    /* What `frame` most likely is as the region begins, or NONE if there is no telling. */
    int frame;

    /* What the tables of the rest of the program may still take, as numbers stored and as
     * instructions run to work them out. */
    int64_t table_room, table_work;

    Node nodes[MAX_NODES];
    int count;
    bool has_names; /* the passes have run */
    Loop loops[MAX_LOOPS];
    int loop_count;
    Loop *frames; /* the `over` or `hold` that ends the region, or NULL */
    Table tables[MAX_TABLES];
    int table_count;
    Gather gathers[MAX_NODES];
    int gather_count;

    /* How many values the first frame of the block works out, for the others to recall from locals.
     * They are the first that the first gather reads. */
    int hoisted;
    uint32_t temporaries; /* in use */
} Region;

static inline const char *signature_of(const Node *node) {
    return acc_instruction_forms[node->plain.opcode].signature;
}

static inline double name_of(int node) {
    return MAX_PLAIN_TEMPORARIES + node;
}

/* The node whose result a register stands for, or NONE. */
static inline int node_named(double value) {
    return value >= MAX_PLAIN_TEMPORARIES && value < ACC_FIRST_CONSTANT
               ? (int)value - MAX_PLAIN_TEMPORARIES
               : NONE;
}

static inline bool is_constant_register(double value) {
    return value >= ACC_FIRST_CONSTANT;
}

static inline double constant_in(const Region *region, double value) {
    return region->assembler->constants.items[(uint32_t)value - ACC_FIRST_CONSTANT];
}

/* For each opcode, a bit for each operand that is a register to read. */
extern const uint8_t value_operands[ACC_OP_COUNT];

/* The node's first such operand from number `from` on, or NULL. */
static inline double *value_from(Node *node, ptrdiff_t from) {
    unsigned rest = value_operands[node->plain.opcode] >> from;
    return rest ? &node->plain.operands[from + __builtin_ctz(rest)] : NULL;
}

/* Runs its body with `value` pointing to each of them. */
#define FOR_EACH_VALUE(value, node)                    \
    for (double *value = value_from(node, 0); (value); \
         (value) = value_from(node, (value) - (node)->plain.operands + 1))

/* region.c: questions about a region. */

/* The node at an offset of the plain code, or NONE. */
int node_at(const Region *region, uint32_t offset);

/* Whether the node only gives a result, which depends on nothing but its operands and the art. */
bool is_function(const Region *region, const Node *node);

/* The result of such a node. `values` has those of its operands that are registers, in order. */
double evaluate(const Region *region, const Node *node, const double *values);

/* Roughly the time that the node takes, where an addition takes 1. */
int cost_of(const Node *node);

/* The slot that a `get` or `get.local` reads; or NONE for other nodes, and for a text, which may
 * move whenever another is stored. */
int slot_read_by(const Region *region, const Node *node);
int slot_of_local(const Region *region, int local);
bool writes_slot(const Region *region, const Node *node, int slot);

/* Whether every path to node `to` passes node `from`, and leaves the slot alone from there on. The
 * slot may be NONE. */
bool is_available(const Region *region, int from, int to, int slot);

/* Counts each node's readers, and marks as dead those that need not run. */
void remove_unread(Region *region);

/* The passes, in their order. */
void name_results(Region *region);      /* values.c */
void share_results(Region *region);     /* values.c */
void find_loops(Region *region);        /* region.c */
void make_tables(Region *region);       /* tables.c */
void hoist_invariants(Region *region);  /* hoisting.c */
void gather_slots(Region *region);      /* fusion.c */
void fuse_instructions(Region *region); /* fusion.c */

/* output.c. Adds each node's plain and new offsets to `moves`. */
void assemble_region(Region *region, Ranges *moves);

/* fusion.c: starts a gather before a node; and lets the newest gather give a node's result. */
void begin_gather(Region *region, int position);
void add_to_gather(Region *region, Node *node, int slot);

#endif
