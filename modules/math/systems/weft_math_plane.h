/* Vectors and rectangles in the plane. */
#ifndef WEFT_MATH_PLANE_H
#define WEFT_MATH_PLANE_H

#include "weft_math/Rect.h"
#include "weft_math/Vec2.h"
#include "weft_math_scalar.h"

/* A vector from its parts. */
static inline weft_math_Vec2 weft_vec2(float x, float y) {
    weft_math_Vec2 v = {x, y};
    return v;
}

/* a + b */
static inline weft_math_Vec2 weft_vec2_add(weft_math_Vec2 a, weft_math_Vec2 b) {
    return weft_vec2(a.x + b.x, a.y + b.y);
}

/* a - b */
static inline weft_math_Vec2 weft_vec2_sub(weft_math_Vec2 a, weft_math_Vec2 b) {
    return weft_vec2(a.x - b.x, a.y - b.y);
}

/* The product, axis by axis. */
static inline weft_math_Vec2 weft_vec2_mul(weft_math_Vec2 a, weft_math_Vec2 b) {
    return weft_vec2(a.x * b.x, a.y * b.y);
}

/* v * factor */
static inline weft_math_Vec2 weft_vec2_scale(weft_math_Vec2 v, float factor) {
    return weft_vec2(v.x * factor, v.y * factor);
}

/* a + b * factor */
static inline weft_math_Vec2 weft_vec2_add_scaled(weft_math_Vec2 a, weft_math_Vec2 b, float factor) {
    return weft_vec2_add(a, weft_vec2_scale(b, factor));
}

/* `from` at 0, `to` at 1. */
static inline weft_math_Vec2 weft_vec2_lerp(weft_math_Vec2 from, weft_math_Vec2 to, float share) {
    return weft_vec2_add_scaled(from, weft_vec2_sub(to, from), share);
}

/* The dot product. */
static inline float weft_vec2_dot(weft_math_Vec2 a, weft_math_Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/* The distance from the origin. */
static inline float weft_vec2_length(weft_math_Vec2 v) {
    return sqrtf(weft_vec2_dot(v, v));
}

/* The same direction at length 1. Zero stays zero. */
static inline weft_math_Vec2 weft_vec2_normalize(weft_math_Vec2 v) {
    float length = weft_vec2_length(v);
    return length > 0 ? weft_vec2(v.x / length, v.y / length) : weft_vec2(0, 0);
}

/* The same direction, no longer than `most`. */
static inline weft_math_Vec2 weft_vec2_limit(weft_math_Vec2 v, float most) {
    return weft_vec2_dot(v, v) > most * most ? weft_vec2_scale(weft_vec2_normalize(v), most) : v;
}

/* The direction of an angle in degrees, at length 1. */
static inline weft_math_Vec2 weft_vec2_from_angle(float degrees) {
    return weft_vec2(weft_cos(degrees), weft_sin(degrees));
}

/* The angle of a direction, from -180 to 180. */
static inline float weft_vec2_angle(weft_math_Vec2 v) {
    return weft_atan2(v.y, v.x);
}

/* Turned from +x towards +y. */
static inline weft_math_Vec2 weft_vec2_rotate(weft_math_Vec2 v, float degrees) {
    if (degrees == 0 || (v.x == 0 && v.y == 0)) {
        return v;
    }
    weft_math_Vec2 turn = weft_vec2_from_angle(degrees);
    return weft_vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

/* A rectangle from its least and its greatest corner. */
static inline weft_math_Rect weft_rect(weft_math_Vec2 low, weft_math_Vec2 high) {
    weft_math_Rect rect = {low, high};
    return rect;
}

/* A rectangle that reaches `half_size` each way. */
static inline weft_math_Rect weft_rect_around(weft_math_Vec2 centre, weft_math_Vec2 half_size) {
    return weft_rect(weft_vec2_sub(centre, half_size), weft_vec2_add(centre, half_size));
}

/* The point halfway between the corners. */
static inline weft_math_Vec2 weft_rect_centre(weft_math_Rect rect) {
    return weft_vec2_scale(weft_vec2_add(rect.min, rect.max), 0.5F);
}

/* The width and the height. */
static inline weft_math_Vec2 weft_rect_size(weft_math_Rect rect) {
    return weft_vec2_sub(rect.max, rect.min);
}

/* Whether each reaches past the other's edge on both axes. Rectangles that only touch do not. */
static inline bool weft_rect_overlaps(weft_math_Rect a, weft_math_Rect b) {
    return (a.min.x < b.max.x) & (b.min.x < a.max.x) & (a.min.y < b.max.y) & (b.min.y < a.max.y);
}

/* What two rectangles that overlap have in common. */
static inline weft_math_Rect weft_rect_intersection(weft_math_Rect a, weft_math_Rect b) {
    return weft_rect(weft_vec2(weft_max(a.min.x, b.min.x), weft_max(a.min.y, b.min.y)),
                     weft_vec2(weft_min(a.max.x, b.max.x), weft_min(a.max.y, b.max.y)));
}

/* The point of a rectangle that is nearest to `point`. */
static inline weft_math_Vec2 weft_rect_nearest(weft_math_Rect rect, weft_math_Vec2 point) {
    return weft_vec2(weft_clamp(point.x, rect.min.x, rect.max.x), weft_clamp(point.y, rect.min.y, rect.max.y));
}

#endif
