/* Which inputs matter to a run. */
#include "acc/run/inputs.h"
#include "acc/run/uses.h"
#include "tests/support/scripts.h"

#include <stdlib.h>

static const char script[] = "input a, b, c, name = \"Ada\"\n"
                             "global g, h\n"
                             "macro bar w { rect 0 0 w 1 0xffffffff }\n"
                             "on Nothing { hold { } }\n"
                             "on Plain { hold { bar a } }\n"
                             "on Late { over 900 { }\n if rand(0, 9) > 8 { bar (b + h) } }\n"
                             "on Writes { a = 1\n name = \"Bo\"\n spawn Nothing 0 0 b=2 }\n"
                             "on Text { bar length(name) }\n"
                             "on Jumps { goto Plain }\n"
                             "on Fires { fire Late }\n"
                             "on Child { hold { bar (a + parent.c + g) } }\n"
                             "on Spawns { spawn Child 0 0\n hold { } }\n"
                             "on Attaches { spawn Child 0 0 attached\n hold { } }\n"
                             "on Grandparent { spawn Attaches 0 0 attached\n hold { } }\n"
                             "on Passes { spawn Plain 0 0 a=b }\n";

static const struct {
    const char *event, *fired, *inputs;
} cases[] = {
    {"Nothing", NULL, ""},       {"Plain", NULL, " a"},       {"Late", NULL, " b h"},
    {"Writes", NULL, ""},        {"Text", NULL, " name"},     {"Jumps", NULL, " a"},
    {"Fires", NULL, " b h"},     {"Child", NULL, " a c g"},   {"Spawns", NULL, " g"},
    {"Attaches", NULL, " c g"},  {"Grandparent", NULL, " g"}, {"Passes", NULL, " b"},
    {"Plain", "Late", " a b h"},
};

static EventRef event_named(const acc_program *program, const char *name) {
    EventRef event = {text_format("%s", name), 0};
    ck_assert(event_resolve(&event, program));
    return event;
}

START_TEST(an_input_is_used_if_any_path_of_the_run_reads_it) {
    const acc_program *program = program_of(script);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = {.event = event_named(program, cases[i].event)};
        if (cases[i].fired)
            run_add_fire(&run, 5, event_named(program, cases[i].fired));
        bool *used = inputs_used(&run, program);
        const char *names = cases[i].event;
        for (uint32_t input = 0; input < run_input_count(program); input++)
            if (used[input])
                names = format_text("%s %s", names, run_input_at(&run, program, input).name);
        ck_assert_str_eq(names, format_text("%s%s", cases[i].event, cases[i].inputs));
        free(used);
        run_free(&run);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_input_is_used_if_any_path_of_the_run_reads_it);
}
