#include "weft_transform/systems/aim_cameras.h"

#include "weft_math_space.h"

/* Takes the near plane to a depth of -1 (or 0), and the far plane to 1. */
static weft_math_Mat4 weft_transform_projection_of(const weft_transform_Camera *camera) {
    float nearest = camera->depth_from_zero ? 0.0F : -1.0F;
    float span = camera->far_plane - camera->near_plane;
    weft_math_Mat4 matrix = weft_math_Mat4_default();
    if (camera->projection == WEFT_TRANSFORM_PROJECTION_ORTHOGRAPHIC) {
        matrix.m[5] = 2 / camera->height;
        matrix.m[10] = (nearest - 1) / span;
        matrix.m[14] = (nearest * camera->far_plane - camera->near_plane) / span;
    } else {
        matrix.m[5] = weft_cos(camera->field_of_view / 2) / weft_sin(camera->field_of_view / 2);
        matrix.m[10] = (nearest * camera->near_plane - camera->far_plane) / span;
        matrix.m[11] = -1;
        matrix.m[14] = (nearest - 1) * camera->near_plane * camera->far_plane / span;
        matrix.m[15] = 0;
    }
    matrix.m[0] = matrix.m[5] / camera->aspect;
    return matrix;
}

static inline void weft_transform_aim_cameras(const weft_transform_aim_cameras_ctx *ctx,
                                              weft_transform_aim_cameras_row row) {
    (void)ctx;
    weft_transform_CameraMatrices *matrices = row.camera_matrices;
    matrices->view = weft_mat4_invert_affine(&row.world3d->matrix);
    matrices->projection = weft_transform_projection_of(row.camera);
    matrices->view_projection = weft_mat4_mul(&matrices->projection, &matrices->view);
}
