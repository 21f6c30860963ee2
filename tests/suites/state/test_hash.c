/* What the hash must not depend on. */
#include "fixture.h"

#include <math.h>

FIXTURE(NULL, clean_up)

/* The values are equal, but the unused bytes differ: in padding, behind a string's end and in a list's spare items. */
static void give_padded(weft_world *world, weft_entity entity, int rubbish) {
    game_Padded padded;
    memset(&padded, rubbish, sizeof padded);
    padded.tiny = 1;
    padded.wide = 2;
    padded.mood = GAME_MOOD_ANGRY;
    memcpy(padded.title, "Sir", 4);
    padded.marks.items[0] = 3;
    padded.marks.count = 1;
    padded.cache = 0;
    padded.log = NULL;
    assert_ok(weft_component_set(world, &game_Padded_component, entity, &padded));
}

static void give_padded_bag_and_event(weft_world *world, weft_entity entity, int rubbish) {
    game_Item item;
    memset(&item, rubbish, sizeof item);
    item.weight = 1;
    item.note = weft_string_of("note");
    assert_ok(game_Bag_set(world, entity, (game_Bag){.items = game_Item_list_of(&item, 1)}));
    game_Hit hit;
    memset(&hit, rubbish, sizeof hit);
    hit.tiny = 1;
    hit.target = entity;
    hit.cause = weft_string_of("cause");
    assert_ok(game_Hit_send_many(world, &hit, 1));
}

static void assert_same_save(const weft_world *left, const weft_world *right) {
    weft_save_buffer saves[2] = {{0}};
    assert_ok(weft_save_memory(left, &saves[0]));
    assert_ok(weft_save_memory(right, &saves[1]));
    ck_assert(saves[0].size == saves[1].size && memcmp(saves[0].bytes, saves[1].bytes, saves[0].size) == 0);
    weft_save_buffer_free(&saves[0]);
    weft_save_buffer_free(&saves[1]);
}

TEST(padding_and_spare_bytes_do_not_count) {
    weft_world *worlds[] = {new_midgame(), new_midgame()};
    for (int i = 0; i < 2; i++) {
        give_padded(worlds[i], named(worlds[i], "page"), 0x11 + i);
        give_padded_bag_and_event(worlds[i], named(worlds[i], "page"), 0x11 + i);
    }
    assert_same_state(worlds[0], worlds[1]);
    assert_same_save(worlds[0], worlds[1]);
}

TEST(writing_other_padding_is_no_change) {
    weft_world *world = new_midgame();
    give_padded(world, named(world, "page"), 0x11);
    assert_ok(weft_system_run(world, &game_audit_system, 0));
    uint64_t hash = weft_world_hash(world);
    give_padded(world, named(world, "page"), 0x77);
    ck_assert_uint_eq(weft_world_hash(world), hash);
}

TEST(transient_and_opaque_fields_do_not_count_but_are_restored) {
    weft_world *worlds[] = {new_midgame(), new_midgame()};
    weft_entity page = named(worlds[0], "page");
    assert_ok(game_Padded_set(worlds[0], page, (game_Padded){.cache = 1, .log = stdout}));
    assert_ok(game_Padded_set(worlds[1], page, (game_Padded){.cache = 2, .log = stderr}));
    assert_same_state(worlds[0], worlds[1]);
    weft_snapshot *snapshot = weft_snapshot_create(worlds[0]);
    assert_ok(weft_snapshot_restore(snapshot, worlds[1]));
    game_Padded padded;
    ck_assert(game_Padded_get(worlds[1], page, &padded) && padded.cache == 1 && padded.log == stdout);
    weft_snapshot_destroy(snapshot);
}

TEST(transient_field_does_not_count_where_a_trigger_remembers_it) {
    weft_world *worlds[] = {new_midgame(), new_midgame()};
    for (int i = 0; i < 2; i++) {
        game_Rules_resource(worlds[i])->window = (uintptr_t)worlds[i];
        play(worlds[i], 1);
    }
    assert_same_state(worlds[0], worlds[1]);
}

TEST(all_nans_are_alike_but_zeros_are_not) {
    weft_world *worlds[] = {new_midgame(), new_midgame()};
    weft_entity page = named(worlds[0], "page");
    for (int i = 0; i < 2; i++) {
        game_Position position = {0};
        game_Padded padded = {0};
        memcpy(&position.x, &(uint32_t){i == 0 ? 0x7FC00000U : 0xFFC00123U}, sizeof position.x);
        memcpy(&padded.wide, &(uint64_t){i == 0 ? 0x7FF8000000000000U : 0xFFF8000000000123U}, sizeof padded.wide);
        assert_ok(game_Position_set(worlds[i], page, position));
        assert_ok(game_Padded_set(worlds[i], page, padded));
    }
    assert_same_state(worlds[0], worlds[1]);
    const game_Position others[] = {{INFINITY, 0}, {NAN, -0.0F}};
    for (int i = 0; i < 2; i++) {
        assert_ok(game_Position_set(worlds[1], page, others[i]));
        ck_assert_uint_ne(weft_world_hash(worlds[0]), weft_world_hash(worlds[1]));
    }
}

