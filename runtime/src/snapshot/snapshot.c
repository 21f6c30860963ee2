#include "snapshot.h"

#include "outside.h"

bool worlds_alike(const weft_world *world, const weft_world *other, const char *function) {
    if (world->app->app != other->app->app) {
        bool same_schema = world->plan->schema == other->plan->schema;
        report_mistake(world_reporter(world), "%s: the two are %s", function,
                       same_schema ? "different apps of their schema" : "of different schemas");
    }
    return world->app->app == other->app->app;
}

static bool overwrite_snapshot(weft_snapshot *snapshot, const weft_world *world) {
    world_settle(world);
    weft_world *copy = snapshot->copy;
    if (!outside_reserve(copy, world) || !state_copy(&copy->state, &world->state, &snapshot->growables)) {
        return false;
    }
    copy->config.fixed_dt = world->config.fixed_dt;
    column_memory_reclaim(&copy->state.store.blocks); /* a snapshot has no update to do this */
    outside_save(copy, world);
    return true;
}

bool snapshot_take(weft_snapshot **snapshot, const weft_world *world) {
    if (*snapshot) {
        return (*snapshot)->copy == world || overwrite_snapshot(*snapshot, world);
    }
    weft_world *copy = world_create_bare(world->plan, world->app, &world->config);
    weft_snapshot *made = copy ? NEW(&copy->state.fixed.memory, weft_snapshot, 1) : NULL;
    if (made) {
        made->copy = copy;
        *snapshot = overwrite_snapshot(made, world) ? made : NULL;
    }
    if (copy && !*snapshot) {
        world_free_bare(copy); /* a copy that fails keeps no block */
    }
    return *snapshot != NULL;
}

static bool may_be_taken(const weft_world *world, const char *function) {
    if (world_is_running(world)) {
        report_mistake(world_reporter(world), "%s: the world is running: call it between updates", function);
    }
    return !world_is_running(world);
}

static bool snapshot_suits(const weft_snapshot *snapshot, const weft_world *world, const char *function) {
    if (!snapshot) {
        report_mistake(world_reporter(world), "%s: the snapshot is NULL", function);
    }
    return snapshot && worlds_alike(world, snapshot->copy, function);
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
    world_settle(world);
    world->state.read_only = true; /* the host's functions may read the world, but not change it */
    weft_status status = outside_prepare(world, snapshot->copy);
    if (status == WEFT_OK && !state_copy(&world->state, &snapshot->copy->state, NULL)) {
        status = WEFT_NO_MEMORY;
    }
    if (status == WEFT_OK) {
        world_resume(world);
        outside_restore(world, snapshot->copy);
    }
    world->state.read_only = false;
    return status;
}

weft_view *weft_snapshot_view(const weft_snapshot *snapshot) {
    return snapshot->copy;
}

void weft_snapshot_destroy(weft_snapshot *snapshot) {
    if (snapshot) {
        byte_block_free(&snapshot->copy->mem, &snapshot->growables.names);
        byte_block_free(&snapshot->copy->mem, &snapshot->growables.others);
        world_free_bare(snapshot->copy); /* which holds the snapshot's own struct too */
    }
}
