/* States, scopes and held events, added after release 1.0. */
#include "stages.h"
#include "support/test.h"

static weft_world *world;

static void make_world(void) {
    world = stages_world_create(&(weft_config){.threads = 1});
    assert_ok(weft_start(world));
}

static void destroy_world(void) {
    weft_world_destroy(world);
}

FIXTURE(make_world, destroy_world)

TEST(a_game_is_built_paused_and_cleared_away) {
    assert_ok(stages_Screen_enter(world, STAGES_SCREEN_PLAYING));
    assert_ok(stages_Screen_scope(world, weft_entity_create(world), STAGES_SCREEN_PLAYING));
    ck_assert_uint_eq(weft_entity_count(world), 3);
    assert_ok(weft_update(world, 0.01F));
    ck_assert_int_eq(stages_Pause_get(world), STAGES_PAUSE_PAUSED);
    ck_assert_uint_eq(stages_Score_read(stages_view_app(world))->points, 1);

    assert_ok(stages_Howl_send(world));
    assert_ok(weft_update(world, 0.01F));
    assert_ok(stages_Pause_enter(world, STAGES_PAUSE_RUNNING));
    assert_ok(weft_update(world, 0.01F));
    ck_assert_uint_eq(stages_Score_read(world)->points, 1);

    assert_ok(stages_Screen_enter(world, STAGES_SCREEN_MENU));
    ck_assert_uint_eq(weft_entity_count(world), 0);
    ck_assert_uint_eq(stages_Score_read(world)->points, 100); /* from its hook, while the state had its old value */
}

TEST(a_tool_finds_and_changes_a_state_by_name) {
    ck_assert_uint_eq(stages_module.state_count, 2);
    const weft_state *screen = weft_schema_state(&stages_schema, "Stage");
    ck_assert_ptr_eq(screen, stages_module.states[0]);
    ck_assert_ptr_eq(screen->mark.type, weft_schema_type(&stages_schema, "Screen"));
    weft_state_test within = stages_Pause_state.within;
    ck_assert(within.state == screen && within.values[STAGES_SCREEN_PLAYING] && !within.values[STAGES_SCREEN_MENU]);
    ck_assert(stages_Wolf_prefab.scope.state == screen && stages_Score_resource_info.scope.state == screen);

    weft_entity title = weft_entity_create(world);
    assert_ok(weft_state_scope(world, screen, title, STAGES_SCREEN_MENU));
    ck_assert(!weft_state_active(world, &stages_Pause_state));
    assert_ok(weft_state_enter(world, screen, (int32_t)weft_enum_find(screen->mark.type, "level")->value));
    ck_assert_int_eq(weft_state_get(world, screen), STAGES_SCREEN_PLAYING);
    ck_assert(weft_state_active(world, &stages_Pause_state) && !weft_entity_alive(world, title));
}

static weft_status skip_the_menu(void *user, weft_world *draft, const weft_archive *old) {
    (void)user;
    ck_assert_str_eq(weft_saved_text(weft_archive_state(old, "Screen")), "menu");
    return stages_Screen_enter(draft, STAGES_SCREEN_PLAYING);
}

TEST(a_migration_reads_and_sets_a_state) {
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_load_memory_with(world, save.bytes, save.size, &(weft_load_options){.migrate = skip_the_menu}));
    ck_assert_int_eq(stages_Screen_get(world), STAGES_SCREEN_PLAYING);
    ck_assert_uint_eq(weft_entity_count(world), 0);
    weft_save_buffer_free(&save);
}

TEST(a_system_takes_the_scope_of_its_set) {
    assert_ok(stages_Screen_enter(world, STAGES_SCREEN_PLAYING));
    assert_ok(weft_update(world, 0.01F));
    ck_assert_uint_eq(stages_count_turns_local_read(world)->turns, 1);
    assert_ok(stages_Screen_enter(world, STAGES_SCREEN_MENU));
    ck_assert_uint_eq(stages_count_turns_local_read(world)->turns, 0);
}

TEST(a_state_is_an_enum) {
    ck_assert(stages_Screen_count == 2 && stages_Screen_default() == STAGES_SCREEN_MENU);
    ck_assert_str_eq(stages_Screen_name(STAGES_SCREEN_PLAYING), "playing");
    ck_assert_int_eq(stages_Screen_type.kind, WEFT_KIND_ENUM);
}
