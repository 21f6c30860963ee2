#define _POSIX_C_SOURCE 200809L
#include "fixture.h"

#include <stdlib.h>
#include <unistd.h>

test_heap heap;
weft_world *world;
mistake_log mistakes;

size_t largest_request;

static void *allocate_and_measure(void *user, size_t size, size_t align) {
    largest_request = size > largest_request ? size : largest_request;
    return test_allocator(&heap).allocate(user, size, align);
}

weft_world *make_world(void) {
    weft_config config = {
        .threads = 1, .allocator = test_allocator(&heap), .on_mistake = record_mistake, .user = &mistakes};
    config.allocator.allocate = allocate_and_measure;
    return game_world_create(&config);
}

void open_world(void) {
    world = make_world();
}

void close_world(void) {
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
    assert_no_mistake(&mistakes);
}

const char *quoted(const char *text) {
    static char json[4096];
    ck_assert_uint_lt(strlen(text), sizeof json);
    memcpy(json, text, strlen(text) + 1);
    for (char *c = strchr(json, '`'); c; c = strchr(c, '`')) {
        *c = '"';
    }
    return json;
}

weft_scene_source level(const char *text) {
    return weft_scene_string("level", quoted(text));
}

void spawn(const char *text) {
    assert_loaded(weft_scene_spawn(world, level(text), weft_entity_null(), NULL));
}

weft_entity named(const char *name) {
    weft_entity entity = weft_entity_find(world, name);
    ck_assert_msg(!weft_entity_is_null(entity), "no entity is named '%s'", name);
    return entity;
}

const char *scratch_path(void) {
    static char path[400];
    (void)snprintf(path, sizeof path, "%s/weft-scene-%ld.json", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp",
                   (long)getpid());
    return path;
}
