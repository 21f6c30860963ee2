/* Templates: defining them, spawning them by every route, and their place in the world's state. */
#include "old.h"

#include "fixture.h"
#include "support/mistakes.h"

FIXTURE(open_world, close_world)

/* The warband uses a template that comes after it. */
#define MONSTERS                                                                                                       \
    "`templates`: {"                                                                                                   \
    "`Warband`: {`components`: {`Crew`: {`leader`: 1, `members`: [1, 2]}}, `children`: ["                              \
    "  {`local_name`: `chief`, `id`: 1, `template`: `Ogre`, `components`: {`Health`: {`armour`: 9}}},"                 \
    "  {`local_name`: `scout`, `id`: 2, `prefab`: `Imp`, `active`: false, `disabled`: [`Health`]}]},"                  \
    "`Ogre`: {`prefab`: `Monster`, `components`: {`Health`: {`points`: 80, `title`: `the big`}},"                      \
    "  `children`: [{`local_name`: `club`, `components`: {`Position`: {`x`: 2}}}]}}"

static const weft_entity none = {0};

static game_Crew crew_of(weft_entity entity) {
    game_Crew crew = {0};
    ck_assert(weft_component_get(world, &game_Crew_component, entity, &crew));
    return crew;
}

static void assert_warband(weft_entity band) {
    weft_entity chief = part(band, "chief");
    weft_entity scout = part(band, "scout");
    game_Crew crew = crew_of(band);
    assert_same_entity(crew.leader, chief);
    ck_assert_uint_eq(crew.members.count, 2);
    assert_same_entity(crew.members.items[0], chief);
    assert_same_entity(crew.members.items[1], scout);
    ck_assert(game_Position_has(world, band));
    ck_assert(game_Monster_is(world, chief));
    ck_assert_int_eq(health_of(chief).points, 80);
    ck_assert_int_eq(health_of(chief).armour, 9);
    ck_assert_str_eq(health_of(chief).title.text, "the big");
    ck_assert_float_eq(position_of(part(band, "chief/club")).x, 2);
    ck_assert(!weft_entity_active(world, scout));
    ck_assert(!game_Health_enabled(world, scout));
}

static void order(const char *kind) {
    assert_ok(weft_resource_insert(world, &game_Order_resource_info, &(game_Order){.kind = weft_string_of(kind)}));
}

TEST(templates_are_in_no_query_index_or_count_and_run_no_hook) {
    load(MONSTERS);
    assert_ok(weft_update(world, 0));
    weft_entity_span found;
    assert_ok(game_by_points_find(world, 80, &found));
    ck_assert_uint_eq(found.count + game_everything_count(world) + game_monsters_count(world), 0);
    ck_assert_uint_eq(weft_entity_count(world) + game_Health_count(world) + game_Monster_count(world), 0);
    ck_assert_uint_eq(game_Tally_read(world)->added + game_Tally_read(world)->created, 0);
    assert_same_entity(weft_entity_find(world, "Ogre"), none);
    ck_assert_uint_eq(weft_entity_count(weft_world_templates(world)), 6);
}

TEST(the_host_spawns_a_template_as_ordinary_entities) {
    load(MONSTERS);
    weft_entity first = weft_template_spawn(world, "Warband");
    weft_entity second = weft_template_spawn(world, "Warband");
    assert_warband(first);
    assert_warband(second);
    ck_assert_pstr_eq(weft_entity_name(world, first), NULL);
    assert_ok(weft_update(world, 0));
    ck_assert_uint_eq(game_Tally_read(world)->created, 8);
    ck_assert_uint_eq(game_Tally_read(world)->added, 4);
    ck_assert_uint_eq(game_Tally_read(world)->cloned, 0);
    assert_ok(weft_entity_destroy(world, part(first, "chief")));
    assert_same_entity(crew_of(first).leader, none);
}

TEST(an_unknown_name_spawns_nothing) {
    assert_same_entity(weft_template_spawn(world, NULL), none);
    load(MONSTERS);
    assert_same_entity(weft_template_spawn(world, "club"), none);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "there is no template 'club'"));
    order("Troll");
    assert_ok(weft_update(world, 0));
    assert_same_entity(game_Order_read(world)->spawned, none);
    ck_assert_uint_eq(weft_system_get_stats(world, &game_summon_system).ignored_commands, 1);
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST(a_system_queues_a_template_under_the_sync_test) {
    load(MONSTERS);
    order("Warband");
    assert_ok(weft_sync_test_enable(world, true));
    assert_ok(weft_update(world, 0));
    assert_warband(game_Order_read(world)->spawned);
}

