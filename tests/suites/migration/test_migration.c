/* A save of one schema, loaded under its successor: values follow their names, and what cannot be kept is reported. */
#include "after.h"
#include "before.h"
#include "support/allocator.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>

static test_heap heap;
static weft_world *first;
static weft_world *second;
static weft_entity orc;
static char losses[1024];

static void set_up(void) {
    first = before_world_create(&(weft_config){.threads = 1});
    second = after_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
    orc = before_Orc_spawn(first, NULL);
}

static void tear_down(void) {
    ck_assert_pstr_eq(weft_world_verify(second), NULL);
    weft_world_destroy(first);
    weft_world_destroy(second);
    assert_no_leaks(&heap);
}

FIXTURE(set_up, tear_down)

static void note_loss(void *user, const weft_loss *loss) {
    (void)user;
    size_t length = strlen(losses);
    (void)snprintf(losses + length, sizeof losses - length, "[%s %s %zu]", loss->path, weft_loss_text(loss->kind),
                   loss->count);
}

static weft_status upgrade(weft_status (*migrate)(void *user, weft_world *draft, const weft_archive *old)) {
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory_with(first, &save, &(weft_save_options){.game_version = 41}));
    losses[0] = 0;
    weft_load_options options = {.on_loss = note_loss, .migrate = migrate, .user = &orc};
    weft_status status = weft_load_memory_with(second, save.bytes, save.size, &options);
    weft_save_buffer_free(&save);
    return status;
}

#define assert_lost(words) ck_assert_msg(strstr(losses, words), "the losses were %s", losses)
#define assert_kept(words) ck_assert_msg(!strstr(losses, words), "the losses were %s", losses)

static after_Vigor vigor_after(before_Life life) {
    assert_ok(before_Life_set(first, orc, life));
    assert_ok(upgrade(NULL));
    after_Vigor vigor;
    ck_assert(after_Vigor_get(second, orc, &vigor));
    return vigor;
}

static after_Gauge gauge_after(before_Gauge old) {
    assert_ok(before_Gauge_set(first, orc, old));
    assert_ok(upgrade(NULL));
    after_Gauge gauge;
    ck_assert(after_Gauge_get(second, orc, &gauge));
    return gauge;
}

static void give_full_pack(void) {
    before_Loot loot[] = {{weft_string_of("axe"), -4}, {weft_string_of("broadsword"), 8}, {weft_string_of("pin"), 1}};
    before_Pack pack = {weft_string_of("caf\xC3\xA9"), before_Loot_list_of(loot, 3), {1, 255}, {{5, 6, 7}, 3}};
    assert_ok(before_Pack_set(first, orc, pack));
}

TEST(fields_follow_their_names_and_new_ones_take_defaults) {
    after_Vigor vigor = vigor_after((before_Life){.hp = -300, .armor = 2});
    ck_assert(vigor.points == -300 && vigor.shield == 2.5F && after_Goblin_is(second, orc));
    ck_assert_str_eq(losses, "[Life.armor removed 1][Cheats removed 1][watch.local.mood removed 1]");
    ck_assert_str_eq(weft_world_error(second),
                     "not kept: Life.armor (removed), Cheats (removed), watch.local.mood (removed)");
}

TEST(enum_values_follow_their_names) {
    ck_assert_int_eq(vigor_after((before_Life){.side = BEFORE_SIDE_RED}).team, AFTER_TEAM_CRIMSON);
    ck_assert_int_eq(vigor_after((before_Life){.side = BEFORE_SIDE_BLUE}).team, AFTER_TEAM_BLUE);
    ck_assert_int_eq(vigor_after((before_Life){.side = 200}).team, 200);
    assert_kept("Life.side");
    ck_assert_int_eq(vigor_after((before_Life){.side = BEFORE_SIDE_GREEN}).team, AFTER_TEAM_NONE);
    assert_lost("[Life.side.green removed 1]");
    ck_assert_int_eq(vigor_after((before_Life){.side = -1}).team, AFTER_TEAM_NONE);
    assert_lost("[Life.side out of range 1]");
}

