/* Queued changes, hooks and lifecycle events. */
#include "fixture.h"

FIXTURE(open_world, close_world)

static uint64_t ignored(const weft_system *system) {
    return weft_system_get_stats(world, system).ignored_commands;
}

static void swap_shields(const game_handles_param *handles) {
    game_Shield_queue_remove(handles->remove.shield, one);
    game_Shield_queue_add(handles->add.shield, one, (game_Shield){5});
    game_Shield_queue_add_if_absent(handles->add.shield, one, (game_Shield){6});
    game_Shield_queue_add(handles->add.shield, other, (game_Shield){5});
    game_Shield_queue_remove(handles->remove.shield, other);
}

TEST(commands_apply_one_by_one) {
    one = game_Bullet_spawn(world, NULL);
    other = game_Bullet_spawn(world, NULL);
    run_action(swap_shields);
    ck_assert_int_eq(shield_of(one).points, 5);
    ck_assert(!game_Shield_has(world, other));
}

static void destroy_one(const game_handles_param *handles) {
    weft_queue_destroy(handles->destroy, one);
}

static void shield_one(const game_handles_param *handles) {
    game_Shield_queue_add(handles->add.shield, one, (game_Shield){5});
}

TEST(commands_on_an_entity_that_has_just_died_are_counted_against_their_systems) {
    one = game_Rock_spawn(world, NULL);
    actions[1] = shield_one;
    actions[2] = destroy_one;
    run_action(destroy_one);
    ck_assert_uint_eq(seen.destroyed, 1);
    ck_assert(ignored(&game_first_system) == 0 && ignored(&game_second_system) == 1 &&
              ignored(&game_third_system) == 1);
    other = game_Rock_spawn(world, NULL);
    actions[1] = destroy_one;
    run_action(shield_one);
    ck_assert(other.index == one.index && weft_entity_alive(world, other) && !game_Shield_has(world, other));
}

static void spawn_one(const game_handles_param *handles) {
    one = game_Thief_queue_spawn(handles->spawn.thief, NULL);
    game_Body body;
    ck_assert(!game_Body_lookup(handles->lookup.body, one, &body));
}

