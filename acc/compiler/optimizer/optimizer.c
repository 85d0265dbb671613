/* Cuts the plain code into regions, passes each to the optimiser, and assembles it again. */
#include "acc/compiler/optimizer/optimizer.h"

#include "acc/compiler/optimizer/region.h"

#include <stdlib.h>

/* All of a program's tables together hold at most 512 KiB, and take milliseconds to work out. */
enum { TABLE_ROOM = 1 << 16, TABLE_WORK = 1 << 21 };

typedef struct Edge {
    uint32_t target, source;
    bool is_by_label;
} Edge;

/* Reads the plain code from its start to its end. Each `next` is the first record not yet passed.
 */
typedef struct Reader {
    Assembler plain;   /* owns only the code, the lines, the files and the branches */
    ARRAY(Edge) edges; /* by target */
    uint32_t offset, line, file;
    size_t next_line, next_file, next_branch, next_edge, next_section;
} Reader;

static acc_opcode opcode_at(const Reader *reader, uint32_t offset) {
    return (uint8_t)reader->plain.code.items[offset];
}

static uint32_t offset_after(const Reader *reader, uint32_t offset) {
    return offset + acc_instruction_forms[opcode_at(reader, offset)].size;
}

/* The u16 that starts `place` bytes into the code. */
static uint32_t index_at(const Reader *reader, uint32_t place) {
    uint16_t index;
    memcpy(&index, reader->plain.code.items + place, sizeof index);
    return index;
}

/* For the instruction at `offset`, which is the next that jumps or is further on. Gives the target,
 * or NO_JUMP. */
static Target target_of(Reader *reader, const Assembler *assembler, uint32_t offset) {
    acc_flow flow = acc_instruction_forms[opcode_at(reader, offset)].flow;
    if (flow == ACC_FLOW_NEXT || flow == ACC_FLOW_YIELD || flow == ACC_FLOW_END)
        return NO_JUMP;
    uint32_t end = offset_after(reader, offset);
    while (reader->plain.branches.items[reader->next_branch].end < end)
        reader->next_branch++;
    const Branch *branch = &reader->plain.branches.items[reader->next_branch];
    return branch->has_distance
               ? branch->target
               : assembler->labels.items[index_at(reader, end - ACC_SIZE_OF_LABEL)];
}

static int compare_edges(const void *left, const void *right) {
    const Edge *a = left, *b = right;
    return (a->target > b->target) - (a->target < b->target);
}

static void find_edges(Reader *reader, const Assembler *assembler) {
    for (uint32_t at = 0; at < reader->plain.code.count; at = offset_after(reader, at)) {
        Target target = target_of(reader, assembler, at);
        if (target != NO_JUMP)
            ARRAY_PUSH(&reader->edges,
                       (Edge){assembler->targets.items[target].offset, at,
                              !reader->plain.branches.items[reader->next_branch].has_distance});
    }
    reader->next_branch = 0;
    if (reader->edges.count > 0)
        qsort(reader->edges.items, reader->edges.count, sizeof(Edge), compare_edges);
}

static void read_node(Reader *reader, const Assembler *assembler, Node *node) {
    const Assembler *plain = &reader->plain;
    uint32_t offset = reader->offset;
    bool starts_range = false;
    for (; reader->next_line < plain->lines.count &&
           plain->lines.items[reader->next_line].offset <= offset;
         starts_range = true)
        reader->line = plain->lines.items[reader->next_line++].value;
    while (reader->next_file < plain->files.count &&
           plain->files.items[reader->next_file].offset <= offset)
        reader->file = plain->files.items[reader->next_file++].value;

    /* To copy this is quicker than to clear a node. */
    static const Node blank = {.first_source = NO_JUMP, .temporary = NONE, .gather = NONE};
    memcpy(node, &blank, sizeof blank);
    node->offset = offset;
    node->line = reader->line;
    node->file = reader->file;
    node->starts_line_range = starts_range;
    node->label = target_of(reader, assembler, offset);
    node->target = node->label == NO_JUMP ? NO_JUMP : assembler->targets.items[node->label].offset;
    reader->offset += (uint32_t)acc_decode((const uint8_t *)plain->code.items + offset,
                                           plain->code.count - offset, &node->plain);
    reader->line += acc_instruction_forms[node->plain.opcode].ends_line;
}

/* Tells the nodes of a region that ends at the reader's offset about the jumps that come to them.
 */
static void note_edges(Reader *reader, Region *region) {
    for (; reader->next_edge < reader->edges.count; reader->next_edge++) {
        Edge edge = reader->edges.items[reader->next_edge];
        if (edge.target >= reader->offset)
            break;
        int index = node_at(region, edge.target);
        if (index == NONE)
            continue;
        Node *node = &region->nodes[index];
        bool is_from_outside =
            edge.source >= reader->offset ||
            acc_flow_yields(acc_instruction_forms[opcode_at(reader, edge.source)].flow);
        node->first_source =
            edge.is_by_label || is_from_outside ? 0 : MIN(node->first_source, edge.source);
        node->is_loop_top |= edge.source >= edge.target;
        if (edge.source >= reader->offset)
            region->frame = NONE;
    }
}

/* How many locals the code up to `end` uses. Each is written before it is read. */
static uint32_t count_locals(const Reader *reader, uint32_t end) {
    uint32_t count = 0;
    for (uint32_t at = reader->offset; at < end; at = offset_after(reader, at)) {
        acc_opcode opcode = opcode_at(reader, at);
        if (opcode == ACC_OP_SET_LOCAL || opcode == ACC_OP_BEGIN)
            count = MAX(count, index_at(reader, at + 1) + (opcode == ACC_OP_BEGIN ? 2 : 1));
    }
    return count;
}

