/* The starts and ends of contacts, and searches along a line. */
#include "boxes.h"

FIXTURE(open_world_at_60_hz, close_world)

static void assert_changes(size_t started, size_t ended) {
    ck_assert_uint_eq(weft_collision_CollisionStarted_recent(world).count, started);
    ck_assert_uint_eq(weft_collision_CollisionEnded_recent(world).count, ended);
}

TEST(contact_starts_once_and_ends_once) {
    collider_of(as_trigger(box_at(0, 0, 2, 2)))->layer = 2;
    weft_entity walker = moving(box_at(-1.75F, 0, 1, 1), 30, 0);
    for (int step = 0; step < 9; step++) {
        play(1);
        assert_changes(step == 0, step == 6);
        ck_assert_uint_eq(weft_collision_Collision_recent(world).count, step < 6);
        if (step == 0) {
            weft_collision_Collision first;
            ck_assert(
                weft_collision_started_between(weft_collision_CollisionStarted_recent(world).items, 1, 2, &first));
            assert_same_entity(first.a, walker);
            assert_vec2(first.normal, 1, 0);
        }
    }
}

TEST_LOOP(contact_ends_when_one_side_goes, 0, 5) {
    weft_entity floor = box_at(0, -0.5F, 4, 1);
    weft_entity crate = weighing(box_at(0, 0.5F, 1, 1), 1);
    collider_of(crate)->layer = 2;
    play(3);
    switch (_i) {
    case 0:
        assert_ok(weft_entity_destroy(world, crate));
        collider_of(weighing(box_at(0, 0.5F, 1, 1), 1))->layer = 2; /* in the same slot */
        break;
    case 1:
        assert_ok(weft_collision_Collider_enable(world, floor, false));
        break;
    case 2:
        assert_ok(weft_entity_set_active(world, crate, false));
        break;
    case 3:
        assert_ok(weft_collision_Collider_remove(world, crate));
        break;
    default:
        weft_world_clear(world);
    }
    play(1);
    assert_changes(_i == 0, 1);
    weft_collision_CollisionEnded ended;
    ck_assert(!weft_collision_ended_between(weft_collision_CollisionEnded_recent(world).items, 2, 2, &ended));
    ck_assert(weft_collision_ended_between(weft_collision_CollisionEnded_recent(world).items, 2, 1, &ended));
    ck_assert(weft_entity_equal(ended.a, crate) && weft_entity_equal(ended.b, floor));
    play(1);
    assert_changes(0, 0);
}

/* Floats cannot hold these edges, so many of the tiles overlap by a rounding error. */
TEST_LOOP(flush_tiles_and_a_trigger_that_slides_along_them_make_no_contacts, 0, 4) {
    float size = _i % 2 == 0 ? 0.3F : 22.4F;
    weft_math_Vec2 corner = weft_vec2_scale(_i < 2 ? weft_vec2(-7.3F, 0.1F) : weft_vec2(1000.1F, -55.5F), size);
    for (int i = 0; i < 40; i++) {
        int row = i / 20;
        box_at(corner.x + size * (float)(i % 20), corner.y - size * (float)row, size, size);
    }
    weft_entity sensor = moving(as_trigger(box_at(corner.x, corner.y + size, size, size)), 60 * size, 0);
    for (int step = 0; step < 5; step++) {
        play(1);
        ck_assert_uint_eq(weft_collision_Collision_recent(world).count, 0);
    }
    transform(sensor)->position.y -= size / 100;
    *velocity(sensor) = weft_vec2(0, 0);
    play(1);
    ck_assert_uint_eq(weft_collision_Collision_recent(world).count, 1);
}

TEST(contact_lasts_through_a_save) {
    box_at(0, -0.5F, 4, 1);
    weighing(box_at(0, 0.5F, 1, 1), 1);
    play(2);
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    open_world_at_60_hz();
    assert_ok(weft_load_memory(world, save.bytes, save.size));
    weft_save_buffer_free(&save);
    play(1);
    assert_changes(0, 0);
    ck_assert_uint_eq(weft_collision_Contacts_read(world)->pairs.count, 1);
}

static bool cast(weft_math_Rect box, float x, float y, weft_entity ignored, weft_grid_hit *hit) {
    return weft_grid_first(weft_grid_sweep(weft_collision_Grid_read(world), box, weft_vec2(x, y), UINT32_MAX), ignored,
                           hit);
}

static weft_math_Rect point(float x, float y) {
    return weft_rect(weft_vec2(x, y), weft_vec2(x, y));
}

