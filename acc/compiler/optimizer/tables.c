/* Works out now, into tables, the values that depend only on a loop's round or on the time. */
#include "acc/compiler/optimizer/region.h"

#include "runtime/vm/arithmetic.h"

/* A table of more numbers than this would crowd the processor's caches. */
enum { LARGEST_TABLE = 4096 };

/* What a table takes as given. */
enum { GIVEN_INDEX = 1, GIVEN_FRAME = 2, GIVEN_AGE = 4, GIVEN_FUNCTIONS = 8 };

/* The nodes whose results follow from what is given, and those among them that other nodes read. */
typedef struct Plan {
    bool is_known[MAX_NODES], is_column[MAX_NODES];
    int width, cost;
    bool reads_frame;
} Plan;

static bool is_given(const Region *region, const Loop *loop, const Node *node, int given) {
    switch (node->plain.opcode) {
    case ACC_OP_EASE:
    case ACC_OP_EASE_OPEN:
    case ACC_OP_GET_LOCAL:
        return given & GIVEN_INDEX && node->plain.operands[1] == loop->block;
    case ACC_OP_FRAME:
        return given & GIVEN_FRAME;
    case ACC_OP_AGE:
        return given & GIVEN_AGE;
    default:
        return given & GIVEN_FUNCTIONS && is_function(region, node);
    }
}

/* The offset up to which the node may skip code as a matter of course, or 0. */
static uint32_t end_of_choice(const Node *node) {
    acc_opcode opcode = node->plain.opcode;
    bool rarely_jumps = opcode == ACC_OP_BEGIN || opcode == ACC_OP_GROUP || opcode == ACC_OP_CLIP;
    return node->target == NO_JUMP || rarely_jumps ? 0 : node->target;
}

/* An old object runs the fallback of a table by time in every frame. So that table takes nothing
 * from under a condition, which the plain code might skip. */
static void make_plan(Region *region, const Table *table, int given, Plan *plan) {
    const Loop *loop = table->loop;
    uint32_t conditional_end = 0;
    *plan = (Plan){0};
    for (int i = loop->top; i < loop->close; i++) {
        Node *node = &region->nodes[i];
        if (node->is_dead)
            continue;
        bool is_known = node->is_named && node->offset >= conditional_end &&
                        is_given(region, loop, node, given);
        if (table->reader == ACC_OP_ROW_BY_TIME)
            conditional_end = MAX(conditional_end, end_of_choice(node));
        FOR_EACH_VALUE (value, node)
            is_known &= is_constant_register(*value) ||
                        (node_named(*value) != NONE && plan->is_known[node_named(*value)]);
        plan->is_known[i] = is_known;
        plan->cost += is_known ? cost_of(node) : 0;
        plan->reads_frame |= is_known && node->plain.opcode == ACC_OP_FRAME;
        FOR_EACH_VALUE (value, node) {
            int source = node_named(*value);
            if (!is_known && source != NONE && plan->is_known[source]) {
                plan->width += !plan->is_column[source];
                plan->is_column[source] = true;
            }
        }
    }
}

static void add_row(Region *region, const Table *table, const Plan *plan, double index,
                    double count) {
    for (int i = table->loop->top; i < table->loop->close; i++) {
        Node *node = &region->nodes[i];
        if (!plan->is_known[i])
            continue;
        double values[ACC_MAX_OPERANDS] = {0}, *next = values;
        FOR_EACH_VALUE (value, node)
            *next++ = is_constant_register(*value) ? constant_in(region, *value)
                                                   : region->nodes[node_named(*value)].tabled;
        if (node->plain.opcode == ACC_OP_EASE)
            node->tabled = acc_ease((uint32_t)node->plain.operands[2], index, count);
        else if (node->plain.opcode == ACC_OP_EASE_OPEN)
            node->tabled = acc_key_progress(index, 0, count, node->plain.operands[2]);
        else if (node->plain.opcode == ACC_OP_FRAME && table->reader == ACC_OP_ROW_TIMED)
            node->tabled = region->frame + index;
        else
            node->tabled = is_function(region, node) ? evaluate(region, node, values) : index;
        if (plan->is_column[i])
            add_constant(region->assembler, node->tabled);
    }
}

/* What a table must save to be worth having, as cost_of counts. One by time is long, and an old
 * object gains nothing from it. */
static int break_even(const Table *table, int width) {
    if (table->reader == ACC_OP_ROW)
        return 2 * DIVIDE_UP(width, ACC_ROW_WIDTH);
    return table->reader == ACC_OP_ROW_BY_TIME ? 7 : 4;
}

