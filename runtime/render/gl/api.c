/* Finds the context's version, and OpenGL's functions through the game's loader. */
#include "runtime/render/gl/api.h"

#include "runtime/render/error.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    size_t offset;
    int version, es_version;
} functions[] = {
#define X(version, es_version, result, name, ...) \
    {"gl" #name, offsetof(acc_gl_api, name), version, es_version},
    ACC_GL_FUNCTIONS(X)
#undef X
};

static bool load_function(acc_gl_api *gl, acc_gl_loader *loader, const char *name, size_t offset,
                          acc_error *error) {
    void *function = loader(name);
    memcpy((char *)gl + offset, (const void *)&function, sizeof function);
    return function || acc_render_fail(error, "the OpenGL loader does not find %s", name);
}

/* The text is such as "4.5 (Core Profile) Mesa" or "OpenGL ES 3.2 Mesa". */
static bool read_version(acc_gl_api *gl, acc_error *error) {
    static const char es[] = "OpenGL ES ";
    const char *text = gl->GetString(GL_VERSION);
    if (!text)
        return acc_render_fail(error, "no OpenGL context is current on this thread");
    bool is_es = strncmp(text, es, strlen(es)) == 0;
    char *dot;
    long major = strtol(is_es ? text + strlen(es) : text, &dot, 10);
    gl->version = *dot == '.' ? (int)(10 * major + strtol(dot + 1, NULL, 10)) : 0;
    gl->profile = is_es ? ACC_GL_ES : ACC_GL_CORE;
    return gl->version >= (is_es ? ACC_GL_LEAST_ES : ACC_GL_LEAST) ||
           acc_render_fail(error, "acc needs OpenGL 3.3 or OpenGL ES 3.0, and the context is %s",
                           text);
}

bool acc_gl_load_api(acc_gl_api *gl, acc_gl_loader *loader, acc_error *error) {
    *gl = (acc_gl_api){0};
    if (!loader)
        return acc_render_fail(error, "the OpenGL loader is NULL");
    if (!load_function(gl, loader, "glGetString", offsetof(acc_gl_api, GetString), NULL))
        return acc_render_fail(
            error, "the OpenGL loader does not find glGetString; make a context current first");
    if (!read_version(gl, error))
        return false;
    /* Some loaders give a pointer for any name, so only the version says what may be called. */
    for (size_t i = 0; i < sizeof functions / sizeof functions[0]; i++) {
        int needed = gl->profile == ACC_GL_ES ? functions[i].es_version : functions[i].version;
        if (gl->version >= needed &&
            !load_function(gl, loader, functions[i].name, functions[i].offset, error))
            return false;
    }
    if (gl->profile != ACC_GL_ES &&
        acc_gl_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT)
        gl->profile = ACC_GL_COMPATIBILITY;
    return true;
}

bool acc_gl_ran_out_of_memory(const acc_gl_api *gl) {
    enum { KINDS_OF_ERROR = 8 }; /* A lost context may give errors without end. */
    bool ran_out = false;
    uint32_t code;
    for (int i = 0; i < KINDS_OF_ERROR && (code = gl->GetError()) != GL_NO_ERROR; i++)
        ran_out |= code == GL_OUT_OF_MEMORY;
    return ran_out;
}
