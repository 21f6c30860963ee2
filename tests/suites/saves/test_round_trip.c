/* Under one schema, a loaded world is the saved one. */
#include "midgame.h"
#include "support/allocator.h"
#include "support/mistakes.h"

#include <math.h>

static weft_world *world;

static void set_up(void) {
    world = midgame_create(NULL);
}

static void tear_down(void) {
    weft_world_destroy(world);
}

FIXTURE(set_up, tear_down)

static void assert_same_future(weft_world *a, weft_world *b, int frames) {
    int first_difference = -1;
    for (int frame = 0; frame < frames && first_difference < 0; frame++) {
        bool ran = weft_update(a, FRAME_SECONDS) == WEFT_OK && weft_update(b, FRAME_SECONDS) == WEFT_OK;
        first_difference = ran && weft_world_hash(a) == weft_world_hash(b) ? -1 : frame;
    }
    ck_assert_int_eq(first_difference, -1);
}

static void assert_midgame_values(weft_world *loaded) {
    weft_entity hero = weft_entity_find(loaded, "hero");
    weft_entity squire = weft_entity_find(loaded, "squire");
    weft_entity sleeper = weft_entity_find(loaded, "sleeper");
    const keep_Numbers *n = keep_Numbers_pointer(loaded, hero);
    ck_assert_uint_eq((uintptr_t)n % 16, 0);
    ck_assert(n->a == INT8_MIN && n->b == -2 && n->c == INT32_MIN && n->d == 255 && n->e == 65535 && n->f == 7);
    ck_assert(n->g == UINT64_MAX && n->layers == (KEEP_LAYER_AIR | 2) && n->grid[1][2] == 12 && n->share.rem == -1);
    keep_Bag bag;
    ck_assert(keep_Bag_get(loaded, hero, &bag));
    ck_assert_str_eq(bag.title.text, "pack");
    ck_assert(bag.pockets.count == 1 && bag.items.count == 2 && bag.notes.count == 2);
    ck_assert_str_eq(bag.pockets.items[0].label, "lantern");
    ck_assert(bag.items.items[0].weight == 2.25 && signbit(bag.items.items[1].weight));
    ck_assert_str_eq(bag.notes.items[0].items[0].text, "caf\xC3\xA9");
    ck_assert_str_eq(bag.notes.items[0].items[1].text, "");
    keep_Health health;
    ck_assert(keep_Health_get(loaded, hero, &health) && health.points == INT64_MAX && health.team == KEEP_TEAM_WILD);
    keep_Position position;
    ck_assert(keep_Position_get(loaded, hero, &position) && position.x == 13.5F);
    ck_assert(keep_Health_has(loaded, squire) && !keep_Health_enabled(loaded, squire));
    ck_assert_msg(!keep_Position_has(loaded, squire), "a required component that was removed has come back");
    assert_same_entity(weft_entity_parent(loaded, squire), hero);
    ck_assert(!weft_entity_active(loaded, sleeper) && keep_Walker_is(loaded, sleeper));
    ck_assert(keep_Marked_has(loaded, sleeper) && !keep_Marked_enabled(loaded, sleeper));
    ck_assert_uint_eq(keep_sparks_available(loaded), 3);
    ck_assert_str_eq(keep_Boss_read(loaded)->name.text, "Ogre");
    ck_assert_ptr_null(keep_Storm_read(loaded));
    ck_assert(keep_Note_recent(loaded).count == 1 && keep_Note_recent(loaded).items[0].number == 41);
    ck_assert_uint_eq(weft_world_time(loaded).frame, 27);
}

TEST(every_kind_of_value_comes_back) {
    weft_world *loaded = reloaded(world);
    assert_midgame_values(loaded);
    assert_same_save(world, loaded);
    weft_world_destroy(loaded);
}

TEST(version_1_fixture_opens_and_plays_on) {
    weft_world *loaded = empty_world();
    ck_assert_msg(weft_load_file(loaded, FIXTURE_PATH) == WEFT_OK, "%s", weft_world_error(loaded));
    ck_assert_str_eq(weft_world_error(loaded), "");
    assert_midgame_values(loaded);
    assert_same_future(world, loaded, 60);
    weft_world_destroy(loaded);
}

TEST_LOOP(world_saved_on_any_frame_continues_exactly, 0, 12) {
    for (int frame = 0; frame < _i; frame++) {
        assert_ok(weft_update(world, FRAME_SECONDS));
    }
    weft_world *loaded = reloaded(world);
    assert_same_future(world, loaded, 60);
    weft_world_destroy(loaded);
}

