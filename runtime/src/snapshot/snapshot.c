#include "snapshot.h"

#include "outside.h"

static bool overwrite_snapshot(weft_snapshot *snapshot, const weft_world *world) {
    weft_world *copy = snapshot->copy;
    staged_copy move = {.mem = &copy->mem, .arena = &snapshot->growables};
    if (!outside_reserve(copy, world) || !state_reserve(&move, copy, world)) {
        return false;
    }
    copy->config.fixed_dt = world->config.fixed_dt;
    state_commit(&move, copy, world);
    depot_clear(&copy->realm.store.blocks); /* a twin has no update to do this */
    outside_save(copy, world);
    return true;
}

bool snapshot_take(weft_snapshot **snapshot, const weft_world *world) {
    if (*snapshot) {
        return (*snapshot)->copy == world || overwrite_snapshot(*snapshot, world);
    }
    weft_world *copy = world_create_twin(world);
    weft_snapshot *made = copy ? NEW(&copy->mem, weft_snapshot, 1) : NULL;
    if (!made) {
        weft_world_destroy(copy);
        return false;
    }
    made->copy = copy;
    if (!overwrite_snapshot(made, world)) {
        weft_snapshot_destroy(made);
        return false;
    }
    *snapshot = made;
    return true;
}

/* In the middle of a frame, part of the state is in queues and on the stack. */
static bool may_be_taken(const weft_world *world, const char *function) {
    const char *fault = world->main ? "a sub-app has no snapshots"
                        : world->realm.busy || world->depth != 0 || world->realm.in_hook_round
                            ? "the world is running: call it between updates"
                            : NULL;
    if (fault) {
        report_mistake(world_reporter(world), "%s: %s", function, fault);
    }
    return !fault;
}

static bool snapshot_suits(const weft_snapshot *snapshot, const weft_world *world, const char *function) {
    if (!snapshot) {
        report_mistake(world_reporter(world), "%s: the snapshot is NULL", function);
    }
    return snapshot && state_alike(world, snapshot->copy, function);
}

weft_snapshot *weft_snapshot_create(const weft_world *world) {
    weft_snapshot *snapshot = NULL;
    return may_be_taken(world, __func__) && snapshot_take(&snapshot, world) ? snapshot : NULL;
}

weft_status weft_snapshot_take(weft_snapshot *snapshot, const weft_world *world) {
    if (!may_be_taken(world, __func__) || !snapshot_suits(snapshot, world, __func__)) {
        return WEFT_MISTAKE;
    }
    return snapshot_take(&snapshot, world) ? WEFT_OK : WEFT_NO_MEMORY;
}

weft_status weft_snapshot_restore(const weft_snapshot *snapshot, weft_world *world) {
    if (!world_enter_idle(world, __func__) || !snapshot_suits(snapshot, world, __func__)) {
        return WEFT_MISTAKE;
    }
    world->realm.busy = true; /* the host's functions may read the world, but not change it */
    weft_status status = outside_prepare(world, snapshot->copy);
    if (status == WEFT_OK) {
        status = state_copy(world, snapshot->copy);
    }
    if (status == WEFT_OK) {
        outside_restore(world, snapshot->copy);
    }
    world->realm.busy = false;
    return status;
}

weft_view *weft_snapshot_view(const weft_snapshot *snapshot) {
    return snapshot->copy;
}

void weft_snapshot_destroy(weft_snapshot *snapshot) {
    if (snapshot) {
        weft_world *copy = snapshot->copy;
        arena_free(&copy->mem, &snapshot->growables);
        FREE(&copy->mem, weft_snapshot, snapshot, 1);
        weft_world_destroy(copy);
    }
}
