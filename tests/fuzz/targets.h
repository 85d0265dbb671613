/* The fuzz targets. Each takes any bytes, and aborts if acc breaks a promise with them. */
#ifndef ACC_TESTS_FUZZ_TARGETS_H
#define ACC_TESTS_FUZZ_TARGETS_H

#include "base/diagnostics.h"

#include <acc.h>

typedef struct Bytes {
    const uint8_t *start;
    size_t size;
} Bytes;

typedef struct Target {
    const char *name; /* also that of its folder of cases */
    void (*take)(Bytes input);
} Target;

extern const Target targets[];
extern const int target_count;

void take_script(Bytes input);   /* obj.txt, then after a form feed more.txt, for it to include */
void take_lists(Bytes input);    /* sprites.txt, then after a form feed textures.txt */
void take_aseprite(Bytes input); /* an export of sheet.png */
void take_built(Bytes input);    /* obj.oc, sprites.dat and textures.str, end to end */
/* Descriptions whose page is sheet.png. A second file of a multipack follows a form feed. */
void take_texture_packer(Bytes input);
void take_sparrow(Bytes input);
void take_libgdx(Bytes input);
void take_bmfont(Bytes input);
void take_kerning(Bytes input); /* a font's GPOS table, and its kern table too */

void take_format(Bytes input);   /* a text, which is formatted as a script and as each list */
void take_protocol(Bytes input); /* what an editor sends to the language server */
/* obj.txt, then after a form feed sprites.txt, open in an editor. In each, @ is the cursor. */
void take_editing(Bytes input);

void take_chart(Bytes input);
void take_png(Bytes input);
void take_apng(Bytes input);
void take_image(
    Bytes input); /* of any kind; it serves two targets, which start from different cases */

/* Gives each chunk the right checksum, or no mutation would get past them. */
void repair_png_chunks(uint8_t *file, size_t size);

#define REQUIRE(promise) ((promise) ? (void)0 : promise_broken(__FILE__, __LINE__, #promise))
_Noreturn void promise_broken(const char *file, int line, const char *promise);

/* Takes up to `size` bytes off the front. */
Bytes take_front(Bytes *bytes, size_t size);

/* A copy with no room to spare, so that AddressSanitizer sees a read past its end. */
uint8_t *copy_of(Bytes bytes);

/* Puts any errors into words, and frees them. There must be some exactly if the work failed. */
void finish_work(Diagnostics *diagnostics, bool succeeded);

/* Runs a program through all that a game calls, and draws it. `assets` may be NULL. */
void play(const acc_program *program, const acc_assets *assets);

#endif
