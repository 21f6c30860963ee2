/* What holds of every scene, tried on seeded ones. */
#include "boxes.h"
#include "support/allocator.h"
#include "weft_collision_constraints.h"

#include <string.h>

FIXTURE(open_world_at_60_hz, close_world)

/* Build with a larger number to try more. */
#ifndef SEEDS
#define SEEDS 8
#endif

enum { MOST_STATICS = 40, MOST_BODIES = 24 };

/* How a scene is put into the world. */
typedef struct placing {
    float mirror; /* 1, or -1 to flip x */
    weft_math_Vec2 shift;
    weft_entity parent;
} placing;

typedef struct room {
    weft_entity statics[MOST_STATICS], bodies[MOST_BODIES];
    weft_math_Rect taken[MOST_STATICS + MOST_BODIES];
    int static_count, body_count;
    placing how;
} room;

static weft_entity place(room *r, weft_math_Vec2 centre, weft_math_Vec2 half) {
    r->taken[r->static_count + r->body_count] = weft_rect_around(centre, half);
    weft_entity entity =
        box_at(centre.x * r->how.mirror + r->how.shift.x, centre.y + r->how.shift.y, 2 * half.x, 2 * half.y);
    if (!weft_entity_is_null(r->how.parent)) {
        assert_ok(weft_entity_reparent_in_place(world, entity, r->how.parent));
        weft_math_Vec2 scale = transform(r->how.parent)->scale;
        ck_assert(fabsf(scale.x * transform(entity)->scale.x) == 1);
    }
    return entity;
}

static void add_static(room *r, float x, float y, float half_width, float half_height) {
    r->statics[r->static_count] = place(r, weft_vec2(x, y), weft_vec2(half_width, half_height));
    r->static_count++;
}

/* Two cells of 6 by 8 metres, with a floor of tiles, walls 2 cm thick, ledges, and bodies that overlap nothing. */
static void build_room(room *r, int seed, int bodies, float top_speed, placing how) {
    weft_math_Random random = weft_random((uint64_t)seed);
    *r = (room){.how = how};
    for (int i = 0; i < 20; i++) {
        add_static(r, -5.7F + 0.6F * (float)i, -0.05F, 0.3F, 0.05F);
    }
    add_static(r, 0, 8.01F, 7, 0.01F);
    for (int i = -1; i <= 1; i++) {
        add_static(r, 6 * (float)i, 4, 0.01F, 5);
    }
    const weft_math_Rect inside = weft_rect(weft_vec2(-6, 0), weft_vec2(6, 8));
    for (int i = 0; i < 4; i++) {
        weft_math_Vec2 centre = weft_random_in_rect(&random, inside);
        add_static(r, centre.x, centre.y, weft_random_between(&random, 0.1F, 1), 0.02F);
    }
    while (r->body_count < bodies) {
        weft_math_Vec2 centre = weft_random_in_rect(&random, inside);
        weft_math_Vec2 half = weft_random_in_rect(&random, weft_rect(weft_vec2(0.05F, 0.05F), weft_vec2(0.8F, 0.8F)));
        bool clear = true;
        for (int i = 0; i < r->static_count + r->body_count; i++) {
            clear = clear && !weft_rect_overlaps(r->taken[i], weft_rect_around(centre, half));
        }
        if (clear) {
            weft_entity body = weighing(place(r, centre, half), weft_pow(10, weft_random_between(&random, -2, 2)));
            weft_math_Vec2 heading = weft_random_direction(&random);
            float speed = weft_random_between(&random, 0, top_speed);
            moving(body, heading.x * speed * how.mirror, heading.y * speed);
            collider_of(body)->restitution = r->body_count % 3 == 0 ? weft_random_unit(&random) : 0;
            r->bodies[r->body_count++] = body;
        }
    }
}

static const placing as_it_is = {.mirror = 1};

