/* Loading a save whose schema lacked some of the policies. */
#include "../saves/seal.h"
#include "old.h"

/* After the generated header, whose parameters would shadow its `world`. */
#include "fixture.h"

static weft_save_buffer save;
static weft_entity dead, attacker, cargo, deep_cargo, archer, squad;
static char losses[512];

/* The archer's policy is the same in both schemas. */
static void open_with_save(void) {
    weft_world *old = old_world_create(NULL);
    weft_entity *all[] = {&dead, &attacker, &cargo, &deep_cargo, &archer, &squad};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        *all[i] = weft_entity_create(old);
    }
    assert_ok(weft_entity_destroy(old, dead));
    weft_entity members[] = {dead, attacker, deep_cargo};
    assert_ok(old_Target_set(old, attacker, (old_Target){dead}));
    assert_ok(old_Carried_set(old, cargo, (old_Carried){.by = dead}));
    assert_ok(old_Carried_set(old, deep_cargo, (old_Carried){.also = cargo}));
    assert_ok(old_Witness_set(old, cargo, (old_Witness){1}));
    assert_ok(old_Aim_set(old, archer, (old_Aim){dead}));
    assert_ok(old_Squad_set(old, squad,
                            (old_Squad){old_entity_list_of(members, 3), old_Slot_list_of(&(old_Slot){1, dead}, 1)}));
    assert_ok(old_Camera_insert(old, (old_Camera){.follows = cargo}));
    assert_ok(weft_save_memory(old, &save));
    weft_world_destroy(old);
    open_world();
}

static void close_with_save(void) {
    weft_save_buffer_free(&save);
    close_world();
}

FIXTURE(open_with_save, close_with_save)

static void note_loss(void *user, const weft_loss *loss) {
    (void)user;
    size_t used = strlen(losses);
    snprintf(losses + used, sizeof losses - used, "%s: %zu %s; ", loss->path, loss->count, weft_loss_text(loss->kind));
}

static bool new_policies_applied(void) {
    game_Squad loaded;
    return weft_entity_count(world) == 3 && weft_entity_is_null(target_of(attacker)) &&
           game_Squad_get(world, squad, &loaded) && loaded.members.count == 1 &&
           weft_entity_is_null(loaded.slots.items[0].item) && weft_entity_is_null(game_Camera_read(world)->follows);
}

TEST(load_applies_and_reports_the_policies_that_the_save_lacked) {
    losses[0] = 0;
    assert_ok(weft_load_memory_with(world, save.bytes, save.size, &(weft_load_options){.on_loss = note_loss}));
    ck_assert(new_policies_applied() && game_Aim_has(world, archer));
    ck_assert_str_eq(losses, "Carried.by: 1 dead link; Carried.also: 1 dead link; Squad.members: 2 dead link; "
                             "Squad.slots[].item: 1 dead link; Target.who: 1 dead link; Camera.follows: 1 dead link; ");
    assert_ok(weft_update(world, 0));
    ck_assert(!game_Aim_has(world, archer) && the_script.removed_count == 0 && the_script.destroyed_events == 0);
}

static weft_status destroy_attacker(void *user, weft_world *draft, const weft_archive *old) {
    (void)user, (void)old;
    return weft_entity_destroy(draft, attacker);
}

TEST(death_in_a_migration_applies_policies) {
    assert_ok(weft_load_memory_with(world, save.bytes, save.size, &(weft_load_options){.migrate = destroy_attacker}));
    game_Squad loaded;
    ck_assert(game_Squad_get(world, squad, &loaded) && loaded.members.count == 0);
}

TEST(load_that_is_refused_memory_changes_nothing) {
    size_t nth = 1;
    for (weft_status status = WEFT_NO_MEMORY; status != WEFT_OK; nth++) {
        ck_assert(status == WEFT_NO_MEMORY && weft_entity_count(world) == 0);
        test_heap_fail_at(&heap, nth);
        status = weft_load_memory(world, save.bytes, save.size);
        test_heap_recover(&heap);
    }
    ck_assert(nth > 30 && new_policies_applied());
}

/* The section's tag, its length and its count come before the first link's type, field and policy. */
TEST_LOOP(save_with_a_damaged_link_is_refused, 0, 3) {
    static const size_t offsets[] = {16, 20, 24};
    unsigned char *section = save.bytes;
    while (memcmp(section, "LINK", 4) != 0) {
        section++;
    }
    section[offsets[_i]] = 200;
    seal(save.bytes, save.size);
    ck_assert_int_eq(weft_load_memory(world, save.bytes, save.size), WEFT_BAD_FILE);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), _i < 2 ? "a link is not a field" : "no known policy"));
}