TEST(flags_follow_their_names_one_by_one) {
    ck_assert_uint_eq(vigor_after((before_Life){.traits = BEFORE_TRAIT_FLIES | 64}).traits, AFTER_TRAIT_SOARS | 64);
    assert_kept("Life.traits");
    ck_assert_uint_eq(vigor_after((before_Life){.traits = BEFORE_TRAIT_SWIMS | BEFORE_TRAIT_DIGS}).traits,
                      AFTER_TRAIT_SWIMS);
    assert_lost("[Life.traits.digs removed 1]");
}

TEST(numbers_that_fit_a_narrower_type_are_kept) {
    after_Gauge gauge = gauge_after((before_Gauge){.wide = -128, .fine = -INFINITY, .whole = 65535, .on = true});
    ck_assert(gauge.wide == -128 && gauge.fine == -INFINITY && gauge.whole == 65535 && gauge.on == 1);
    assert_kept("range");
    assert_kept("rounded");
}

TEST(numbers_that_do_not_fit_give_way_to_the_default) {
    static const float unfit[] = {-1, 0.5F, 65536, NAN, INFINITY};
    for (size_t i = 0; i < sizeof unfit / sizeof *unfit; i++) {
        after_Gauge gauge = gauge_after((before_Gauge){.wide = 128, .fine = 1e300, .whole = unfit[i]});
        ck_assert(gauge.wide == 9 && gauge.fine == 9 && gauge.whole == 9);
        assert_lost("[Gauge.wide out of range 1][Gauge.fine out of range 1][Gauge.whole out of range 1]");
    }
}

TEST(rounding_and_a_change_of_kind_are_reported) {
    after_Gauge gauge = gauge_after((before_Gauge){.fine = 0.1, .text = 5});
    ck_assert(gauge.fine == 0.1F);
    ck_assert_str_eq(gauge.text.text, "new");
    assert_lost("[Gauge.fine rounded 1][Gauge.text retyped 1]");
}

TEST(strings_arrays_and_lists_keep_what_fits) {
    give_full_pack();
    assert_ok(before_Pack_enable(first, orc, false));
    assert_ok(upgrade(NULL));
    after_Pack pack;
    ck_assert(after_Pack_get(second, orc, &pack));
    ck_assert_str_eq(pack.motto, "caf");
    ck_assert(pack.loot.count == 2 && pack.loot.items[0].price == -4 && pack.loot.items[1].rarity == 3);
    ck_assert_str_eq(pack.loot.items[1].title, "broadsw");
    ck_assert(pack.slots[0] == 1 && pack.slots[1] == 255 && pack.slots[2] == 7);
    ck_assert(pack.marks.count == 3 && pack.marks.items[2] == 7);
    assert_lost("[Pack no longer disabled 1][Pack.motto cut 1][Pack.loot cut 1][Pack.loot[].name cut 1]");
}

TEST(tag_that_gains_fields_and_a_requirement_takes_their_defaults) {
    weft_entity bat = weft_entity_create(first);
    assert_ok(before_Wings_set(first, bat));
    assert_ok(upgrade(NULL));
    after_Wings wings;
    after_Lift lift;
    ck_assert(after_Wings_get(second, bat, &wings) && wings.span == 4);
    ck_assert(after_Lift_get(second, bat, &lift) && lift.force == 6);
    ck_assert(!after_Lift_has(second, orc));
}

/* Cursed goes, so two tables merge. Mana moves into tables, so they split. */
TEST(tables_that_merge_and_split_keep_the_saved_order) {
    weft_entity all[8] = {orc};
    for (int i = 1; i < 8; i++) {
        all[i] = before_Orc_spawn(first, NULL);
    }
    for (int i = 7; i > 0; i--) {
        assert_ok(i >= 4 ? before_Cursed_set(first, all[i]) : WEFT_OK);
        assert_ok(i % 2 == 1 ? before_Mana_set(first, all[i], (before_Mana){i}) : WEFT_OK);
    }
    assert_ok(upgrade(NULL));
    assert_lost("[Cursed removed 4]");
    char orders[2][8] = {"", ""};
    WEFT_EACH(after_living, row, second) {
        ck_assert(!row.mana || row.mana->points == (int)row.entity.index - 1);
        char *order = orders[row.mana != NULL];
        order[strlen(order)] = (char)('0' + row.entity.index - 1);
    }
    ck_assert_str_eq(orders[0], "6402");
    ck_assert_str_eq(orders[1], "7513");
}