/* From the transform, so that it checks what was written back. */
static weft_math_Rect box_of(weft_entity entity, float inset) {
    weft_math_Rect box =
        weft_collider_box(weft_collision_Collider_pointer(world, entity), weft_entity_pose_2d(world, entity));
    return weft_rect(weft_vec2(box.min.x + inset, box.min.y + inset), weft_vec2(box.max.x - inset, box.max.y - inset));
}

/* Whether a body is in the cell where it began, and in no static. */
static bool is_in_its_cell(const room *r, int body, weft_math_Rect box) {
    float left = weft_rect_centre(r->taken[r->static_count + body]).x < 0 ? -6 : 0;
    bool right = box.min.x > left && box.max.x < left + 6 && box.min.y > 0 && box.max.y < 8;
    for (int i = 0; i < r->static_count; i++) {
        right = right && !weft_rect_overlaps(box, r->taken[i]);
    }
    return right;
}

static int misplaced_bodies(const room *r) {
    int wrong = 0;
    weft_math_Rect boxes[MOST_BODIES];
    for (int i = 0; i < r->body_count; i++) {
        weft_math_Rect box = boxes[i] = box_of(r->bodies[i], 1e-4F);
        wrong += !is_in_its_cell(r, i, box);
        int found = 0;
        WEFT_EACH_NEAR(entry, weft_grid_area(weft_collision_Grid_read(world), box, UINT32_MAX)) {
            found += weft_entity_equal(entry->entity, r->bodies[i]);
        }
        wrong += found != 1;
        for (int j = 0; j < i; j++) {
            wrong += weft_rect_overlaps(box, boxes[j]);
        }
    }
    return wrong;
}

TEST_LOOP(no_body_ends_inside_or_beyond_a_static_or_inside_another, 0, SEEDS) {
    static const float top_speeds[] = {5, 60, 600, 20000};
    room r;
    build_room(&r, _i, MOST_BODIES, top_speeds[_i % 4], as_it_is);
    weft_math_Random random = weft_random((uint64_t)_i);
    for (int step = 0; step < 90; step++) {
        weft_entity kicked = r.bodies[weft_random_below(&random, MOST_BODIES)];
        *velocity(kicked) = weft_vec2_scale(weft_random_direction(&random), top_speeds[_i % 4]);
        play(1);
        ck_assert_msg(misplaced_bodies(&r) == 0, "after step %d", step);
    }
}

/* The level's edges lie inside the room, so a body meets an edge and the statics in the same step. */
TEST_LOOP(no_confined_body_ends_outside_the_level_or_in_a_solid, 0, SEEDS) {
    float top_speed = _i % 2 == 0 ? 60 : 2000;
    room r;
    build_room(&r, _i, MOST_BODIES / 2, top_speed, as_it_is);
    weft_math_Rect level = weft_rect(weft_vec2(-5.5F, -0.5F), weft_vec2(6.5F, 7.5F));
    weft_collision_Level_resource(world)->bounds = level;
    weft_math_Random random = weft_random((uint64_t)_i);
    bool confined[MOST_BODIES];
    for (int i = 0; i < r.body_count; i++) {
        confined[i] =
            r.taken[r.static_count + i].min.x > level.min.x && r.taken[r.static_count + i].max.y < level.max.y;
        if (confined[i]) {
            WITH(weft_collision_Confined, r.bodies[i])->restitution = (float)(i % 3) / 2;
        }
    }
    for (int step = 0; step < 60; step++) {
        *velocity(r.bodies[step % r.body_count]) = weft_vec2_scale(weft_random_direction(&random), top_speed);
        play(1);
        int wrong = misplaced_bodies(&r);
        for (int i = 0; i < r.body_count; i++) {
            weft_math_Rect box = box_of(r.bodies[i], 1e-4F);
            wrong += confined[i] && !(box.min.x > level.min.x && box.max.y < level.max.y);
        }
        ck_assert_msg(wrong == 0, "after step %d", step);
    }
}