TEST(table_ids_empty_tables_capacities_and_sparse_order_do_not_count) {
    weft_world *worlds[] = {new_world(), new_world()};
    for (int i = 0; i < 2; i++) {
        weft_entity pair[] = {weft_entity_create(worlds[i]), weft_entity_create(worlds[i])};
        assert_ok(game_Frozen_set(worlds[i], pair[0]));
        for (int k = 0; k < 2; k++) {
            assert_ok(game_Health_set(worlds[i], pair[k ^ i], (game_Health){k ^ i}));
        }
        if (i == 0) {
            assert_ok(game_Padded_set(worlds[i], pair[0], game_Padded_default()));
            assert_ok(game_Padded_remove(worlds[i], pair[0]));
            assert_ok(game_Burning_set(worlds[i], pair[0]));
            assert_ok(game_Burning_remove(worlds[i], pair[0]));
            assert_ok(game_Walker_reserve(worlds[i], 1000));
        }
    }
    assert_same_state(worlds[0], worlds[1]);
    assert_ok(weft_world_trim(worlds[0]));
    assert_same_state(worlds[0], worlds[1]);
}

TEST(expired_events_do_not_count) {
    weft_world *worlds[] = {new_midgame(), new_midgame()};
    assert_ok(game_Unheard_send(worlds[0], (game_Unheard){1}));
    play(worlds[0], 2);
    play(worlds[1], 2);
    assert_same_state(worlds[0], worlds[1]);
}

/* Two entities are destroyed in either order and replaced by equal ones, and the only reader has read the events. */
TEST(events_that_are_still_held_but_hidden_from_all_do_not_count) {
    weft_world *worlds[] = {new_midgame(), new_midgame()};
    for (int i = 0; i < 2; i++) {
        weft_entity pair[] = {weft_entity_create(worlds[i]), weft_entity_create(worlds[i])};
        for (int k = 0; k < 2; k++) {
            assert_ok(weft_entity_destroy(worlds[i], pair[k ^ i]));
            weft_entity heir = weft_entity_create(worlds[i]);
            assert_ok(k == i ? game_Frozen_set(worlds[i], heir) : WEFT_OK);
        }
    }
    ck_assert_uint_ne(weft_world_hash(worlds[0]), weft_world_hash(worlds[1]));
    assert_ok(weft_system_run(worlds[0], &game_audit_system, 0));
    assert_ok(weft_system_run(worlds[1], &game_audit_system, 0));
    assert_same_state(worlds[0], worlds[1]);
}

TEST(write_through_a_pointer_counts_as_if_it_had_been_compared) {
    weft_world *written = new_midgame();
    weft_world *set = new_midgame();
    weft_entity page = named(set, "page");
    WEFT_EACH(game_wounded, row, written) {
        FIELD(row.health, points) += weft_entity_equal(row.entity, page) ? 1 : 0;
    }
    assert_ok(game_Health_set(set, page, (game_Health){1001}));
    assert_same_state(written, set);

    weft_snapshot *snapshot = weft_snapshot_create(written);
    weft_world *restored = new_world();
    assert_ok(weft_snapshot_restore(snapshot, restored));
    assert_same_state(weft_snapshot_view(snapshot), set);
    assert_same_save(weft_snapshot_view(snapshot), written);
    play(restored, 8);
    play(set, 8);
    assert_same_state(restored, set);
    weft_snapshot_destroy(snapshot);
}

TEST(hash_is_equal_every_frame_at_any_thread_count) {
    weft_world *worlds[] = {new_world_with_threads(1), new_world_with_threads(2), new_world_with_threads(8)};
    for (int frame = 0; frame < 30; frame++) {
        for (int i = 0; i < 3; i++) {
            game_Rules_resource(worlds[i])->births = frame % 10 == 0 ? 1500 : 20;
            play(worlds[i], 1);
        }
        uint64_t hash = weft_world_hash(worlds[0]);
        ck_assert(hash == weft_world_hash(worlds[1]) && hash == weft_world_hash(worlds[2]));
    }
}

/* Peers on different machines compare hashes, so this may change only with the runtime's release. */
TEST(hash_of_a_fixed_game_is_the_same_on_every_machine) {
    weft_world *world = new_midgame();
    assert_ok(weft_set_enable(world, &game_play_set, true));
    play(world, 40);
#ifdef VARIANT_SPARSE
    ck_assert_uint_eq(weft_world_hash(world), 9268100748601132450U);
#else
    ck_assert_uint_eq(weft_world_hash(world), 845660881196271179U);
#endif
}

TEST(hash_and_diff_take_no_memory) {
    weft_world *left = new_midgame();
    weft_world *right = new_world();
    size_t calls = heap.calls;
    ck_assert_uint_ne(weft_world_hash(left), weft_world_hash(right));
    ck_assert_uint_gt(weft_world_diff(left, right, NULL, NULL), 3);
    ck_assert_uint_eq(heap.calls, calls);
}
