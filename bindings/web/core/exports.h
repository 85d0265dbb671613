/* What the C side of the web package shares. Each instance of the module holds one built set.
 *
 * JavaScript knows the layout of no struct but acc_vertex. A record goes to it, or comes from it,
 * as a row of doubles in `web_record`. The id of an object is a double too, since a 64-bit integer
 * would become a BigInt, which is garbage. */
#ifndef ACC_WEB_EXPORTS_H
#define ACC_WEB_EXPORTS_H

#include "runtime/render/quad_queue.h"

/* Defines a function that JavaScript calls by that name. src/core.ts has its type. */
#define EXPORT(name, type, parameters) \
    __attribute__((export_name(#name))) type web_##name parameters

/* Fills the record with these values. It is true, for a caller that tells whether there is one. */
#define GIVE(...) web_give((const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

enum { RECORD_LENGTH = 16 };

extern double web_record[RECORD_LENGTH];
extern acc_placed_art web_art;
extern acc_program web_program;

bool web_give(const double *values, size_t size);

/* Gives the words for a fault, and in the record its file, line and character. */
const char *web_describe_fault(const acc_fault *fault);

#endif