/* Bodies are dropped onto one another, while two fixed solids plough through the room. */
TEST_LOOP(nothing_is_pressed_through_a_static_by_crowding_or_by_crushers, 0, SEEDS) {
    room r;
    build_room(&r, _i, MOST_BODIES, 10, as_it_is);
    weft_math_Random random = weft_random((uint64_t)_i);
    weft_entity crushers[] = {weighing(box_at(0, 1, 2, 1.5F), 0), weighing(box_at(3, 4, 3, 1), 0)};
    int wrong = 0;
    for (int step = 0; step < 90; step++) {
        *velocity(crushers[0]) = weft_vec2((step + 15) / 30 % 2 == 0 ? 26 : -26, 0);
        *velocity(crushers[1]) = weft_vec2(0, (step + 10) / 20 % 2 == 0 ? -26 : 26);
        *velocity(r.bodies[weft_random_below(&random, MOST_BODIES)]) =
            weft_vec2_scale(weft_random_direction(&random), _i % 2 == 0 ? 5 : 5000);
        weft_entity dropped = r.bodies[step % MOST_BODIES];
        weft_math_Vec2 beside = pose(r.bodies[weft_random_below(&random, MOST_BODIES)]).position;
        weft_math_Rect there = weft_rect_around(beside, collider_of(dropped)->half_size);
        bool clear = step > 0;
        for (int j = 0; j < r.static_count; j++) {
            clear = clear && !weft_rect_overlaps(there, r.taken[j]);
        }
        if (clear) {
            transform(dropped)->position = beside;
            r.taken[r.static_count + step % MOST_BODIES] = there;
        }
        play(1);
        for (int i = 0; i < MOST_BODIES; i++) {
            wrong += !is_in_its_cell(&r, i, box_of(r.bodies[i], 1e-4F));
        }
    }
    ck_assert_int_eq(wrong, 0);
}

typedef struct outcome {
    weft_math_Vec2 positions[MOST_BODIES], velocities[MOST_BODIES];
    size_t contacts;
} outcome;

static outcome outcome_of(const room *r) {
    outcome o = {.contacts = weft_collision_Contacts_read(world)->pairs.count};
    for (int i = 0; i < r->body_count; i++) {
        o.positions[i] = weft_vec2_sub(weft_entity_pose_2d(world, r->bodies[i]).position, r->how.shift);
        o.velocities[i] = *velocity(r->bodies[i]);
        o.positions[i].x *= r->how.mirror;
        o.velocities[i].x *= r->how.mirror;
    }
    return o;
}

enum { AS_IT_IS, MIRRORED, SHIFTED, UNDER_A_PARENT };

static outcome play_variant(int seed, int variant) {
    open_world_at_60_hz();
    placing how = {.mirror = variant == MIRRORED ? -1 : 1,
                   .shift = variant == SHIFTED ? weft_vec2(37.3F, -21.9F) : weft_vec2(0, 0)};
    if (variant == UNDER_A_PARENT) {
        how.parent = entity_at(0, 0);
        *transform(how.parent) = (weft_transform_Transform2D){{3, -7}, 90, {-2, 2}};
    }
    room r;
    build_room(&r, seed, MOST_BODIES / 2, seed % 2 == 0 ? 8 : 80, how);
    play(60);
    return outcome_of(&r);
}

static bool ends_alike(int seed, int variant, const outcome *expected) {
    outcome o = play_variant(seed, variant);
    bool alike = o.contacts == expected->contacts;
    for (int i = 0; i < MOST_BODIES; i++) {
        alike = alike && weft_vec2_length(weft_vec2_sub(o.positions[i], expected->positions[i])) < 0.005F &&
                weft_vec2_length(weft_vec2_sub(o.velocities[i], expected->velocities[i])) < 0.005F;
    }
    return alike;
}

