#include "fixture.h"

FIXTURE(open_world, close_world)

TEST(a_local_name_is_unique_only_among_siblings) {
    weft_entity left = new_child(weft_entity_null(), "left");
    weft_entity right = new_child(weft_entity_null(), "right");
    weft_entity hands[] = {new_child(left, "hand"), new_child(right, "hand"), new_child(right, "hand")};
    assert_same_entity(at_path("left/hand"), hands[0]);
    assert_same_entity(at_path("right/hand"), hands[1]);
    assert_same_entity(at_path("right/hand (1)"), hands[2]);
    ck_assert(weft_entity_is_null(weft_entity_find(world, "hand")));

    weft_entity global = weft_entity_create(world);
    assert_ok(weft_entity_set_name(world, global, "hand"));
    ck_assert_str_eq(weft_entity_name(world, global), "hand");
    ck_assert_str_eq(weft_entity_name(world, new_child(weft_entity_null(), "hand")), "hand (1)");
    ck_assert_int_eq(weft_entity_set_local_name(world, left, "a/b"), WEFT_BAD_VALUE);
}

TEST(a_path_follows_both_kinds_of_name) {
    weft_entity fleet = new_child(weft_entity_null(), "fleet");
    weft_entity ship = new_child(fleet, NULL);
    weft_entity mast = new_child(ship, "mast");
    assert_ok(weft_entity_set_name(world, ship, "Argo"));
    assert_same_entity(at_path("fleet/Argo/mast"), mast);
    assert_same_entity(at_path("Argo/mast"), mast);
    static const char *const wrong[] = {NULL,          "",           "/",        "mast", "fleet/", "/fleet",
                                        "fleet//Argo", "fleet/mast", "Argo/Argo"};
    for (size_t i = 0; i < sizeof wrong / sizeof wrong[0]; i++) {
        ck_assert_msg(weft_entity_is_null(at_path(wrong[i])), "%s", wrong[i]);
    }
    assert_ok(weft_entity_destroy(world, ship));
    weft_entity reused = new_child(fleet, "raft");
    new_child(reused, "mast");
    ck_assert(weft_entity_is_null(weft_entity_find_path(world, ship, "mast")));
}

TEST(a_local_name_follows_its_entity_to_another_parent_or_stays_whole) {
    weft_entity left = new_child(weft_entity_null(), "left");
    weft_entity right = new_child(weft_entity_null(), "right");
    weft_entity moved = new_child(left, "hand");
    new_child(right, "hand");
    ck_assert_int_eq(weft_entity_set_parent(world, left, moved), WEFT_PARENT_CYCLE);
    uint64_t before = weft_world_hash(world);
    weft_status status = WEFT_NO_MEMORY;
    for (size_t nth = 1; status == WEFT_NO_MEMORY; nth++) {
        ck_assert(weft_world_hash(world) == before && !weft_world_verify(world));
        test_heap_fail_at(&heap, nth);
        status = weft_entity_set_parent(world, moved, right);
        test_heap_recover(&heap);
    }
    assert_same_entity(at_path("right/hand (1)"), moved);
    ck_assert(weft_entity_is_null(at_path("left/hand")));
    assert_ok(weft_entity_set_parent(world, moved, weft_entity_null()));
    assert_same_entity(at_path("hand (1)"), moved);
    assert_ok(weft_entity_set_name(world, moved, "hand (1)"));
    assert_same_entity(weft_entity_find(world, "hand (1)"), moved);
}

TEST(local_names_come_back_from_a_snapshot_and_a_save) {
    weft_entity left = new_child(weft_entity_null(), "left");
    weft_entity right = new_child(weft_entity_null(), "right");
    weft_entity hand = new_child(left, "hand");
    new_child(right, "hand");
    weft_snapshot *snapshot = weft_snapshot_create(world);
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    for (int by_save = 0; by_save < 2; by_save++) {
        assert_ok(weft_entity_set_parent(world, hand, weft_entity_null()));
        assert_ok(by_save ? weft_load_memory(world, save.bytes, save.size) : weft_snapshot_restore(snapshot, world));
        assert_same_entity(at_path("left/hand"), hand);
        ck_assert(weft_entity_is_null(at_path("hand")) && weft_entity_alive(world, at_path("right/hand")));
    }
    weft_save_buffer_free(&save);
    weft_snapshot_destroy(snapshot);
}
