/* A world with one entity that has a Kit in each storage, checked for leaks after every test. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "game.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"

static test_heap heap;
static mistake_log mistakes;
static weft_world *world;
static weft_entity entity;

static void open_world(void) {
    world = game_world_create(&(weft_config){
        .threads = 1, .allocator = test_allocator(&heap), .on_mistake = record_mistake, .user = &mistakes});
    entity = weft_entity_create(world);
    const weft_component_value values[] = {game_InTable_value(NULL), game_InSparse_value(NULL),
                                           game_InFields_value(NULL)};
    assert_ok(weft_entity_set_components(world, entity, values, 3));
}

static void close_world(void) {
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
    assert_no_mistake(&mistakes);
}

#endif
