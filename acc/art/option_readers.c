/* Reads the values that follow an option's word in sprites.txt. */
#include "acc/art/option_readers.h"

#include "acc/art/import/kinds.h"
#include "acc/art/list_values.h"
#include "base/values.h"
#include "runtime/format/sprites.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COORDINATE = 32767, MAX_KEYS = 16 };

static bool take_integer(Cursor *cursor, const IntegerRule *rule) {
    int32_t number = 0;
    if (!value_integer(cursor->next++, rule->what, rule->min, rule->max, &number,
                       cursor->diagnostics))
        return false;
    ARRAY_PUSH(&cursor->values->numbers, number);
    return true;
}

bool read_integers(Cursor *cursor) {
    for (const IntegerRule *rule = cursor->integers; rule->what; rule++)
        if (!take_integer(cursor, rule))
            return false;
    return true;
}

bool read_optional_integer(Cursor *cursor) {
    return cursor->next->kind != LIST_NUMBER || take_integer(cursor, cursor->integers);
}

bool read_integer_pair(Cursor *cursor) {
    if (!take_integer(cursor, cursor->integers))
        return false;
    cursor->next -= cursor->next->kind != LIST_NUMBER; /* a lone number is read again */
    return take_integer(cursor, cursor->integers);
}

bool read_integer_list(Cursor *cursor) {
    bool fine = take_integer(cursor, cursor->integers);
    while (fine && cursor->next->kind == LIST_NUMBER)
        fine = take_integer(cursor, cursor->integers);
    return fine;
}

bool read_rate(Cursor *cursor) {
    const ListValue *value = cursor->next++;
    double rate = value_number(value);
    if (!(rate >= 0.001 && rate <= ACC_STEPS_PER_SECOND))
        return report(cursor->diagnostics, value->place, "fps must be a number from 0.001 to 60%s",
                      rate > 1 ? ", as each sprite is shown for at least one step" : "");
    ARRAY_PUSH(&cursor->values->numbers, rate);
    return true;
}

/* To the scanner, 8..13 is a path. */
static bool take_range(Cursor *cursor) {
    const ListValue *value = cursor->next++;
    char *text = value_text(value);
    const char *dots = strstr(text, "..");
    uint64_t first = 0, last = 0;
    bool fine =
        value->kind != LIST_STRING && parse_count(text, dots ? '.' : '\0', INT32_MAX, &first) &&
        dots == strchr(text, '.') && parse_count(dots ? dots + 2 : text, '\0', INT32_MAX, &last);
    free(text);
    if (!fine)
        return report(
            cursor->diagnostics, value->place,
            "expected a sprite's number, from 0, or a range with no spaces, as in: frames 3 4 8..13");
    ARRAY_PUSH(&cursor->values->numbers, (double)first);
    ARRAY_PUSH(&cursor->values->numbers, (double)last);
    ARRAY_PUSH(&cursor->values->places, value->place);
    return true;
}

/* Whether the value cannot be the next option: it is no word, or one such as 8-13. */
static bool is_value(const ListValue *value) {
    return value->kind == LIST_WORD ? isdigit((uint8_t)*value->text) : value->kind != LIST_NOTHING;
}

bool read_frames(Cursor *cursor) {
    bool fine = take_range(cursor);
    while (fine && is_value(cursor->next))
        fine = take_range(cursor);
    return fine;
}

static bool take_color(Cursor *cursor) {
    const ListValue *value = cursor->next++;
    char *text = value_text(value);
    uint32_t color = 0;
    bool fine = parse_color(text, &color);
    free(text);
    if (!fine)
        return report(
            cursor->diagnostics, value->place,
            "expected a colour as 0xAARRGGBB, with all eight digits; magenta is 0xffff00ff");
    if (color >> 24 == 0)
        return report(cursor->diagnostics, value->place,
                      "this colour is transparent; the opaque one is 0xff%06x", color);
    ARRAY_PUSH(&cursor->values->numbers, color);
    return true;
}

bool read_colors(Cursor *cursor) {
    bool fine = take_color(cursor);
    while (fine && is_value(cursor->next)) {
        if (cursor->values->numbers.count == MAX_KEYS)
            return report(cursor->diagnostics, cursor->next->place,
                          "this is one colour too many; the limit is %d", MAX_KEYS);
        fine = take_color(cursor);
    }
    return fine;
}

bool read_outline(Cursor *cursor) {
    return take_integer(cursor, cursor->integers) && take_color(cursor);
}

/* Reads one or more shapes of so many numbers each. */
static bool take_shapes(Cursor *cursor, size_t numbers_each, const char *form) {
    for (; cursor->next->kind == LIST_NUMBER; cursor->next++) {
        double number = value_number(cursor->next);
        if (fabs(number) > MAX_COORDINATE)
            return report(cursor->diagnostics, cursor->next->place,
                          "a mark must lie from -%d to %d", MAX_COORDINATE, MAX_COORDINATE);
        ARRAY_PUSH(&cursor->values->numbers, number);
    }
    size_t count = cursor->values->numbers.count;
    return (count > 0 && count % numbers_each == 0) ||
           report(cursor->diagnostics, cursor->next->place, "expected a number; %s", form);
}

bool read_points(Cursor *cursor) {
    return take_shapes(cursor, 2, "each point is X Y");
}

