#include "fixture.h"

#include <stdio.h>

test_heap heap;
weft_world *world;

void open_world(void) {
    world = game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
}

void close_world(void) {
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

weft_scene_source scene_with(const char *keys) {
    static char json[4096];
    ck_assert_int_lt(snprintf(json, sizeof json, "{`weft_scene`: 1,\n%s}", keys), sizeof json);
    for (char *c = strchr(json, '`'); c; c = strchr(c, '`')) {
        *c = '"';
    }
    return weft_scene_string("level", json);
}

void load(const char *keys) {
    weft_status status = weft_scene_spawn(world, scene_with(keys), weft_entity_null(), NULL);
    ck_assert_msg(status == WEFT_OK, "%s", weft_world_error(world));
}

weft_entity part(weft_entity root, const char *path) {
    weft_entity found = weft_entity_find_path(world, root, path);
    ck_assert_msg(!weft_entity_is_null(found), "there is no '%s'", path);
    return found;
}

game_Health health_of(weft_entity entity) {
    game_Health health = {0};
    ck_assert(weft_component_get(world, &game_Health_component, entity, &health));
    return health;
}

game_Position position_of(weft_entity entity) {
    game_Position position = {0};
    ck_assert(weft_component_get(world, &game_Position_component, entity, &position));
    return position;
}

void assert_all_or_nothing(bool (*change)(void)) {
    uint64_t before = weft_world_hash(world);
    size_t traces = 0;
    size_t nth = 1;
    for (test_heap_fail_at(&heap, nth); !change(); test_heap_fail_at(&heap, ++nth)) {
        traces += weft_world_hash(world) != before || weft_world_verify(world) != NULL;
        ck_assert_uint_lt(nth, 5000);
    }
    test_heap_recover(&heap);
    ck_assert_uint_gt(nth, 1);
    ck_assert_uint_eq(traces, 0);
}
