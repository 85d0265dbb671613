/* Sorts characters into the classes that line breaking tells apart. */
#include "runtime/vm/text_breaks.h"

#include <stddef.h>

static const uint8_t ascii_classes[0x80] = {
    [' '] = ACC_CLASS_SPACE,   ['\t'] = ACC_CLASS_SPACE,  ['('] = ACC_CLASS_OPENING,
    ['['] = ACC_CLASS_OPENING, ['{'] = ACC_CLASS_OPENING, [')'] = ACC_CLASS_CLOSING,
    [']'] = ACC_CLASS_CLOSING, ['}'] = ACC_CLASS_CLOSING, [','] = ACC_CLASS_CLOSING,
    ['.'] = ACC_CLASS_CLOSING, [':'] = ACC_CLASS_CLOSING, [';'] = ACC_CLASS_CLOSING,
    ['!'] = ACC_CLASS_CLOSING, ['?'] = ACC_CLASS_CLOSING, ['%'] = ACC_CLASS_CLOSING,
};

/* Both rise by character. Small kana and the marks that repeat or lengthen a sound are closing, as
 * in Japanese print. */
static const uint16_t opening[] = {
    0x00a1, 0x00ab, 0x00bf, 0x2018, 0x201c, 0x3008, 0x300a, 0x300c, /* ¡«¿‘“〈《「 */
    0x300e, 0x3010, 0x3014, 0x3016, 0x3018, 0x301a, 0x301d, 0xff08, /* 『【〔〖〘〚〝（ */
    0xff3b, 0xff5b, 0xff5f, 0xff62,                                 /* ［｛｟｢ */
};
static const uint16_t closing[] = {
    0x00bb, 0x2019, 0x201d, 0x2025, 0x2026, 0x203c, 0x2047, 0x2048, /* »’”‥…‼⁇⁈ */
    0x2049, 0x3001, 0x3002, 0x3005, 0x3009, 0x300b, 0x300d, 0x300f, /* ⁉、。々〉》」』 */
    0x3011, 0x3015, 0x3017, 0x3019, 0x301b, 0x301c, 0x301f, 0x303b, /* 】〕〗〙〛〜〟〻 */
    0x3041, 0x3043, 0x3045, 0x3047, 0x3049, 0x3063, 0x3083, 0x3085, /* ぁぃぅぇぉっゃゅ */
    0x3087, 0x308e, 0x3095, 0x3096, 0x309b, 0x309c, 0x309d, 0x309e, /* ょゎゕゖ゛゜ゝゞ */
    0x30a1, 0x30a3, 0x30a5, 0x30a7, 0x30a9, 0x30c3, 0x30e3, 0x30e5, /* ァィゥェォッャュ */
    0x30e7, 0x30ee, 0x30f5, 0x30f6, 0x30fb, 0x30fc, 0x30fd, 0x30fe, /* ョヮヵヶ・ーヽヾ */
    0xff01, 0xff05, 0xff09, 0xff0c, 0xff0e, 0xff1a, 0xff1b, 0xff1f, /* ！％），．：；？ */
    0xff3d, 0xff5d, 0xff5e, 0xff60, 0xff61, 0xff63, 0xff64, 0xff65, /* ］｝～｠｡｣､･ */
    0xff67, 0xff68, 0xff69, 0xff6a, 0xff6b, 0xff6c, 0xff6d, 0xff6e, /* ｧｨｩｪｫｬｭｮ */
    0xff6f, 0xff70, 0xff9e, 0xff9f,                                 /* ｯｰﾞﾟ */
};

#define COUNT(array) (sizeof(array) / sizeof *(array))

static bool is_among(uint32_t character, const uint16_t *set, size_t count) {
    while (count > 1) {
        size_t half = count / 2;
        set += set[half] <= character ? half : 0;
        count -= half;
    }
    return *set == character;
}

/* Each class holds from the end of the range before up to its own. */
static const struct {
    uint16_t last, class;
} ranges[] = {
    {0x02ff, 0},
    {0x036f, ACC_CLASS_CLOSING}, /* combining accents */
    {0x10ff, 0},
    {0x11ff, ACC_CLASS_HANGUL},
    {0x2e7f, 0},
    {0x2fff, ACC_CLASS_IDEOGRAPHIC},
    {0x3000, ACC_CLASS_SPACE},
    {0x3098, ACC_CLASS_IDEOGRAPHIC},
    {0x309a, ACC_CLASS_IDEOGRAPHIC | ACC_CLASS_CLOSING}, /* combining voice marks */
    {0x312f, ACC_CLASS_IDEOGRAPHIC},
    {0x318f, ACC_CLASS_HANGUL},
    {0x9fff, ACC_CLASS_IDEOGRAPHIC},
    {0xabff, 0},
    {0xd7ff, ACC_CLASS_HANGUL},
    {0xf8ff, 0},
    {0xfaff, ACC_CLASS_IDEOGRAPHIC},
    {0xfeff, 0},
    {0xff9f, ACC_CLASS_IDEOGRAPHIC}, /* full-width forms and half-width kana */
    {0xffff, 0},
};

unsigned acc_break_class(uint32_t character) {
    if (character < sizeof ascii_classes)
        return ascii_classes[character];
    if (character > 0xffff) /* planes 2 and 3 hold the rarer ideographs */
        return character >> 17 == 1 ? ACC_CLASS_IDEOGRAPHIC : 0;
    size_t range = 0;
    while (character > ranges[range].last)
        range++;
    return ranges[range].class |
           (is_among(character, opening, COUNT(opening)) ? ACC_CLASS_OPENING : 0) |
           (is_among(character, closing, COUNT(closing)) ? ACC_CLASS_CLOSING : 0);
}
