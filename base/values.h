/* Values as users type them. Each call tells whether the whole text is such a value. */
#ifndef ACC_BASE_VALUES_H
#define ACC_BASE_VALUES_H

#include <stdbool.h>
#include <stdint.h>

/* The words for the start, the middle and the end: three across, and then three down. */
enum { ALIGN_WORD_COUNT = 6 };
extern const char *const align_words[ALIGN_WORD_COUNT];

/* Decimal digits that make at most `most`, followed by the character `terminator`. */
bool parse_count(const char *text, char terminator, uint64_t most, uint64_t *count);

/* A finite number. A colour counts as one. */
bool parse_number(const char *text, double *number);

/* 0xAARRGGBB, with all eight digits. */
bool parse_color(const char *text, uint32_t *color);

/* A colour, also in decimal, or "transparent". */
bool parse_background(const char *text, uint32_t *color);

/* WxH, each from 1 to the largest side of an image. */
bool parse_size(const char *text, uint32_t *width, uint32_t *height);

#endif