TEST(a_scene_overrides_a_template_and_its_children) {
    load(MONSTERS);
    load("`entities`: [{`name`: `plain`, `template`: `Warband`},"
         "{`name`: `odd`, `template`: `Warband`, `components`: {`Position`: {`y`: 4}}, `children`: ["
         "  {`local_name`: `cook`, `template`: `Ogre`, `inherit_children`: false},"
         "  {`local_name`: `scout`, `active`: true, `disabled`: [], `components`: {`Position`: null}},"
         "  {`local_name`: `chief`, `prefab`: `Dragon`}]}]");
    assert_warband(part(none, "plain"));
    weft_entity odd = part(none, "odd");
    weft_entity scout = part(odd, "scout");
    ck_assert_float_eq(position_of(odd).y, 4);
    ck_assert(weft_entity_active(world, scout) && game_Health_enabled(world, scout) &&
              !game_Position_has(world, scout));
    ck_assert(game_Dragon_is(world, crew_of(odd).leader));
    assert_same_entity(weft_entity_first_child(world, odd), crew_of(odd).leader);
    assert_same_entity(weft_entity_next_sibling(world, scout), part(odd, "cook"));
    ck_assert_uint_eq(weft_entity_count(world), 8);
    assert_warband(weft_template_spawn(world, "Warband"));
}

TEST(what_a_template_leaves_out_stays_out) {
    load("`templates`: {`Ghost`: {`components`: {`Crew`: {}, `Position`: null}}},"
         "`entities`: [{`name`: `boo`, `template`: `Ghost`}]");
    ck_assert(!game_Position_has(world, part(none, "boo")));
    ck_assert(!game_Position_has(world, weft_template_spawn(world, "Ghost")));
}

TEST(defining_a_template_again_must_be_equal_or_asked_for) {
    load(MONSTERS);
    uint64_t hash = weft_world_hash(world);
    load(MONSTERS);
    ck_assert_uint_eq(weft_world_hash(world), hash);
    weft_scene_source other = scene_with("`templates`: {`New`: {}, `Ogre`: {`prefab`: `Imp`}}");
    ck_assert_int_eq(weft_scene_load(world, other, NULL), WEFT_BAD_FILE);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "level:2:26: error: the template 'Ogre' is already defined"));
    ck_assert_uint_eq(weft_world_hash(world), hash);
    load("`redefine`: true, `templates`: {`Ogre`: {`prefab`: `Imp`}}");
    ck_assert(game_Imp_is(world, weft_template_spawn(world, "Ogre")));
    assert_warband(weft_template_spawn(world, "Warband"));
}

TEST(a_redefinition_can_start_from_the_former_one) {
    load(MONSTERS);
    load("`redefine`: true, `templates`: {`Warband`: {`template`: `Warband`, `components`: {`Position`: {`x`: 7}}}}");
    weft_entity band = weft_template_spawn(world, "Warband");
    assert_warband(band);
    ck_assert_float_eq(position_of(band).x, 7);
}

TEST(templates_outlast_their_scene_and_a_cleared_world) {
    weft_entity scene;
    assert_ok(weft_scene_load(world, scene_with(MONSTERS), &scene));
    assert_ok(weft_scene_unload(world, scene));
    assert_ok(weft_world_clear(world));
    assert_ok(weft_world_trim(world));
    weft_entity band = weft_template_spawn(world, "Warband");
    assert_ok(weft_templates_clear(world));
    assert_warband(band);
    ck_assert_ptr_null(weft_world_templates(world));
}

TEST(templates_are_rolled_back_hashed_and_compared) {
    weft_snapshot *without = weft_snapshot_create(world);
    load(MONSTERS);
    weft_snapshot *with = weft_snapshot_create(world);
    ck_assert_uint_ne(weft_world_hash(weft_snapshot_view(without)), weft_world_hash(world));
    ck_assert_uint_eq(weft_world_diff(weft_snapshot_view(without), world, NULL, NULL), 1);
    ck_assert_uint_eq(weft_world_diff(weft_snapshot_view(with), world, NULL, NULL), 0);
    load("`redefine`: true, `templates`: {`Warband`: {}}");
    ck_assert_uint_eq(weft_world_diff(weft_snapshot_view(with), world, NULL, NULL), 1);
    assert_ok(weft_snapshot_restore(without, world));
    ck_assert_ptr_null(weft_world_templates(world));

    weft_world_destroy(world);
    open_world();
    assert_ok(weft_snapshot_restore(with, world));
    weft_snapshot_destroy(with);
    weft_snapshot_destroy(without);
    assert_warband(weft_template_spawn(world, "Warband"));
}

TEST(unchanged_templates_cost_a_rollback_no_memory) {
    load(MONSTERS);
    weft_snapshot *snapshot = weft_snapshot_create(world);
    assert_ok(weft_snapshot_restore(snapshot, world));
    const weft_world *templates = weft_world_templates(world);
    size_t calls = heap.calls;
    assert_ok(weft_snapshot_take(snapshot, world));
    assert_ok(weft_snapshot_restore(snapshot, world));
    ck_assert_uint_eq(heap.calls, calls);
    ck_assert_ptr_eq(weft_world_templates(world), templates);
    weft_snapshot_destroy(snapshot);
}

static weft_save_buffer save;

static bool load_save(void) {
    return weft_load_memory(world, save.bytes, save.size) == WEFT_OK;
}

