/* The kinds of file that a page can be written as, which --texture chooses among. */
#ifndef ACC_PACK_PAGE_FILE_H
#define ACC_PACK_PAGE_FILE_H

#include "acc/pack/page.h"
#include "base/png_encode.h"

typedef struct PageJob {
    PngPainter painter;
    uint32_t threads;
    const Page *page;
    PngStrip *strips; /* as png_encode_painted takes them, if the kind has any */
} PageJob;

typedef struct PageFileKind {
    const char *name;      /* as --texture takes it */
    const char *extension; /* without its dot */
    uint32_t longest_side;
    bool is_png;     /* which is all that acc's own loader reads */
    bool has_strips; /* which the job's threads share, and which a later run can copy */
    void (*encode)(const PageJob *job, Buffer *file);
} PageFileKind;

/* The default comes first, and a zeroed row last. */
extern const PageFileKind page_file_kinds[];

static inline const PageFileKind *page_file_kind(const PackOptions *options) {
    return &page_file_kinds[pack_setting(options, PACK_TEXTURE) - 1];
}

#endif
