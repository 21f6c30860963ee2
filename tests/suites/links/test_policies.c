/* What `on_death` does, and when. */
#include "fixture.h"

FIXTURE(open_world, close_world)

/* One holder for each policy. */
typedef struct holders {
    weft_entity clear, remove, destroy;
} holders;

static holders hold(weft_entity target) {
    holders made;
    made.clear = attacker_of(target);
    made.remove = aiming_at(target);
    made.destroy = carried_by(target);
    return made;
}

static bool all_applied(holders h) {
    return game_Target_has(world, h.clear) && weft_entity_is_null(target_of(h.clear)) &&
           weft_entity_alive(world, h.remove) && !game_Aim_has(world, h.remove) && !weft_entity_alive(world, h.destroy);
}

static bool none_applied(holders h) {
    return !weft_entity_is_null(target_of(h.clear)) && game_Aim_has(world, h.remove) &&
           weft_entity_alive(world, h.destroy);
}

static weft_entity witnessed(weft_entity entity, int32_t order) {
    assert_ok(game_Witness_set(world, entity, (game_Witness){.order = order}));
    return entity;
}

/* Whether exactly the witnesses with the orders from 1 to `count` were removed, in that order. */
static bool removed_in_order(size_t count) {
    size_t right = 0;
    while (right < count && the_script.removed[right] == (int32_t)right + 1) {
        right++;
    }
    return right == count && the_script.removed_count == count;
}

enum { DESTROY, DESTROY_MANY, COMMAND, PARENT, SCENE, POOL, HOOK, POLICY, WAY_COUNT };

TEST_LOOP(every_kind_of_death_applies_the_same_policies, 0, WAY_COUNT) {
    weft_entity target = game_boxes_acquire(world, NULL);
    weft_entity other = weft_entity_create(world);
    holders h = hold(target);
    assert_ok(weft_update(world, 0));
    ck_assert(none_applied(h));
    if (_i == SCENE) {
        assert_ok(weft_scene_load(world, weft_scene_string("cave", "{\"weft_scene\": 1, \"entities\": []}"), &other));
    }
    if (_i == PARENT || _i == SCENE) {
        assert_ok(weft_entity_set_parent(world, target, other));
    } else if (_i == HOOK) {
        assert_ok(game_Witness_set(world, other, (game_Witness){.victim = target}));
    } else if (_i == POLICY) {
        assert_ok(game_Carried_set(world, target, (game_Carried){.also = other}));
    }
    the_script.doomed = &target;
    the_script.doomed_count = 1;
    assert_ok(_i == DESTROY        ? weft_entity_destroy(world, target)
              : _i == DESTROY_MANY ? weft_entity_destroy_many(world, &target, 1)
              : _i == COMMAND      ? weft_system_run(world, &game_kill_system, 0)
              : _i == SCENE        ? weft_scene_unload(world, other)
              : _i == POOL         ? game_boxes_release(world, target)
                                   : weft_entity_destroy(world, other));
    ck_assert(all_applied(h));
}

TEST(clear_empties_fields_and_shortens_lists_at_any_depth) {
    weft_entity dead = weft_entity_create(world);
    weft_entity kept = weft_entity_create(world);
    weft_entity none = weft_entity_null();
    weft_entity members[] = {dead, kept, none, dead};
    game_Slot slots[] = {{1, kept}, {2, dead}};
    game_Squad squad = {
        game_entity_list_of(members, 4), {{dead, dead, kept}, 3}, {dead, kept}, game_Slot_list_of(slots, 2), dead};
    assert_ok(game_Squad_set(world, kept, squad));
    assert_ok(game_Camera_insert(world, (game_Camera){dead, game_entity_list_of(members, 2)}));
    assert_ok(weft_entity_destroy(world, dead));

    ck_assert(game_Squad_get(world, kept, &squad));
    assert_span(((weft_entity_span){squad.members.items, squad.members.count}), kept, none);
    assert_span(((weft_entity_span){squad.scouts.items, squad.scouts.count}), kept);
    assert_span(((weft_entity_span){squad.flanks, 2}), none, kept);
    ck_assert(squad.slots.count == 2 && squad.slots.items[1].weight == 2);
    assert_same_entity(squad.slots.items[0].item, kept);
    assert_same_entity(squad.slots.items[1].item, none);
    assert_same_entity(squad.rival, dead);
    const game_Camera *camera = game_Camera_read(world);
    assert_same_entity(camera->follows, none);
    assert_span(((weft_entity_span){camera->shown.items, camera->shown.count}), kept);
}

