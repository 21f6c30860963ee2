/* Each public function that finds something by name has its own rule for earlier names, for a module in front and for
 * a name that several modules declare. The inspect suite has the rules of weft_schema_component and its like. */
#include "game.h"
#include "support/mistakes.h"
#include "support/test.h"

static mistake_log mistakes;
static weft_world *world;
static weft_entity entity;

static void set_up(void) {
    world = game_world_create(&(weft_config){.threads = 1, .on_mistake = record_mistake, .user = &mistakes});
}

static void tear_down(void) {
    weft_world_destroy(world);
}

FIXTURE(set_up, tear_down)

TEST(a_bare_name_finds_the_set_of_the_project_before_that_of_an_import) {
    ck_assert_ptr_eq(weft_set_find(world, "extras"), &game_extras_set);
    ck_assert_ptr_eq(weft_set_find(world, "game.extras"), &game_extras_set);
    ck_assert_ptr_eq(weft_set_find(world, "right.extras"), &right_extras_set);
}

TEST(the_first_import_wins_for_systems_sets_and_schedules_but_not_for_components) {
    ck_assert_ptr_eq(weft_system_find(world, "sweep"), &far_left_sweep_system);
    ck_assert_ptr_eq(weft_set_find(world, "shared"), &far_left_shared_set);
    ck_assert_ptr_eq(weft_schedule_find(world, "tools"), &far_left_tools_schedule);
    ck_assert_ptr_eq(weft_schedule_find(world, "right.tools"), &right_tools_schedule);
    ck_assert_ptr_null(weft_schema_component(&game_schema, "Lamp"));
}

TEST(a_system_is_not_found_by_an_earlier_name) {
    ck_assert_ptr_null(weft_system_find(world, "step"));
    ck_assert_ptr_null(weft_system_find(world, "game.step"));
}

TEST(a_dot_stands_for_an_underscore_in_the_module_of_a_component_but_not_of_a_system) {
    ck_assert_ptr_eq(weft_schema_component(&game_schema, "far.left.Lamp"), &far_left_Lamp_component);
    ck_assert_ptr_eq(weft_system_find(world, "far_left.sweep"), &far_left_sweep_system);
    ck_assert_ptr_null(weft_system_find(world, "far.left.sweep"));
}

static void ignore_change(void *user, const game_Options *before, const game_Options *after) {
    (void)user;
    (void)before;
    (void)after;
}

TEST(a_subscription_follows_only_the_present_names_of_fields) {
    static const char *const wrong[] = {"audio.loudness", "", "audio.", ".audio", "speed.x", "game.speed"};
    ck_assert_uint_ne(game_Options_subscribe(world, "audio.volume", ignore_change, NULL).id, 0);
    for (size_t i = 0; i < sizeof wrong / sizeof wrong[0]; i++) {
        ck_assert_uint_eq(game_Options_subscribe(world, wrong[i], ignore_change, NULL).id, 0);
        assert_mistake(&mistakes, "has no field");
    }
}

static int64_t saved_mass(const weft_archive *old, const char *name) {
    return weft_saved_integer(weft_saved_field(weft_archive_component(old, entity, name), "mass"), 0);
}

static weft_status check_saved_names(void *user, weft_world *draft, const weft_archive *old) {
    (void)draft;
    ck_assert_int_eq(saved_mass(old, "Body"), 1);
    ck_assert_int_eq(saved_mass(old, "far_left.Body"), 2);
    ck_assert_int_eq(saved_mass(old, "Lamp"), 2);
    ck_assert_int_eq(saved_mass(old, "right.Lamp"), 3);
    ck_assert_int_eq(saved_mass(old, "far.left.Lamp"), 0);
    ck_assert_int_eq(saved_mass(old, "Shape"), 0);
    ck_assert(weft_saved_exists(weft_archive_component(old, entity, "weft.Name")));
    ck_assert(!weft_saved_exists(weft_archive_component(old, entity, "Name")));
    *(bool *)user = true;
    return WEFT_OK;
}

TEST(an_archive_prefers_the_project_then_the_first_import_and_knows_no_earlier_names) {
    const weft_component_value values[] = {game_Body_value(NULL), far_left_Body_value(NULL), right_Body_value(NULL),
                                           far_left_Lamp_value(NULL), right_Lamp_value(NULL)};
    entity = weft_entity_create(world);
    assert_ok(weft_entity_set_components(world, entity, values, 5));
    assert_ok(weft_entity_set_name(world, entity, "lamp"));
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    bool checked = false;
    weft_load_options options = {.migrate = check_saved_names, .user = &checked};
    assert_ok(weft_load_memory_with(world, save.bytes, save.size, &options));
    ck_assert(checked);
    weft_save_buffer_free(&save);
}