TEST(load_replaces_all_that_a_busier_world_held) {
    weft_world *busy = midgame_create(&(weft_config){.threads = 2});
    assert_ok(keep_Boss_remove(busy));
    for (int frame = 0; frame < 40; frame++) {
        assert_ok(weft_update(busy, 3 * FRAME_SECONDS));
    }
    assert_ok(keep_Storm_insert(busy));
    weft_save_buffer save = save_of(world);
    assert_ok(weft_load_memory(busy, save.bytes, save.size));
    assert_same_save(world, busy);
    assert_same_future(world, busy, 60);
    weft_save_buffer_free(&save);
    weft_world_destroy(busy);
}

TEST(startup_runs_after_a_load_only_if_the_saved_world_had_not_started) {
    weft_world *fresh = empty_world();
    weft_save_buffer save = save_of(fresh);
    assert_ok(weft_load_memory(world, save.bytes, save.size));
    ck_assert_uint_eq(weft_entity_count(world), 0);
    assert_ok(weft_start(world));
    ck_assert_uint_eq(keep_Game_read(world)->sum, 300000);
    weft_world *started = reloaded(world);
    assert_ok(weft_start(started));
    ck_assert_uint_eq(keep_Game_read(started)->sum, 300000);
    weft_save_buffer_free(&save);
    weft_world_destroy(started);
    weft_world_destroy(fresh);
}

TEST(enabled_flags_of_systems_and_sets_are_kept) {
    assert_ok(weft_system_enable(world, &keep_walk_system, false));
    assert_ok(weft_set_enable(world, &keep_extras_set, false));
    weft_world *loaded = reloaded(world);
    ck_assert(!weft_system_enabled(loaded, &keep_walk_system) && !weft_set_enabled(loaded, &keep_extras_set));
    ck_assert(weft_system_enabled(loaded, &keep_breed_system));
    weft_world_destroy(loaded);
}

TEST(live_handles_reach_the_same_entities_and_dead_ones_stay_dead) {
    weft_entity buried = weft_entity_create(world);
    keep_Game_resource(world)->leader = buried;
    assert_ok(weft_entity_destroy(world, buried));
    weft_world *loaded = reloaded(world);
    for (int i = 0; i < 100; i++) {
        assert_same_entity(weft_entity_create(loaded), weft_entity_create(world));
    }
    weft_entity hero = weft_entity_find(world, "hero");
    keep_Links links;
    ck_assert(keep_Links_get(loaded, hero, &links));
    ck_assert_str_eq(weft_entity_name(loaded, links.next), "squire");
    assert_same_entity(keep_Links_pointer(loaded, links.next)->next, hero);
    assert_same_entity(links.pair[0], hero);
    ck_assert_uint_eq(links.pair[1].index, links.next.index);
    ck_assert(!weft_entity_alive(loaded, links.pair[1]) && !weft_entity_alive(loaded, links.all.items[0]));
    ck_assert(weft_entity_is_null(links.all.items[1]));
    assert_same_entity(links.all.items[2], links.next);
    assert_same_entity(keep_Bag_pointer(loaded, hero)->items.items[0].owner, links.next);
    ck_assert(!weft_entity_alive(loaded, keep_Bag_pointer(loaded, hero)->pockets.items[0].owner));
    assert_same_entity(keep_Game_read(loaded)->leader, buried);
    ck_assert(!weft_entity_alive(loaded, buried));
    weft_world_destroy(loaded);
}

TEST(transient_fields_load_as_their_defaults) {
    weft_entity hero = weft_entity_find(world, "hero");
    assert_ok(keep_Position_set(world, hero, (keep_Position){.x = 2, .drawn = true}));
    weft_world *loaded = reloaded(world);
    keep_Position position;
    ck_assert(keep_Position_get(loaded, hero, &position) && position.x == 2 && !position.drawn);
    ck_assert_ptr_null(keep_Output_pointer(loaded, hero)->stream);
    ck_assert_uint_eq(keep_Bag_pointer(loaded, hero)->items.items[1].cached, 9);
    ck_assert_uint_eq(keep_Bag_pointer(loaded, hero)->pockets.items[0].cached, 9);
    weft_world_destroy(loaded);
}

