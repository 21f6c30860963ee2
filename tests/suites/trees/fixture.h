#ifndef FIXTURE_H
#define FIXTURE_H

#include "game.h"
#include "support/allocator.h"
#include "support/test.h"

static test_heap heap;
static weft_world *world;

static void open_world(void) {
    world = game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
    ck_assert_ptr_nonnull(world);
}

static void close_world(void) {
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

static weft_entity new_child(weft_entity parent, const char *local_name) {
    weft_entity child = weft_entity_create(world);
    assert_ok(weft_entity_set_parent(world, child, parent));
    assert_ok(weft_entity_set_local_name(world, child, local_name));
    return child;
}

static weft_entity at_path(const char *path) {
    return weft_entity_find_path(world, weft_entity_null(), path);
}

#endif
