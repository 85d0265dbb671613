/* The one way to write files for the user: an output is some files that take their places all
 * together or not at all. No output overwrites an input, and each makes the folders that it needs.
 *
 * Until the commit, files lie in a hidden work folder. Ctrl-C, a hang-up or SIGTERM makes
 * output_start and output_append fail without a message, and takes effect once that folder is gone.
 * After a kill, the next output in the same place removes it. */
#ifndef ACC_BASE_OUTPUT_H
#define ACC_BASE_OUTPUT_H

#include "base/diagnostics.h"
#include "base/files.h"
#include "base/inputs.h"
#include "base/journal.h"

typedef enum OutputKind {
    /* Files whose names acc chooses, in `folder`. They replace only files that the same atlas or a
     * build wrote there, and those that are no longer wanted are removed. `name` tells it from
     * others in the folder; NULL is "atlas". */
    OUTPUT_ATLAS,
    OUTPUT_BUILD,
    /* Files in `folder` that replace nothing. */
    OUTPUT_NEW,
    /* The last two have no `folder`, because their files' names are paths that the user gave. A
       device or pipe, such as /dev/stdout, is written to directly. */
    OUTPUT_FILE,   /* one file, which replaces any other */
    OUTPUT_FRAMES, /* `name` is their pattern. They replace only acc's own, and those of a longer
                      run go */
} OutputKind;

typedef struct OutputFile {
    char *name;
    void *bytes; /* NULL for a file that is streamed, or that stays as the last commit left it */
    size_t size;
    uint64_t digest;  /* of the bytes, once they are streamed or committed */
    size_t temporary; /* its number in the journal, or 0 while it has none */
    bool is_direct;
} OutputFile;

/* Set the first group and leave the rest zero. */
typedef struct Output {
    OutputKind kind;
    const char *folder, *name;
    bool is_only_build; /* the folder is the project's own, so a build of any name there was its */
    bool may_spill;     /* it is meant to be committed, so output_spill may write for it */

    ARRAY(OutputFile) files;
    size_t held_size, first_held; /* of the files from memory that have not been spilled */
    bool was_busy;                /* the commit failed because another program held a file open */
    char *home;                   /* the folder that the files' names start from */
    FolderLock *lock;
    Journal journal;
    FILE *stream;
    size_t streamed_file; /* the index of the file that the stream writes */
    struct XXH3_state_s *hasher;
} Output;

/* What the folder's records call a build or an atlas. Free it. */
char *output_owner(const Output *output);

/* Adds a file from memory, and takes over `bytes`, which come from malloc. In a build or an atlas,
 * add last the file without which the rest do not load, such as sprites.dat. It is taken away
 * first and put back last, so that a killed commit leaves no mix of old and new that loads. */
void output_add(Output *output, const char *name, void *bytes, size_t size);

/* If the files from memory have grown large, moves them to the work folder. False after an error,
 * or without a message after an interrupt. */
bool output_spill(Output *output, Diagnostics *diagnostics);

/* Adds a file that is streamed to disk, and ends the one before. */
bool output_start(Output *output, const char *name, const Inputs *inputs, Diagnostics *diagnostics);
bool output_append(Output *output, const void *bytes, size_t size, Diagnostics *diagnostics);

/* Keeps other processes from committing to `folder`, if it exists, until the output is freed. */
void output_lock(Output *output);

/* Puts the files in their places. After a failure, all is as it was. `inputs` may be NULL. */
bool output_commit(Output *output, const Inputs *inputs, Diagnostics *diagnostics);

/* Discards whatever was not committed. */
void output_free(Output *output);

/* Commits one file, as OUTPUT_FILE or OUTPUT_NEW. */
bool output_write(OutputKind kind, const char *path, const Buffer *bytes, const Inputs *inputs,
                  Diagnostics *diagnostics);

#endif