TEST(policies_reach_inactive_holders_and_disabled_components) {
    weft_entity target = weft_entity_create(world);
    holders h = hold(target);
    assert_ok(game_Target_enable(world, h.clear, false));
    assert_ok(weft_entity_set_active(world, h.remove, false));
    assert_ok(weft_entity_set_active(world, h.destroy, false));
    assert_ok(weft_entity_destroy(world, target));
    ck_assert(all_applied(h) && !game_Target_enabled(world, h.clear));
}

TEST(policies_send_events_and_mark_changes) {
    weft_entity target = weft_entity_create(world);
    hold(target);
    attacker_of(weft_entity_null());
    assert_ok(weft_update(world, 0));
    assert_ok(weft_entity_destroy(world, target));
    assert_ok(weft_update(world, 0));
    ck_assert(the_script.destroyed_events == 2 && the_script.removed_events == 1 && the_script.changed_targets == 1);
}

TEST(holders_go_breadth_first_by_index_after_the_hooks_commands) {
    weft_entity target = weft_entity_create(world);
    weft_entity deep = witnessed(weft_entity_create(world), 5);
    weft_entity first = witnessed(weft_entity_create(world), 3);
    weft_entity second = witnessed(carried_by(target), 4);
    assert_ok(weft_update(world, 0));
    assert_ok(game_Carried_set(world, first, (game_Carried){.by = target}));
    assert_ok(game_Carried_set(world, deep, (game_Carried){.by = first}));
    assert_ok(game_Witness_set(world, target, (game_Witness){1, .victim = witnessed(weft_entity_create(world), 2)}));
    assert_ok(weft_entity_destroy(world, target));
    ck_assert(removed_in_order(5));
    ck_assert(!weft_entity_alive(world, second));
}

/* The order of deaths shows in the order in which slots are used again, which the hash covers. */
TEST(queued_destroys_have_the_result_of_the_same_calls_one_by_one) {
    enum { COUNT = 40 };
    weft_entity boxes[COUNT];
    assert_ok(game_Box_spawn_many(world, NULL, COUNT, boxes));
    for (size_t i = 0; i < COUNT; i += 7) {
        hold(boxes[i]);
    }
    assert_ok(commit());
    weft_snapshot *before = weft_snapshot_create(world);
    weft_entity order[2][COUNT];
    for (size_t queued = 0; queued < 2; queued++) {
        assert_ok(weft_snapshot_restore(before, world));
        the_script = (script){.doomed = boxes, .doomed_count = queued ? COUNT : 0};
        assert_ok(weft_system_run(world, &game_kill_system, 0));
        for (size_t i = 0; !queued && i < COUNT; i++) {
            assert_ok(weft_entity_destroy(world, boxes[i]));
        }
        assert_ok(game_Box_spawn_many(world, NULL, COUNT, order[queued]));
    }
    ck_assert_mem_eq(order[0], order[1], sizeof order[0]);
    weft_snapshot_destroy(before);
}

TEST_LOOP(link_made_after_its_target_died_in_the_same_commit_is_dealt_with, 0, 2) {
    weft_entity doomed = weft_entity_create(world);
    holders h = hold(weft_entity_create(world));
    the_script = (script){.doomed = &doomed, .doomed_count = 1, .holders = {h.clear, h.remove, h.destroy}};
    bool to_queued_spawn = _i == 1;
    the_script.target = to_queued_spawn ? weft_entity_null() : doomed;
    assert_ok(weft_schedule_run(world, &game_acting_schedule));
    ck_assert(to_queued_spawn ? none_applied(h) : all_applied(h));
    assert_ok(weft_entity_destroy(world, the_script.spawned));
    ck_assert(all_applied(h));
}

TEST(dead_handle_from_the_host_or_a_row_goes_at_the_next_commit) {
    weft_entity dead = weft_entity_create(world);
    assert_ok(weft_entity_destroy(world, dead));
    holders h = hold(dead);
    holders never_alive = hold((weft_entity){4000, 1});
    game_Camera_resource(world)->follows = dead;
    ck_assert(none_applied(h));
    assert_ok(commit());
    ck_assert(all_applied(h) && all_applied(never_alive) && weft_entity_is_null(game_Camera_read(world)->follows));

    the_script.hunted = h.remove;
    the_script.new_target = dead;
    weft_entity attacker = attacker_of(h.remove);
    assert_ok(weft_update(world, 0));
    assert_same_entity(target_of(attacker), weft_entity_null());
}

