/* The sync test rehearses a frame, keeping a checkpoint after each system and each commit. It then goes back and runs
 * the frame in earnest, comparing at the same points. Whole snapshots are kept because the rehearsal cannot be had
 * again: that a further run may differ is the very thing being tested. */
#include "deeds.h"
#include "outside.h"
#include "snapshot.h"

#include <inttypes.h>

typedef struct checkpoint {
    const weft_system *system; /* NULL after a commit */
    weft_snapshot *state;
    deeds deeds;
} checkpoint;

typedef struct sync_test {
    weft_snapshot *start;
    ARRAY(checkpoint) checkpoints; /* kept from frame to frame */
    size_t recorded;               /* by this frame's rehearsal */
    size_t compared;
    deeds deeds;  /* of the system that last ran in earnest */
    bool starved; /* memory ran out in this frame, so its runs cannot be compared */
    bool parted;
    weft_desync latest;
    bool failed;
    weft_desync first;
} sync_test;

static const actor *actor_of(const weft_world *world, const weft_system *system) {
    return system ? ((const unit *)ptr_map_get(&world->scheduler.known, system))->actor : NULL;
}

static void record_checkpoint(void *user, const weft_system *system) {
    weft_world *world = user;
    sync_test *test = world->state->sync;
    bool ok = !test->starved && (test->recorded < test->checkpoints.count ||
                                 ARRAY_PUSH(&world->mem, &test->checkpoints, (checkpoint){0}));
    if (ok) {
        checkpoint *point = &test->checkpoints.items[test->recorded++];
        point->system = system;
        ok = snapshot_take(&point->state, world) && deeds_record(&world->mem, &point->deeds, actor_of(world, system));
    }
    test->starved = !ok;
}

static bool keep_difference(void *user, const weft_difference *difference) {
    sync_test *test = user;
    test->latest.difference = *difference;
    test->parted = true;
    return false;
}

/* Of two systems that the runs came to at one point, the earlier is the one that the other run skipped. */
static const weft_system *skipped_system(const scheduler *s, const weft_system *a, const weft_system *b) {
    for (size_t i = 0; a && b && i < s->engaged->count; i++) {
        const weft_system *system = s->engaged->seats[i].unit->system;
        if (system == a || system == b) {
            return system;
        }
    }
    return a ? a : b;
}

static void compare_checkpoint(void *user, const weft_system *system) {
    weft_world *world = user;
    sync_test *test = world->state->sync;
    if (test->starved || test->parted || test->compared == test->recorded) {
        return; /* what runs after the last commit was started by a subscriber, and was not rehearsed */
    }
    const checkpoint *point = &test->checkpoints.items[test->compared++];
    value_diff d = {.visit = keep_difference, .user = test};
    test->latest.frame = world->realm.clock->frame;
    test->latest.tick = world->realm.clock->tick;
    test->latest.system = system;
    if (point->system != system) {
        const weft_system *skipped = test->latest.system = skipped_system(&world->scheduler, point->system, system);
        value_diff_enter(&d, WEFT_DIFFERS_SYSTEM, weft_entity_null(), skipped->body.label.name, "its turn");
        value_diff_flags(&d, skipped == point->system, skipped == system, "taken", "skipped");
    } else if (deeds_record(&world->mem, &test->deeds, actor_of(world, system))) {
        deeds_compare(&d, &point->deeds, &test->deeds);
    } else {
        test->starved = true;
    }
    if (!test->parted && weft_world_hash(point->state->copy) != weft_world_hash(world)) {
        weft_world_diff(point->state->copy, world, keep_difference, test);
    }
}

/* Runs a frame of `*dt`, or one fixed step for NULL, as if no test were on. */
static weft_status run_probed(weft_world *world, const float *dt, void (*look)(void *, const weft_system *)) {
    world->scheduler.probe = (probe){look, world};
    weft_status status = dt ? weft_update(world, *dt) : weft_step(world);
    world->scheduler.probe = (probe){0};
    return status;
}

/* Leaves the world as it found it, or else fails with the frame run. */
static weft_status rehearse(weft_world *world, sync_test *test, const float *dt) {
    realm *r = &world->realm;
    double dropped_seconds = world->dropped_seconds;
    bool exit_requested = r->exit_requested;
    world->rehearsing = true;
    test->starved = run_probed(world, dt, record_checkpoint) == WEFT_NO_MEMORY || test->starved;
    world->rehearsing = false;
    weft_status status = weft_snapshot_restore(test->start, world);
    if (status == WEFT_OK) {
        world->dropped_seconds = dropped_seconds;
        r->exit_requested = exit_requested;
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

static void switch_sync_test(weft_world *world, bool on);

static weft_status run_twice(weft_world *world, const float *dt) {
    sync_test *test = world->state->sync;
    /* Async events are taken in before the snapshot, so both runs get the same ones. Later ones wait a frame. */
    for (size_t i = 0; i < world->realm.channels.count; i++) {
        channel_receive(&world->mem, world->realm.channels.items[i]);
    }
    world->realm.staging = world->inboxes_shut = true;
    switch_sync_test(world, false);
    test->recorded = test->compared = 0;
    test->parted = false;
    test->starved = atomic_load(&world->mem.refused) || !snapshot_take(&test->start, world);
    weft_status status = test->starved ? WEFT_OK : rehearse(world, test, dt);
    if (status == WEFT_OK) {
        status = run_probed(world, dt, compare_checkpoint);
    }
    switch_sync_test(world, true);
    world->inboxes_shut = false;
    if (test->starved || status == WEFT_NO_MEMORY) {
        return WEFT_NO_MEMORY;
    }
    return test->parted ? report_desync(world, test) : status;
}

static weft_status update_twice(weft_world *world, float dt) {
    return run_twice(world, &dt);
}

static weft_status step_twice(weft_world *world) {
    return run_twice(world, NULL);
}

static void switch_sync_test(weft_world *world, bool on) {
    world->update_instead = on ? update_twice : NULL;
    world->step_instead = on ? step_twice : NULL;
}

static void free_sync_test(weft_world *world) {
    sync_test *test = world->state->sync;
    for (size_t i = 0; i < test->checkpoints.count; i++) {
        weft_snapshot_destroy(test->checkpoints.items[i].state);
        deeds_free(&world->mem, &test->checkpoints.items[i].deeds);
    }
    ARRAY_FREE(&world->mem, &test->checkpoints);
    deeds_free(&world->mem, &test->deeds);
    weft_snapshot_destroy(test->start);
    FREE(&world->mem, sync_test, test, 1);
    world->state->sync = NULL;
}

weft_status weft_sync_test_enable(weft_world *world, bool on) {
    if (!world_enter_idle(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (world->main) {
        return report_mistake(&world->report, "%s: a sub-app follows its main world", __func__);
    }
    bool was_on = world->state && world->state->sync;
    if (on && !was_on) {
        state_settings *settings = settings_of(world);
        if (!settings) {
            return WEFT_NO_MEMORY;
        }
        settings->free_sync = free_sync_test;
        settings->sync = NEW(&world->mem, sync_test, 1);
        if (!settings->sync) {
            return WEFT_NO_MEMORY;
        }
    } else if (was_on && !on) {
        free_sync_test(world);
    }
    switch_sync_test(world, on);
    return WEFT_OK;
}

const weft_desync *weft_sync_test_result(const weft_world *world) {
    const sync_test *test = world->state ? world->state->sync : NULL;
    return test && test->failed ? &test->first : NULL;
}
