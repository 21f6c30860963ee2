/* Trigonometry in degrees, and powers. C libraries round these differently from one another, so they are worked out
 * here in doubles, from operations that IEEE 754 defines exactly. Results are within one float of the true value. */
#ifndef WEFT_MATH_SCALAR_H
#define WEFT_MATH_SCALAR_H

#include "weft/base.h"

#include <math.h>

/* The smaller of two numbers. Unlike fminf, it treats zeros of both signs alike everywhere. */
static inline float weft_min(float a, float b) {
    return b < a ? b : a;
}

/* The greater of two numbers. */
static inline float weft_max(float a, float b) {
    return b > a ? b : a;
}

/* The nearest number from `low` to `high`; `low` for a NaN. */
static inline float weft_clamp(float value, float low, float high) {
    return weft_min(weft_max(low, value), high);
}

/* `from` at 0, `to` at 1. */
static inline float weft_lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

/* The same angle, from 0 up to 360. */
static inline float weft_angle_wrap(float degrees) {
    if (degrees >= 0 && degrees < 360) {
        return degrees;
    }
    float rest = fmodf(degrees, 360);
    rest += rest < 0 ? 360.0F : 0.0F;
    return rest < 360 ? rest : 0;
}

/* The shortest turn from one angle to another: above -180, and at most 180. */
static inline float weft_angle_between(float from, float to) {
    float turn = fmodf(to - from, 360);
    return turn > 180 ? turn - 360 : turn <= -180 ? turn + 360 : turn;
}

/* Private: the sine of `degrees` plus `quarters` right angles. */
static inline float weft_sin_turned(float degrees, unsigned quarters) {
    if (!isfinite(degrees)) {
        return NAN;
    }
    double angle = fabsf(degrees) < 1e6F ? (double)degrees : fmod((double)degrees, 360);
    int nearest = (int)(angle / 90 + (angle < 0 ? -0.5 : 0.5));
    double x = (angle - nearest * 90.0) * 0.017453292519943295;
    double s = x * x;
    unsigned quadrant = (unsigned)nearest + quarters;
    double value = quadrant % 2 == 0
                       ? x * (1 + s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362880)))))
                       : 1 + s * (-0.5 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320 + s * (-1.0 / 3628800)))));
    return (float)(quadrant % 4 < 2 ? value : 0 - value);
}

/* The sine of an angle in degrees; exact at right angles. */
static inline float weft_sin(float degrees) {
    return weft_sin_turned(degrees, 0);
}

/* The cosine of an angle in degrees; exact at right angles. */
static inline float weft_cos(float degrees) {
    return weft_sin_turned(degrees, 1);
}

/* Private: x + x * s / 3 + x * s^2 / 5 and so on: atan(x) when s is -x^2, atanh(x) when it is x^2. For |x| below 0.27.
 */
static inline double weft_odd_series(double x, double s) {
    return x * (1 + s * (1.0 / 3 + s * (1.0 / 5 + s * (1.0 / 7 + s * (1.0 / 9 + s * (1.0 / 11 + s * (1.0 / 13)))))));
}

/* The angle of (x, y) in degrees, from -180 to 180; 0 for the origin. */
static inline float weft_atan2(float y, float x) {
    const double root3 = 1.7320508075688772;
    double across = fabs((double)x);
    double up = fabs((double)y);
    double slope = up == across ? (up == 0 ? 0 : 1) : up < across ? up / across : across / up;
    bool steep = slope > 2 - root3; /* past 15 degrees, so measure from 30 */
    double t = steep ? (slope * root3 - 1) / (slope + root3) : slope;
    double angle = (steep ? 30 : 0) + weft_odd_series(t, -t * t) * 57.29577951308232;
    angle = up > across ? 90 - angle : angle;
    angle = x < 0 ? 180 - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}

/* e to a power, rounded to a float. */
static inline float weft_exp(double power) {
    if (!(power > -104 && power < 88.72283)) {
        return power > 0 ? INFINITY : power < 0 ? 0 : NAN;
    }
    int twos = (int)(power * 1.4426950408889634 + (power < 0 ? -0.5 : 0.5));
    double x = power - twos * 0.6931471805599453;
    double tail = 1.0 / 120 + x * (1.0 / 720 + x * (1.0 / 5040 + x * (1.0 / 40320)));
    return (float)ldexp(1 + x * (1 + x * (0.5 + x * (1.0 / 6 + x * (1.0 / 24 + x * tail)))), twos);
}

/* `base` to a power. A base that is not positive counts as zero. */
static inline float weft_pow(float base, float power) {
    if (power == 0) {
        return 1;
    }
    if (!(base > 0) || isinf(base)) {
        return (base > 0) == (power > 0) ? INFINITY : 0;
    }
    int twos = 0;
    double fraction = frexp((double)base, &twos);
    if (fraction < 0.7071067811865476) {
        fraction *= 2;
        twos--;
    }
    double t = (fraction - 1) / (fraction + 1);
    return weft_exp((double)power * (twos * 0.6931471805599453 + 2 * weft_odd_series(t, t * t)));
}

#endif
