/* Groups and factories, added after release 1.0. */
#include "fixture.h"
#include "support/mistakes.h"
#include "weft/group.h"

FIXTURE(make_world, destroy_world)

static const weft_config config = {.threads = 2, .fixed_dt = 1, .max_fixed_steps = 2, .max_hook_rounds = 5};

static weft_status refuse_second(weft_world *member, size_t index, void *user) {
    (void)member, (void)user;
    return index == 1 ? WEFT_NOT_FOUND : WEFT_OK;
}

TEST(group_advances_its_worlds_as_a_lone_world_advances) {
    weft_group *group = weft_group_create(&game_schema, 2, &config);
    weft_world *added = weft_group_add(group);
    ck_assert_ptr_eq(weft_group_world(group, 2), added);
    weft_snapshot *start = weft_snapshot_create(world);
    assert_ok(weft_group_pause(group, 0, true));
    assert_ok(weft_group_update(group, 1));
    assert_ok(weft_group_step(group));
    assert_ok(weft_group_reset(group, 1, start));
    ck_assert(weft_group_paused(group, 0));
    ck_assert_uint_eq(weft_world_hash(weft_group_world(group, 0)), weft_world_hash(world));
    ck_assert_uint_eq(weft_world_hash(weft_group_world(group, 1)), weft_world_hash(world));
    assert_ok(weft_update(world, 1));
    assert_ok(weft_step(world));
    ck_assert_uint_eq(weft_world_hash(weft_group_world(group, 2)), weft_world_hash(world));

    ck_assert_int_eq(weft_group_each(group, refuse_second, NULL), WEFT_NOT_FOUND);
    ck_assert_int_eq(weft_group_status(group, 1), WEFT_NOT_FOUND);
    assert_ok(weft_group_status(group, 2));
    assert_ok(weft_group_release(group, 1));
    assert_ok(weft_group_remove(group, 0));
    ck_assert_uint_eq(weft_group_count(group), 2);
    weft_snapshot_destroy(start);
    weft_group_destroy(group);
}

TEST(factory_makes_and_visits_worlds) {
    mistake_log log = {0};
    weft_factory *factory =
        weft_factory_create(&game_schema, &(weft_config){.on_mistake = record_mistake, .user = &log});
    weft_factory_entry entries[2];
    ck_assert(weft_factory_add(factory, &entries[0], false) && weft_factory_add(factory, &entries[1], true));
    ck_assert(entries[0].pinned && !entries[1].pinned);
    ck_assert_int_eq(weft_factory_visit(factory, entries, 2, refuse_second, NULL), WEFT_NOT_FOUND);
    ck_assert_int_eq(entries[1].status, WEFT_NOT_FOUND);
    entries[1].paused = true;
    assert_ok(weft_factory_visit(factory, entries, 2, refuse_second, NULL));
    assert_ok(weft_factory_pack(factory, &entries[0]));
    ck_assert_uint_eq(weft_world_hash(weft_factory_unpack(factory, &entries[0])), weft_world_hash(world));
    ck_assert(weft_factory_allocator(factory).allocate == weft_world_allocator(entries[0].world).allocate);
    ck_assert_int_eq(weft_factory_mistake(factory, "rule %d", 7), WEFT_MISTAKE);
    assert_mistake(&log, "rule 7");
    assert_ok(weft_factory_check(factory, &entries[0], __func__));
    assert_ok(weft_factory_remove(factory, &entries[0]));
    assert_ok(weft_factory_remove(factory, &entries[1]));
    assert_ok(weft_factory_destroy(factory));
}
