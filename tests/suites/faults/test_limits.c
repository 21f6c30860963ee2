/* A count past a limit is refused before the allocator is asked for it, and whatever a load brings back is aligned. */
#include "fixture.h"
#include "weft/scene.h"

#include <stdlib.h>

FIXTURE(raise_world, check_world)

#define assert_past_limit(call)                                                                                        \
    do {                                                                                                               \
        uint64_t hash = weft_world_hash(world);                                                                        \
        ck_assert_int_eq(call, WEFT_NO_MEMORY);                                                                        \
        ck_assert_uint_eq(weft_world_hash(world), hash);                                                               \
    } while (0)

TEST(more_entities_than_slots_are_refused_without_asking_for_memory) {
    size_t calls = heap.calls;
    assert_past_limit(game_Spark_reserve(world, (size_t)1 << 31));
    ck_assert_uint_eq(heap.calls, calls);
}

TEST(counts_that_would_overflow_a_size_are_refused) {
    static const size_t counts[] = {SIZE_MAX, SIZE_MAX / 2 + 1, SIZE_MAX / 4 + 1, SIZE_MAX / 8 + 1, SIZE_MAX / 16 + 1};
    game_Memo memo = {weft_string_of("only one")};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        assert_past_limit(game_Walker_spawn_many(world, NULL, counts[i], NULL));
        assert_past_limit(game_Walker_reserve(world, counts[i]));
        assert_past_limit(game_Memo_send_many(world, &memo, counts[i]));
        ck_assert_ptr_null(weft_history_create(world, counts[i]));
    }
    assert_ok(weft_update(world, 0));
}

TEST(list_longer_than_its_count_can_say_is_refused) {
    game_Item item = {.label = weft_string_of("one")};
    game_Item_list *items = &game_Bag_pointer(world, walker)->items;
    assert_ok(game_Item_list_push(weft_world_heap(world), items, item));
    size_t calls = heap.calls;
    assert_past_limit(game_Item_list_assign(weft_world_heap(world), items, &item, UINT32_MAX));
    ck_assert_uint_eq(heap.calls, calls);
}

TEST(more_threads_than_the_cap_still_make_a_working_world) {
    weft_config config = watched();
    config.threads = UINT32_MAX;
    weft_world *crowded = game_world_create(&config);
    game_Walker_spawn(crowded, NULL);
    assert_ok(weft_update(crowded, 0));
    assert_ok(weft_update(world, 0));
    ck_assert_uint_eq(weft_world_hash(crowded), weft_world_hash(world));
    weft_world_destroy(crowded);
}

TEST(scene_past_its_size_is_refused_unread) {
    weft_scene_source source = {.length = ((size_t)256 << 20) + 1};
    char *untouched = calloc(source.length, 1);
    source.text = untouched;
    ck_assert_int_ne(weft_scene_load(world, source, NULL), WEFT_OK);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "a scene holds at most 256 MiB"));
    free(untouched);
}

/* ---- Alignment ---- */

enum { SLABS = 70 };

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