/* False if the table would be too large, or of no use. */
static bool make_table(Region *region, Table table, int given) {
    const Loop *loop = table.loop;
    int rows = (table.most - table.least + 1) * (table.most + table.least) / 2;
    if (rows > region->table_room)
        return false;
    Plan plan;
    make_plan(region, &table, given, &plan);
    int size = rows * plan.width, work = rows * (loop->close - loop->top);
    if (plan.width == 0 || plan.width > (table.reader == ACC_OP_ROW ? UINT8_MAX : ACC_ROW_WIDTH) ||
        (table.reader == ACC_OP_ROW_TIMED && !plan.reads_frame) ||
        plan.cost <= break_even(&table, plan.width) ||
        size > MIN(LARGEST_TABLE, region->table_room) || work > region->table_work)
        return false;
    region->table_room -= size;
    region->table_work -= work;

    table.width = (uint32_t)plan.width;
    table.first_constant = ACC_FIRST_CONSTANT + (uint32_t)region->assembler->constants.count;
    table.first_temporary = region->temporaries;
    region->temporaries += DIVIDE_UP(table.width, ACC_ROW_WIDTH) * ACC_ROW_WIDTH;
    for (int count = table.least; count <= table.most; count++)
        for (int index = 0; index < count; index++)
            add_row(region, &table, &plan, index, count);

    Table *kept = &region->tables[region->table_count++];
    *kept = table;
    for (int i = loop->top, column = 0; i < loop->close; i++) {
        Node *node = &region->nodes[i];
        node->is_dead |= plan.is_known[i];
        if (plan.is_known[i] && table.reader != ACC_OP_ROW)
            node->fallback = kept;
        if (plan.is_column[i])
            node->temporary = (int16_t)(table.first_temporary + column++);
    }
    return true;
}

/* What a register holds if each `rand` goes this fraction of the way up its range. NaN if it
 * depends on anything else, or on too much. */
static double value_by_luck(Region *region, double source, double luck, int depth) {
    if (is_constant_register(source))
        return constant_in(region, source);
    if (node_named(source) == NONE || depth == 0)
        return NAN;
    Node *node = &region->nodes[node_named(source)];
    double values[ACC_MAX_OPERANDS] = {0}, *next = values;
    FOR_EACH_VALUE (value, node)
        *next++ = value_by_luck(region, *value, luck, depth - 1);
    if (node->plain.opcode == ACC_OP_RAND)
        return acc_lerp(values[0], values[1], luck);
    return is_function(region, node) ? evaluate(region, node, values) : NAN;
}

/* Particles often last for a random number of frames. This only guesses the range of that, since a
 * block of any other length has the fallback. */
static bool guess_lengths(Region *region, Table *table) {
    enum { DEPTH = 4 };
    double count = region->nodes[table->loop->top - 1].plain.operands[1];
    double first = acc_whole(value_by_luck(region, count, 0, DEPTH));
    double last = acc_whole(value_by_luck(region, count, 0.999, DEPTH));
    double least = acc_max(acc_min(first, last), 1), most = acc_max(first, last);
    if (!(least <= most && most <= UINT8_MAX))
        return false;
    table->least = (int)least;
    table->most = (int)most;
    return true;
}

/* Tries the tables that would hold the most first. */
static void make_table_of_rounds(Region *region, const Loop *loop) {
    bool is_frames = loop == region->frames;
    Table table = {.loop = loop, .reader = ACC_OP_ROW_COUNTED};
    if (loop->count >= 1 && loop->count <= LARGEST_TABLE) {
        table.least = table.most = (int)loop->count;
        table.reader = ACC_OP_ROW_TIMED;
        if (is_frames && region->frame != NONE &&
            make_table(region, table, GIVEN_INDEX | GIVEN_FRAME | GIVEN_FUNCTIONS))
            return;
        table.reader = ACC_OP_ROW;
    } else if (!is_frames || loop->block == NONE || loop->count != 0 ||
               !guess_lengths(region, &table)) {
        return;
    }
    if (!make_table(region, table, GIVEN_INDEX | GIVEN_FUNCTIONS))
        make_table(region, table, GIVEN_INDEX);
}

void make_tables(Region *region) {
    for (const Loop *loop = region->loops; loop < region->loops + region->loop_count; loop++)
        make_table_of_rounds(region, loop);
    for (int is_by_age = 0; region->frames && is_by_age < 2; is_by_age++)
        make_table(region,
                   (Table){.loop = region->frames,
                           .reader = ACC_OP_ROW_BY_TIME,
                           .least = ACC_ROWS_BY_TIME,
                           .most = ACC_ROWS_BY_TIME,
                           .is_by_age = is_by_age},
                   GIVEN_FUNCTIONS | (is_by_age ? GIVEN_AGE : GIVEN_FRAME));
    if (region->table_count > 0)
        remove_unread(region);
}
