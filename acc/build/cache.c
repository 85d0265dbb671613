/* The cache as a file, in the same container format as obj.oc and sprites.dat. */
#include "acc/build/cache.h"

#include "base/files.h"
#include "base/path.h"
#include "base/source.h"
#include "runtime/format/container.h"
#include "runtime/io/confine.h"

#include <stdlib.h>

#define CACHE_NAME ".acc-cache"

typedef struct Head {
    uint64_t recipes[STAGE_COUNT];
    uint64_t revision;
    Summary summary;
    int64_t boot_time;
    uint64_t is_for_other_engine; /* wide, to leave no padding */
} Head;

typedef struct Record {
    acc_stamp stamp;
    uint64_t digest;
    uint32_t path; /* offset in the strings */
    uint8_t stage, is_output, recent, has_dangling_link;
    uint64_t is_under; /* its folder, which the path then leaves out; wide, to leave no padding */
} Record;

enum { HEAD, RECORDS, STRINGS, NOTES, WARNINGS, TABLE_COUNT = WARNINGS + STAGE_COUNT };
static const acc_container container = {
    {'A', 'C', 'C', 'B'}, TABLE_COUNT, {sizeof(Head), sizeof(Record), 1, 1, 1, 1}, {0}};

static void read_records(Cache *cache, const acc_table *tables, const char *folder,
                         const char *out) {
    for (uint32_t i = 0; i < tables[RECORDS].count; i++) {
        Record record;
        acc_table_read(tables[RECORDS], i, &record, sizeof record);
        Stage *stage = &cache->stages[record.stage % STAGE_COUNT];
        const char *name = acc_string_at(tables[STRINGS], record.path);
        if (record.is_output && !acc_path_is_confined(name)) {
            stage->recipe = 0;
            continue;
        }
        char *path = path_join(record.is_output ? out : record.is_under ? folder : "", name);
        inputs_add(record.is_output ? &stage->outputs : &stage->inputs,
                   (Input){*path ? path : ".", record.stamp, record.digest, record.recent,
                           record.has_dangling_link});
        free(path);
    }
}

static char *cache_path(const char *out, const char *name) {
    char *file_name = text_format(CACHE_NAME "%s%s", name ? "-" : "", name ? name : "");
    char *path = path_join(out, file_name);
    free(file_name);
    return path;
}

Cache cache_read(const char *folder, const char *out, const char *name) {
    Cache cache = {0};
    char *path = cache_path(out, name);
    size_t size = 0;
    void *bytes = acc_file_read(path, SOURCE_LIMIT, &size);
    acc_table tables[TABLE_COUNT];
    if (bytes && acc_container_open(&container, bytes, size, tables) == ACC_OK &&
        acc_strings_valid(tables[STRINGS])) {
        Head head;
        acc_table_read(tables[HEAD], 0, &head, sizeof head);
        cache.revision = head.revision;
        buffer_append(&cache.notes, tables[NOTES].bytes, tables[NOTES].count);
        cache.summary = head.summary;
        cache.boot_time = head.boot_time;
        cache.is_for_other_engine = head.is_for_other_engine;
        for (size_t i = 0; i < STAGE_COUNT; i++) {
            cache.stages[i].recipe = head.recipes[i];
            buffer_append(&cache.stages[i].warnings, tables[WARNINGS + i].bytes,
                          tables[WARNINGS + i].count);
        }
        read_records(&cache, tables, folder, out);
    }
    free(bytes);
    free(path);
    return cache;
}

typedef struct Tables {
    ARRAY(Record) records;
    Buffer strings;
} Tables;

static void add_records(Tables *tables, const Inputs *inputs, const char *folder, Record record) {
    for (size_t i = 0; i < inputs->all.count; i++) {
        const Input *input = &inputs->all.items[i];
        const char *under = path_under(folder, input->path), *path = under ? under : input->path;
        record.stamp = input->stamp;
        record.digest = input->digest;
        record.recent = input->recent;
        record.has_dangling_link = input->has_dangling_link;
        record.is_under = under != NULL;
        record.path = (uint32_t)tables->strings.count;
        buffer_append(&tables->strings, path, strlen(path) + 1);
        ARRAY_PUSH(&tables->records, record);
    }
}

static acc_table table_of(const Buffer *bytes) {
    return (acc_table){(const uint8_t *)bytes->items, (uint32_t)bytes->count};
}

void cache_write(const Cache *cache, const char *folder, const char *out, const char *name) {
    Head head = {.revision = cache->revision,
                 .summary = cache->summary,
                 .boot_time = cache->boot_time,
                 .is_for_other_engine = cache->is_for_other_engine};
    Tables parts = {0};
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        const Stage *stage = &cache->stages[i];
        head.recipes[i] = stage->recipe;
        add_records(&parts, &stage->inputs, folder, (Record){.stage = i});
        add_records(&parts, &stage->outputs, out, (Record){.stage = i, .is_output = true});
    }
    const acc_table tables[TABLE_COUNT] = {
        {(const uint8_t *)&head, 1},
        {(const uint8_t *)parts.records.items, (uint32_t)parts.records.count},
        table_of(&parts.strings),
        table_of(&cache->notes),
        table_of(&cache->stages[STAGE_ART].warnings),
        table_of(&cache->stages[STAGE_SCRIPT].warnings),
    };
    size_t size = acc_container_size(&container, tables);
    uint8_t *bytes = memory_resize(NULL, size, 1);
    acc_container_write(&container, tables, bytes);
    /* A new file and no rename: a part of one fails its checksum, and nothing is left behind. */
    char *path = cache_path(out, name);
    file_remove(path);
    file_create(path, bytes, size);
    free(path);
    free(bytes);
    free(parts.records.items);
    free(parts.strings.items);
}

void cache_remove(const char *out, const char *name) {
    char *path = cache_path(out, name);
    file_remove(path);
    free(path);
}

void cache_free(Cache *cache) {
    for (size_t i = 0; i < STAGE_COUNT; i++)
        stage_free(&cache->stages[i]);
    free(cache->notes.items);
}

void stage_free(Stage *stage) {
    inputs_free(&stage->inputs);
    inputs_free(&stage->outputs);
    free(stage->warnings.items);
    stage->warnings = (Buffer){0};
    stage->recipe = 0;
}
