/* Plays the level by scripted input. */
#include "level.h"
#include "script.h"
#include "support/test.h"

static weft_world *world;

static void open_level(void) {
    world = level_create(&(weft_config){.threads = 1});
    ck_assert_ptr_nonnull(world);
}

static void close_level(void) {
    weft_world_destroy(world);
}

FIXTURE(open_level, close_level)

static weft_math_Vec2 *place_of(weft_entity entity) {
    return &weft_transform_Transform2D_pointer(world, entity)->position;
}

static weft_math_Vec2 *hero(void) {
    return place_of(platformer_Hero_first(world));
}

static void hold(platformer_Controls controls, int steps) {
    *platformer_Controls_resource(world) = controls;
    for (int i = 0; i < steps; i++) {
        assert_ok(weft_update(world, 1.0F / 60));
    }
}

#define assert_at(place, x_expected, y_expected)                                                                       \
    do {                                                                                                               \
        ck_assert_float_eq_tol((place)->x, x_expected, 0.01F);                                                         \
        ck_assert_float_eq_tol((place)->y, y_expected, 0.01F);                                                         \
    } while (0)

static int corners_in_tiles(void) {
    int count = 0;
    WEFT_EACH(platformer_boxes, row, world) {
        weft_math_Vec2 inside = weft_vec2_scale(row.collider->half_size, 0.99F);
        for (int corner = 0; row.smooth2d && corner < 4; corner++) {
            weft_math_Vec2 sign = {corner % 2 == 0 ? -1.0F : 1.0F, corner < 2 ? -1.0F : 1.0F};
            weft_math_Vec2 point = weft_pose_apply(row.world2d->pose, weft_vec2_mul(inside, sign));
            count += level_is_solid((int)point.x, (int)point.y);
        }
    }
    return count;
}

TEST(script_takes_every_coin_and_the_flag_and_nothing_enters_a_tile) {
    int faults = 0;
    for (uint64_t step = 1; step <= script_length(); step++) {
        faults += script_play(world, step) != WEFT_OK;
        faults += corners_in_tiles();
    }
    ck_assert_int_eq(faults, 0);
    const platformer_Progress *progress = platformer_Progress_read(world);
    ck_assert(progress->coins == 3 && platformer_Coin_count(world) == 0);
    ck_assert(progress->falls == 0 && progress->won_at > 0);

    weft_entity pushed = platformer_Crate_first(world);
    weft_entity lower = platformer_Crate_next(world, pushed);
    assert_at(place_of(pushed), 18.5F, 3.5F);
    ck_assert_float_gt(place_of(lower)->x, 47.7F);
    ck_assert_float_eq_tol(place_of(platformer_Crate_next(world, lower))->y, 5.5F, 0.01F);
}

TEST(hero_runs_over_the_seams_of_the_floor_at_full_speed) {
    hero()->x = 39.5F;
    hero()->y = 4.45F;
    hold((platformer_Controls){1, false}, 10);
    float from = hero()->x;
    hold((platformer_Controls){1, false}, 30);
    assert_at(hero(), from + 3.5F, 4.45F);
}

TEST(cliff_is_too_high_without_the_crate_and_its_seams_give_no_footing) {
    hero()->x = 18;
    for (int i = 0; i < 20; i++) {
        hold((platformer_Controls){1, false}, 1);
        hold((platformer_Controls){1, true}, 14);
    }
    hold((platformer_Controls){1, false}, 60);
    assert_at(hero(), 18.65F, 3.45F);
}

TEST(ferry_carries_a_crate_and_the_hero_on_it_there_and_back) {
    weft_entity ferry = platformer_Ferry_first(world);
    weft_entity crate = platformer_Crate_first(world);
    *place_of(crate) = weft_vec2(28.5F, 4.5F);
    *hero() = weft_vec2(28.5F, 5.45F);
    hold(platformer_Controls_default(), 300);
    ck_assert_float_lt(weft_motion_Velocity2D_pointer(world, ferry)->linear.x, 0);
    ck_assert_float_eq_tol(place_of(ferry)->y, 3.75F, 0.001F);
    ck_assert_float_eq_tol(place_of(crate)->x, place_of(ferry)->x, 1);
    ck_assert_float_eq_tol(hero()->y, 5.45F, 0.01F);
}

TEST(lava_sends_the_hero_home_past_walls_and_coins) {
    *hero() = weft_vec2(36, 3);
    hold(platformer_Controls_default(), 60);
    assert_at(hero(), 2.5F, 3.45F);
    ck_assert(platformer_Progress_read(world)->falls == 1 && platformer_Progress_read(world)->coins == 0);
}

TEST(one_thread_and_four_with_a_save_between_agree) {
    weft_world *other = level_create(&(weft_config){.threads = 4, .min_handoff_ns = 1});
    weft_save_buffer save = {0};
    assert_ok(script_play(world, 420)); /* on the ferry */
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_load_memory(other, save.bytes, save.size));
    assert_ok(script_play(world, script_length()));
    assert_ok(script_play(other, script_length()));
    ck_assert_uint_eq(weft_world_hash(other), weft_world_hash(world));
    weft_save_buffer_free(&save);
    weft_world_destroy(other);
}