/* Mirroring is exact. A shift or a parent rounds each place anew, and in about two scenes in a thousand that decides
 * which step has an impact, or whether boxes that fall together press. Fewer than 250 seeds allow for none of those. */
TEST(scene_that_is_mirrored_shifted_or_under_a_still_parent_ends_alike) {
    int unlike[] = {0, 0, 0, 0};
    for (int seed = 0; seed < SEEDS; seed++) {
        outcome expected = play_variant(seed, AS_IT_IS);
        for (int variant = MIRRORED; variant <= UNDER_A_PARENT; variant++) {
            unlike[variant] += !ends_alike(seed, variant, &expected);
        }
    }
    ck_assert_int_eq(unlike[MIRRORED], 0);
    ck_assert_int_le(unlike[SHIFTED], SEEDS / 250);
    ck_assert_int_le(unlike[UNDER_A_PARENT], SEEDS / 250);
}

/* These differ if positions drift, if the skin is not the same in both places, or if rounding counts as a load. */
TEST_LOOP(shifted_scene_that_lies_near_a_threshold_ends_alike, 0, 5) {
    int seed = (const int[]){341, 792, 1146, 3931, 757}[_i];
    outcome expected = play_variant(seed, AS_IT_IS);
    ck_assert(ends_alike(seed, SHIFTED, &expected));
}

/* With round numbers, a ball reaches its wall and a crate the end of its ledge just as a step ends. */
TEST_LOOP(tie_at_the_end_of_a_step_goes_the_same_way_anywhere, 1, 7) {
    static const float places[] = {0, 10, 37.3F, -100, 250, 1000};
    enum { PLACES = sizeof places / sizeof *places };
    weft_entity balls[PLACES];
    weft_entity crates[PLACES];
    for (int i = 0; i < PLACES; i++) {
        box_at(places[i] + 4, 0, 1, 1);
        balls[i] = moving(box_at(places[i], 0, 1, 1), (float)_i * 2, 0);
        collider_of(balls[i])->restitution = 1;
        box_at(places[i] + 1, 19, 3, 1);
        crates[i] = weighing(moving(box_at(places[i], 20, 1, 1), (float)_i * 2, 0), 1);
    }
    play(90 / _i + 10);
    ck_assert(velocity(balls[0])->x < 0 && pose(crates[0]).position.y < 19.9F);
    for (int i = 1; i < PLACES; i++) {
        ck_assert_float_eq_tol(pose(balls[i]).position.x - places[i], pose(balls[0]).position.x, 0.001F);
        assert_near(pose(crates[i]).position.y, pose(crates[0]).position.y);
    }
}

TEST_LOOP(steps_give_the_same_world_however_frames_group_them, 0, SEEDS / 2) {
    enum { STEPS = 48 };
    outcome outcomes[3];
    weft_math_Random random = weft_random((uint64_t)_i);
    for (int grouping = 0; grouping < 3; grouping++) {
        open_world(1.0F / 64);
        room r;
        build_room(&r, _i, MOST_BODIES, 40, (placing){.mirror = 1, .parent = entity_at(1, 2)});
        for (uint32_t left = STEPS; left > 0;) {
            uint32_t count = grouping == 2 ? weft_random_below(&random, left < 6 ? left + 1 : 6) : 1;
            assert_ok(grouping == 0 ? weft_step(world) : weft_update(world, (float)count / 64));
            left -= count;
        }
        ck_assert_uint_eq(weft_world_time(world).tick, STEPS);
        outcomes[grouping] = outcome_of(&r);
        ck_assert_mem_eq(&outcomes[grouping], &outcomes[0], sizeof(outcome));
    }
}

