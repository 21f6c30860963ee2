/* Packed worlds of a schema with more components than a table's mask can tell apart. */
#include "support/test.h"
#include "weft/group.h"
#include "wide.h"

static weft_status number_one_entity(void *user, weft_world *world, size_t index) {
    (void)user;
    weft_entity entity = weft_entity_create(world);
    return index % 3 == 0 ? wide_T00_set(world, entity, (wide_T00){(uint8_t)index})
                          : wide_T64_set(world, entity, (wide_T64){index});
}

static weft_status compare_with_new(void *user, weft_world *world, size_t index) {
    weft_world *alone = wide_world_create(&(weft_config){.threads = 1});
    number_one_entity(user, alone, index);
    bool same = !weft_world_verify(world) && weft_world_hash(world) == weft_world_hash(alone);
    weft_world_destroy(alone);
    return same ? WEFT_OK : WEFT_DESYNC;
}

TEST(tables_whose_masks_are_equal_are_not_taken_for_each_other) {
    weft_group *group = weft_group_create(&wide_schema, 64, &(weft_config){.threads = 1});
    assert_ok(weft_group_each(group, number_one_entity, NULL));
    assert_ok(weft_group_each(group, compare_with_new, NULL));
    weft_group_destroy(group);
}
