/* Expands patterns at random. */
#include "tests/acc/compiler/random_script.h"

#include "tests/support/support.h"

#include <string.h>

/* In a pattern, $e is an expression, $c a colour, $r a range, $n a count of frames, $s statements
 * that end no frame, and $S any statements. $v is a name to read and $w one to write. $d declares a
 * variable and $i an index, which lasts until the ]. $l is a new name, and $L that name again. */
// clang-format off
static const char *const leaves[] = {"$v", "$v", "$v", "$v", "$v",    "$r",  "$r", "$r", "0",
                                     "1",  "2",  "K",  "-3", "frame", "0.7", "g",  "2.5", "frame"};

static const char *const expressions[] = {
    "($e + $e)", "($e - $e)", "($e * $e)", "($e * $e + $e)", "($e - $e * $e)", "($e / $v)",
    "($e % $v)", "($v % 3)", "($r / 7)", "(-$e)", "(!$e)", "($e < $e)", "($e == $e)", "($e >= $e)", "($e ? $e : $e)",
    "($e && $e)", "($e || $e)", "sin($e)", "cos($v)", "sin($v)", "cos($r)", "sqrt($e - $v)", "abs($e)",
    "floor($e)", "atan2($v, $e)", "pow($v, 2)", "min($e, $e)", "clamp($e, 0, 9)", "rand(0, $e)",
    "lerp($e, $e, $e)", "keys(frame, 0: 1, 4: $e out_quad, 9: 0)", "at(digits, $e)", "width($v + $e)",
    "age", "sin(age / 3)", "cos(frame * K)", "self.x", "markx(arm + ($v > 2), wrist)", "length(label)",
};

static const char *const colors[] = {
    "0xffffffff", "tint", "alpha(tint, $e)", "alpha(0xff00ff00, 100 * $r)", "hsv($e, 1, $e)",
    "rgba($e, 9, $e, 255)", "lerp(tint, 0x80ff0000, $e)", "alpha(tint, lerp(255, $e, $r))",
};

static const char *const frame_statements[] = {
    "draw 1 $e $e $c", "draw ($v + $e) 0 0 $c", "draws 2 $e 1 $e $e $c", "drawr 3 1 2 0.5 $c",
    "drawsr 4 $e $e $e $e ($e % 6) $c", "drawpart 5 $e 0 0 0 $e 9 $c", "rect $e 0 $e 9 $c",
    "box hit $e $e 9 9", "emit cue $e", "setdata 1 ($v * $e) 2", "setdrawmode add", "layer ($e > 1)",
    "mirror $e", "var $d = $e", "var $d = $e", "var $d = $v", "$w = $e", "$w += $e", "$w += 1",
    "tint = $c", "label = \"{$v}\"", "text digits \"{label}{$v}\" $e 0", "if $e {\n$s}",
    "if $e < $e {\n$s} else {\n$s}", "if $e > $e && $e <= $e {\n$s}", "if !$e {\n$s}",
    "if $e == $e {\n$s}", "[repeat 3 $i {\n$s}]", "[repeat rand(0, 3) $i {\n$s}]",
    "group $e 0 rot=($e % 6) {\n$s}", "clip 0 0 $e 99 {\n$s}",
    "group mode=sub {\n$s}", "draw 1 $e parent.rot mode=fill", "self.rot = $e % 6",
    "[text digits words 0 0 as $i {\n$s}]", "if rand(0, 40) < 1 { end }",
    "if rand(0, 40) < 1 { fire B }", "if rand(0, 20) < 1 { spawn B $e 0 c=$e }",
    "if 1 {\nvar n$l = 0\nwhile n$L < 2 {\nn$L += 1\n$s}\n}",
    "if 1 {\nif $e { goto $l }\n$s$L:\n$s}",
    "if 1 {\nsetcount\n$l:\nemit cue $e\n$w += 1\ninccount\ncountjump 2 $L\n}",
};

static const char *const timed_statements[] = {
    "over $n {\n$s}", "over $n out_back {\n$s}", "over $n inout_sine {\n$s}", "over N {\n$s}",
    "play digits $e 0", "frameend", "var $d = $e", "var $d = rand(0, 6)", "if $e {\n$S}",
    "[repeat 2 $i {\n$S}]", "loop {\n$Sframeend\n}", "hold {\n$s}",
};

