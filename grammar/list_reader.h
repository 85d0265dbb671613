/* What the scanner and the parser of sprites.txt share. */
#ifndef ACC_GRAMMAR_LIST_READER_H
#define ACC_GRAMMAR_LIST_READER_H

#include "grammar/list.h"

typedef struct ListReader {
    const Source *source;
    Diagnostics *diagnostics;
    LineVisitor *visit;
    void *context;
    ListLine line;
    ListValue last; /* the token that was scanned last */
} ListReader;

/* Sets `last`. False after reporting a character that such a value cannot hold. */
bool list_take_value(ListReader *reader, ListValueKind kind, const char *text, int length);

bool list_add_option(ListReader *reader, ListValue value);

/* Hands the line to the visitor and starts another. False if reading should stop. */
bool list_end_line(ListReader *reader, ListLineKind kind);

#endif
