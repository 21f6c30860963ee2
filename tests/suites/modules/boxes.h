/* Short ways to build a scene of boxes, and to ask what happened in it. */
#ifndef BOXES_H
#define BOXES_H

#include "fixture.h"

static inline void open_world_at_60_hz(void) {
    open_world(1.0F / 60);
}

static inline weft_collision_Collider *collider_of(weft_entity entity) {
    return WITH(weft_collision_Collider, entity);
}

static inline weft_entity box_at(float x, float y, float width, float height) {
    weft_entity entity = entity_at(x, y);
    collider_of(entity)->half_size = weft_vec2(width / 2, height / 2);
    return entity;
}

static inline weft_entity as_trigger(weft_entity entity) {
    collider_of(entity)->response = WEFT_COLLISION_RESPONSE_TRIGGER;
    return entity;
}

static inline weft_entity moving(weft_entity entity, float x, float y) {
    *velocity(entity) = weft_vec2(x, y);
    return entity;
}

/* It falls, unless its mass is zero. Then nothing but its own velocity moves it. */
static inline weft_entity weighing(weft_entity entity, float mass) {
    *WITH(weft_motion_RigidBody2D, entity) = (weft_motion_RigidBody2D){.mass = mass, .gravity_scale = mass > 0 ? 1 : 0};
    return entity;
}

static inline weft_entity under(weft_entity parent, weft_entity child) {
    assert_ok(weft_entity_set_parent(world, child, parent));
    return child;
}

static inline void turn_gravity_off(void) {
    weft_motion_Gravity_resource(world)->acceleration.y = 0;
}

/* Frames of one step each, so that the recent events are the last step's. */
static inline void play(int count) {
    bool failed = false;
    for (int i = 0; i < count; i++) {
        failed = weft_update(world, 1.0F / 60) != WEFT_OK || failed;
    }
    ck_assert(!failed);
}

/* The last step's collision of two entities, with `a` as its first. `out` may be NULL. */
static inline bool collided(weft_entity a, weft_entity b, weft_collision_Collision *out) {
    weft_collision_Collision_span all = weft_collision_Collision_recent(world);
    int found = 0;
    for (size_t i = 0; i < all.count; i++) {
        weft_collision_Collision hit = all.items[i];
        bool swapped = weft_entity_equal(hit.a, b) && weft_entity_equal(hit.b, a);
        if (swapped || (weft_entity_equal(hit.a, a) && weft_entity_equal(hit.b, b))) {
            hit.normal = weft_vec2_scale(hit.normal, swapped ? -1 : 1);
            *(out ? out : &hit) = hit;
            found++;
        }
    }
    ck_assert_int_le(found, 1);
    return found != 0;
}

#endif
