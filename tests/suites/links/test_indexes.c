/* Indexes by value: their keys, their order, and what a body sees of them. */
#include "fixture.h"

FIXTURE(open_world, close_world)

static weft_entity labelled(game_Label label) {
    weft_entity entity = weft_entity_create(world);
    assert_ok(game_Label_set(world, entity, label));
    return entity;
}

TEST(key_may_mix_an_enum_a_bool_and_a_string) {
    weft_entity gate = labelled((game_Label){GAME_SIDE_BLUE, true, .code = "gate"});
    labelled((game_Label){GAME_SIDE_BLUE, false, .code = "gate"});
    labelled((game_Label){GAME_SIDE_RED, true, .code = "gate"});
    labelled((game_Label){GAME_SIDE_BLUE, true, .code = "gates"});
    weft_entity twin = labelled((game_Label){GAME_SIDE_BLUE, true, .code = "gate\0xy"});
    weft_entity blank = labelled((game_Label){0});
    weft_entity_span found;
    assert_ok(game_coded_find(world, GAME_SIDE_BLUE, true, "gate", &found));
    assert_span(found, gate, twin);
    assert_ok(game_coded_find(world, GAME_SIDE_RED, false, NULL, &found));
    assert_span(found, blank);
    assert_ok(game_coded_find(world, GAME_SIDE_BLUE, true, "longer than the field", &found));
    ck_assert_uint_eq(found.count, 0);
}

TEST(list_gives_an_entry_for_each_distinct_item) {
    weft_string tags[] = {weft_string_of("wet"), weft_string_of("old"), weft_string_of("wet"), weft_string_of("big")};
    weft_entity all = labelled((game_Label){.tags = game_string_list_of(tags, 4)});
    weft_entity wet = labelled((game_Label){.tags = game_string_list_of(tags, 1)});
    weft_entity_span found;
    assert_ok(game_tagged_find(world, GAME_SIDE_RED, "wet", &found));
    assert_span(found, all, wet);
    assert_ok(game_Label_set(world, all, (game_Label){.tags = game_string_list_of(tags + 1, 1)}));
    assert_ok(game_tagged_find(world, GAME_SIDE_RED, "wet", &found));
    assert_span(found, wet);
    assert_ok(game_tagged_find(world, GAME_SIDE_RED, "old", &found));
    assert_span(found, all);
}

TEST(null_entity_has_no_entry) {
    weft_entity member = attacker_of(weft_entity_null());
    weft_entity squad = weft_entity_create(world);
    weft_entity members[] = {weft_entity_null(), member};
    assert_ok(game_Squad_set(world, squad, (game_Squad){.members = game_entity_list_of(members, 2)}));
    weft_entity_span found;
    assert_ok(game_squads_find(world, weft_entity_null(), &found));
    ck_assert(found.count == 0 && count_attackers(weft_entity_null()) == 0);
    assert_ok(game_squads_find(world, member, &found));
    assert_span(found, squad);
}

TEST(entity_that_takes_over_a_slot_replaces_the_old_one) {
    weft_entity boss = weft_entity_create(world);
    weft_entity old = attacker_of(boss);
    ck_assert_uint_eq(count_attackers(boss), 1);
    assert_ok(weft_entity_destroy(world, old));
    weft_entity heir = attacker_of(boss);
    weft_entity_span found;
    assert_ok(game_attackers_find(world, boss, &found));
    ck_assert_uint_eq(heir.index, old.index);
    assert_span(found, heir);
}

TEST(span_holds_while_other_keys_are_searched) {
    weft_entity bosses[2] = {weft_entity_create(world), weft_entity_create(world)};
    weft_entity attackers[200];
    for (size_t i = 0; i < 200; i++) {
        attackers[i] = attacker_of(bosses[i / 100]);
    }
    count_attackers(bosses[0]);
    assert_ok(game_Target_remove(world, attackers[150]));
    weft_entity_span first;
    assert_ok(game_attackers_find(world, bosses[0], &first));
    ck_assert_uint_eq(count_attackers(bosses[1]), 99);
    ck_assert(span_is(first, attackers, 100));
}

TEST(host_may_go_on_writing_through_a_row_after_a_search) {
    weft_entity boss = weft_entity_create(world);
    weft_entity first = attacker_of(weft_entity_null());
    attacker_of(weft_entity_null());
    game_targets_row kept;
    ck_assert(count_attackers(boss) == 0 && game_targets_get(world, first, &kept) && count_attackers(boss) == 0);
    FIELD(kept.target, who) = boss;
    ck_assert_uint_eq(count_attackers(boss), 1);
    size_t left = 1;
    WEFT_EACH(game_targets, row, world) {
        ck_assert_uint_eq(count_attackers(boss), left);
        FIELD(row.target, who) = left-- == 1 ? weft_entity_null() : boss;
    }
    ck_assert_uint_eq(count_attackers(boss), 1);
}

