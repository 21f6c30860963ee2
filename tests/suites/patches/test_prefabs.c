/* Saved entities gain what their prefab has gained, and nothing that was removed from them. */
#include "after.h"
#include "old_world.h"
#include "support/allocator.h"
#include "support/test.h"

static const char *const knights[] = {"plain", "unshielded", "unarmed", "asleep", "pooled"};
static test_heap heap;
static weft_world *old;
static weft_world *world;

static void set_up(void) {
    old = make_old_world();
    world = after_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
}

static void tear_down(void) {
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(old);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

FIXTURE(set_up, tear_down)

static weft_status load_from(const weft_world *saved) {
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(saved, &save));
    weft_status status = weft_load_memory(world, save.bytes, save.size);
    weft_save_buffer_free(&save);
    return status;
}

static weft_entity named(const char *name) {
    return weft_entity_find(world, name);
}

static void assert_knights_gained_the_new_components(void) {
    for (size_t i = 0; i < sizeof knights / sizeof *knights; i++) {
        after_Stamina stamina;
        ck_assert(after_Stamina_get(world, named(knights[i]), &stamina) && stamina.left == 50);
        ck_assert_str_eq(stamina.motto.text, "onward");
        ck_assert(after_Sworn_has(world, named(knights[i])));
    }
    ck_assert(!after_Stamina_has(world, named("peasant")));
    ck_assert(!after_Guard_has(world, named("unshielded")) && !after_Sword_has(world, named("unarmed")));
}

TEST(entities_gain_new_members_with_the_values_of_their_prefab) {
    assert_ok(before_Horse_set(old, weft_entity_find(old, "unarmed"), (before_Horse){3}));
    assert_ok(load_from(old));
    ck_assert_str_eq(weft_world_error(world), "");
    assert_knights_gained_the_new_components();
    after_Horse horse;
    ck_assert(after_Horse_get(world, named("pooled"), &horse) && horse.speed == 7);
    ck_assert(after_Horse_get(world, named("unarmed"), &horse) && horse.speed == 3);
    assert_ok(weft_update(world, 0));
    ck_assert_uint_eq(after_Tally_read(world)->newcomers, 4); /* one of the five is asleep */
}

TEST(new_fields_take_the_values_of_the_prefab_and_saved_ones_stay) {
    assert_ok(load_from(old));
    after_Sword sword;
    ck_assert(after_Sword_get(world, named("plain"), &sword));
    ck_assert(sword.edge == 2 && sword.weight == 30 && sword.reach.least == 1 && sword.reach.most == 20);
    ck_assert_int_eq(after_Brave_pointer(world, named("plain"))->nerve, 4);
    ck_assert(after_Sword_get(world, named("peasant"), &sword) && sword.weight == 3 && sword.reach.most == 2);
}

TEST(member_that_is_removed_after_the_patch_stays_off) {
    assert_ok(load_from(old));
    for (size_t i = 0; i < sizeof knights / sizeof *knights; i++) {
        assert_ok(after_Stamina_remove(world, named(knights[i])));
    }
    uint64_t hash = weft_world_hash(world);
    assert_ok(load_from(world));
    ck_assert_str_eq(weft_world_error(world), "");
    ck_assert_uint_eq(weft_world_hash(world), hash);
}

TEST(save_of_the_first_release_gains_new_components_and_names_the_doubtful_one) {
    assert_ok(weft_load_file(world, "tests/suites/patches/release1.save"));
    ck_assert_str_eq(weft_world_error(world), "not kept: Knight.Horse (not added)");
    assert_knights_gained_the_new_components();
    ck_assert(!after_Horse_has(world, named("plain")));
}

TEST(gaining_members_fails_whole_at_every_allocation) {
    uint64_t untouched = weft_world_hash(world);
    for (size_t nth = 1; heap.refusals + 1 == nth; nth++) {
        test_heap_fail_at(&heap, nth);
        weft_status status = load_from(old);
        test_heap_recover(&heap);
        ck_assert(heap.refusals == nth ? status == WEFT_NO_MEMORY && weft_world_hash(world) == untouched
                                       : status == WEFT_OK);
    }
    assert_knights_gained_the_new_components();
}
