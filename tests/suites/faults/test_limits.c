/* A count past a limit is refused whole, and the world goes on. */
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
