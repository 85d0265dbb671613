/* Lists inputs and globals as one, and reads a run's settings as the types that they have. */
#include "acc/run/inputs.h"

#include "base/values.h"
#include "runtime/format/utf8.h"

#include <string.h>

uint32_t run_input_count(const acc_program *program) {
    return acc_name_count(program, ACC_INPUTS) + acc_name_count(program, ACC_GLOBALS);
}

static RunInput as_declared(const acc_program *program, uint32_t index) {
    uint32_t inputs = acc_name_count(program, ACC_INPUTS);
    bool is_global = index >= inputs;
    uint32_t number = is_global ? index - inputs : index;
    acc_input declared = (is_global ? acc_global_at : acc_input_at)(program, number);
    return (RunInput){.is_global = is_global,
                      .number = number,
                      .name = acc_name(program, is_global ? ACC_GLOBALS : ACC_INPUTS, number),
                      .type = declared.text       ? INPUT_TEXT
                              : declared.is_color ? INPUT_COLOR
                                                  : INPUT_NUMBER,
                      .initial = declared.initial,
                      .value = declared.initial,
                      .text = declared.text};
}

const char *input_refusal(InputType type, const char *text, double *value) {
    if (type == INPUT_COLOR && !parse_color(text, &(uint32_t){0}))
        return "is a colour, so it takes 0xAARRGGBB";
    if (type != INPUT_TEXT)
        return parse_number(text, value) ? NULL : "takes a number";
    if (strlen(text) > ACC_MAX_TEXT_INPUT)
        return "takes at most 65,535 bytes";
    while (*text) {
        const char *start = text;
        uint32_t character = acc_utf8_read(&text);
        if (!acc_utf8_is_well_formed(character, start, text))
            return "takes only UTF-8";
    }
    return NULL;
}

RunInput run_input_at(const Run *run, const acc_program *program, uint32_t index) {
    RunInput input = as_declared(program, index);
    const char *given = run_setting(run, input.name);
    double value = 0;
    if (given && !input_refusal(input.type, given, &value)) {
        input.value = value;
        input.text = input.type == INPUT_TEXT ? given : NULL;
    }
    return input;
}

acc_status input_apply(const RunInput *input, acc_world *world, acc_object object) {
    if (input->type == INPUT_TEXT)
        return input->is_global ? acc_set_global_text(world, input->number, input->text)
                                : acc_set_text(world, object, input->number, input->text);
    if (input->is_global)
        acc_set_global(world, input->number, input->value);
    else
        acc_set_input(world, object, input->number, input->value);
    return ACC_OK;
}
