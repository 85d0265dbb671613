/* The meanings of the instructions that put a text together, piece by piece, and then draw,
 * measure or keep it. */
#include "runtime/vm/op_draw.h"
#include "runtime/vm/text.h"
#include "runtime/vm/text_pool.h"

/* Fuel for one byte of text, which costs far more than its place in the code. */
enum { BYTE_COST = 8 };

/* ---- Saying ---------------------------------------------------------------------------------- */

static Outcome say(Machine *machine, const char *piece, size_t size) {
    TextMachine *text = &machine->text;
    size_t room = text->is_cut ? 0 : ACC_MAX_TEXT - 1 - text->length;
    Outcome outcome = go_on();
    if (UNLIKELY(size > room)) {
        machine->fuel -= (int64_t)size;
        for (size = room; size > 0 && (piece[size] & 0xc0) == 0x80;)
            size--; /* to the start of a character */
        text->is_cut = true;
        outcome = fault(ACC_FAULT_TEXT_TOO_LONG);
    }
    memcpy(text->said + text->length, piece, size);
    text->length += (uint32_t)size;
    machine->fuel -= (int64_t)size * BYTE_COST;
    return outcome;
}

static Outcome spoil(Machine *machine, double value) {
    machine->text.is_spoilt = true;
    return fault(isfinite(value) ? ACC_FAULT_OUT_OF_RANGE : ACC_FAULT_NOT_FINITE);
}

Outcome acc_op_SAY(RUNNING, uint32_t string) {
    return acc_op_SAY_TEXT(machine, object, string);
}

Outcome acc_op_SAY_TEXT(RUNNING, double variable) {
    const char *piece = acc_text_of(machine->world, variable);
    return say(machine, piece, strlen(piece));
}

Outcome acc_op_SAY_NUMBER(RUNNING, double value, uint8_t width, uint8_t decimals,
                          uint8_t pads_with_zeros) {
    char room[ACC_MAX_NUMBER_TEXT];
    const char *digits =
        acc_format_number(value, (acc_number_format){width, decimals, pads_with_zeros}, room);
    return digits ? say(machine, digits, (size_t)(room + sizeof room - 1 - digits))
                  : spoil(machine, value);
}

static TextIndex *index_of(Machine *machine, double variable) {
    TextMachine *text = &machine->text;
    const char *wanted = acc_text_of(machine->world, variable);
    for (TextIndex *index = text->indexes; index < text->indexes + TEXT_INDEXES; index++)
        if (index->text == wanted)
            return index;
    TextIndex *index = &text->indexes[text->next_index++ % TEXT_INDEXES];
    *index = (TextIndex){wanted, acc_count_text(wanted), 0, wanted};
    machine->fuel -= index->counts.characters;
    return index;
}

static const char *end_of_line(const char *text) {
    while (*text && *text != '\n')
        text++;
    return text;
}

COLD Outcome acc_op_SAY_LINE(RUNNING, double variable, double line) {
    if (!isfinite(line))
        return spoil(machine, line);
    TextIndex *index = index_of(machine, variable);
    line = acc_nudged(line);
    if (line < 0 || line >= index->counts.lines)
        return go_on();
    if ((uint32_t)line < index->line) {
        index->line = 0;
        index->line_start = index->text;
    }
    const char *start = index->line_start;
    for (; index->line < (uint32_t)line; index->line++)
        start = end_of_line(start) + 1;
    machine->fuel -= start - index->line_start;
    index->line_start = start;
    return say(machine, start, (size_t)(end_of_line(start) - start));
}

COLD Outcome acc_op_WRAP(RUNNING, double width) {
    if (!isfinite(width))
        return spoil(machine, width);
    machine->text.wrap = acc_wrap_width(width);
    return go_on();
}

