/* Edits a run, and finds its names in a program. */
#include "acc/run/run.h"

#include "acc/run/inputs.h"
#include "base/names.h"

#include <stdlib.h>
#include <string.h>

/* ---- Events ---- */

bool event_resolve(EventRef *event, const acc_program *program) {
    bool in_range = event->number < acc_name_count(program, ACC_EVENTS);
    const char *name_at_number = acc_name(program, ACC_EVENTS, event->number);
    if (!event->name) {
        event->name = in_range ? text_format("%s", name_at_number) : NULL;
        return in_range;
    }
    if (in_range && strcmp(event->name, name_at_number) == 0)
        return true;
    int32_t found = acc_find(program, ACC_EVENTS, event->name);
    if (found != ACC_NOT_FOUND)
        event->number = (uint32_t)found;
    return found != ACC_NOT_FOUND;
}

void run_set_event(Run *run, EventRef event) {
    free(run->event.name);
    run->event = event;
}

void run_add_fire(Run *run, uint32_t frame, EventRef event) {
    ARRAY_RESERVE(&run->fires, 1);
    size_t place = run->fires.count++;
    for (; place > 0 && run->fires.items[place - 1].frame > frame; place--)
        run->fires.items[place] = run->fires.items[place - 1];
    run->fires.items[place] = (Fire){frame, event};
}

void run_remove_fire(Run *run, size_t index) {
    Fire *fire = &run->fires.items[index];
    free(fire->event.name);
    memmove(fire, fire + 1, (--run->fires.count - index) * sizeof *fire);
}

void run_remove_fires_from(Run *run, uint32_t frame) {
    while (run->fires.count > 0 && run->fires.items[run->fires.count - 1].frame >= frame)
        run_remove_fire(run, run->fires.count - 1);
}

/* ---- Inputs ---- */

static Setting *find_setting(const Run *run, const char *input) {
    for (size_t i = 0; i < run->settings.count; i++)
        if (strcmp(run->settings.items[i].input, input) == 0)
            return &run->settings.items[i];
    return NULL;
}

const char *run_setting(const Run *run, const char *input) {
    const Setting *setting = find_setting(run, input);
    return setting ? setting->value : NULL;
}

void run_set_text(Run *run, const char *input, const char *value) {
    char *copy = text_format("%s", value);
    Setting *setting = find_setting(run, input);
    if (setting) {
        free(setting->value);
        setting->value = copy;
    } else {
        ARRAY_PUSH(&run->settings, (Setting){text_format("%s", input), copy});
    }
}

void run_set_input(Run *run, const char *input, double value, bool is_color) {
    char *text = is_color ? text_format("0x%08x", (uint32_t)value) : text_format("%.17g", value);
    run_set_text(run, input, text);
    free(text);
}

void run_reset_inputs(Run *run) {
    for (; run->settings.count > 0; run->settings.count--) {
        free(run->settings.items[run->settings.count - 1].input);
        free(run->settings.items[run->settings.count - 1].value);
    }
}

static EventRef event_copy(EventRef event) {
    return (EventRef){event.name ? text_format("%s", event.name) : NULL, event.number};
}

Run run_copy(const Run *run) {
    Run copy = {.event = event_copy(run->event), .seed = run->seed};
    for (size_t i = 0; i < run->fires.count; i++)
        run_add_fire(&copy, run->fires.items[i].frame, event_copy(run->fires.items[i].event));
    for (size_t i = 0; i < run->settings.count; i++)
        run_set_text(&copy, run->settings.items[i].input, run->settings.items[i].value);
    return copy;
}

void run_free(Run *run) {
    run_remove_fires_from(run, 0);
    run_reset_inputs(run);
    free(run->fires.items);
    free(run->settings.items);
    free(run->event.name);
}

/* ---- Checking ---- */

typedef const char *NameAt(const acc_program *program, uint32_t index);

static const char *event_name(const acc_program *program, uint32_t index) {
    return acc_name(program, ACC_EVENTS, index);
}

static const char *input_name(const acc_program *program, uint32_t index) {
    return run_input_at(&(Run){0}, program, index).name;
}

static bool report_unknown(const acc_program *program, bool is_event, const char *name,
                           Diagnostics *diagnostics) {
    enum { MOST_LISTED = 12 };
    const char *what = is_event ? "event" : "input";
    NameAt *name_at = is_event ? event_name : input_name;
    uint32_t count = is_event ? acc_name_count(program, ACC_EVENTS) : run_input_count(program);
    Nearest nearest = {.wanted = name};
    for (uint32_t i = 0; i < count; i++)
        nearest_offer(&nearest, name_at(program, i));

    Buffer message = {0};
    buffer_format(&message, "the script has no %s '%s'", what, name);
    nearest_suggest(&nearest, &message);
    for (uint32_t i = 0; !nearest.best && i < count && i <= MOST_LISTED; i++) {
        const char *known = name_at(program, i);
        buffer_format(&message, "%s%s", i ? ", " : "; it has ",
                      i == MOST_LISTED ? "..."
                      : *known         ? known
                                       : "0");
    }
    report(diagnostics, NO_PLACE, "%s%s", message.items, count ? "" : ", nor any other");
    free(message.items);
    return false;
}

static bool check_event(EventRef *event, const acc_program *program, Diagnostics *diagnostics) {
    if (event_resolve(event, program))
        return true;
    char *number = text_format("%u", event->number);
    report_unknown(program, true, event->name ? event->name : number, diagnostics);
    free(number);
    return false;
}

static bool check_setting(const Setting *setting, const acc_program *program,
                          Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < run_input_count(program); i++) {
        RunInput input = run_input_at(&(Run){0}, program, i);
        if (strcmp(input.name, setting->input) != 0)
            continue;
        const char *refusal = input_refusal(input.type, setting->value, &input.value);
        const char *kind = input.is_global ? "global" : "input";
        if (refusal && input.type == INPUT_TEXT)
            report(diagnostics, NO_PLACE, "the %s '%s' %s", kind, input.name, refusal);
        else if (refusal)
            report(diagnostics, NO_PLACE, "the %s '%s' %s, not '%s'", kind, input.name, refusal,
                   setting->value);
        return !refusal;
    }
    return report_unknown(program, false, setting->input, diagnostics);
}

bool run_check(Run *run, const acc_program *program, Diagnostics *diagnostics) {
    if (!program)
        return report(diagnostics, NO_PLACE,
                      "there is no script to run; a project keeps it in obj.txt");
    bool good = true;
    for (size_t i = 0; i < run->settings.count; i++)
        good &= check_setting(&run->settings.items[i], program, diagnostics);
    for (size_t i = 0; i < run->fires.count; i++)
        good &= check_event(&run->fires.items[i].event, program, diagnostics);
    return check_event(&run->event, program, diagnostics) && good;
}