TEST(queued_spawn_can_be_destroyed_by_a_later_system) {
    actions[2] = destroy_one;
    run_action(spawn_one);
    ck_assert(seen.created == 1 && seen.destroyed == 1 && ignored(&game_third_system) == 0);
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

static void give_shield(weft_world *target, const void *data) {
    ck_assert(game_Wheel_has(target, one));
    assert_ok(game_Shield_set(target, one, *(const game_Shield *)data));
}

static void build_one(const game_handles_param *handles) {
    game_Shield shield = {8};
    game_Rock_queue_reserve(handles->spawn.rock, 100);
    one = weft_queue_create(handles->create);
    game_Wheel_queue_add(handles->add.wheel, one);
    weft_queue_call(handles->call, give_shield, &shield, sizeof shield);
    shield.points = 0;
    weft_queue_trim(handles->trim);
    other = weft_queue_clone(handles->clone, one);
    weft_queue_destroy_many(handles->destroy, &one, 1);
}

TEST(queued_call_runs_in_command_order_with_a_copy_of_its_data) {
    run_action(build_one);
    ck_assert(shield_of(other).points == 8 && body_of(other).mass == 2 && !weft_entity_alive(world, one));
}

static void change_at_once(const game_handles_param *handles) {
    (void)handles;
    const weft_component *shield = &game_Shield_component;
    const weft_status statuses[] = {
        game_Shield_set(world, one, (game_Shield){1}),
        game_Shield_add_if_absent(world, one, (game_Shield){1}),
        game_Body_remove(world, one),
        game_Body_enable(world, one, false),
        weft_entity_set_components(world, one, &(weft_component_value){shield, NULL}, 1),
        weft_entity_remove_components(world, one, &shield, 1),
        weft_entity_clear(world, one),
        weft_entity_destroy(world, one),
        weft_entity_destroy_many(world, &one, 1),
        weft_entity_set_active(world, one, false),
        weft_entity_set_name(world, one, "x"),
        weft_entity_set_parent(world, one, other),
        game_Rock_spawn_many(world, NULL, 1, NULL),
        game_Rock_reserve(world, 100),
        game_Thief_set(world, one, NULL),
        game_Rock_remove(world, one),
        game_bullets_release(world, other),
        weft_world_clear(world),
        weft_world_trim(world),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
        ck_assert_int_eq(statuses[i], WEFT_MISTAKE);
    }
    assert_null_entity(weft_entity_create(world));
    assert_null_entity(weft_entity_clone(world, one));
    assert_null_entity(game_Rock_spawn(world, NULL));
    assert_null_entity(game_bullets_acquire(world, NULL));
    ck_assert_uint_eq(mistakes.count, sizeof statuses / sizeof *statuses + 4);
}

TEST(immediate_change_inside_a_system_is_a_named_mistake) {
    one = game_Rock_spawn(world, NULL);
    other = game_bullets_acquire(world, NULL);
    run_action(change_at_once);
    assert_mistake(&mistakes, "weft_component_set was called inside a system");
    ck_assert(weft_entity_count(world) == 2 && game_bodies_count(world) == 1 && !game_Shield_has(world, one));
}

TEST(misused_tables_are_named_mistakes) {
    static const weft_component foreign = {.label = {"Stranger", "elsewhere", NULL}};
    one = game_Rock_spawn(world, NULL);
    weft_component_value values[] = {game_Kit_value(NULL), {&foreign, NULL}};
    ck_assert_int_eq(weft_entity_set_components(world, one, values, 2), WEFT_MISTAKE);
    assert_mistake(&mistakes, "'elsewhere.Stranger' is not part of this world");
    ck_assert(!game_Kit_has(world, one));
    ck_assert_int_eq(weft_component_remove(world, &game_Rock_prefab.mark, one), WEFT_MISTAKE);
    assert_mistake(&mistakes, "'Rock' is a mark");
    ck_assert_int_eq(weft_component_enable(world, &game_Position_component, one, false), WEFT_MISTAKE);
    assert_mistake(&mistakes, "'Position' does not have `toggle: true`");
    ck_assert_ptr_null(weft_component_pointer(world, &game_Enemy_component, one));
    assert_mistake(&mistakes, "no struct to point at");
#ifdef VARIANT_FIELDS
    ck_assert_ptr_null(weft_component_pointer(world, &game_Position_component, one));
    assert_mistake(&mistakes, "layout: fields");
#endif
}

TEST(each_hook_runs_once_and_only_for_a_real_change) {
    one = game_agents_acquire(world, &(game_Agent){.spy = {1}});
    assert_journal("add:1 acquire:1");
    assert_ok(game_Spy_set(world, one, (game_Spy){2}));
    for (int i = 0; i < 4; i++) {
        assert_ok(game_Spy_enable(world, one, i >= 2));
        assert_ok(weft_entity_set_active(world, one, i >= 2));
    }
    assert_journal("disable:2 deactivate:2 enable:2 activate:2");
    other = weft_entity_clone(world, one);
    assert_journal("clone:3 add:3");
    assert_ok(game_agents_release(world, one));
    assert_journal("release:2 remove:2");
    close_world();
    assert_journal("remove:3");
}

static void run_a_spy(const game_handles_param *handles) {
    one = game_agents_queue_acquire(handles->acquire.agents, &(game_Agent){.spy = {1}});
    game_Spy_queue_enable(handles->enable.spy, one, false);
    weft_queue_set_active(handles->activate, one, false);
    other = weft_queue_clone(handles->clone, one);
    game_agents_queue_release(handles->release.agents, one);
    game_Spy_queue_remove(handles->remove.spy, other);
    game_Spy_queue_add(handles->add.spy, other, (game_Spy){7});
    weft_queue_clear(handles->clear, other);
    game_Spy_queue_add(handles->add.spy, other, (game_Spy){8});
    weft_queue_clear_world(handles->clear_world);
}

TEST(commands_run_the_same_hooks_and_send_the_same_events) {
    run_action(run_a_spy);
    assert_journal("add:1 acquire:1 disable:1 deactivate:1 clone:2 add:2 release:1 remove:1 remove:2 add:7 remove:7 "
                   "add:8 remove:8");
    ck_assert(seen.created == 2 && seen.destroyed == 2 && seen.spies_added == 4 && seen.spies_removed == 4);
    ck_assert(seen.entered == 0 && seen.left == 0);
}

static void gain_spy(int path) {
    weft_component_value spy = game_Spy_value(NULL);
    one = path == 0 ? game_Agent_spawn(world, NULL) : path == 1 ? one : weft_entity_create(world);
    assert_ok(path == 0   ? WEFT_OK
              : path == 1 ? game_Agent_spawn_many(world, NULL, 1, &one)
              : path == 2 ? game_Agent_set(world, one, NULL)
              : path == 3 ? weft_entity_set_components(world, one, &spy, 1)
                          : game_Spy_add_if_absent(world, one, game_Spy_default()));
}

static weft_status lose_spy(int path) {
    const weft_component *spy = &game_Spy_component;
    switch (path) {
    case 0:
        return game_Spy_remove(world, one);
    case 1:
        return game_Agent_remove(world, one);
    case 2:
        return weft_entity_remove_components(world, one, &spy, 1);
    case 3:
        return weft_entity_clear(world, one);
    case 4:
        return weft_entity_destroy_many(world, &one, 1);
    case 5:
        return weft_entity_destroy(world, other);
    default:
        return weft_world_clear(world);
    }
}

TEST_LOOP(every_way_to_add_and_remove_a_component_runs_hooks_sends_events_and_is_tracked, 0, 7) {
    other = weft_entity_create(world);
    gain_spy(_i);
    assert_ok(weft_entity_set_parent(world, one, other));
    run_action(NULL);
    ck_assert(seen.created == 2 && seen.spies_added == 1 && seen.entered == 1 && seen.left == 0);
    assert_ok(lose_spy(_i));
    run_action(NULL);
    assert_journal("add:0 remove:0");
    ck_assert(seen.spies_added == 1 && seen.spies_removed == 1 && seen.entered == 1 && seen.left == 1);
    ck_assert_uint_eq(seen.destroyed, 2 - weft_entity_count(world));
}

static void replace_boss(const game_handles_param *handles) {
    game_Boss_queue_remove(handles->remove.boss);
    game_Boss_queue_remove(handles->remove.boss);
    game_Boss_queue_insert(handles->insert.boss, (game_Boss){.name = weft_string_of("three")});
}

TEST(inserting_and_removing_a_resource_runs_hooks_and_sends_events) {
    assert_ok(game_Boss_insert(world, (game_Boss){.name = weft_string_of("a")}));
    assert_ok(game_Boss_insert(world, (game_Boss){.name = weft_string_of("bb")}));
    run_action(replace_boss);
    ck_assert(seen.bosses_inserted == 2 && seen.bosses_removed == 1);
    close_world();
    assert_journal("insert:1 dismiss:2 insert:5 dismiss:5");
}

TEST_LOOP(hook_that_destroys_itself_and_a_bystander_kills_each_once, 0, 2) {
    weft_entity children[50];
    one = weft_entity_create(world);
    other = game_Rock_spawn(world, NULL);
    assert_ok(game_Rock_spawn_many(world, NULL, 50, children));
    for (size_t i = 0; i < 50; i++) {
        assert_ok(game_Bomb_set(world, children[i], (game_Bomb){.bystander = other}));
        assert_ok(weft_entity_set_parent(world, children[i], one));
    }
    assert_ok(_i == 0 ? weft_entity_destroy(world, one) : WEFT_OK);
    run_action(_i == 0 ? NULL : destroy_one);
    ck_assert(seen.bombs == 50 && seen.destroyed == 52 && weft_entity_count(world) == 0);
}

TEST(remove_hook_may_create_enough_to_move_the_slots) {
    one = game_Rock_spawn(world, NULL);
    other = game_Rock_spawn(world, NULL);
    assert_ok(game_Bomb_set(world, one, (game_Bomb){.shards = 1000}));
    assert_ok(game_Bomb_remove(world, one));
    ck_assert(seen.bombs == 1 && weft_entity_count(world) == 1001 && body_of(other).mass == 5);
}

TEST(endless_hooks_stop_with_an_error_that_names_them) {
    one = weft_entity_create(world);
    ck_assert_int_eq(game_Echo_set(world, one), WEFT_ENDLESS_HOOKS);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "Echo_on_add"));
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "Echo_on_remove"));
    assert_ok(game_Enemy_set(world, one));
}
