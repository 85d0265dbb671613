/* Colour swatches, and the text for a colour that is picked in one. */
#include "acc/editor/lsp/request.h"

#include <math.h>
#include <stdlib.h>

/* In the order of 0xAARRGGBB. */
static const char *const channels[] = {"alpha", "red", "green", "blue"};

cJSON *answer_colors(Request *request) {
    cJSON *colors = cJSON_CreateArray();
    for (size_t i = 0; i < request->index->mentions.count; i++) {
        const Mention *mention = &request->index->mentions.items[i];
        if (mention->role != ROLE_COLOR || !source_holds(request->source, mention->span.start))
            continue;
        uint32_t value =
            (uint32_t)strtoul(source_at(request->source, mention->span.start), NULL, 16);
        cJSON *item = json_append_object(colors), *color = cJSON_AddObjectToObject(item, "color");
        for (size_t channel = 0; channel < COUNT_OF(channels); channel++, value <<= 8)
            cJSON_AddNumberToObject(color, channels[channel], (value >> 24) / 255.0);
        cJSON_AddItemToObject(item, "range", locator_range(&request->locator, mention->span));
    }
    return colors;
}

cJSON *answer_color_text(Request *request) {
    uint32_t value = 0;
    for (size_t channel = 0; channel < COUNT_OF(channels); channel++) {
        const cJSON *part = json_member(json_member(request->params, "color"), channels[channel]);
        if (!cJSON_IsNumber(part))
            return request_fail(request, RPC_INVALID_PARAMS, "the colour has no %s",
                                channels[channel]);
        value = value << 8 | (uint32_t)lround(CLAMP(part->valuedouble, 0, 1) * 255);
    }
    Buffer text = {0};
    spell_color(&text, value);
    cJSON *presentations = cJSON_CreateArray();
    cJSON_AddStringToObject(json_append_object(presentations), "label", text.items);
    free(text.items);
    return presentations;
}