TEST_LOOP(system_sees_the_index_as_it_was_when_it_began, 1, 4) {
    enum { COUNT = 3000 };
    weft_world_destroy(world);
    world = create_world((uint32_t)_i);
    the_script.hunted = weft_entity_create(world);
    the_script.new_target = weft_entity_create(world);
    for (size_t i = 0; i < COUNT; i++) {
        attacker_of(the_script.hunted);
    }
    assert_ok(weft_update(world, 0));
    assert_ok(weft_update(world, 0)); /* which the condition skips */
    size_t right = 0;
    WEFT_EACH(game_targets, row, world) {
        right += FIELD(row.target, seen) == COUNT;
    }
    ck_assert(right == COUNT && count_attackers(the_script.hunted) == 0);
    ck_assert_uint_eq(count_attackers(the_script.new_target), COUNT);
}

TEST(exclusive_system_keeps_its_spans_while_it_changes_and_searches_the_world) {
    the_script.hunted = weft_entity_create(world);
    the_script.new_target = weft_entity_create(world);
    for (size_t i = 0; i < 3; i++) {
        attacker_of(the_script.hunted);
    }
    assert_ok(weft_system_run(world, &game_direct_system, 0));
    ck_assert_mem_eq(the_script.direct_counts, ((size_t[]){0, 1, 2, 3}), sizeof the_script.direct_counts);
}

TEST(searching_changes_no_state) {
    weft_entity boss = weft_entity_create(world);
    attacker_of(boss);
    uint64_t before = weft_world_hash(world);
    ck_assert_uint_eq(count_attackers(boss), 1);
    ck_assert(weft_world_hash(world) == before);
}

TEST(index_that_nothing_reads_takes_no_memory) {
    assert_ok(game_Box_spawn_many(world, NULL, 5000, NULL));
    assert_ok(weft_world_trim(world));
    size_t unread = heap.bytes;
    assert_ok(weft_system_run(world, &game_shift_system, 0));
    size_t written = heap.bytes;
    weft_entity_span found;
    assert_ok(game_crates_find(world, 1, 0, &found));
    ck_assert(found.count == 5000 && heap.bytes > written + 5000 * sizeof(weft_entity));
    assert_ok(weft_world_trim(world));
    ck_assert_uint_eq(heap.bytes, unread);
}

TEST(index_of_another_schema_or_none_is_a_mistake) {
    weft_index foreign = game_attackers_index;
    weft_entity_span found = {NULL, 1};
    ck_assert_int_eq(weft_index_find(world, &foreign, NULL, &found), WEFT_MISTAKE);
    assert_mistake(&mistakes, "'game.attackers' is not part of this world");
    ck_assert_int_eq(weft_index_find(world, weft_schema_index(&game_schema, "nothing"), NULL, &found), WEFT_MISTAKE);
    assert_mistake(&mistakes, "is NULL");
    ck_assert_uint_eq(found.count, 0);
}

/* The system's own writes show whether it ran. Nothing else in its run allocates but the links' commit. */
TEST(system_whose_index_is_refused_memory_is_skipped) {
    weft_entity box = game_Box_spawn(world, NULL);
    assert_ok(commit());
    game_Tile tile = {0};
    size_t skipped = 0;
    for (weft_status status = WEFT_NO_MEMORY; status != WEFT_OK; skipped += status != WEFT_OK) {
        test_heap_fail_at(&heap, skipped + 1);
        status = weft_system_run(world, &game_count_crates_system, 0);
        test_heap_recover(&heap);
        ck_assert(game_Tile_get(world, box, &tile));
        ck_assert_int_eq(tile.heat, status == WEFT_OK ? 1 + box.index : 0);
    }
    ck_assert_uint_gt(skipped, 3);
}

TEST(index_of_few_entities_in_a_large_world_follows_a_restore) {
    weft_entity boxes[400];
    assert_ok(game_Box_spawn_many(world, NULL, 400, boxes));
    assert_ok(game_Target_set(world, boxes[300], (game_Target){.who = boxes[0]}));
    assert_ok(game_Target_set(world, boxes[7], (game_Target){.who = boxes[0]}));
    weft_snapshot *snapshot = weft_snapshot_create(world);
    assert_ok(game_Target_remove(world, boxes[7]));
    assert_ok(game_Target_set(world, boxes[9], (game_Target){.who = boxes[0]}));
    attacker_of(boxes[0]);
    ck_assert_uint_eq(count_attackers(boxes[0]), 3);
    assert_ok(weft_snapshot_restore(snapshot, world));
    weft_entity_span found;
    assert_ok(game_attackers_find(world, boxes[0], &found));
    assert_span(found, boxes[7], boxes[300]);
    weft_snapshot_destroy(snapshot);
}