static const char *const counts[] = {"1", "2", "5", "N", "rand(1, 6)", "rand(N, 2 * N)", "(9 - rand(K, 6))"};
// clang-format on

enum { MAX_NAMES = 256, DEEPEST_EXPRESSION = 3, DEEPEST_BLOCK = 3 };

typedef struct Name {
    uint32_t number;
    bool is_index;
} Name;

typedef struct Writer {
    Buffer *script;
    uint64_t random;
    Name names[MAX_NAMES]; /* those in scope */
    uint32_t name_count, last_number;
    int expression_depth, block_depth;
    bool is_in_over;
} Writer;

static void expand(Writer *writer, const char *pattern);

#define PICK(writer, list) (list)[random_below(&(writer)->random, COUNT_OF(list))]

static void write_name(Writer *writer, bool is_assigned) {
    static const char *const top_level[] = {"a", "b", "c", "d"};
    uint32_t choice = random_below(&writer->random, writer->name_count + 3);
    if (choice < writer->name_count && !(is_assigned && writer->names[choice].is_index))
        buffer_format(writer->script, "v%u", writer->names[choice].number);
    else
        expand(writer, PICK(writer, top_level));
}

static void write_expression(Writer *writer) {
    bool is_leaf =
        (int)random_below(&writer->random, DEEPEST_EXPRESSION + 1) <= writer->expression_depth++;
    expand(writer, is_leaf ? PICK(writer, leaves) : PICK(writer, expressions));
    writer->expression_depth--;
}

static void write_statements(Writer *writer, bool may_yield) {
    uint32_t outer_names = writer->name_count;
    uint32_t count =
        writer->block_depth++ > DEEPEST_BLOCK ? 0 : 1 + random_below(&writer->random, 4);
    for (uint32_t i = 0; i < count; i++) {
        bool is_timed = may_yield && random_below(&writer->random, 4) > 0;
        const char *pattern =
            is_timed ? PICK(writer, timed_statements) : PICK(writer, frame_statements);
        bool was_in_over = writer->is_in_over;
        expand(writer, pattern);
        writer->is_in_over = was_in_over;
        expand(writer, "\n");
    }
    writer->block_depth--;
    writer->name_count = outer_names;
}

static void declare(Writer *writer, Name name) {
    if (name.number && writer->name_count < MAX_NAMES)
        writer->names[writer->name_count++] = name;
}

static void expand(Writer *writer, const char *pattern) {
    static const char *const ranges[] = {"(0..1)", "(K..9)", "($v..2)", "(3..<-1)"};
    uint32_t outer_names = writer->name_count, label = 0;
    Name declared = {0};
    for (const char *next = pattern; *next; next++) {
        if (*next == ']')
            writer->name_count = outer_names;
        else if (*next != '$' && *next != '[')
            buffer_append(writer->script, next, 1);
        writer->is_in_over |= *next == '{' && strncmp(pattern, "over", strlen("over")) == 0;
        if (*next != '$')
            continue;
        // clang-format off
        switch (*++next) {
        case 'e': write_expression(writer); break;
        case 'c': expand(writer, PICK(writer, colors)); break;
        case 'r': expand(writer, writer->is_in_over ? PICK(writer, ranges) : "$v"); break;
        case 'n': expand(writer, PICK(writer, counts)); break;
        case 's': case 'S': write_statements(writer, *next == 'S'); break;
        case 'v': case 'w': write_name(writer, *next == 'w'); break;
        case 'l': buffer_format(writer->script, "l%u", label = ++writer->last_number); break;
        case 'L': buffer_format(writer->script, "l%u", label); break;
        case 'd':
            declared = (Name){++writer->last_number, false};
            buffer_format(writer->script, "v%u", declared.number);
            break;
        default:
            declare(writer, (Name){++writer->last_number, true});
            buffer_format(writer->script, "v%u", writer->last_number);
        }
        // clang-format on
    }
    declare(writer, declared);
}

void write_random_script(Buffer *script, uint64_t seed) {
    Writer writer = {.script = script, .random = seed};
    expand(&writer, "input a = 2, b = -1.5, words = \"12\"\n"
                    "var c = 0.25, d = 3, tint = 0xff8040c0, label = \"7\"\n"
                    "global g = 4\n"
                    "on A {\n$S}\non B {\nframeend\n$S}\n");
}