TEST(write_through_a_pointer_counts_as_compared_and_saving_keeps_the_pointer_tracked) {
    weft_world *by_call = midgame_create(NULL);
    weft_entity hero = weft_entity_find(world, "hero");
    keep_Health *health = keep_Health_pointer(world, hero);
    weft_world_destroy(reloaded(world));
    health->points = 500;
    assert_ok(keep_Health_set(by_call, hero, *health));
    weft_world *loaded = reloaded(world);
    ck_assert_uint_eq(weft_world_hash(loaded), weft_world_hash(by_call));
    assert_same_save(world, loaded);
    assert_same_future(world, loaded, 20);
    weft_world_destroy(loaded);
    weft_world_destroy(by_call);
}

/* The values are equal, but the unused bytes differ: in padding, after a string's end, in spare items and in transient
 * fields. */
static void set_over_rubbish(weft_world *into, int rubbish) {
    keep_Health health;
    keep_Bag bag;
    memset(&health, rubbish, sizeof health);
    memset(&bag, 0, sizeof bag);
    memset(&bag.pockets, rubbish, sizeof bag.pockets);
    health.hurt = true;
    health.points = 3;
    health.team = KEEP_TEAM_RED;
    bag.pockets.count = 1;
    memcpy(bag.pockets.items[0].label, "ab", 3);
    bag.pockets.items[0].weight = 1;
    bag.pockets.items[0].owner = weft_entity_null();
    weft_entity entity = weft_entity_create(into);
    assert_ok(weft_component_set(into, &keep_Health_component, entity, &health));
    assert_ok(weft_component_set(into, &keep_Bag_component, entity, &bag));
}

TEST(equal_state_gives_equal_bytes_whatever_lies_between_the_values) {
    test_heap heap = {0};
    weft_world *other = midgame_create(&(weft_config){.threads = 2, .allocator = test_allocator(&heap)});
    set_over_rubbish(world, 0x11);
    set_over_rubbish(other, 0xEE);
    assert_ok(weft_world_trim(other));
    assert_same_save(world, other);
    weft_world_destroy(other);
    assert_no_leaks(&heap);
}

TEST(chain_of_100000_parents_comes_back) {
    weft_entity leaf = weft_entity_find(world, "squire");
    for (int i = 0; i < 100000; i++) {
        weft_entity child = weft_entity_create(world);
        leaf = weft_entity_set_parent(world, child, leaf) == WEFT_OK ? child : leaf;
    }
    weft_world *loaded = reloaded(world);
    size_t depth = 0;
    for (; !weft_entity_is_null(leaf); leaf = weft_entity_parent(loaded, leaf)) {
        depth++;
    }
    ck_assert_uint_eq(depth, 100002);
    weft_world_destroy(loaded);
}

TEST(snapshot_saves_as_the_world_did_when_it_was_taken) {
    weft_world *then = reloaded(world);
    weft_snapshot *snapshot = weft_snapshot_create(world);
    assert_ok(weft_snapshot_take(snapshot, world));
    assert_ok(weft_update(world, 1));
    assert_same_save(weft_snapshot_view(snapshot), then);
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(then);
}

TEST(buffer_is_reused_and_outlives_its_world) {
    test_heap heap = {0};
    weft_world *owner = midgame_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
    weft_save_buffer save = save_of(owner);
    const unsigned char *bytes = save.bytes;
    weft_world_destroy(owner);
    assert_ok(weft_save_memory(world, &save));
    ck_assert_ptr_eq(save.bytes, bytes);
    weft_save_buffer_free(&save);
    weft_save_buffer_free(&save);
    assert_no_leaks(&heap);
}

static void save_and_load_meanwhile(void *user, const keep_Game *before, const keep_Game *after) {
    (void)before;
    (void)after;
    weft_save_buffer save = {0};
    ck_assert_int_eq(weft_save_memory(user, &save), WEFT_MISTAKE);
    ck_assert_int_eq(weft_load_file(user, FIXTURE_PATH), WEFT_MISTAKE);
}

TEST(saving_or_loading_during_an_update_or_without_a_path_is_a_mistake) {
    mistake_log log = {0};
    weft_world *strict = keep_world_create(&(weft_config){.threads = 1, .on_mistake = record_mistake, .user = &log});
    keep_Game_subscribe(strict, NULL, save_and_load_meanwhile, strict);
    assert_ok(weft_start(strict));
    assert_mistake(&log, "weft_save_memory: the world is running");
    ck_assert_int_eq(weft_save_file(strict, NULL), WEFT_MISTAKE);
    ck_assert_int_eq(weft_load_memory(strict, NULL, 1), WEFT_MISTAKE);
    assert_mistake(&log, "NULL");
    weft_world_destroy(strict);
}