TEST(ray_hits_a_seam_and_a_corner_and_says_when_it_starts_inside) {
    weft_grid_hit hit;
    ck_assert(!cast(point(0, 0), 1, 1, weft_entity_null(), &hit)); /* there is no grid yet */
    weft_entity left = box_at(-0.5F, -0.5F, 1, 1);
    box_at(0.5F, -0.5F, 1, 1);
    box_at(1.5F, 0.5F, 1, 1);
    play(1);
    ck_assert(cast(point(0, 2), 0, -8, weft_entity_null(), &hit));
    assert_same_entity(hit.found->entity, left);
    assert_near(hit.share, 0.25);
    assert_vec2(hit.point, 0, 0);
    assert_vec2(hit.normal, 0, 1);
    ck_assert(cast(point(0, 1), 4, -4, weft_entity_null(), &hit));
    assert_vec2(hit.point, 1, 0);
    ck_assert(!cast(point(0, 2), 0, -1.9F, weft_entity_null(), &hit));
    ck_assert(!cast(point(-0.5F, 0), 0, 3, weft_entity_null(), &hit));
    ck_assert(cast(point(-0.5F, -0.5F), 0, 3, weft_entity_null(), &hit) && hit.share == 0);
    assert_vec2(hit.normal, 0, 0);
    ck_assert(!cast(point(-0.5F, -0.5F), 0, 3, left, &hit));
    ck_assert(!cast(point(NAN, 0), 1, 0, weft_entity_null(), &hit) &&
              !cast(point(0, 2), NAN, -8, weft_entity_null(), &hit));
}

TEST(swept_box_slides_along_the_floor_that_it_rests_on) {
    for (int i = 0; i < 9; i++) {
        box_at(0.7F * (float)i, -0.1F, 0.7F, 0.7F);
    }
    weft_entity wall = box_at(5, 2, 1, 3);
    weft_entity crate = weighing(box_at(0, 0.7F, 0.7F, 0.7F), 1);
    play(20);
    weft_math_Rect box = WITH(weft_collision_Hitbox, crate)->box;
    weft_grid_hit hit;
    ck_assert(cast(box, 10, 0, crate, &hit));
    assert_same_entity(hit.found->entity, wall);
    assert_near(hit.share, 0.415);
    ck_assert(cast(box, 0, -1, crate, &hit));
    assert_near(hit.share, 0);
    assert_vec2(hit.normal, 0, 1);
    ck_assert(!cast(box, 0, 1, crate, &hit));
}

/* The share of a motion at which a box first overlaps another, or 2. */
static float first_overlap(weft_math_Rect box, weft_math_Vec2 motion, weft_math_Rect other) {
    float x[] = {(other.min.x - box.max.x) / motion.x, (other.max.x - box.min.x) / motion.x};
    float y[] = {(other.min.y - box.max.y) / motion.y, (other.max.y - box.min.y) / motion.y};
    float enter = fmaxf(0, fmaxf(fminf(x[0], x[1]), fminf(y[0], y[1])));
    return enter < fminf(1, fminf(fmaxf(x[0], x[1]), fmaxf(y[0], y[1]))) ? enter : 2;
}

TEST(rays_and_swept_boxes_find_what_trying_every_box_finds) {
    enum { BOXES = 400 };
    weft_math_Random random = weft_random(11);
    const weft_math_Rect area = weft_rect_around(weft_vec2(0, 0), weft_vec2(80, 80));
    weft_math_Rect boxes[BOXES];
    for (int i = 0; i < BOXES; i++) {
        weft_math_Vec2 centre = weft_random_in_rect(&random, area);
        weft_math_Vec2 half = weft_vec2(weft_random_between(&random, 0.1F, i % 20 == 0 ? 15 : 1), 0.5F);
        boxes[i] = weft_rect_around(centre, half);
        box_at(centre.x, centre.y, 2 * half.x, 2 * half.y);
    }
    play(1);
    int wrong = 0;
    int hits = 0;
    for (int i = 0; i < 200; i++) {
        weft_math_Vec2 half = i % 2 == 0 ? weft_vec2(0, 0) : weft_vec2(0.4F, 1.5F);
        weft_math_Rect box = weft_rect_around(weft_random_in_rect(&random, area), half);
        weft_math_Vec2 motion = weft_vec2_scale(weft_random_in_rect(&random, area), 2);
        float nearest = 2;
        int unfound = 0;
        for (int j = 0; j < BOXES; j++) {
            nearest = fminf(nearest, first_overlap(box, motion, boxes[j]));
            unfound += first_overlap(box, motion, boxes[j]) < 2;
        }
        WEFT_EACH_NEAR(found, weft_grid_sweep(weft_collision_Grid_read(world), box, motion, 1)) {
            unfound--;
        }
        weft_grid_hit hit;
        bool any = cast(box, motion.x, motion.y, weft_entity_null(), &hit);
        wrong += unfound != 0 || fabsf((any ? hit.share : 2) - nearest) > 1e-4F;
        hits += any;
    }
    ck_assert(wrong == 0 && hits > 100);
}