/* The temporaries that the nodes use, of those below the limit. */
static uint32_t count_temporaries(Region *region, double limit) {
    double count = 0;
    for (Node *node = region->nodes; node < region->nodes + region->count; node++) {
        if (*signature_of(node) == ACC_OPERAND_RESULT && node->plain.operands[0] < limit)
            count = MAX(count, node->plain.operands[0] + 1);
        FOR_EACH_VALUE (value, node)
            if (*value < limit)
                count = MAX(count, *value + 1);
    }
    return (uint32_t)count;
}

static void run_passes(Region *region) {
    name_results(region);
    region->temporaries = count_temporaries(region, MAX_PLAIN_TEMPORARIES);
    share_results(region);
    find_loops(region);
    make_tables(region);
    hoist_invariants(region);
    gather_slots(region);
    fuse_instructions(region);
}

/* Takes the region that starts at the reader's offset. It ends at `end` or sooner. */
static void optimize_region(Reader *reader, Region *region, uint32_t end, Ranges *moves) {
    bool is_whole = true;
    for (bool yields = false; !yields && reader->offset < end; is_whole = false) {
        region->count = region->loop_count = region->gather_count = region->hoisted = 0;
        region->table_count = 0;
        region->frames = NULL;
        while (!yields && reader->offset < end && region->count < MAX_NODES) {
            Node *node = &region->nodes[region->count++];
            read_node(reader, region->assembler, node);
            yields = acc_flow_yields(acc_instruction_forms[node->plain.opcode].flow);
        }
        note_edges(reader, region);
        region->temporaries = count_temporaries(region, ACC_FIRST_CONSTANT);
        region->has_names = is_whole && (yields || reader->offset == end) &&
                            region->temporaries <= MAX_PLAIN_TEMPORARIES;
        if (region->has_names)
            run_passes(region);
        assemble_region(region, moves);
    }
    bool is_frameend = region->nodes[region->count - 1].plain.opcode == ACC_OP_FRAMEEND;
    double frames = region->frames ? region->frames->count : is_frameend;
    bool is_known = region->frame != NONE && frames >= 1 && frames < INT16_MAX - region->frame;
    region->frame = is_known ? region->frame + (int)frames : NONE;
}

/* `moves` gives the new offset of each plain instruction. Offsets come nearly in order, so the
 * search starts around `last`, the record that served before. */
static void move_offset(const Ranges *moves, size_t *last, uint32_t *offset) {
    enum { REACH = 32 };
    size_t first = *last - MIN(*last, REACH), end = MIN(*last + REACH, moves->count);
    if (moves->items[first].offset > *offset)
        first = 0;
    if (moves->items[end - 1].offset < *offset)
        end = moves->count;
    acc_table part = {(const uint8_t *)(moves->items + first), (uint32_t)(end - first)};
    *last = first + acc_records_up_to(part, sizeof(acc_code_range), *offset) - 1;
    *offset = moves->items[*last].value;
}

static void move_offsets(Assembler *assembler, size_t plain_targets, const Ranges *moves) {
    size_t last = 0;
    for (size_t i = 0; i < plain_targets; i++)
        move_offset(moves, &last, &assembler->targets.items[i].offset);
    for (size_t i = 0; i < assembler->sections.count; i++)
        move_offset(moves, &last, &assembler->sections.items[i].offset);
    for (size_t i = 0; i < assembler->locals.count; i++) {
        move_offset(moves, &last, &assembler->locals.items[i].start);
        move_offset(moves, &last, &assembler->locals.items[i].end);
    }
}

/* The offset at which the section that the reader is in ends. */
static uint32_t end_of_section(Reader *reader, const Ranges *sections) {
    for (; reader->next_section < sections->count; reader->next_section++)
        if (sections->items[reader->next_section].offset > reader->offset)
            return sections->items[reader->next_section].offset;
    return (uint32_t)reader->plain.code.count;
}

void optimize(Assembler *assembler, const acc_sprites *sprites) {
    if (assembler->summary.temporaries == 0)
        return; /* it computes nothing */
    Reader reader = {.plain = assembler_take_code(assembler)};
    size_t plain_targets = assembler->targets.count;
    assembler->summary.temporaries = 0;
    find_edges(&reader, assembler);

    Region *region = memory_zeroed(1, sizeof *region);
    region->assembler = assembler;
    region->sprites = sprites;
    region->table_room = TABLE_ROOM;
    region->table_work = TABLE_WORK;
    for (size_t i = 0; i < assembler->names[ACC_INPUTS].count; i++)
        region->is_input[assembler->names[ACC_INPUTS].items[i].index] = true;

    Ranges moves = {0};
    while (reader.offset < reader.plain.code.count) {
        uint32_t end = end_of_section(&reader, &assembler->sections);
        region->free_local = count_locals(&reader, end);
        region->frame = 0;
        while (reader.offset < end)
            optimize_region(&reader, region, end, &moves);
    }
    ARRAY_PUSH(&moves, (acc_code_range){reader.offset, (uint32_t)assembler->code.count});
    move_offsets(assembler, plain_targets, &moves);
    /* A row is read at its full width, even from the end of the last table. */
    for (int i = 1; region->table_room < TABLE_ROOM && i < ACC_ROW_WIDTH; i++)
        add_constant(assembler, 0);

    free(moves.items);
    free(region);
    free(reader.edges.items);
    assembler_free(&reader.plain);
}
