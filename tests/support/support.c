/* Commands, files and randomness for the tests. */
#include "tests/support/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Blocks are chained from here, so that leak checkers see only the product's leaks. */
static void *volatile newest_block;

void *lasting(size_t size) {
    void **block = calloc(1, 2 * sizeof(void *) + size + 1);
    if (!block)
        abort();
    block[0] = newest_block;
    newest_block = block;
    return block + 2;
}

__attribute__((format(printf, 1, 0))) static char *format_list(const char *format,
                                                               va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = lasting(size);
    vsnprintf(text, size + 1, format, arguments);
    return text;
}

const char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

static char *read_and_close(FILE *file, size_t *size) {
    fseek(file, 0, SEEK_END);
    size_t length = (size_t)ftell(file);
    rewind(file);
    char *bytes = lasting(length);
    ck_assert_uint_eq(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

static Result run_command(const char *command) {
    FILE *out = tmpfile(), *err = tmpfile();
    ck_assert(out && err);
    pid_t child = fork();
    ck_assert_int_ge(child, 0);
    if (child == 0) {
        dup2(fileno(out), STDOUT_FILENO);
        dup2(fileno(err), STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    return (Result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                    read_and_close(out, NULL), read_and_close(err, NULL)};
}

Result run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_list(format, arguments);
    va_end(arguments);
    return run_command(command);
}

const char *run_ok(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_list(format, arguments);
    va_end(arguments);
    Result result = run_command(command);
    ck_assert_msg(result.status == 0, "status %d from: %.500s\n%.1500s%.1500s", result.status,
                  command, result.err, result.out);
    return result.out;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(format_text("%.*s", (int)(slash - path), path), 0777);
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file != NULL, "cannot write %s", path);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file != NULL, "cannot read %s", path);
    return read_and_close(file, size);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

void assert_contains_at(const char *file, int line, const char *text, const char *part) {
    ck_assert_msg(strstr(text, part) != NULL, "%s:%d: no \"%.500s\" in:\n%.3000s", file, line, part,
                  text);
}

static uint32_t random_bits(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state ^ *state >> 29) * 0x9e3779b97f4a7c15U >> 32);
}

uint32_t random_below(uint64_t *state, uint32_t limit) {
    return (uint32_t)((uint64_t)random_bits(state) * limit >> 32);
}

double random_between(uint64_t *state, double low, double high) {
    return low + (high - low) * (random_bits(state) / 4294967296.0);
}
