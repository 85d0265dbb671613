/* A typeface is a chain of fonts, which grows when a character is in none of them. */
#include "acc/player/ui/typeface.h"

#include "base/memory.h"
#include "runtime/io/file.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <stdlib.h>
#include <string.h>

enum { MAX_FONTS = 16 };

struct UiTypeface {
    FT_Library library;
    bool monospaced;
    FT_Face fonts[MAX_FONTS];
    void *files[MAX_FONTS];
    size_t count, tried;
};

/* The file is read here because FreeType cannot open a UTF-8 path on Windows. */
static bool add_font(UiTypeface *typeface, const char *path, int index) {
    size_t size = 0;
    void *file = typeface->count < MAX_FONTS ? acc_file_read(path, INT32_MAX, &size) : NULL;
    if (!file || FT_New_Memory_Face(typeface->library, file, (FT_Long)size, index,
                                    &typeface->fonts[typeface->count]) != 0) {
        free(file);
        return false;
    }
    typeface->files[typeface->count++] = file;
    return true;
}

#ifndef _WIN32

#include <fontconfig/fontconfig.h>

static bool add_fallback_font(UiTypeface *typeface, uint32_t character) {
    const char *format = typeface->monospaced
                             ? "DejaVu Sans Mono,monospace:scalable=true:charset=%x"
                             : "Inter,sans-serif:medium:scalable=true:charset=%x";
    char *name = text_format(format, character);
    FcPattern *wanted = memory_checked(FcNameParse((const FcChar8 *)name));
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *font = FcFontMatch(NULL, wanted, &result);
    FcCharSet *characters = NULL;
    FcChar8 *path = NULL;
    int index = 0;
    bool added = font && FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
                 FcCharSetHasChar(characters, character) &&
                 FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch &&
                 FcPatternGetInteger(font, FC_INDEX, 0, &index) == FcResultMatch &&
                 add_font(typeface, (const char *)path, index);
    if (font)
        FcPatternDestroy(font);
    FcPatternDestroy(wanted);
    free(name);
    return added;
}

#else

#include <SDL_filesystem.h>

/* Tries the next of the fonts that come with the Windows release, then of those in Windows. */
static bool add_fallback_font(UiTypeface *typeface, uint32_t character) {
    (void)character;
    const char *const files[] = {typeface->monospaced ? "DejaVuSansMono.ttf" : "Inter-Medium.otf",
                                 typeface->monospaced ? "consola.ttf" : "segoeui.ttf",
                                 "NanumGothic.ttf",
                                 "malgun.ttf",
                                 "msgothic.ttc",
                                 "msyh.ttc",
                                 "Nirmala.ttf"};
    char *beside = SDL_GetBasePath();
    const char *const folders[] = {beside, getenv("WINDIR")};
    bool added = false;
    for (; !added && typeface->tried < 2 * COUNT_OF(files); typeface->tried++) {
        const char *folder = folders[typeface->tried % 2];
        char *path = text_format("%s/fonts/%s", folder ? folder : ".", files[typeface->tried / 2]);
        added = add_font(typeface, path, 0);
        free(path);
    }
    SDL_free(beside);
    return added;
}

#endif

UiTypeface *ui_typeface_open(bool monospaced) {
    UiTypeface *typeface = memory_zeroed(1, sizeof *typeface);
    typeface->monospaced = monospaced;
    if (FT_Init_FreeType(&typeface->library) != 0)
        memory_exhausted();
    return typeface;
}

void ui_typeface_close(UiTypeface *typeface) {
    FT_Done_FreeType(typeface->library);
    for (size_t i = 0; i < typeface->count; i++)
        free(typeface->files[i]);
    free(typeface);
}

static FT_Face font_with(UiTypeface *typeface, uint32_t character) {
    for (size_t i = 0; i < typeface->count || add_fallback_font(typeface, character); i++)
        if (FT_Get_Char_Index(typeface->fonts[i], character))
            return typeface->fonts[i];
    return NULL;
}

bool ui_typeface_has(UiTypeface *typeface, uint32_t character) {
    return font_with(typeface, character);
}

void ui_typeface_draw(UiTypeface *typeface, uint32_t character, float size, Coverage *coverage) {
    FT_Face font = font_with(typeface, character);
    font = font ? font : typeface->fonts[0];
    *coverage = (Coverage){0};
    if (!font || FT_Set_Char_Size(font, 0, (FT_F26Dot6)(size * 64), 0, 0) != 0 ||
        FT_Load_Char(font, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT))
        return;
    const FT_Bitmap *bitmap = &font->glyph->bitmap;
    *coverage = (Coverage){.width = (int)MIN(bitmap->width, MAX_GLYPH_SIDE),
                           .height = (int)MIN(bitmap->rows, MAX_GLYPH_SIDE),
                           .left = font->glyph->bitmap_left,
                           .top = -font->glyph->bitmap_top,
                           .advance = font->glyph->advance.x / 64.0F};
    for (int row = 0; row < coverage->height && coverage->width > 0; row++)
        memcpy(coverage->rows[row], bitmap->buffer + row * bitmap->pitch, (size_t)coverage->width);
}
