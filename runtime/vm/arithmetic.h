/* The language's arithmetic, for the VM and for the compiler's constant folding.
 *
 * Every value is a double. A colour is its uint32_t, or NaN if it was made from a value that is
 * not finite, so that the draw which uses it is dropped and reported like any other.
 *
 * Results are the same on every machine, because they use only operations that IEEE 754 defines
 * exactly. That is why we have our own sine, and not the C library's. */
#ifndef ACC_VM_ARITHMETIC_H
#define ACC_VM_ARITHMETIC_H

#include "runtime/format/hints.h"
#include "runtime/format/instructions.h"

#include <acc.h>
#include <float.h>
#include <math.h>
#include <string.h>

/* The x87 unit keeps more bits between operations than a double has, and so gives other draws. */
#if FLT_EVAL_METHOD < 0 || FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "acc needs floats and doubles of their own precision; on 32-bit x86, add -msse2 -mfpmath=sse"
#endif
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "acc needs exact arithmetic and NaN; compile it without -ffast-math"
#endif

#define ACC_PI 3.14159265358979323846

double acc_sin(double angle);
double acc_cos(double angle);
double acc_atan2(double y, double x);
double acc_exp(double x);
double acc_pow(double base, double exponent);
double acc_round(double x);

/* For t strictly between 0 and 1, and any ease but linear. */
double acc_ease_curve(uint32_t ease, double t);

/* How far `time` has come from one key to the next, from 0 to 1. NaN for an unknown ease. */
double acc_key_progress(double time, double from, double to, double ease);

/* NaN for an unknown sprite. */
double acc_sprite_side(const acc_sprites *sprites, double sprite, bool height);

/* The sprite of first..last that shows `time` steps in, looping. */
double acc_sprite_at_time(const acc_sprites *sprites, uint32_t first, uint32_t last, double time);

/* The steps for which that sprite has shown by then. */
double acc_time_in_sprite(const acc_sprites *sprites, uint32_t first, uint32_t last, double time);

/* Where a whole number is needed, a value is nudged up and then rounded down. The nudge makes up
 * for rounding: in doubles, 4.1 * 60 is a hair below 246. */
static inline double acc_nudged(double value) {
    return value + 1e-9;
}

double acc_whole(double value);

/* The C library's, which takes 80 bytes wherever a compiler puts it inline. */
double acc_floor(double value);

static inline double acc_ease(uint32_t ease, double index, double count) {
    if (!(index >= 0 && index < count - 1))
        return 1;
    double t = index / (count - 1);
    return ease == 0 || t == 0 ? t : acc_ease_curve(ease, t);
}

double acc_modulo(double a, double b);

/* Like the other operations, these two pass a NaN on. */
static inline double acc_min(double a, double b) {
    return a < b || isnan(a) ? a : b;
}

static inline double acc_max(double a, double b) {
    return a > b || isnan(a) ? a : b;
}

static inline double acc_lerp(double a, double b, double t) {
    return t == 1 ? b : a + (b - a) * t;
}

/* The value as a whole number, which is above UINT32_MAX unless it is a colour. A sum with 2^52
 * has that number in its low bits, so one comparison serves for the range and for NaN. */
static inline uint64_t acc_color_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &(double){value + 0x1p52}, sizeof bits);
    return bits - 0x4330000000000000; /* the bits of 2^52 */
}

static inline bool acc_is_color(double value) {
    return acc_color_bits(value) <= UINT32_MAX;
}

/* Rounded and clamped; or, for a value that is not finite, too large for any colour to hold. */
static inline uint64_t acc_channel(double value) {
    if (UNLIKELY(!(fabs(value) < 1e18)))
        return !isfinite(value) ? 1ULL << 32 : value < 0 ? 0 : 255;
    /* Clamped as an integer, which takes no branch that a fade would make hard to predict. */
    int64_t rounded = (int64_t)(value + 0.5);
    rounded = rounded < 0 ? 0 : rounded;
    return rounded > 255 ? 255 : rounded;
}

static inline double acc_color_value(uint64_t bits) {
    return bits <= UINT32_MAX ? (double)(int64_t)bits : NAN;
}

