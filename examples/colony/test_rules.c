/* The rules of the game, each seen in play. */
#include "game.h"
#include "support/test.h"
#include "weft/scene.h"

static weft_world *world;

static void setup(void) {
    world = game_create((weft_config){.threads = 1}, NULL);
    ck_assert_ptr_nonnull(world);
}

static void teardown(void) {
    weft_world_destroy(world);
}

FIXTURE(setup, teardown)

static void play_seconds(uint32_t seconds) {
    assert_ok(game_play(world, seconds * COLONY_STEPS_PER_SECOND));
}

static size_t count_claimants(weft_entity offer) {
    weft_entity_span claimants = {0};
    return colony_claimants_find(world, offer, &claimants) == WEFT_OK ? claimants.count : SIZE_MAX;
}

TEST(nothing_is_claimed_twice_though_bids_collide) {
    size_t claimed_twice = 0;
    size_t outbid = 0;
    assert_ok(game_press(world, COLONY_BUTTON_NEW_GAME));
    for (int round = 0; round < 200; round++) {
        assert_ok(game_play(world, 12));
        for (weft_entity e = weft_entity_first(world); !weft_entity_is_null(e); e = weft_entity_next(world, e)) {
            colony_Claim claim;
            claimed_twice += count_claimants(e) > 1;
            outbid +=
                colony_Claim_get(world, e, &claim) && claim.bid != COLONY_NO_BID && weft_entity_is_null(claim.held);
        }
    }
    ck_assert_uint_eq(claimed_twice, 0);
    ck_assert_uint_gt(outbid, 100);
}

/* Plays a new game until an item is on its way. */
static weft_entity first_carried_item(void) {
    assert_ok(game_press(world, COLONY_BUTTON_NEW_GAME));
    for (int second = 0; second < 60; second++) {
        play_seconds(1);
        WEFT_EACH(colony_things, row, world) {
            if (row.carried) {
                return row.entity;
            }
        }
    }
    ck_abort_msg("nothing was picked up");
    return weft_entity_null();
}

TEST(another_hauler_finishes_the_job_of_one_that_falls) {
    weft_entity item = first_carried_item();
    colony_Carried carried = *colony_Carried_pointer(world, item);
    assert_ok(weft_entity_destroy(world, carried.by));
    ck_assert(!colony_Carried_has(world, item));
    ck_assert_uint_eq(count_claimants(carried.job), 0);
    play_seconds(30);
    ck_assert(!weft_entity_alive(world, item));
    ck_assert(!weft_entity_alive(world, carried.job));
}

TEST(losing_a_maker_frees_its_item_and_its_hauler) {
    weft_entity item = first_carried_item();
    colony_Carried carried = *colony_Carried_pointer(world, item);
    assert_ok(weft_entity_destroy(world, colony_Delivery_pointer(world, carried.job)->to));
    ck_assert(weft_entity_alive(world, item));
    ck_assert(!colony_Carried_has(world, item));
    ck_assert_uint_eq(count_claimants(item), 0);
    ck_assert(weft_entity_is_null(colony_Claim_pointer(world, carried.by)->held));
}

TEST(plot_placed_in_a_pause_is_built_afterwards) {
    assert_ok(game_press(world, COLONY_BUTTON_NEW_GAME));
    assert_ok(game_press(world, COLONY_BUTTON_PAUSE));
    assert_ok(colony_Placed_send(world, (colony_Placed){.plot = 0, .at = {17, 11}}));
    assert_ok(game_press(world, COLONY_BUTTON_PAUSE));
    play_seconds(45);
    colony_living_index_handle living;
    weft_neighbour found;
    assert_ok(colony_living_view(world, &living));
    ck_assert_uint_eq(colony_living_nearest(living, &found, 1, 0, 17, 11), 1);
    ck_assert_str_eq(colony_Look_pointer(world, found.entity)->sprite, "hut");
}

TEST(kinds_from_a_mod_overrun_the_colony_and_the_menu_is_left_clean) {
    assert_ok(weft_scene_load(world, weft_scene_file("examples/colony/content/mods/trolls.json"), NULL));
    size_t in_the_menu = weft_entity_count(world);
    assert_ok(game_press(world, COLONY_BUTTON_NEW_GAME));
    play_seconds(120);
    ck_assert_int_eq(colony_Play_get(world), COLONY_PLAY_LOST);
    assert_ok(game_press(world, COLONY_BUTTON_BACK));
    ck_assert_int_eq(colony_Screen_get(world), COLONY_SCREEN_MENU);
    ck_assert_uint_eq(weft_entity_count(world), in_the_menu);
}

TEST(mod_that_makes_an_unknown_template_is_refused) {
    const char *path = "examples/colony/test_misspelt.json";
    ck_assert_int_eq(weft_scene_load(world, weft_scene_file(path), NULL), WEFT_BAD_FILE);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "'wulf' is not a template"));
}