TEST(resource_that_was_absent_and_no_longer_can_be_takes_its_default) {
    after_Weather_resource(second)->wind = 1;
    assert_ok(upgrade(NULL));
    ck_assert_int_eq(after_Weather_read(second)->wind, 11);
    assert_ok(before_Weather_insert(first, (before_Weather){-2}));
    assert_ok(upgrade(NULL));
    ck_assert_int_eq(after_Weather_read(second)->wind, -2);
}

TEST(renamed_systems_go_on_where_they_were_and_new_ones_see_every_entity_as_added) {
    before_Orc_spawn(first, NULL);
    before_Orc_spawn(first, NULL);
    before_Flow_resource(first)->mode = BEFORE_MODE_PLAYING;
    assert_ok(weft_update(first, 0));
    assert_ok(weft_update(first, 0));
    assert_ok(before_Life_set(first, orc, (before_Life){.hp = 1}));
    assert_ok(before_Knock_send(first, (before_Knock){20}));
    assert_ok(before_Rumor_send(first, (before_Rumor){weft_string_of("psst")}));
    assert_ok(upgrade(NULL));
    assert_lost("[Rumor removed 1]");
    ck_assert(after_Course_read(second)->stage == AFTER_MODE_PLAYING && after_Course_read(second)->volume == 0.5);
    assert_ok(weft_update(second, 0));
    const after_Seen *seen = after_Seen_read(second);
    ck_assert(seen->runs == 3 && seen->touched == 1 && seen->knocks == 97 + 120);
    ck_assert(seen->fresh == 3 && seen->overheard == 1);
    ck_assert_msg(seen->begun == 0, "a trigger on a renamed field fired again");
}

static weft_status change_meanings(void *user, weft_world *draft, const weft_archive *old) {
    (void)user;
    weft_entity_span all = weft_archive_entities(old);
    weft_status status = weft_archive_version(old) == 41 ? WEFT_OK : WEFT_BAD_FILE;
    for (size_t i = 0; status == WEFT_OK && i < all.count; i++) {
        weft_saved life = weft_archive_component(old, all.items[i], "Life");
        after_Vigor vigor;
        if (after_Vigor_get(draft, all.items[i], &vigor)) {
            vigor.shield = (float)weft_saved_number(weft_saved_field(life, "armor"), -1) / 2;
            status = after_Vigor_set(draft, all.items[i], vigor);
        }
        if (weft_saved_exists(weft_archive_component(old, all.items[i], "Cursed"))) {
            status = weft_entity_destroy(draft, all.items[i]);
        }
    }
    return status;
}

TEST(hook_turns_dropped_values_into_new_ones) {
    weft_entity all[20];
    for (int i = 0; i < 20; i++) {
        all[i] = weft_entity_create(first);
        assert_ok(i % 3 != 0 ? before_Life_set(first, all[i], (before_Life){.armor = (uint8_t)i}) : WEFT_OK);
        assert_ok(i % 2 == 0 ? before_Gauge_set(first, all[i], before_Gauge_default()) : WEFT_OK);
        assert_ok(i % 5 == 0 ? before_Cursed_set(first, all[i]) : WEFT_OK);
    }
    assert_ok(upgrade(change_meanings));
    for (int i = 0; i < 20; i++) {
        after_Vigor vigor;
        ck_assert(weft_entity_alive(second, all[i]) == (i % 5 != 0));
        ck_assert(i % 3 == 0 || i % 5 == 0 ||
                  (after_Vigor_get(second, all[i], &vigor) && vigor.shield * 2 == (float)i));
    }
}

