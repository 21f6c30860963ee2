#include "fixture.h"

test_heap heap;
mistake_log mistakes;
static weft_world *worlds[8];
static size_t world_count;

weft_world *new_world_with_threads(uint32_t threads) {
    weft_config config = {.threads = threads,
                          .fixed_dt = 2 * FRAME,
                          .min_handoff_ns = 1,
                          .allocator = test_allocator(&heap),
                          .on_mistake = record_mistake,
                          .user = &mistakes};
    ck_assert(world_count < sizeof worlds / sizeof worlds[0]);
    worlds[world_count] = game_world_create(&config);
    ck_assert_ptr_nonnull(worlds[world_count]);
    return worlds[world_count++];
}

weft_world *new_world(void) {
    return new_world_with_threads(1);
}

void clean_up(void) {
    while (world_count != 0) {
        weft_world_destroy(worlds[--world_count]);
    }
    assert_no_mistake(&mistakes);
    assert_no_leaks(&heap);
}

static weft_entity add_actor(weft_world *world, const char *name) {
    weft_entity entity = game_Walker_spawn(world, &(game_Walker){.position = {1, 2}, .health = {1000}});
    assert_ok(weft_entity_set_name(world, entity, name));
    return entity;
}

weft_world *new_midgame(void) {
    weft_world *world = new_world();
    weft_entity hero = add_actor(world, "hero");
    add_actor(world, "squire");
    add_actor(world, "page");
    game_Item items[] = {{1, weft_string_of("rope")}, {2, weft_string_of("lamp")}};
    game_Bag bag = {hero, weft_string_of("pack"), game_Item_list_of(items, 2), {{weft_string_of("coin")}, 1}};
    assert_ok(game_Bag_set(world, hero, bag));
    assert_ok(game_Padded_set(world, hero, game_Padded_default()));
    weft_entity gone[] = {weft_entity_create(world), weft_entity_create(world)};
    assert_ok(weft_entity_destroy_many(world, gone, 2));
    assert_ok(weft_set_enable(world, &game_play_set, false));
    play(world, 8);
    return world;
}

weft_entity named(const weft_world *world, const char *name) {
    weft_entity entity = weft_entity_find(world, name);
    ck_assert_msg(!weft_entity_is_null(entity), "nobody is called %s", name);
    return entity;
}

void play(weft_world *world, int frames) {
    for (int i = 0; i < frames; i++) {
        weft_status status = weft_update(world, FRAME);
        ck_assert_msg(status == WEFT_OK, "%s: %s", weft_status_text(status), weft_world_error(world));
    }
}

static bool keep_and_stop(void *user, const weft_difference *difference) {
    *(weft_difference *)user = *difference;
    return false;
}

weft_difference first_difference(const weft_world *left, const weft_world *right) {
    weft_difference first = {0};
    weft_world_diff(left, right, keep_and_stop, &first);
    return first;
}

void assert_same_state(const weft_world *left, const weft_world *right) {
    weft_difference first = first_difference(left, right);
    ck_assert_str_eq(first.text, "");
    ck_assert_uint_eq(weft_world_hash(left), weft_world_hash(right));
    ck_assert_pstr_eq(weft_world_verify(left), NULL);
    ck_assert_pstr_eq(weft_world_verify(right), NULL);
}
