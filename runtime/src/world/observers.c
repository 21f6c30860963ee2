#include "observers.h"

#include "weft/text.h"
#include "world.h"

#define FOR_EACH_OBSERVER(o, world, function)                                                                          \
    for (size_t o##_at = 0; o##_at < (world)->observers.list.count; o##_at++)                                          \
        for (const weft_observer *(o) = (world)->observers.list.items[o##_at]; (o) && (o)->function; (o) = NULL)

/* ---- Describing commands ---- */

/* Recordings hold these words, so none may ever change. */
static const char *const command_verbs[WEFT_COMMAND_COUNT] = {
    [WEFT_COMMAND_SPAWN] = "spawn",
    [WEFT_COMMAND_ACQUIRE] = "acquire",
    [WEFT_COMMAND_CREATE] = "create",
    [WEFT_COMMAND_CLONE] = "clone",
    [WEFT_COMMAND_CLONE_TREE] = "clone_tree",
    [WEFT_COMMAND_SPAWN_TEMPLATE] = "spawn_template",
    [WEFT_COMMAND_DESTROY] = "destroy",
    [WEFT_COMMAND_RELEASE] = "release",
    [WEFT_COMMAND_ADD] = "set",
    [WEFT_COMMAND_ADD_IF_ABSENT] = "add_if_absent",
    [WEFT_COMMAND_REMOVE] = "remove",
    [WEFT_COMMAND_ADD_PREFAB] = "set_prefab",
    [WEFT_COMMAND_ADD_PREFAB_IF_ABSENT] = "add_prefab_if_absent",
    [WEFT_COMMAND_REMOVE_PREFAB] = "remove_prefab",
    [WEFT_COMMAND_CLEAR] = "clear",
    [WEFT_COMMAND_ENABLE] = "enable",
    [WEFT_COMMAND_DISABLE] = "disable",
    [WEFT_COMMAND_ACTIVATE] = "activate",
    [WEFT_COMMAND_DEACTIVATE] = "deactivate",
    [WEFT_COMMAND_RENAME] = "rename",
    [WEFT_COMMAND_RENAME_LOCAL] = "rename_local",
    [WEFT_COMMAND_REPARENT] = "reparent",
    [WEFT_COMMAND_INSERT_RESOURCE] = "insert",
    [WEFT_COMMAND_INSERT_RESOURCE_IF_ABSENT] = "insert_if_absent",
    [WEFT_COMMAND_REMOVE_RESOURCE] = "remove_resource",
    [WEFT_COMMAND_CLEAR_WORLD] = "clear_world",
    [WEFT_COMMAND_CUSTOM] = "run_command",
};

const char *command_verb(weft_command kind) {
    return command_verbs[kind];
}

const weft_type *command_value_type(weft_command kind, const void *target) {
    const command_info *info = command_describe(kind);
    if (info->value == VALUE_OF_TARGET) {
        return target_type(info->target, target);
    }
    return info->value == VALUE_ENTITY ? &weft_entity_type : info->value == VALUE_TEXT ? &weft_string_type : NULL;
}

static const weft_label *label_of_target(target_kind kind, const void *target) {
    if (kind == TARGET_COMPONENT || kind == TARGET_PREFAB) {
        return &((const component_store *)target)->info->component->label;
    }
    return kind == TARGET_RESOURCE ? ((const singleton *)target)->info->owner : target;
}

static bool command_changes_state(weft_command kind) {
    return kind != WEFT_COMMAND_RESERVE && kind != WEFT_COMMAND_TRIM && kind != WEFT_COMMAND_EXIT;
}

/* A queued `acquire` has no description, since it took its place in the pool when it was queued. */
static void tell_command(weft_world *world, const command *cmd) {
    const command_info *info = command_describe(cmd->kind);
    weft_call call = {.verb = command_verb(cmd->kind), .count = max_size(cmd->run.count, !info->spawns)};
    if (!call.verb || (cmd->kind == WEFT_COMMAND_ACQUIRE && cmd->run.entities)) {
        observers_tell(world, NULL);
        return;
    }
    weft_string text = weft_string_of(info->value == VALUE_TEXT ? cmd->values : NULL);
    call.target = label_of_target(info->target, cmd->target);
    call.entity = cmd->run.entities ? run_entity(cmd->run, 0) : weft_entity_null();
    call.type = command_value_type(cmd->kind, cmd->target);
    call.values = info->value == VALUE_TEXT ? &text : call.type ? cmd->values : NULL;
    if (info->target == TARGET_COMPONENT && ((const component_store *)cmd->target)->info->state) {
        call.verb = "scope";
    }
    observers_tell(world, &call);
}

/* ---- The host's turn ---- */

static size_t count_unused_handles(const weft_world *world) {
    const entity_allocator *all = &world->state.store.entities;
    return all->index.count + all->reserved - all->free.count - all->alive;
}

void observers_recount(weft_world *world) {
    world->observers.unused_handles = world->observers.list.count != 0 ? count_unused_handles(world) : 0;
}

static void tell_each(const weft_world *world, const weft_call *call) {
    FOR_EACH_OBSERVER(o, world, calling) {
        o->calling(o->user, call ? call : &(weft_call){0});
    }
}

/* Queueing a spawn reserves a handle and tells nobody, so those are found by counting. */
void observers_tell(weft_world *world, const weft_call *call) {
    observer_set *set = &world->observers;
    for (size_t unused = count_unused_handles(world); set->unused_handles < unused; set->unused_handles++) {
        tell_each(world, &(weft_call){"reserve", .count = 1});
    }
    tell_each(world, call);
}

static void start_call(weft_world *world) {
    world->observers.in_call = true;
    world->observers.queue_end =
        host_queue_is_empty(&world->commit) ? NULL : world->commit.host_commands.shared.room.cursor;
}

void observers_begin(weft_world *world, const weft_call *call) {
    observers_tell(world, call);
    start_call(world);
}

bool observers_begin_command(weft_world *world, const command *cmd) {
    if (command_changes_state(cmd->kind)) {
        tell_command(world, cmd);
        start_call(world);
    }
    return command_changes_state(cmd->kind);
}

void observers_begin_removal(weft_world *world, weft_entity entity, const weft_component *const *components,
                             size_t count) {
    weft_component_value removed[MOST_DESCRIBED_REMOVALS];
    for (size_t i = 0; i < min_size(count, MOST_DESCRIBED_REMOVALS); i++) {
        removed[i] = (weft_component_value){components[i], NULL};
    }
    weft_call call = {"remove_components", .entity = entity, .count = count, .components = removed};
    observers_begin(world, count <= MOST_DESCRIBED_REMOVALS ? &call : NULL);
}

/* What a custom command adds to the queue is applied after all the rest, and not as part of that command. */
void observers_begin_flush(weft_world *world) {
    for (queue_reader reader = {.queue = &world->commit.host_commands}; queue_next_run(&reader);) {
        weft_command_run *run = reader.run;
        void *target = ((const accessor *)run->accessor)->target;
        for (size_t i = 0; command_changes_state(run->command) && i < run->count; i++) {
            tell_command(world,
                         &(command){run->command, target, run_of_one(run_record(run, i)), run_value(run, i), NULL});
        }
    }
    start_call(world);
    world->observers.queue_end = NULL;
    world->commit.host_requeued = false;
}

/* A custom command may use the host's queue. It would do so again in a replay, beside the commands of the recording. */
void observers_end(weft_world *world) {
    observer_set *set = &world->observers;
    committer *c = &world->commit;
    if (!set->in_call) {
        return;
    }
    bool same_queue = set->queue_end == (host_queue_is_empty(c) ? NULL : c->host_commands.shared.room.cursor);
    bool whole = same_queue && !c->host_requeued && !atomic_load(&world->mem.refused);
    set->in_call = c->host_requeued = false;
    observers_recount(world);
    FOR_EACH_OBSERVER(o, world, returned) {
        o->returned(o->user, whole);
    }
}

void observers_receive(weft_world *world) {
    for (event_queue *q = world->state.events.first_async; q && !world->observers.replaying; q = q->next_async) {
        size_t before = value_vec_count(&q->staged);
        event_bus_receive(&world->state.events, q);
        span staged = event_queue_staged(q);
        const weft_event *event = q->info->event;
        if (staged.count != before) {
            tell_each(world, &(weft_call){"receive", &event->label, .type = event->type, .count = staged.count - before,
                                          .values = (const char *)staged.items + before * event->type->size});
        }
    }
}

static void tell_lent_component(void *user, const weft_component *component, weft_entity entity) {
    const weft_world *world = user;
    FOR_EACH_OBSERVER(o, world, lending) {
        if (!world->observers.in_call) {
            o->lending(o->user, component, entity, NULL);
        }
    }
}

/* The pointer lasts as long as the world does, so it counts whoever has asked for it. */
void observers_lend_resource(weft_world *world, singleton *resource) {
    resource->lent = true;
    FOR_EACH_OBSERVER(o, world, lending) {
        o->lending(o->user, NULL, weft_entity_null(), resource_of(resource->info));
    }
}

void observers_advance(weft_world *world, weft_status status) {
    observers_end(world);
    for (size_t at = 0, count; at < (count = world->observers.list.count); at += count == world->observers.list.count) {
        const weft_observer *o = world->observers.list.items[at];
        if (o->advanced) {
            o->advanced(o->user, status); /* which may take it off the list */
        }
    }
}

static void tell_acted(void *user, weft_actor actor, const char *name) {
    weft_world *world = user;
    world->observers.between_bodies = true;
    FOR_EACH_OBSERVER(o, world, acted) {
        if (!world->dry_run) {
            o->acted(o->user, actor, name);
        }
    }
    world->observers.between_bodies = false;
}

/* ---- Adding and removing ---- */

/* The layers below this one call back only while somebody listens. */
static void connect_observers(weft_world *world) {
    world->state.store.lending = world->observers.list.count != 0 ? tell_lent_component : NULL;
    world->state.store.lending_user = world;
    world->scheduler->app.acted = NULL;
    FOR_EACH_OBSERVER(o, world, acted) {
        world->scheduler->app.acted = tell_acted;
    }
}

bool observers_add(weft_world *world, const weft_observer *observer) {
    if (!ARRAY_PUSH(&world->mem, &world->observers.list, observer)) {
        return false;
    }
    observers_recount(world);
    connect_observers(world);
    for (size_t i = 0; observer->lending && i < world->state.layout->singletons.count; i++) {
        const singleton *s = &world->state.singletons[i];
        if (s->lent) {
            observer->lending(observer->user, NULL, weft_entity_null(), resource_of(s->info));
        }
    }
    return true;
}

void weft_world_unobserve(weft_world *world, const weft_observer *observer) {
    size_t kept = 0;
    for (size_t i = 0; i < world->observers.list.count; i++) {
        if (world->observers.list.items[i] != observer) {
            world->observers.list.items[kept++] = world->observers.list.items[i];
        }
    }
    if (kept != world->observers.list.count) {
        world->observers.list.count = kept;
        connect_observers(world);
    }
}

void observers_free(weft_world *world) {
    while (world->observers.list.count != 0) {
        const weft_observer *observer = world->observers.list.items[0];
        weft_world_unobserve(world, observer);
        if (observer->destroying) {
            observer->destroying(observer->user);
        }
    }
    ARRAY_FREE(&world->mem, &world->observers.list);
}