TEST(ring_and_self_and_double_links_each_die_once) {
    weft_entity a = witnessed(weft_entity_create(world), 1);
    weft_entity b = witnessed(carried_by(a), 2);
    weft_entity twice = witnessed(weft_entity_create(world), 3);
    assert_ok(game_Carried_set(world, twice, (game_Carried){b, b}));
    assert_ok(game_Carried_set(world, a, (game_Carried){twice, a}));
    assert_ok(weft_update(world, 0));
    assert_ok(weft_entity_destroy(world, a));
    ck_assert(removed_in_order(3));
}

TEST(hooks_that_make_holders_without_end_are_stopped) {
    weft_entity ghost = game_Ghost_spawn(world, &(game_Ghost){.witness.haunts = true});
    ck_assert_int_eq(weft_entity_destroy(world, ghost), WEFT_ENDLESS_HOOKS);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "on_death"));
}

TEST(what_is_due_survives_a_snapshot_and_a_save) {
    weft_entity dead = weft_entity_create(world);
    assert_ok(weft_entity_destroy(world, dead));
    holders h = hold(dead);
    uint64_t due = weft_world_hash(world);
    weft_snapshot *snapshot = weft_snapshot_create(world);
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_update(world, 0));
    uint64_t done = weft_world_hash(world);
    for (size_t loads = 0; loads < 2; loads++) {
        assert_ok(loads ? weft_load_memory(world, save.bytes, save.size) : weft_snapshot_restore(snapshot, world));
        ck_assert(none_applied(h) && weft_world_hash(world) == due);
        assert_ok(weft_update(world, 0));
        ck_assert(all_applied(h) && weft_world_hash(world) == done);
    }
    weft_save_buffer_free(&save);
    weft_snapshot_destroy(snapshot);
}

TEST(policies_that_are_refused_memory_apply_at_the_next_commit) {
    size_t postponed = 0;
    for (size_t nth = 1, refusals = 1; refusals != 0; nth++) {
        weft_world_destroy(world);
        open_world();
        weft_entity target = weft_entity_create(world);
        holders h = hold(target);
        holders deeper = hold(h.destroy);
        assert_ok(game_Squad_set(world, h.clear, (game_Squad){.members = game_entity_list_of(&target, 1)}));
        refusals = heap.refusals;
        test_heap_fail_at(&heap, nth);
        weft_status status = weft_entity_destroy(world, target);
        test_heap_recover(&heap);
        refusals = heap.refusals - refusals;
        ck_assert_int_eq(status, refusals != 0 ? WEFT_NO_MEMORY : WEFT_OK);
        bool died = !weft_entity_alive(world, target);
        postponed += died && !all_applied(deeper);
        assert_ok(commit());
        game_Squad squad;
        ck_assert(game_Squad_get(world, h.clear, &squad) && squad.members.count == (died ? 0 : 1));
        ck_assert(died ? all_applied(h) && all_applied(deeper) : none_applied(h));
    }
    ck_assert_uint_gt(postponed, 10);
}

TEST(list_that_the_host_assigned_from_another_is_cleared_on_its_own) {
    weft_entity dead = weft_entity_create(world);
    weft_entity squad = weft_entity_create(world);
    weft_entity members[] = {dead, squad};
    game_Squad value = {.members = game_entity_list_of(members, 2)};
    assert_ok(game_Squad_set(world, squad, value));
    ck_assert(game_Squad_get(world, squad, &value));
    game_Camera_resource(world)->shown = value.members;
    assert_ok(weft_entity_destroy(world, dead));
    game_entity_list shown = game_Camera_read(world)->shown;
    assert_span(((weft_entity_span){shown.items, shown.count}), squad);
    ck_assert(game_Squad_get(world, squad, &value) && value.members.count == 1);
}

/* Enough holders for several runs. Some have hooks or children, at which a run must stop. */
TEST(many_holders_of_one_target_all_have_their_turn_in_order) {
    enum { COUNT = 120 };
    weft_entity target = weft_entity_create(world);
    holders all[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        all[i].remove = aiming_at(target);
    }
    for (size_t i = 0; i < COUNT; i++) {
        all[i].destroy = i % 40 == 9 ? witnessed(carried_by(target), 1 + (int32_t)i / 40) : carried_by(target);
    }
    for (size_t i = 0; i < COUNT; i++) {
        all[i].clear = attacker_of(all[i].destroy);
    }
    assert_ok(weft_entity_set_parent(world, all[70].destroy, all[60].destroy));
    assert_ok(weft_entity_destroy(world, target));
    size_t applied = 0;
    for (size_t i = 0; i < COUNT; i++) {
        applied += all_applied(all[i]);
    }
    ck_assert(applied == COUNT && removed_in_order(3));
}
