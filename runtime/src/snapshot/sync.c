/* The sync test makes a dry run of a frame, keeping a checkpoint after each system and each commit. It then goes back
 * and runs the frame for real, comparing at the same points. Whole snapshots are kept because the dry run cannot be had
 * again: that a further run may differ is the very thing being tested. */
#include "command_log.h"
#include "diff.h"
#include "snapshot.h"

#include <inttypes.h>

typedef struct checkpoint {
    const weft_system *system; /* NULL after a commit */
    weft_snapshot *state;
    command_log log;
} checkpoint;

typedef struct sync_test {
    weft_snapshot *start;
    ARRAY(checkpoint) checkpoints; /* kept from frame to frame */
    size_t recorded;               /* by this frame's dry run */
    size_t compared;
    command_log log;    /* of the system that last ran for real */
    bool out_of_memory; /* so this frame's runs cannot be compared */
    bool diverged;
    weft_desync latest;
    bool failed;
    weft_desync first;
} sync_test;

static const bound_body *body_of(const weft_world *world, const weft_system *system) {
    const system_plan *plan = system ? world_planned(world, system) : NULL;
    return plan ? world->scheduler->systems[plan->index].body : NULL;
}

static void record_checkpoint(void *user, const weft_system *system) {
    weft_world *world = user;
    sync_test *test = world->sync;
    bool ok = !test->out_of_memory && (test->recorded < test->checkpoints.count ||
                                       ARRAY_PUSH(&world->mem, &test->checkpoints, (checkpoint){0}));
    if (ok) {
        checkpoint *point = &test->checkpoints.items[test->recorded++];
        point->system = system;
        ok =
            snapshot_take(&point->state, world) && command_log_record(&world->mem, &point->log, body_of(world, system));
    }
    test->out_of_memory = !ok;
}

static bool keep_difference(void *user, const weft_difference *difference) {
    sync_test *test = user;
    test->latest.difference = *difference;
    test->diverged = true;
    return false;
}

/* Of two systems that the runs came to at one point, the earlier is the one that the other run skipped. */
static const weft_system *skipped_system(const scheduler *s, const weft_system *a, const weft_system *b) {
    for (size_t i = 0; a && b && i < s->active->plan->node_count; i++) {
        const weft_system *system = s->active->plan->nodes[i].system->system;
        if (system == a || system == b) {
            return system;
        }
    }
    return a ? a : b;
}

static void compare_checkpoint(void *user, const weft_system *system) {
    weft_world *world = user;
    sync_test *test = world->sync;
    if (test->out_of_memory || test->diverged || test->compared == test->recorded) {
        return; /* what runs after the last commit was started by a subscriber, and had no dry run */
    }
    const checkpoint *point = &test->checkpoints.items[test->compared++];
    value_diff d = {.visit = keep_difference, .user = test};
    test->latest.frame = world->state.clock->frame;
    test->latest.tick = world->state.clock->tick;
    test->latest.system = system;
    if (point->system != system) {
        const weft_system *skipped = test->latest.system = skipped_system(world->scheduler, point->system, system);
        value_diff_enter(&d, WEFT_DIFFERS_SYSTEM, weft_entity_null(), skipped->body.label.name, "its turn");
        value_diff_flags(&d, skipped == point->system, skipped == system, "taken", "skipped");
    } else if (command_log_record(&world->mem, &test->log, body_of(world, system))) {
        command_log_compare(&d, &point->log, &test->log);
    } else {
        test->out_of_memory = true;
    }
    if (!test->diverged) {
        worlds_diff(point->state->copy, world, keep_difference, test);
    }
}

/* Runs a frame of `*dt`, or one fixed step for NULL, as if no test were on. */
static weft_status run_observed(weft_world *world, const float *dt, void (*after)(void *, const weft_system *)) {
    world->scheduler->observer = (system_observer){after, world};
    weft_status status = dt ? weft_update(world, *dt) : weft_step(world);
    world->scheduler->observer = (system_observer){0};
    return status;
}

/* Leaves the world as it found it, or else fails with the frame run. */
static weft_status run_and_take_back(weft_world *world, sync_test *test, const float *dt) {
    double dropped_seconds = world->dropped_seconds;
    bool exit_requested = world->commit.context.exit_requested;
    world->dry_run = true;
    test->out_of_memory = run_observed(world, dt, record_checkpoint) == WEFT_NO_MEMORY || test->out_of_memory;
    world->dry_run = false;
    weft_status status = weft_snapshot_restore(test->start, world);
    if (status == WEFT_OK) {
        world->dropped_seconds = dropped_seconds;
        world->commit.context.exit_requested = exit_requested;
    }
    return status;
}

static weft_status report_desync(weft_world *world, sync_test *test) {
    const weft_desync *found = &test->latest;
    if (!test->failed) {
        test->failed = true;
        test->first = *found;
    }
    return report_error(&world->report, WEFT_DESYNC,
                        "two runs of frame %" PRIu64 " (tick %" PRIu64 ") differ after %s%s: %s", found->frame,
                        found->tick, found->system ? "the system " : "a commit",
                        found->system ? found->system->body.label.name : "", found->difference.text);
}

static weft_status run_twice(weft_world *world, const float *dt) {
    sync_test *test = world->sync;
    /* Async events are taken in before the snapshot, so both runs get the same ones. Later ones wait a frame. */
    observers_receive(world);
    world->inboxes_shut = true;
    world->run_twice = NULL;
    test->recorded = test->compared = 0;
    test->diverged = false;
    test->out_of_memory = atomic_load(&world->mem.refused) || !snapshot_take(&test->start, world);
    weft_status status = test->out_of_memory ? WEFT_OK : run_and_take_back(world, test, dt);
    if (status == WEFT_OK) {
        status = run_observed(world, dt, compare_checkpoint);
    }
    world->run_twice = run_twice;
    world->inboxes_shut = false;
    if (test->out_of_memory || status == WEFT_NO_MEMORY) {
        return WEFT_NO_MEMORY;
    }
    return test->diverged ? report_desync(world, test) : status;
}

static void free_sync_test(weft_world *world) {
    sync_test *test = world->sync;
    for (size_t i = 0; i < test->checkpoints.count; i++) {
        weft_snapshot_destroy(test->checkpoints.items[i].state);
        command_log_free(&world->mem, &test->checkpoints.items[i].log);
    }
    ARRAY_FREE(&world->mem, &test->checkpoints);
    command_log_free(&world->mem, &test->log);
    weft_snapshot_destroy(test->start);
    FREE(&world->mem, sync_test, test, 1);
    world->sync = NULL;
}

weft_status weft_sync_test_enable(weft_world *world, bool on) {
    if (!world_enter_idle(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (world->main) {
        return report_mistake(&world->report, "%s: a sub-app follows its main world", __func__);
    }
    if (on && !world->sync) {
        world->sync = NEW(&world->mem, sync_test, 1);
        if (!world->sync) {
            return WEFT_NO_MEMORY;
        }
    } else if (!on && world->sync) {
        free_sync_test(world);
    }
    world->free_sync = free_sync_test;
    world->run_twice = on ? run_twice : NULL;
    return WEFT_OK;
}

const weft_desync *weft_sync_test_result(const weft_world *world) {
    return world->sync && world->sync->failed ? &world->sync->first : NULL;
}
