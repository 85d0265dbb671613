/* A built set and a run as one web page, which needs no server and no network. */
#ifndef ACC_EXPORT_PAGE_H
#define ACC_EXPORT_PAGE_H

#include "acc/run/options.h"
#include "base/inputs.h"

/* The build writes these two, from acc/page. If it lacked the tools, the template is zeroed and
 * `page_missing` says what it lacked. */
extern const acc_file page_template[];
extern const char page_missing[];

/* Whether a path ends as that of a web page does. */
bool is_page_path(const char *path);

/* False, after an error, if this acc was built without the page. */
bool can_export_page(const char *path, Diagnostics *diagnostics);

typedef struct PageExport {
    const acc_assets *assets;
    const RunOptions *options; /* with which the page opens; their run has been checked */
    const char *source;        /* the folder, after which the page is named */
    const char *path;
} PageExport;

/* Writes the whole page, or leaves the file as it was. */
bool export_page(const PageExport *page, const Inputs *inputs, Diagnostics *diagnostics);

#endif
