#include "midgame.h"

#include <stdio.h>

static weft_entity named(weft_world *world, weft_entity entity, const char *name) {
    assert_ok(weft_entity_set_name(world, entity, name));
    return entity;
}

static void equip(weft_world *world, weft_entity hero, weft_entity squire, weft_entity ghost) {
    keep_Item items[] = {{"rope", 2.25, squire, 1}, {"lantern", -0.0, ghost, 2}};
    weft_string words[] = {weft_string_of("caf\xC3\xA9"), weft_string_of("")};
    keep_string_list notes[] = {keep_string_list_of(words, 2), keep_string_list_of(NULL, 0)};
    keep_Bag bag = {weft_string_of("pack"), {{items[1]}, 1}, keep_Item_list_of(items, 2), {notes, 2, 0}};
    keep_Numbers numbers = {.a = INT8_MIN, .b = -2, .c = INT32_MIN, .d = 255, .e = 65535, .f = 7, .g = UINT64_MAX};
    numbers.layers = KEEP_LAYER_AIR | 2;
    numbers.grid[1][2] = 12;
    numbers.share = (keep_Quotient){.quot = 3, .rem = -1};
    weft_entity all[] = {ghost, weft_entity_null(), squire, hero};
    assert_ok(keep_Bag_set(world, hero, bag));
    assert_ok(keep_Numbers_set(world, hero, numbers));
    assert_ok(keep_Links_set(world, hero, (keep_Links){squire, {hero, ghost}, keep_entity_list_of(all, 4)}));
    assert_ok(keep_Links_set(world, squire, (keep_Links){.next = hero}));
    assert_ok(keep_Output_set(world, hero, (keep_Output){stdout}));
    assert_ok(keep_Health_set(world, hero, (keep_Health){.points = INT64_MAX, .team = KEEP_TEAM_WILD}));
    assert_ok(keep_Health_set(world, squire, (keep_Health){.points = 77}));
    assert_ok(keep_Health_enable(world, squire, false));
    assert_ok(keep_Position_remove(world, squire));
}

weft_world *midgame_create(const weft_config *config) {
    weft_world *world = keep_world_create(config ? config : &(weft_config){.threads = 1});
    weft_entity hero = named(world, weft_entity_create(world), "hero");
    weft_entity ghost = weft_entity_create(world);
    assert_ok(weft_entity_destroy(world, ghost));
    weft_entity squire = named(world, weft_entity_create(world), "squire");
    equip(world, hero, squire, ghost);
    assert_ok(weft_entity_set_parent(world, squire, hero));
    assert_ok(weft_entity_set_active(world, named(world, keep_Walker_spawn(world, NULL), "sleeper"), false));
    named(world, keep_sparks_acquire(world, NULL), "spark");
    *keep_Game_resource(world) = (keep_Game){.leader = hero, .team = KEEP_TEAM_BLUE};
    assert_ok(keep_Note_send(world, (keep_Note){41}));
    for (int frame = 0; frame < 27; frame++) {
        assert_ok(frame == 24 ? keep_Boss_insert(world, (keep_Boss){weft_string_of("Ogre")}) : WEFT_OK);
        assert_ok(weft_update(world, FRAME_SECONDS));
    }
    assert_ok(keep_Marked_enable(world, weft_entity_find(world, "sleeper"), false));
    assert_ok(weft_entity_destroy(world, weft_entity_create(world)));
    assert_ok(keep_Ping_send(world));
    return world;
}

weft_world *empty_world(void) {
    return keep_world_create(&(weft_config){.threads = 1});
}

weft_save_buffer save_of(const weft_world *world) {
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    return save;
}

weft_world *reloaded(const weft_world *world) {
    weft_save_buffer save = save_of(world);
    weft_world *copy = empty_world();
    ck_assert_msg(weft_load_memory(copy, save.bytes, save.size) == WEFT_OK, "%s", weft_world_error(copy));
    ck_assert_str_eq(weft_world_error(copy), "");
    ck_assert_pstr_eq(weft_world_verify(copy), NULL);
    weft_save_buffer_free(&save);
    return copy;
}

void assert_same_save(const weft_world *a, const weft_world *b) {
    weft_save_buffer first = save_of(a);
    weft_save_buffer second = save_of(b);
    ck_assert_uint_eq(weft_world_hash(a), weft_world_hash(b));
    ck_assert_uint_eq(first.size, second.size);
    ck_assert(memcmp(first.bytes, second.bytes, first.size) == 0);
    weft_save_buffer_free(&first);
    weft_save_buffer_free(&second);
}

void assert_error(const weft_world *world, const char *words) {
    ck_assert_msg(strstr(weft_world_error(world), words), "\"%s\" lacks \"%s\"", weft_world_error(world), words);
}