TEST(templates_are_saved) {
    load(MONSTERS);
    uint64_t hash = weft_world_hash(world);
    assert_ok(weft_save_memory(world, &save));
    load("`templates`: {`Later`: {}}");
    assert_all_or_nothing(load_save);
    weft_save_buffer_free(&save);
    ck_assert_uint_eq(weft_world_hash(world), hash);
    assert_same_entity(weft_template_spawn(world, "Later"), none);
    assert_warband(weft_template_spawn(world, "Warband"));
}

static weft_status luck_becomes_title(void *user, weft_world *draft, const weft_archive *old) {
    (void)user;
    weft_entity ogre = weft_entity_find(draft, "Ogre");
    game_Health health;
    ck_assert(weft_component_get(draft, &game_Health_component, ogre, &health));
    int64_t luck = weft_saved_integer(weft_saved_field(weft_archive_component(old, ogre, "Life"), "luck"), 0);
    health.title = weft_string_of(luck == 7 ? "lucky" : "");
    return game_Health_set(draft, ogre, health);
}

TEST(templates_migrate_with_the_schema) {
    weft_world *old = old_world_create(NULL);
    const char *keys = "`templates`: {`Ogre`: {`prefab`: `Monster`,"
                       "  `components`: {`Life`: {`points`: 80, `luck`: 7}, `Mana`: {}}}}";
    assert_ok(weft_scene_spawn(old, scene_with(keys), none, NULL));
    assert_ok(weft_save_memory(old, &save));
    weft_world_destroy(old);
    weft_load_options options = {.migrate_templates = luck_becomes_title};
    assert_ok(weft_load_memory_with(world, save.bytes, save.size, &options));
    weft_save_buffer_free(&save);
    ck_assert_str_eq(weft_world_error(world), "not kept: templates:Life.luck (removed), templates:Mana (removed)");
    weft_entity ogre = weft_template_spawn(world, "Ogre");
    ck_assert_int_eq(health_of(ogre).points, 80);
    ck_assert_int_eq(health_of(ogre).armour, 2);
    ck_assert_str_eq(health_of(ogre).title.text, "lucky");
    ck_assert(game_Position_has(world, ogre));
}

static bool define_monsters(void) {
    return weft_scene_spawn(world, scene_with(MONSTERS), none, NULL) == WEFT_OK;
}

static bool spawn_warband(void) {
    return !weft_entity_is_null(weft_template_spawn(world, "Warband"));
}

static bool switch_level(void) {
    const char *keys = "`redefine`: true, `templates`: {`Ogre`: {`prefab`: `Tank`}},"
                       "`entities`: [{`template`: `Ogre`}, {`template`: `Warband`}]";
    return weft_scene_switch(world, scene_with(keys), NULL) == WEFT_OK;
}

TEST(a_refused_allocation_leaves_no_trace) {
    assert_all_or_nothing(define_monsters);
    assert_all_or_nothing(spawn_warband);
    assert_ok(weft_scene_load(world, scene_with("`entities`: [{}]"), NULL));
    assert_all_or_nothing(switch_level);
    ck_assert(game_Tank_is(world, weft_template_spawn(world, "Ogre")));
}

static weft_status clear_templates_and_fail(void *user, weft_world *edited) {
    (void)user;
    assert_ok(weft_templates_clear(edited));
    return WEFT_BAD_VALUE;
}

TEST(a_failed_transaction_brings_the_templates_back_and_a_reset_forgets_them) {
    load(MONSTERS);
    ck_assert_int_eq(weft_world_transact(world, clear_templates_and_fail, NULL), WEFT_BAD_VALUE);
    assert_warband(weft_template_spawn(world, "Warband"));
    assert_ok(weft_world_reset(world));
    ck_assert_ptr_null(weft_world_templates(world));
}

TEST(running_a_copy_of_the_templates_is_a_mistake) {
    mistake_log mistakes = {0};
    weft_world *real = game_world_create(&(weft_config){.on_mistake = record_mistake, .user = &mistakes});
    weft_world *copy = weft_templates_copy(real);
    assert_ok(weft_world_trim(copy));
    weft_status statuses[] = {weft_update(copy, 0), weft_system_run(copy, &game_summon_system, 0),
                              weft_load_memory(copy, "", 0), weft_world_reset(copy), weft_templates_swap(real, &world)};
    for (size_t i = 0; i < sizeof statuses / sizeof statuses[0]; i++) {
        ck_assert_int_eq(statuses[i], WEFT_MISTAKE);
    }
    ck_assert_ptr_null(game_Tally_read(copy));
    ck_assert_uint_eq(mistakes.count, 6);
    weft_world_destroy(copy);
    weft_world_destroy(real);
}

static bool summon_warband(void) {
    weft_system_run(world, &game_summon_system, 0);
    return weft_entity_count(world) != 0;
}

TEST(a_queued_template_that_is_refused_memory_leaves_no_part_of_itself) {
    load(MONSTERS);
    order("Warband");
    for (size_t nth = 1; test_heap_fail_at(&heap, nth), !summon_warband(); nth++) {
        ck_assert_pstr_eq(weft_world_verify(world), NULL);
    }
    test_heap_recover(&heap);
    ck_assert_uint_eq(weft_entity_count(world), 4);
    assert_warband(game_Order_read(world)->spawned);
}
