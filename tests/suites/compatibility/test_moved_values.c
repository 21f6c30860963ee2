/* Moving a value into the world, added after release 1.0. */
#include "fixture.h"

FIXTURE(make_world, destroy_world)

TEST(world_takes_over_a_moved_value_without_copying_it) {
    weft_heap heap = weft_world_heap(world);
    weft_entity hero = weft_entity_create(world);
    assert_ok(game_Bag_set(world, hero, game_Bag_default()));
    game_Bag bag;
    assert_ok(weft_value_copy(heap, &game_Bag_type, &bag, &(game_Bag){.note = weft_string_of("loot")}));
    game_Bag *held = game_Bag_pointer(world, hero);
    *held = bag;
    weft_value_moved(heap, &game_Bag_type, held, &bag);
    assert_ok(weft_world_trim(world));
    ck_assert_ptr_eq(game_Bag_pointer(world, hero)->note.text, bag.note.text);
    ck_assert_str_eq(bag.note.text, "loot");
}
