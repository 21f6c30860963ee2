/* What a load brings back is aligned, linked and as compact as it was, in every kind of storage. */
#include "fixture.h"
#include "weft/scene.h"

FIXTURE(raise_world, check_world)

enum { SLABS = 70, PAIRS = 100000 };

static bool lies_on(const void *pointer, uintptr_t alignment) {
    return pointer && (uintptr_t)pointer % alignment == 0;
}

static void fill_with_slabs(void) {
    game_Line lines[] = {{1}, {2}};
    for (int i = 0; i < SLABS; i++) {
        game_Slab slab = {.wide_table = {1}, .wide_sparse = {2}, .wide_fields = {3, game_Line_list_of(lines, 2)}};
        game_Slab_spawn(world, &slab);
    }
    game_WideResource_resource(world)->value = 4;
    assert_ok(game_WideEvent_send(world, (game_WideEvent){5}));
    assert_ok(weft_update(world, 0));
}

static void assert_slabs_aligned(weft_view *view) {
    size_t good = 0;
    WEFT_EACH(game_slabs, row, view) {
        good += lies_on(row.wide_table, 32) && row.wide_table->value == 1 && lies_on(row.wide_sparse, 64) &&
                row.wide_sparse->value == 2 && *row.wide_fields.value == 3 &&
                lies_on(row.wide_fields.items->items, 64) && row.wide_fields.items->items[1].value == 2;
    }
    ck_assert_uint_eq(good, SLABS);
    ck_assert(lies_on(game_WideResource_read(view), 256) && game_WideResource_read(view)->value == 4);
}

TEST_LOOP(aligned_values_come_back_aligned_from_a_save_a_snapshot_and_a_scene, 0, 3) {
    fill_with_slabs();
    weft_config config = watched();
    weft_world *other = game_world_create(&config);
    weft_save_buffer save = {0};
    weft_scene_json json = {0};
    weft_snapshot *snapshot = weft_snapshot_create(world);
    assert_slabs_aligned(weft_snapshot_view(snapshot));
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_scene_export_memory(world, &json, &(weft_scene_selection){.resources = true}));

    if (_i == 0) {
        assert_ok(weft_scene_load(other, weft_scene_string("slabs", json.text), NULL));
    } else {
        assert_ok(_i == 1 ? weft_load_memory(other, save.bytes, save.size) : weft_snapshot_restore(snapshot, other));
        game_WideEvent_span events = game_WideEvent_recent(other);
        ck_assert(events.count == 1 && lies_on(events.items, 256) && events.items[0].value == 5);
    }
    assert_slabs_aligned(other);

    weft_scene_json_free(&json);
    weft_save_buffer_free(&save);
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(other);
}

/* Swaps the fixture's world for a new one that has loaded its save. */
static void reload(void) {
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    weft_world_destroy(world);
    weft_config config = watched();
    world = game_world_create(&config);
    assert_ok(weft_load_memory(world, save.bytes, save.size));
    weft_save_buffer_free(&save);
}

TEST(loaded_handles_reach_the_living_and_not_the_dead_in_each_storage) {
    weft_entity dead = weft_entity_create(world);
    assert_ok(weft_entity_destroy(world, dead));
    weft_entity heir = weft_entity_create(world);
    weft_entity later = game_Spark_spawn(world, NULL);
    ck_assert_uint_eq(heir.index, dead.index);
    weft_entity all[] = {later, walker, weft_entity_null(), dead};
    game_Ties ties = {{later, walker, weft_entity_null(), dead}, game_entity_list_of(all, 4)};
    assert_ok(game_Knot_set(world, walker, &(game_Knot){{ties}, {ties}, {ties, 0}}));
    reload();

    game_Knot knot;
    ck_assert(game_TableTies_get(world, walker, &knot.table_ties));
    ck_assert(game_SparseTies_get(world, walker, &knot.sparse_ties));
    ck_assert(game_FieldTies_get(world, walker, &knot.field_ties));
    const game_Ties *found[] = {&knot.table_ties.ties, &knot.sparse_ties.ties, &knot.field_ties.ties};
    for (size_t i = 0; i < 3; i++) {
        ck_assert_uint_eq(found[i]->list.count, 4);
        ck_assert_mem_eq(found[i]->array, all, sizeof all);
        ck_assert_mem_eq(found[i]->list.items, all, sizeof all);
    }
    ck_assert(game_Spark_is(world, later) && weft_entity_alive(world, heir) && !weft_entity_alive(world, dead));
}

TEST(a_parent_for_each_entity_makes_no_table_when_loaded) {
    weft_entity child = weft_entity_null();
    weft_entity parent = weft_entity_null();
    size_t faults = 0;
    for (size_t i = 0; i < PAIRS; i++) {
        child = weft_entity_create(world);
        parent = weft_entity_create(world);
        faults += weft_entity_set_parent(world, child, parent) != WEFT_OK;
    }
    ck_assert_uint_eq(faults, 0);
    size_t tables = weft_world_get_stats(world).tables;
    reload();
    ck_assert_uint_le(weft_world_get_stats(world).tables, tables);
    assert_same_entity(weft_entity_parent(world, child), parent);
    ck_assert_uint_eq(weft_entity_count(world), 2 * PAIRS + 1);
}
