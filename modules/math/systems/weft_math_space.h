/* Vectors, rotations and matrices in right-handed space. */
#ifndef WEFT_MATH_SPACE_H
#define WEFT_MATH_SPACE_H

#include "weft_math/Mat4.h"
#include "weft_math/Quat.h"
#include "weft_math/Vec3.h"
#include "weft_math_scalar.h"

/* A vector from its parts. */
static inline weft_math_Vec3 weft_vec3(float x, float y, float z) {
    weft_math_Vec3 v = {x, y, z};
    return v;
}

/* a + b */
static inline weft_math_Vec3 weft_vec3_add(weft_math_Vec3 a, weft_math_Vec3 b) {
    return weft_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

/* a - b */
static inline weft_math_Vec3 weft_vec3_sub(weft_math_Vec3 a, weft_math_Vec3 b) {
    return weft_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

/* v * factor */
static inline weft_math_Vec3 weft_vec3_scale(weft_math_Vec3 v, float factor) {
    return weft_vec3(v.x * factor, v.y * factor, v.z * factor);
}

/* a + b * factor */
static inline weft_math_Vec3 weft_vec3_add_scaled(weft_math_Vec3 a, weft_math_Vec3 b, float factor) {
    return weft_vec3_add(a, weft_vec3_scale(b, factor));
}

/* The dot product. */
static inline float weft_vec3_dot(weft_math_Vec3 a, weft_math_Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The cross product: x by y gives z. */
static inline weft_math_Vec3 weft_vec3_cross(weft_math_Vec3 a, weft_math_Vec3 b) {
    return weft_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* The distance from the origin. */
static inline float weft_vec3_length(weft_math_Vec3 v) {
    return sqrtf(weft_vec3_dot(v, v));
}

/* The same direction at length 1. Zero stays zero. */
static inline weft_math_Vec3 weft_vec3_normalize(weft_math_Vec3 v) {
    float length = weft_vec3_length(v);
    return length > 0 ? weft_vec3(v.x / length, v.y / length, v.z / length) : weft_vec3(0, 0, 0);
}

/* The rotation with these parts in proportion; none if they are all zero. */
static inline weft_math_Quat weft_quat(weft_math_Vec3 xyz, float w) {
    float length = sqrtf(weft_vec3_dot(xyz, xyz) + w * w);
    if (!(length > 0)) {
        return weft_math_Quat_default();
    }
    weft_math_Quat q = {xyz.x / length, xyz.y / length, xyz.z / length, w / length};
    return q;
}

/* A turn about an axis of any length, anticlockwise as seen from its tip. */
static inline weft_math_Quat weft_quat_from_axis(weft_math_Vec3 axis, float degrees) {
    return weft_quat(weft_vec3_scale(weft_vec3_normalize(axis), weft_sin(degrees / 2)), weft_cos(degrees / 2));
}

/* `b`, then `a`. The result has length 1, so that long chains do not drift. */
static inline weft_math_Quat weft_quat_mul(weft_math_Quat a, weft_math_Quat b) {
    weft_math_Vec3 u = weft_vec3(a.x, a.y, a.z);
    weft_math_Vec3 v = weft_vec3(b.x, b.y, b.z);
    weft_math_Vec3 xyz = weft_vec3_add_scaled(weft_vec3_add_scaled(weft_vec3_cross(u, v), v, a.w), u, b.w);
    return weft_quat(xyz, a.w * b.w - weft_vec3_dot(u, v));
}

/* Turned by a rotation of length 1. */
static inline weft_math_Vec3 weft_vec3_rotate(weft_math_Vec3 v, weft_math_Quat rotation) {
    weft_math_Vec3 u = weft_vec3(rotation.x, rotation.y, rotation.z);
    weft_math_Vec3 twice = weft_vec3_scale(weft_vec3_cross(u, v), 2);
    return weft_vec3_add(weft_vec3_add_scaled(v, twice, rotation.w), weft_vec3_cross(u, twice));
}

/* The matrix that takes the three axes and the origin to these. */
static inline weft_math_Mat4 weft_mat4(weft_math_Vec3 x, weft_math_Vec3 y, weft_math_Vec3 z, weft_math_Vec3 origin) {
    weft_math_Mat4 matrix = {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1}};
    return matrix;
}

/* Where a matrix takes an axis (0 to 2), or the origin (3). */
static inline weft_math_Vec3 weft_mat4_column(const weft_math_Mat4 *matrix, size_t column) {
    return weft_vec3(matrix->m[column * 4], matrix->m[column * 4 + 1], matrix->m[column * 4 + 2]);
}

/* Scales, then rotates, then translates. */
static inline weft_math_Mat4 weft_mat4_compose(weft_math_Vec3 position, weft_math_Quat rotation, weft_math_Vec3 scale) {
    return weft_mat4(weft_vec3_rotate(weft_vec3(scale.x, 0, 0), rotation),
                     weft_vec3_rotate(weft_vec3(0, scale.y, 0), rotation),
                     weft_vec3_rotate(weft_vec3(0, 0, scale.z), rotation), position);
}

/* Private: the rotation that takes the axes to three right-handed ones of length 1. It starts from the quaternion's
 * largest part, since the others may be near zero. */
static inline weft_math_Quat weft_quat_from_axes(weft_math_Vec3 x, weft_math_Vec3 y, weft_math_Vec3 z) {
    if (x.x + y.y + z.z > 0) {
        return weft_quat(weft_vec3(y.z - z.y, z.x - x.z, x.y - y.x), 1 + x.x + y.y + z.z);
    }
    if (x.x >= y.y && x.x >= z.z) {
        return weft_quat(weft_vec3(1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x), y.z - z.y);
    }
    if (y.y >= z.z) {
        return weft_quat(weft_vec3(x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y), z.x - x.z);
    }
    return weft_quat(weft_vec3(x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z), x.y - y.x);
}

/* The inverse of weft_mat4_compose. A mirror image gets a negative scale along x, and a shear is lost. */
static inline void weft_mat4_decompose(const weft_math_Mat4 *matrix, weft_math_Vec3 *position, weft_math_Quat *rotation,
                                       weft_math_Vec3 *scale) {
    weft_math_Vec3 axes[3];
    for (size_t i = 0; i < 3; i++) {
        axes[i] = weft_mat4_column(matrix, i);
    }
    float sign = weft_vec3_dot(weft_vec3_cross(axes[0], axes[1]), axes[2]) < 0 ? -1.0F : 1.0F;
    *position = weft_mat4_column(matrix, 3);
    *scale = weft_vec3(sign * weft_vec3_length(axes[0]), weft_vec3_length(axes[1]), weft_vec3_length(axes[2]));
    axes[0] = weft_vec3_scale(axes[0], sign);
    weft_math_Vec3 units[3];
    for (size_t i = 0; i < 3; i++) { /* a flattened axis follows from the other two */
        bool flat = weft_vec3_dot(axes[i], axes[i]) == 0;
        units[i] = weft_vec3_normalize(flat ? weft_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]) : axes[i]);
    }
    *rotation = weft_quat_from_axes(units[0], units[1], units[2]);
}

/* `b`, then `a`. */
static inline weft_math_Mat4 weft_mat4_mul(const weft_math_Mat4 *a, const weft_math_Mat4 *b) {
    weft_math_Mat4 product;
    for (size_t column = 0; column < 16; column += 4) {
        const float *v = &b->m[column];
        for (size_t row = 0; row < 4; row++) {
            const float *m = &a->m[row];
            product.m[column + row] = m[0] * v[0] + m[4] * v[1] + m[8] * v[2] + m[12] * v[3];
        }
    }
    return product;
}

/* Where a matrix takes a point, after the perspective divide. */
static inline weft_math_Vec3 weft_mat4_apply(const weft_math_Mat4 *matrix, weft_math_Vec3 point) {
    float out[4];
    for (size_t row = 0; row < 4; row++) {
        const float *m = &matrix->m[row];
        out[row] = m[0] * point.x + m[4] * point.y + m[8] * point.z + m[12];
    }
    return weft_vec3(out[0] / out[3], out[1] / out[3], out[2] / out[3]);
}

/* The inverse of a matrix without perspective; the identity if it flattens space. */
static inline weft_math_Mat4 weft_mat4_invert_affine(const weft_math_Mat4 *matrix) {
    weft_math_Vec3 origin = weft_mat4_column(matrix, 3);
    weft_math_Vec3 rows[3];
    for (size_t i = 0; i < 3; i++) {
        rows[i] = weft_vec3_cross(weft_mat4_column(matrix, (i + 1) % 3), weft_mat4_column(matrix, (i + 2) % 3));
    }
    float volume = weft_vec3_dot(rows[0], weft_mat4_column(matrix, 0));
    weft_math_Mat4 inverse = weft_math_Mat4_default();
    for (size_t i = 0; i < 3 && volume != 0; i++) {
        inverse.m[i] = rows[i].x / volume;
        inverse.m[4 + i] = rows[i].y / volume;
        inverse.m[8 + i] = rows[i].z / volume;
        inverse.m[12 + i] = -weft_vec3_dot(rows[i], origin) / volume;
    }
    return inverse;
}

#endif