TEST(any_refused_allocation_is_reported_and_the_next_step_is_whole) {
    for (size_t refused = 1;; refused++) {
        test_heap heap = {0};
        close_world();
        world = game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
        box_at(0, -0.5F, 9, 1);
        weft_entity crate = weighing(box_at(0, 0.5F, 1, 1), 1);
        weighing(box_at(0, 1.5F, 1, 1), 1);
        assert_ok(weft_start(world));
        test_heap_fail_from(&heap, refused);
        weft_status status = weft_update(world, 1.0F / 60);
        test_heap_recover(&heap);
        play(2);
        assert_vec2(pose(crate).position, 0, 0.5);
        ck_assert_uint_eq(weft_collision_Contacts_read(world)->pairs.count, 2);
        close_world();
        assert_no_leaks(&heap);
        if (status == WEFT_OK) {
            ck_assert_uint_gt(refused, 5);
            return;
        }
        ck_assert_int_eq(status, WEFT_NO_MEMORY);
    }
}

/* The least-squares answer by projected Gauss-Seidel, which is slow but plainly right. */
static void relax(const weft_collision_problem *p, double *changes) {
    double forces[MOST_BODIES * 2] = {0};
    for (double moved = 1; moved > 1e-10;) {
        moved = 0;
        for (uint32_t i = 0; i < p->constraint_count; i++) {
            const weft_collision_constraint *c = &p->constraints[i];
            bool has_low = c->low != WEFT_COLLISION_NONE;
            bool has_high = c->high != WEFT_COLLISION_NONE;
            double low_ease = has_low ? 1 / p->variables[c->low].mass : 0;
            double high_ease = has_high ? 1 / p->variables[c->high].mass : 0;
            double lack = c->least - (has_high ? changes[c->high] : 0) + (has_low ? changes[c->low] : 0);
            double push = fmax(-forces[i], lack / (low_ease + high_ease));
            forces[i] += push;
            changes[has_low ? c->low : c->high] -= push * low_ease;
            changes[has_high ? c->high : c->low] += push * high_ease;
            moved += fabs(push);
        }
    }
}

TEST(solver_meets_every_constraint_and_nearly_always_by_least_squares) {
    enum { VARIABLES = 8, CONSTRAINTS = 12, PROBLEMS = SEEDS * 25 };
    weft_math_Random random = weft_random(1);
    int broken = 0;
    int wrong = 0;
    for (int problem = 0; problem < PROBLEMS; problem++) {
        weft_collision_variable variables[VARIABLES];
        weft_collision_constraint constraints[CONSTRAINTS];
        double allowed[VARIABLES + 2] = {0}; /* an answer, with a fixed thing at each end */
        for (int i = 0; i < VARIABLES; i++) {
            variables[i].mass = (double)weft_random_between(&random, 0.2F, 5);
            allowed[i + 1] = (double)weft_random_between(&random, -1, 1);
        }
        for (int i = 0; i < CONSTRAINTS; i++) {
            uint32_t low = weft_random_below(&random, VARIABLES + 1);
            uint32_t high = low + 1 + weft_random_below(&random, VARIABLES + 1 - low < 3 ? VARIABLES + 1 - low : 3);
            constraints[i] = (weft_collision_constraint){.low = low == 0 ? WEFT_COLLISION_NONE : low - 1,
                                                         .high = high > VARIABLES ? WEFT_COLLISION_NONE : high - 1,
                                                         .least = allowed[high] - allowed[low] -
                                                                  (double)weft_random_between(&random, 0, 0.3F)};
        }
        weft_collision_problem p = {variables, constraints, VARIABLES, CONSTRAINTS, 1e-9};
        double expected[VARIABLES] = {0};
        relax(&p, expected);
        weft_collision_solve_problem(&p);
        double error = 0;
        for (int i = 0; i < VARIABLES; i++) {
            error += fabs(variables[i].change - expected[i]);
        }
        wrong += !(error < 1e-5);
        for (int i = 0; i < CONSTRAINTS; i++) {
            broken += !(weft_collision_slack(&p, &constraints[i]) > -1e-9);
        }
    }
    ck_assert_int_eq(broken, 0);
    ck_assert_int_le(wrong, PROBLEMS / 100);
}
