/* Finds the fonts of this computer, and draws characters from them with FreeType. */
#ifndef ACC_PLAYER_UI_TYPEFACE_H
#define ACC_PLAYER_UI_TYPEFACE_H

#include "acc/player/ui/icons.h"

typedef struct UiTypeface UiTypeface;

UiTypeface *ui_typeface_open(bool monospaced);
void ui_typeface_close(UiTypeface *typeface);

/* Whether any font has the character. */
bool ui_typeface_has(UiTypeface *typeface, uint32_t character);

/* A character that no font has is drawn as the first font's sign for that, usually an empty box. */
void ui_typeface_draw(UiTypeface *typeface, uint32_t character, float size, Coverage *coverage);

#endif
