/* The table of targets, and what they share. */
#include "tests/fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Target targets[] = {
    {"script", take_script},     {"lists", take_lists},
    {"aseprite", take_aseprite}, {"chart", take_chart},
    {"built", take_built},       {"png", take_png},
    {"apng", take_apng},         {"ase", take_image},
    {"images", take_image},      {"texturepacker", take_texture_packer},
    {"sparrow", take_sparrow},   {"libgdx", take_libgdx},
    {"bmfont", take_bmfont},     {"kerning", take_kerning},
    {"format", take_format},     {"protocol", take_protocol},
    {"editing", take_editing},
};
const int target_count = COUNT_OF(targets);

void promise_broken(const char *file, int line, const char *promise) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, promise);
    abort();
}

Bytes take_front(Bytes *bytes, size_t size) {
    Bytes front = {bytes->start, size < bytes->size ? size : bytes->size};
    *bytes = (Bytes){front.start + front.size, bytes->size - front.size};
    return front;
}

uint8_t *copy_of(Bytes bytes) {
    return memcpy(memory_resize(NULL, bytes.size, 1), bytes.start, bytes.size);
}

void finish_work(Diagnostics *diagnostics, bool succeeded) {
    Buffer text = {0};
    diagnostics_format(diagnostics, false, &text);
    REQUIRE(succeeded == (diagnostics->error_count == 0) && (succeeded || text.count > 0));
    free(text.items);
    diagnostics_free(diagnostics);
}
