/* Lets acc link until the script compiler is in the tree. */
#include "acc/script/script.h"

bool script_compile(const ScriptRequest *request, Diagnostics *diagnostics, Buffer *bytes) {
    (void)bytes;
    return report_file(diagnostics, request->path, "the script compiler is not written yet");
}