static weft_status inspect_and_refuse(void *user, weft_world *draft, const weft_archive *old) {
    weft_entity entity = *(weft_entity *)user;
    weft_saved pack = weft_archive_component(old, entity, "before.Pack");
    weft_saved loot = weft_saved_field(pack, "loot");
    ck_assert_uint_eq(weft_saved_count(loot), 3);
    ck_assert_pstr_eq(weft_saved_text(weft_saved_field(weft_saved_item(loot, 2), "name")), "pin");
    ck_assert_int_eq(weft_saved_integer(weft_saved_field(weft_saved_item(loot, 0), "price"), 0), -4);
    ck_assert_int_eq(weft_saved_integer(weft_saved_item(weft_saved_field(pack, "slots"), 1), 0), 255);
    ck_assert_pstr_eq(weft_saved_text(weft_saved_field(weft_archive_resource(old, "Flow"), "mode")), "menu");
    ck_assert_int_eq(weft_saved_integer(weft_saved_field(weft_archive_local(old, "watch"), "mood"), 0), 5);
    weft_saved rumor = weft_saved_item(weft_archive_events(old, "Rumor"), 0);
    ck_assert_pstr_eq(weft_saved_text(weft_saved_field(rumor, "text")), "psst");
    ck_assert(weft_saved_exists(weft_archive_component(old, entity, "Orc")));

    weft_saved absent[] = {
        weft_archive_component(old, entity, "Gauge"),
        weft_archive_component(old, entity, "other.Pack"),
        weft_archive_component(old, (weft_entity){entity.index, entity.generation + 1}, "Pack"),
        weft_archive_component(old, (weft_entity){1000, 1}, "Pack"),
        weft_archive_resource(old, "Weather"),
        weft_saved_field(pack, "loo"),
        weft_saved_field(pack, "motto.length"),
        weft_saved_item(loot, 3),
    };
    for (size_t i = 0; i < sizeof absent / sizeof *absent; i++) {
        ck_assert(!weft_saved_exists(absent[i]) && !weft_saved_text(absent[i]) && weft_saved_count(absent[i]) == 0);
        ck_assert(weft_saved_integer(absent[i], 7) == 7 && weft_entity_is_null(weft_saved_entity(absent[i])));
    }
    assert_ok(weft_world_clear(draft));
    return weft_world_fail(draft, WEFT_BAD_VALUE, "too old");
}

TEST(hook_reads_any_old_value_and_may_refuse_the_load) {
    give_full_pack();
    assert_ok(before_Rumor_send(first, (before_Rumor){weft_string_of("psst")}));
    after_Goblin_spawn(second, NULL);
    uint64_t untouched = weft_world_hash(second);
    ck_assert_int_eq(upgrade(inspect_and_refuse), WEFT_BAD_VALUE);
    ck_assert_str_eq(weft_world_error(second), "memory: the migration hook returned 'bad value': too old");
    ck_assert_uint_eq(weft_world_hash(second), untouched);
}

TEST(small_save_cannot_demand_a_gigabyte) {
    for (int i = 0; i < 16384; i++) {
        before_Chart_set(first, weft_entity_create(first));
    }
    ck_assert_int_eq(upgrade(NULL), WEFT_NO_MEMORY);
    ck_assert_ptr_nonnull(strstr(weft_world_error(second), "max_memory"));
}

TEST(save_of_another_game_is_refused) {
    ck_assert_int_eq(weft_load_file(second, "tests/suites/saves/version1.save"), WEFT_BAD_FILE);
    ck_assert_ptr_nonnull(strstr(weft_world_error(second), "of the project 'keep', and shares nothing with 'after'"));
}

TEST(migration_fails_whole_at_every_allocation) {
    give_full_pack();
    assert_ok(before_Wings_set(first, orc));
    assert_ok(before_Gauge_set(first, orc, before_Gauge_default()));
    uint64_t untouched = weft_world_hash(second);
    for (size_t nth = 1; heap.refusals + 1 == nth; nth++) {
        test_heap_fail_at(&heap, nth);
        weft_status status = upgrade(change_meanings);
        test_heap_recover(&heap);
        ck_assert(heap.refusals == nth ? status == WEFT_NO_MEMORY && weft_world_hash(second) == untouched
                                       : status == WEFT_OK && after_Lift_has(second, orc));
    }
    ck_assert_uint_gt(heap.refusals, 30);
}
