/* The names that came with links, after release 1.0. */
#include "linked.h"
#include "support/test.h"

TEST(each_policy_applies_when_its_target_dies) {
    weft_world *world = linked_world_create(NULL);
    weft_entity target = weft_entity_create(world);
    weft_entity holder = weft_entity_create(world);
    weft_entity cargo = weft_entity_create(world);
    assert_ok(linked_Memory_set(world, holder, (linked_Memory){target, target}));
    assert_ok(linked_Aim_set(world, holder, (linked_Aim){target}));
    assert_ok(linked_Carried_set(world, cargo, (linked_Carried){target}));
    assert_ok(weft_entity_destroy(world, target));
    const linked_Memory *memory = linked_Memory_pointer(world, holder);
    ck_assert(weft_entity_equal(memory->of, target) && weft_entity_is_null(memory->loves));
    ck_assert(!linked_Aim_has(world, holder) && !weft_entity_alive(world, cargo));
    weft_world_destroy(world);
}

TEST(reflection_gives_each_policy) {
    weft_on_death kept = linked_Memory_type.fields[0].on_death;
    ck_assert(kept == WEFT_ON_DEATH_KEEP && linked_Memory_type.fields[1].on_death == WEFT_ON_DEATH_CLEAR);
    ck_assert(linked_Aim_type.fields[0].on_death == WEFT_ON_DEATH_REMOVE && linked_Aim_type.has_links);
    ck_assert(linked_Carried_type.fields[0].on_death == WEFT_ON_DEATH_DESTROY && !weft_entity_type.has_links);
    ck_assert_str_eq(weft_loss_text(WEFT_LOSS_DEAD_LINK), "dead link");
}