bool read_rectangles(Cursor *cursor) {
    const ListValue *first = cursor->next;
    if (!take_shapes(cursor, 4, "each rectangle is left top right bottom"))
        return false;
    const double *numbers = cursor->values->numbers.items;
    for (size_t i = 0; i < cursor->values->numbers.count; i += 4)
        if (numbers[i + 2] < numbers[i] || numbers[i + 3] < numbers[i + 1])
            return report_corner_order(cursor->diagnostics, first[i + 2].place);
    return true;
}

static bool take_align_words(Cursor *cursor, double fractions[2]) {
    bool taken[2] = {false, false};
    for (;; cursor->next++) {
        size_t i = 0;
        while (i < COUNT_OF(align_words) && !value_is_word(cursor->next, align_words[i]))
            i++;
        if (i == COUNT_OF(align_words))
            return taken[0] || taken[1];
        if (taken[i / 3])
            return false;
        taken[i / 3] = true;
        fractions[i / 3] = (double)(i % 3) / 2;
    }
}

/* Reports the next word if it is nearly a pivot's, and is no option. */
static bool check_align_spelling(const Cursor *cursor) {
    if (cursor->next->kind != LIST_WORD || is_option_word(cursor->next))
        return true;
    char *wanted = value_text(cursor->next);
    Nearest nearest = {.wanted = wanted};
    for (size_t i = 0; i < COUNT_OF(align_words); i++)
        nearest_offer(&nearest, align_words[i]);
    bool fine = !nearest.best || value_is_word(cursor->next, nearest.best) ||
                value_report_unknown(cursor->next, "pivot", &nearest, "", cursor->diagnostics);
    free(wanted);
    return fine;
}

/* Gives the four numbers of a Pivot. */
bool read_pivot(Cursor *cursor) {
    const ListValue *first = cursor->next;
    double numbers[4] = {0};
    if (first[0].kind == LIST_NUMBER && first[1].kind == LIST_NUMBER) {
        numbers[0] = value_number(cursor->next++);
        numbers[1] = value_number(cursor->next++);
    } else {
        bool has_words = take_align_words(cursor, numbers + 2);
        if (!check_align_spelling(cursor))
            return false;
        if (!has_words)
            return report(cursor->diagnostics, cursor->next->place,
                          "a pivot is X Y in pixels, or left|center|right and top|middle|bottom");
    }
    if (fabs(numbers[0]) > MAX_COORDINATE || fabs(numbers[1]) > MAX_COORDINATE)
        return report(cursor->diagnostics, first->place, "a pivot must lie from -%d to %d",
                      MAX_COORDINATE, MAX_COORDINATE);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        ARRAY_PUSH(&cursor->values->numbers, numbers[i]);
    return true;
}

/* A string's text, in which \" and \\ stand for those two characters. */
static void take_string(Cursor *cursor) {
    const ListValue *value = cursor->next++;
    char *text = text_composed(value->text, (size_t)value->length), *end = text;
    for (const char *next = text; *next; *end++ = *next++)
        next += next[0] == '\\' && (next[1] == '"' || next[1] == '\\');
    *end = '\0';
    ARRAY_PUSH(&cursor->values->texts, text);
}

bool read_layer_names(Cursor *cursor) {
    while (cursor->next->kind == LIST_STRING) {
        ARRAY_PUSH(&cursor->values->places, cursor->next->place);
        take_string(cursor);
    }
    return cursor->values->texts.count ||
           report(cursor->diagnostics, cursor->next->place,
                  "expected the name of a layer in quotes, as in: \"Sketch\"");
}

bool read_characters(Cursor *cursor) {
    const ListValue *value = cursor->next;
    if (value->kind != LIST_STRING || value->length == 0)
        return report(cursor->diagnostics, value->place,
                      "expected the characters in quotes, as in: chars \"0123456789\"");
    take_string(cursor);
    return true;
}

bool read_text_path(Cursor *cursor) {
    const ListValue *value = cursor->next++;
    if (value->kind == LIST_NOTHING || value->length == 0)
        return report(cursor->diagnostics, value->place, "expected the path of a text file");
    ARRAY_PUSH(&cursor->values->texts, value_path(value));
    return true;
}

bool read_patterns(Cursor *cursor) {
    do {
        const ListValue *value = cursor->next++;
        if (value->kind == LIST_NOTHING || value->length == 0)
            return report(cursor->diagnostics, value->place,
                          "expected a file's name or a pattern, as in: except *-old.png");
        ARRAY_PUSH(&cursor->values->texts, value_path(value));
        ARRAY_PUSH(&cursor->values->places, value->place);
    } while (cursor->next->kind == LIST_PATH || cursor->next->kind == LIST_STRING);
    return true;
}

bool read_types(Cursor *cursor) {
    do {
        const ListValue *value = cursor->next++;
        char *typed = value_text(value);
        char *extension = text_format(".%s", typed + strspn(typed, "*."));
        free(typed);
        ARRAY_PUSH(&cursor->values->texts, extension);
        if (!is_image_kind(file_kind_by_name(extension)))
            return report(
                cursor->diagnostics, value->place,
                "expected a kind of image: png, jpg, webp, gif, bmp, tga, qoi or aseprite");
    } while (cursor->next->kind != LIST_NOTHING && !is_option_word(cursor->next));
    return true;
}