static inline double acc_rgba(double r, double g, double b, double a) {
    return acc_color_value(acc_channel(a) << 24 | acc_channel(r) << 16 | acc_channel(g) << 8 |
                           acc_channel(b));
}

static inline double acc_alpha(double color, double a) {
    return acc_color_value(acc_channel(a) << 24 | (acc_color_bits(color) & ~0xff000000ULL));
}

double acc_lerp_color(double a, double b, double t);
double acc_hsv(double degrees, double saturation, double value);

#define ACC_WHITE 0xffffffffU

/* Each channel is rounded, and white changes nothing. */
uint32_t acc_tint(uint32_t a, uint32_t b);
double acc_multiply_colors(double a, double b);

/* The result of a pure instruction, which ignores the values that it does not take. Where the
 * opcode is a constant, as in each of the VM's cases, this compiles to that operation alone. */
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch" /* so that a pure instruction cannot lack its line */
ALWAYS_INLINE double acc_compute(acc_opcode opcode, double a, double b, double c, double d) {
    // clang-format off
    switch (opcode) {
    case ACC_OP_MOVE:       return a;
    case ACC_OP_NEGATE:     return -a;
    case ACC_OP_NOT:        return a == 0;
    case ACC_OP_ADD:        return a + b;
    case ACC_OP_SUBTRACT:   return a - b;
    case ACC_OP_MULTIPLY:   return a * b;
    case ACC_OP_DIVIDE:     return a / b;
    case ACC_OP_MODULO:     return acc_modulo(a, b);
    case ACC_OP_LESS:       return a < b;
    case ACC_OP_AT_MOST:    return a <= b;
    case ACC_OP_GREATER:    return a > b;
    case ACC_OP_AT_LEAST:   return a >= b;
    case ACC_OP_EQUAL:      return a == b;
    case ACC_OP_UNEQUAL:    return a != b;
    case ACC_OP_DEG:        return a * (ACC_PI / 180);
    case ACC_OP_SIN:        return acc_sin(a);
    case ACC_OP_COS:        return acc_cos(a);
    case ACC_OP_ATAN2:      return acc_atan2(a, b);
    case ACC_OP_SQRT:       return sqrt(a);
    case ACC_OP_ABS:        return fabs(a);
    case ACC_OP_FLOOR:      return acc_floor(a);
    case ACC_OP_MIN:        return acc_min(a, b);
    case ACC_OP_MAX:        return acc_max(a, b);
    case ACC_OP_CLAMP:      return acc_min(acc_max(a, b), c);
    case ACC_OP_LERP:       return acc_lerp(a, b, c);
    case ACC_OP_LERP_COLOR: return acc_lerp_color(a, b, c);
    case ACC_OP_RGBA:       return acc_rgba(a, b, c, d);
    case ACC_OP_ALPHA:      return acc_alpha(a, b);
    case ACC_OP_FADE:       return acc_alpha(a, acc_lerp(b, c, d));
    case ACC_OP_KEY:        return acc_key_progress(a, b, c, d);
    case ACC_OP_POW:        return acc_pow(a, b);
    case ACC_OP_EXP:        return acc_exp(a);
    case ACC_OP_ROUND:      return acc_round(a);
    case ACC_OP_SIGN:       return isnan(a) ? a : (a > 0) - (a < 0);
    case ACC_OP_HSV:        return acc_hsv(a, b, c);
    case ACC_OP_MULTIPLY_COLOR: return acc_multiply_colors(a, b);
    case ACC_OP_MULTIPLY_ADD:   return a * b + c;
    case ACC_OP_MULTIPLY_SUBTRACT: return c - a * b;
#define CASE_PURE(name)
#define CASE_IMPURE(name) case ACC_OP_##name:
#define X(name, mnemonic, purity, ...) CASE_##purity(name)
    ACC_INSTRUCTIONS(X)
#undef X
#undef CASE_IMPURE
#undef CASE_PURE
    case ACC_OP_COUNT:      break;
    }
    // clang-format on
    return NAN;
}
#pragma GCC diagnostic pop

#endif
