/* A world for each test, and short ways to reach into it. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "game.h"
#include "support/test.h"

static weft_world *world;

/* Each weft_update of `dt` is then one fixed step. */
static inline void open_world(float dt) {
    weft_world_destroy(world);
    world = game_world_create(&(weft_config){.threads = 1, .fixed_dt = dt});
    ck_assert_ptr_nonnull(world);
}

static inline void open_default_world(void) {
    open_world(0.5F);
}

static inline void close_world(void) {
    weft_world_destroy(world);
    world = NULL;
}

static inline void steps(int count) {
    for (int i = 0; i < count; i++) {
        assert_ok(weft_step(world));
    }
}

/* Gives an entity a component at its default unless it has it, and points at it. */
static inline void *with_component(const weft_component *component, weft_entity entity) {
    assert_ok(weft_component_add_if_absent(world, component, entity, NULL, NULL));
    return weft_component_pointer(world, component, entity);
}

#define WITH(type, entity) ((type *)with_component(&type##_component, entity))

static inline weft_transform_Transform2D *transform(weft_entity entity) {
    return WITH(weft_transform_Transform2D, entity);
}

static inline weft_math_Vec2 *velocity(weft_entity entity) {
    return &WITH(weft_motion_Velocity2D, entity)->linear;
}

static inline weft_transform_Pose2D pose(weft_entity entity) {
    return weft_transform_World2D_pointer(world, entity)->pose;
}

static inline weft_entity entity_at(float x, float y) {
    weft_entity entity = weft_entity_create(world);
    transform(entity)->position = weft_vec2(x, y);
    return entity;
}

#define assert_near(value, expected) ck_assert_float_eq_tol(value, (float)(expected), 1e-4F)

#define assert_vec2(value, x_expected, y_expected)                                                                     \
    do {                                                                                                               \
        weft_math_Vec2 vector = (value);                                                                               \
        assert_near(vector.x, x_expected);                                                                             \
        assert_near(vector.y, y_expected);                                                                             \
    } while (0)

#define assert_vec3(value, x_expected, y_expected, z_expected)                                                         \
    do {                                                                                                               \
        weft_math_Vec3 point3 = (value);                                                                               \
        assert_vec2(weft_vec2(point3.x, point3.y), x_expected, y_expected);                                            \
        assert_near(point3.z, z_expected);                                                                             \
    } while (0)

#endif
