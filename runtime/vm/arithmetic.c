/* Trigonometry, eases and the other arithmetic that is too long to be inline. */
#include "runtime/vm/arithmetic.h"

#include "runtime/format/sprites.h"
#include "runtime/vm/transform.h"

NEVER_INLINE double acc_floor(double value) {
    return floor(value);
}

NEVER_INLINE double acc_whole(double value) {
    return acc_floor(acc_nudged(value));
}

NEVER_INLINE double acc_modulo(double a, double b) {
    /* fmod is slow. With a whole divisor this is as exact, but for a quotient that was rounded up,
     * which leaves a remainder of the wrong sign. */
    bool is_usual = a >= 0 && a < INT32_MAX && b >= 1 && b < INT32_MAX && b == (int32_t)b;
    double remainder = is_usual ? a - (int32_t)(a / b) * b : fmod(a, b);
    if (remainder == 0)
        return 0;
    return (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

/* The terms of e^x, of which sine takes the odd ones and cosine the even. */
static const double inverse_factorials[] = {
    1.0,
    1.0,
    1.0 / 2,
    1.0 / 6,
    1.0 / 24,
    1.0 / 120,
    1.0 / 720,
    1.0 / 5040,
    1.0 / 40320,
    1.0 / 362880,
    1.0 / 3628800,
    1.0 / 39916800,
    1.0 / 479001600,
    1.0 / 6227020800,
    1.0 / 87178291200,
    1.0 / 1307674368000,
    1.0 / 20922789888000,
    1.0 / 355687428096000,
};

/* The sum of x^k / (first + 2k)!. Summed in pairs, as by Estrin, few steps wait for each other. */
static inline double alternate_terms(int first, double x) {
    const double *terms = inverse_factorials + first;
    double x2 = x * x;
    double low = terms[2] + terms[4] * x + (terms[6] + terms[8] * x) * x2;
    double high = terms[10] + terms[12] * x + (terms[14] + terms[16] * x) * x2;
    return terms[0] + x * (low + high * (x2 * x2));
}

/* Takes whole quarter turns off an angle, and gives their number. An angle that is not finite
 * becomes NaN. */
ALWAYS_INLINE uint32_t reduce(double *angle) {
    if (UNLIKELY(!(fabs(*angle) < 1e6))) {
        *angle = fmod(*angle, 2 * ACC_PI);
        if (isnan(*angle))
            return 0;
    }
    /* pi/2 in two parts. The first has 33 bits, so its multiples here are exact. */
    const double half_pi_high = 0x1.921fb544p0, half_pi_low = 0x1.0b4611a626331p-34;
    int32_t quarters = (int32_t)(*angle * (2 / ACC_PI) + copysign(0.5, *angle));
    *angle = *angle - quarters * half_pi_high - quarters * half_pi_low;
    return (uint32_t)quarters;
}

/* The sine of the angle plus some quarter turns. */
static double turned_sine(double angle, uint32_t quarter_turns) {
    uint32_t quadrant = reduce(&angle) + quarter_turns;
    if (isnan(angle))
        return angle;
    /* Tables in place of branches, since the quadrant is hard to predict. */
    const double factors[] = {angle, 1, -angle, -1};
    return factors[quadrant % 4] * alternate_terms(quadrant % 2 == 0, -angle * angle);
}

acc_point acc_direction(float angle) {
    if (angle == 0)
        return (acc_point){1, 0};
    double rest = angle;
    uint32_t quadrant = reduce(&rest);
    /* Rounded to float, so that a quarter turn gives exactly 1 or -1. */
    float sine = (float)(rest * alternate_terms(1, -rest * rest));
    float cosine = (float)alternate_terms(0, -rest * rest);
    /* The float nearest to a quarter turn means that turn. Its slight tilt would fray an edge
     * that runs through pixel centres. */
    if (UNLIKELY(fabsf(sine) < 1e-6) && fabsf(sine) < fabsf(angle) * FLT_EPSILON / 2)
        sine = 0;
    const float sines[] = {sine, cosine, 0 - sine, -cosine};
    return (acc_point){sines[(quadrant + 1) % 4], sines[quadrant % 4]};
}

double acc_sin(double angle) {
    return turned_sine(angle, 0);
}

double acc_cos(double angle) {
    return turned_sine(angle, 1);
}

/* For a slope from 0 to 1. */
static double arc_tangent(double slope) {
    if (slope == 1)
        return ACC_PI / 4;
    /* Halving the angle twice brings the slope under 0.2, where the series is short. */
    for (int i = 0; i < 2; i++)
        slope /= 1 + sqrt(1 + slope * slope);
    double sum = 0;
    for (int power = 23; power >= 1; power -= 2)
        sum = 1.0 / power - sum * slope * slope;
    return 4 * slope * sum;
}

double acc_atan2(double y, double x) {
    if (y == 0 && x == 0)
        return 0;
    double angle =
        fabs(y) <= fabs(x) ? arc_tangent(fabs(y / x)) : ACC_PI / 2 - arc_tangent(fabs(x / y));
    if (x < 0)
        angle = ACC_PI - angle;
    return y < 0 ? -angle : angle;
}

/* e^x, for x within 1 of 0. */
NEVER_INLINE static double small_exp(double x) {
    return alternate_terms(0, x * x) + x * alternate_terms(1, x * x);
}

/* ln 2 in two parts. The first has 32 bits, so its multiples here are exact. */
static const double ln2_high = 0x1.62e42feep-1, ln2_low = 0x1.a39ef35793c76p-33;

/* For an exponent from -1022 to 1023. */
static double power_of_two(int32_t exponent) {
    double power;
    memcpy(&power, &(uint64_t){(uint64_t)(exponent + 1023) << 52}, sizeof power);
    return power;
}

COLD double acc_exp(double x) {
    if (!(fabs(x) < 750))
        return x < 0 ? 0 : x * INFINITY;
    int32_t doublings = (int32_t)(x / (ln2_high + ln2_low) + copysign(0.5, x));
    /* In two halves, since the whole power need not be a double when the result is. */
    return small_exp(x - doublings * ln2_high - doublings * ln2_low) * power_of_two(doublings / 2) *
           power_of_two(doublings - doublings / 2);
}

/* The natural logarithm, for x of 0 or more. */
static double logarithm(double x) {
    if (x == 0 || !isfinite(x))
        return x == 0 ? -INFINITY : x;
    /* x is split into 2^doublings and a rest from 0.7 to 1.4. */
    int32_t doublings = x < DBL_MIN ? -64 : 0;
    x *= power_of_two(-doublings);
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int32_t more = (int32_t)((bits + 0x9600000000000) >> 52) - 1023;
    bits -= (uint64_t)more << 52;
    memcpy(&x, &bits, sizeof x);
    doublings += more;

    /* The rest's logarithm is twice the inverse hyperbolic tangent of this. */
    double ratio = (x - 1) / (x + 1), sum = 0;
    for (int power = 21; power >= 1; power -= 2)
        sum = 1.0 / power + sum * ratio * ratio;
    return doublings * ln2_high + (2 * ratio * sum + doublings * ln2_low);
}

COLD double acc_pow(double base, double exponent) {
    /* Square roots and small whole powers are worked out directly, so that 10^2 is exactly 100. */
    if (exponent == 0.5)
        return sqrt(base);
    bool is_whole = exponent == acc_floor(exponent);
    if (is_whole && fabs(exponent) <= 64) {
        double power = 1;
        for (int bits = (int)fabs(exponent); bits; bits >>= 1, base *= base)
            power *= bits & 1 ? base : 1;
        return exponent < 0 ? 1 / power : power;
    }
    if (base < 0 && !is_whole)
        return NAN;
    double power = acc_exp(exponent * logarithm(fabs(base)));
    return base < 0 && fmod(exponent, 2) != 0 ? -power : power;
}

COLD double acc_round(double x) {
    double whole = acc_floor(fabs(x));
    whole += fabs(x) - whole >= 0.5;
    return x < 0 ? 0 - whole : whole;
}

/* Penner's curves, each as it eases in. He softens two of them when they ease both ways. */

static double curve_quad(double t, bool both_ways) {
    (void)both_ways;
    return t * t;
}

static double curve_cubic(double t, bool both_ways) {
    (void)both_ways;
    return t * t * t;
}

static double curve_sine(double t, bool both_ways) {
    (void)both_ways;
    return 1 - acc_cos(t * (ACC_PI / 2));
}

/* 2 to the power of 10 (t - 1). */
NEVER_INLINE static double curve_expo(double t, bool both_ways) {
    (void)both_ways;
    double power = 10 * (1 - t);
    int halvings = (int)power;
    double x = (halvings - power) * 0.69314718055994530942; /* ln 2 */
    return small_exp(x) / (1 << halvings);
}

static double curve_back(double t, bool both_ways) {
    double overshoot = both_ways ? 1.70158 * 1.525 : 1.70158;
    return t * t * ((overshoot + 1) * t - overshoot);
}

static double curve_elastic(double t, bool both_ways) {
    double period = both_ways ? 0.45 : 0.3;
    return curve_expo(t, false) * acc_cos((t - 1) * (2 * ACC_PI) / period);
}

static double curve_bounce(double t, bool both_ways) {
    (void)both_ways;
    /* Four parabolas, on a scale where the first is one unit long. */
    double x = (1 - t) * 2.75;
    double apex = x < 1 ? 0 : x < 2 ? 1.5 : x < 2.5 ? 2.25 : 2.625;
    double height = x < 1 ? 1 : x < 2 ? 0.25 : x < 2.5 ? 0.0625 : 0.015625;
    return height - (x - apex) * (x - apex);
}

static double curve_quart(double t, bool both_ways) {
    return curve_cubic(t, both_ways) * t;
}

static double curve_quint(double t, bool both_ways) {
    return curve_quart(t, both_ways) * t;
}

static double curve_circ(double t, bool both_ways) {
    (void)both_ways;
    return 1 - sqrt(1 - t * t);
}

typedef enum Curve {
#define X(name) CURVE_##name,
    ACC_CURVES(X)
#undef X
} Curve;

static double ease_in(Curve curve, double t, bool both_ways) {
    switch (curve) {
#define X(name)        \
    case CURVE_##name: \
        return curve_##name(t, both_ways);
        ACC_CURVES(X)
#undef X
    }
    return t;
}

double acc_ease_curve(uint32_t ease, double t) {
    uint32_t curve = (ease - 1) / 3, direction = (ease - 1) % 3;
    if (direction == ACC_EASE_IN)
        return ease_in(curve, t, false);
    if (direction == ACC_EASE_OUT)
        return 1 - ease_in(curve, 1 - t, false);
    return t < 0.5 ? ease_in(curve, 2 * t, true) / 2 : 1 - ease_in(curve, 2 - 2 * t, true) / 2;
}

double acc_key_progress(double time, double from, double to, double ease) {
    if (time >= to)
        return 1;
    if (time <= from)
        return 0;
    double t = (time - from) / (to - from);
    if (!(t >= 0 && ease >= 0 && ease < ACC_EASE_COUNT))
        return NAN;
    return ease < 1 ? t : acc_ease_curve((uint32_t)ease, t);
}

/* Past its ends a channel needs clamping. Beyond 256 each is clamped whatever t is. */
COLD static double lerp_beyond(uint32_t from, uint32_t to, double t) {
    t = acc_min(acc_max(t, -256), 256);
    uint32_t color = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        int32_t start = from >> shift & 0xff, end = to >> shift & 0xff;
        color |= (uint32_t)acc_channel(start + (end - start) * t) << shift;
    }
    return color;
}

double acc_lerp_color(double a, double b, double t) {
    if (!acc_is_color(a) || !acc_is_color(b) || !isfinite(t))
        return NAN;
    uint32_t from = (uint32_t)acc_color_bits(a), to = (uint32_t)acc_color_bits(b), color = 0;
    if (!(t >= 0 && t <= 1))
        return lerp_beyond(from, to, t);
#pragma GCC unroll 4
    for (int shift = 0; shift < 32; shift += 8) {
        int32_t start = from >> shift & 0xff, end = to >> shift & 0xff;
        double value = start + (end - start) * t;
        color |= (uint32_t)(value + 0.5) << shift;
    }
    return color;
}

NEVER_INLINE static double from_0_to_1(double value) {
    return acc_min(acc_max(value, 0), 1);
}

COLD double acc_hsv(double degrees, double saturation, double value) {
    saturation = from_0_to_1(saturation);
    value = from_0_to_1(value) * 255;
    uint64_t color = 0xff;
    /* Red, green and blue each dip for a part of the circle, here counted in sixths. */
    for (int start = 5; start > 0; start -= 2) {
        double sixths = acc_modulo(start + degrees / 60, 6);
        double dip = from_0_to_1(acc_min(sixths, 4 - sixths));
        color = color << 8 | acc_channel(value - value * saturation * dip);
    }
    return acc_color_value(color);
}

uint32_t acc_tint(uint32_t a, uint32_t b) {
    if (a == ACC_WHITE || b == ACC_WHITE)
        return a & b;
    /* The usual tint only fades, and leaves the other channels as they are. */
    bool fades = (a & 0xffffff) == 0xffffff;
    uint32_t color = fades ? b & 0xffffff : 0;
    for (int shift = fades ? 24 : 0; shift < 32; shift += 8)
        color |= ((a >> shift & 0xff) * (b >> shift & 0xff) + 127) / 255 << shift;
    return color;
}

double acc_multiply_colors(double a, double b) {
    if (!acc_is_color(a) || !acc_is_color(b))
        return NAN;
    return acc_tint((uint32_t)acc_color_bits(a), (uint32_t)acc_color_bits(b));
}

double acc_sprite_side(const acc_sprites *sprites, double sprite, bool height) {
    sprite = acc_nudged(sprite);
    if (!sprites || !(sprite >= 0 && sprite < acc_sprite_count(sprites)))
        return NAN;
    acc_sprite record = acc_sprite_at(sprites, (uint32_t)sprite);
    return height ? record.height : record.width;
}

static uint32_t end_tick_of(const acc_sprites *sprites, uint32_t sprite) {
    uint32_t tick;
    memcpy(&tick,
           sprites->tables[ACC_SPRITES_SPRITES].bytes + sprite * sizeof(acc_sprite) +
               offsetof(acc_sprite, end_tick),
           sizeof tick);
    return tick;
}

double acc_sprite_at_time(const acc_sprites *sprites, uint32_t first, uint32_t last, double time) {
    if (!sprites || first > last || last >= sprites->tables[ACC_SPRITES_SPRITES].count ||
        !isfinite(time))
        return NAN;
    uint32_t start = first ? end_tick_of(sprites, first - 1) : 0;
    uint32_t tick =
        start + (uint32_t)acc_modulo(acc_whole(time), end_tick_of(sprites, last) - start);
    /* A binary search whose rounds do not depend on the time, so that nothing is mispredicted. */
    for (uint32_t count = last - first + 1; count > 1; count -= count / 2)
        first += end_tick_of(sprites, first + count / 2 - 1) <= tick ? count / 2 : 0;
    return first;
}

COLD double acc_time_in_sprite(const acc_sprites *sprites, uint32_t first, uint32_t last,
                               double time) {
    double sprite = acc_sprite_at_time(sprites, first, last, time);
    if (isnan(sprite))
        return sprite;
    uint32_t start = acc_start_tick(sprites, first);
    return start + acc_modulo(acc_whole(time), acc_start_tick(sprites, last + 1) - start) -
           acc_start_tick(sprites, (uint32_t)sprite);
}
