#include "snapshot.h"

#include "../state/state_values.h"
#include "../world/frames.h"
#include "outside.h"
#include "replace.h"

bool worlds_alike(const weft_world *world, const weft_world *other, const char *function) {
    if (world_holds_templates(world) != world_holds_templates(other)) {
        report_mistake(world_reporter(world), "%s: one of the two holds only templates", function);
        return false;
    }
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
    weft_world *copy = world_holds_templates(world) ? world_create_templates(world)
                                                    : world_create_bare(world->plan, world->app, &world->config);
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
    return !world_is_running(world) && world_is_flushed(world, function);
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

/* `prepared` is the copy from the snapshot, which this uses up, or NULL. */
static weft_status restore_snapshot(const weft_snapshot *snapshot, weft_world *world, prepared_copy *prepared) {
    const world_state *from = &snapshot->copy->state;
    bool idle = !world_is_running(world);
    world_settle(world);
    world->state.read_only = true; /* the host's functions may read the world, but not change it */
    weft_status status = outside_prepare(world, snapshot->copy);
    if (status == WEFT_OK) {
        status = world_replace_state(world, from, prepared, CAUSE_LOAD) ? WEFT_OK : WEFT_NO_MEMORY;
    } else if (prepared) {
        state_copy_abort(prepared);
    }
    if (status == WEFT_OK) {
        if (idle) {
            world_resume(world);
        }
        outside_restore(world, snapshot->copy);
        world_load_values(world, CAUSE_LOAD);
    }
    world->state.read_only = false;
    return status;
}

weft_status weft_snapshot_restore(const weft_snapshot *snapshot, weft_world *world) {
    if (!world_enter_idle(world, __func__) || !snapshot_suits(snapshot, world, __func__)) {
        return WEFT_MISTAKE;
    }
    return restore_snapshot(snapshot, world, NULL);
}

/* The changes of state that wait for the end of a commit, or of another change. They are in no snapshot, since only a
 * running world has any. */
typedef struct waiting_changes {
    bool any;
    size_t count;
    state_transition *transitions;
} waiting_changes;

/* `mem` is an arena. */
static bool copy_waiting_changes(waiting_changes *waiting, const weft_world *world, memory *mem) {
    *waiting = (waiting_changes){.any = world->commit.context.state_requested};
    if (!world->state.transitions) {
        return true;
    }
    waiting->count = world->state.layout->state_count;
    waiting->transitions = NEW(mem, state_transition, waiting->count);
    if (waiting->transitions) {
        memcpy(waiting->transitions, world->state.transitions, waiting->count * sizeof(state_transition));
    }
    return waiting->transitions != NULL;
}

static void restore_waiting_changes(const waiting_changes *waiting, weft_world *world) {
    world->commit.context.state_requested = waiting->any;
    for (size_t i = 0; i < waiting->count; i++) {
        world->state.transitions[i] = waiting->transitions[i];
    }
}

weft_status weft_world_transact(weft_world *world, weft_status (*edit)(void *user, weft_world *world), void *user) {
    if (!world_enter_quietly(world, __func__)) {
        return WEFT_MISTAKE;
    }
    world_flush(world); /* so that going back loses only what `edit` has queued */
    weft_snapshot *before = NULL;
    prepared_copy way_back;
    waiting_changes waiting;
    if (!snapshot_take(&before, world) || !copy_waiting_changes(&waiting, world, &before->copy->state.fixed.memory) ||
        !state_copy_prepare(&way_back, &world->state, &before->copy->state, false)) {
        weft_snapshot_destroy(before);
        return report_error(&world->report, WEFT_NO_MEMORY, "%s: no memory for a copy of the state", __func__);
    }
    weft_status status = edit(user, world);
    if (status == WEFT_OK) {
        state_copy_abort(&way_back);
    } else if (restore_snapshot(before, world, &way_back) == WEFT_OK) {
        restore_waiting_changes(&waiting, world);
    }
    weft_snapshot_destroy(before);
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