/* Gives what was said, or NULL if a fault has spoilt it, and starts anew. */
NEVER_INLINE static const char *take_said(TextMachine *text) {
    bool is_spoilt = text->is_spoilt;
    text->said[text->length] = '\0';
    text->length = 0;
    text->is_spoilt = text->is_cut = false;
    text->wrap = ACC_NO_WRAP;
    return is_spoilt ? NULL : text->said;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

/* A mirror moves text to the other side of its anchor, but the letters still read forwards. */
static uint8_t mirrored(uint8_t align) {
    return align & ACC_CENTER ? align : align ^ ACC_RIGHT;
}

static Outcome note_missing_glyph(Machine *machine, acc_layout *layout, Outcome outcome) {
    machine->text.missing = layout->missing;
    if (layout->missing)
        outcome.faults |= fault(ACC_FAULT_MISSING_GLYPH).faults;
    layout->missing = 0;
    return outcome;
}

Outcome acc_op_TEXT(RUNNING, uint16_t font, double x, double y, double scale, double color,
                    uint8_t align) {
    const acc_sprites *sprites = machine->world->program->sprites;
    int64_t wrap = machine->text.wrap;
    const char *said = take_said(&machine->text);
    if (!said || !sprites)
        return go_on();

    acc_draw model;
    uint32_t bits = (uint32_t)acc_color_bits(color);
    model.sx = place_draw(machine, object, &model, 0, bits, (float)x, (float)y) * (float)scale;
    model.sy = (float)scale;
    if (acc_is_mirrored(machine, object)) {
        model.sx = -model.sx;
        align = mirrored(align);
    }
    /* No glyph lies further out than this. */
    float reach =
        fabsf(model.x) + fabsf(model.y) + fabsf(model.sx) * (2.0F * UINT16_MAX * ACC_MAX_TEXT);
    if (!acc_is_color(color) || !isfinite(reach))
        return fault(ACC_FAULT_NOT_FINITE);

    acc_layout layout;
    acc_begin_layout(&layout, sprites, font, said, wrap, align);
    uint32_t count = acc_place_glyphs(&layout, &model, machine->next_draw,
                                      (uint32_t)(machine->spare_draw - machine->next_draw));
    if (UNLIKELY(layout.next))
        count += acc_skip_glyphs(&layout);
    return note_missing_glyph(machine, &layout, acc_keep_draws(machine, object, count));
}

COLD Outcome acc_op_GLYPHS(RUNNING, uint16_t font, uint8_t align) {
    TextMachine *text = &machine->text;
    const acc_sprites *sprites = machine->world->program->sprites;
    int64_t wrap = text->wrap;
    size_t size = text->length + 1;
    const char *said = take_said(text);
    text->body.next = NULL;
    if (!said || !sprites)
        return go_on();
    memcpy(text->body_text, said, size);
    acc_begin_layout(&text->body, sprites, font, text->body_text, wrap,
                     acc_is_mirrored(machine, object) ? mirrored(align) : align);
    return go_on();
}

Outcome acc_op_NEXT_GLYPH(RUNNING, double *sprite, Code past) {
    static const acc_draw model = {.sx = 1, .sy = 1};
    acc_layout *layout = &machine->text.body;
    acc_draw glyph;
    if (!acc_place_glyphs(layout, &model, &glyph, 1))
        return note_missing_glyph(machine, layout, jump_if(true, past));
    *sprite = glyph.sprite;
    Group group = {.x = acc_is_mirrored(machine, object) ? -glyph.x : glyph.x,
                   .y = glyph.y,
                   .sx = 1,
                   .sy = 1,
                   .color = ACC_WHITE,
                   .kind = GROUP_READABLE};
    return note_missing_glyph(
        machine, layout,
        acc_open_group(machine, object, &group) ? go_on() : skip_to(past, ACC_FAULT_OUT_OF_RANGE));
}

Outcome acc_op_GLYPH_INDEX(RUNNING, double *result) {
    return give_result(result, machine->text.body.characters - 1);
}

/* ---- Measuring and keeping ------------------------------------------------------------------- */

COLD Outcome acc_op_MEASURE(RUNNING, double *result, uint16_t font, uint8_t is_height) {
    int64_t wrap = machine->text.wrap;
    const char *said = take_said(&machine->text);
    if (!said)
        return give_result(result, NAN);
    acc_point size = acc_text_size(machine->world->program->sprites, font, said, wrap);
    return give_result(result, is_height ? size.y : size.x);
}

static double count_of(acc_text_counts counts, bool is_lines) {
    return is_lines ? counts.lines : counts.characters;
}

Outcome acc_op_COUNT_TEXT(RUNNING, double *result, double variable, uint8_t is_lines) {
    return give_result(result, count_of(index_of(machine, variable)->counts, is_lines));
}

COLD Outcome acc_op_COUNT_SAID(RUNNING, double *result, uint8_t is_lines) {
    const char *said = take_said(&machine->text);
    return give_result(result, said ? count_of(acc_count_text(said), is_lines) : NAN);
}

COLD Outcome acc_op_KEEP_TEXT(RUNNING, uint16_t variable, uint8_t is_for_child) {
    TextMachine *text = &machine->text;
    const acc_world *world = machine->world;
    Object *owner = is_for_child ? machine->child : object;
    uint16_t size = (uint16_t)text->length;
    const char *said = take_said(text);
    if (!owner || !said)
        return go_on();

    /* Reclaiming moves texts, and takes time in proportion to the pool. */
    bool reclaims = !text->pool_is_full && !acc_text_fits(world, size);
    if (reclaims) {
        memset(text->indexes, 0, sizeof text->indexes);
        machine->fuel -= world->text_capacity / 64;
    }
    if (acc_store_text(world, &owner->slots[variable], (TextHeader){owner->id, variable, size},
                       said, reclaims ? RECLAIM_IN_STEP : RECLAIM_NOTHING))
        return go_on();
    text->pool_is_full = true;
    return fault(ACC_FAULT_TEXTS_FULL);
}
