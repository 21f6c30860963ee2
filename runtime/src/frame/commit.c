#include "commit.h"

#include "../storage/bulk.h"
#include "../storage/changes.h"
#include "../storage/edit.h"
#include "../storage/family.h"
#include "../storage/lifetime.h"
#include "../storage/names.h"
#include "hooks.h"

#include <stdio.h>

static weft_status clear_entity(store *st, weft_entity entity) {
    const weft_slot *slot = store_slot(st, entity);
    if (slot) {
        store_list_row(st, slot_table(st, slot), slot->row);
    }
    for (size_t i = 0; slot && i < st->listed.count; i++) {
        if (st->listed.items[i]->component->origin == WEFT_ORIGIN_SCHEMA) {
            edit_stage_removal(st, st->listed.items[i]);
        }
    }
    return edit_remove(st, entity);
}

static weft_status remove_members(store *st, const blueprint *b, weft_entity entity) {
    for (size_t i = 0; i < b->members.count; i++) {
        edit_stage_removal(st, b->members.items[i]);
    }
    return edit_remove(st, entity);
}

static weft_status reserve_spawns(store *st, blueprint *b, size_t count) {
    return lifetime_reserve_slots(st, count, false) && lifetime_reserve(st, b, count) ? WEFT_OK : WEFT_NO_MEMORY;
}

/* The orders that name no entity. */
static weft_status apply_to_world(realm *r, const order *o) {
    switch (o->kind) {
    case WEFT_ACCESS_INSERT:
        return resource_insert(r, o->target, o->value);
    case WEFT_ACCESS_REMOVE_RESOURCE:
        resource_remove(r, o->target);
        break;
    case WEFT_ACCESS_CLEAR_EVENTS:
        channel_clear_published(r->mem, o->target);
        break;
    case WEFT_ACCESS_CLEAR_WORLD:
        lifetime_destroy_all(&r->store);
        break;
    case WEFT_ACCESS_TRIM:
        store_trim(&r->store);
        names_trim(&r->store);
        r->trim_wanted = true;
        break;
    case WEFT_ACCESS_CALL:
        ((const call *)o->value)->function(r->world, ((const call *)o->value)->data);
        changes_compare_exposed(&r->store);
        break;
    default:
        r->exit_code = r->exit_requested ? r->exit_code : *(const int *)o->value;
        r->exit_requested = true;
    }
    return WEFT_OK;
}

static weft_status apply_rare_order(realm *r, const order *o) {
    store *st = &r->store;
    const blueprint *b = o->target;
    switch (o->kind) {
    case WEFT_ACCESS_RELEASE:
        return store_slot(st, o->entity) && !store_has(st, b->pool_mark, o->entity) ? WEFT_NOT_FOUND
                                                                                    : lifetime_destroy(st, o->entity);
    case WEFT_ACCESS_ENABLE:
        return edit_enable(st, o->target, o->entity, o->verb == WEFT_VERB_DO);
    case WEFT_ACCESS_ADD_PREFAB:
        lifetime_stage(st, b, o->value);
        return edit_add(st, o->entity, o->verb == WEFT_VERB_DO);
    case WEFT_ACCESS_REMOVE_PREFAB:
        return remove_members(st, b, o->entity);
    case WEFT_ACCESS_CREATE:
        return lifetime_create(st, o->entity);
    case WEFT_ACCESS_CLONE:
        return lifetime_clone(st, o->entity, *(const weft_entity *)o->value);
    case WEFT_ACCESS_CLEAR:
        return clear_entity(st, o->entity);
    case WEFT_ACCESS_ACTIVATE:
        return edit_activate(st, o->entity, o->verb == WEFT_VERB_DO);
    case WEFT_ACCESS_RENAME:
        return names_set(st, o->entity, o->value);
    case WEFT_ACCESS_REPARENT:
        return family_set_parent(st, o->entity, *(const weft_entity *)o->value);
    default:
        return apply_to_world(r, o);
    }
}

static bool reserve_lifecycle_for(realm *r, const order *o) {
    size_t count = 1;
    if (o->kind == WEFT_ACCESS_DESTROY || o->kind == WEFT_ACCESS_RELEASE) {
        count = family_size(&r->store, o->entity);
    } else if (o->kind == WEFT_ACCESS_CLEAR_WORLD) {
        count = r->store.entities.alive;
    } else if (o->kind >= WEFT_ACCESS_ACTIVATE) {
        count = 0;
    }
    if (realm_reserve_lifecycle(r, count)) {
        return true;
    }
    if (port_spawns(o->kind, o->verb)) {
        entities_release(&r->store.entities, o->entity);
    }
    return false;
}

WEFT_INLINE weft_status apply_order(realm *r, order o) {
    store *st = &r->store;
    if (realm_has_lifecycle(r) && !reserve_lifecycle_for(r, &(order){o.kind, o.verb, o.target, o.entity, o.value})) {
        return WEFT_NO_MEMORY;
    }
    switch (o.kind) {
    case WEFT_ACCESS_SPAWN:
    case WEFT_ACCESS_ACQUIRE:
        return o.verb == WEFT_VERB_DO ? lifetime_spawn(st, o.target, o.entity, o.value)
                                      : reserve_spawns(st, o.target, *(const size_t *)o.value);
    case WEFT_ACCESS_ADD:
        return edit_add_one(st, o.target, o.entity, o.value, o.verb == WEFT_VERB_DO);
    case WEFT_ACCESS_REMOVE:
        return edit_remove_one(st, o.target, o.entity);
    case WEFT_ACCESS_DESTROY:
        return lifetime_destroy(st, o.entity);
    default:
        return apply_rare_order(r, &(order){o.kind, o.verb, o.target, o.entity, o.value});
    }
}

weft_status commit_order(realm *r, const order *o) {
    weft_status status = apply_order(r, *o);
    commit_hooks(r);
    return status;
}

/* Makes room at once for all that a port has queued to spawn. */
static void reserve_for_port(store *st, port *p) {
    if (p->kind == WEFT_ACCESS_SPAWN) {
        lifetime_reserve(st, p->target, p->spawns);
    }
    p->spawns = 0;
}

/* Counts `count` of a port's commands as no longer queued. */
static inline void leave_port(const port *p, size_t count) {
    if (p->kind == WEFT_ACCESS_ACQUIRE) {
        ((blueprint *)p->target)->promised -= count;
    }
}

static void apply_command(realm *r, weft_command_run *run, size_t i) {
    const port *p = (const port *)run->port;
    leave_port(p, 1);
    weft_status status =
        apply_order(r, (order){p->kind, run_verb(run), p->target, run_entity(run, i), run_value(run, i)});
    if (status != WEFT_OK && status != WEFT_NO_MEMORY) {
        p->actor->ignored++;
    }
    command_drop(run, i);
    if (!queue_is_empty(&r->hook_commands)) {
        commit_hooks(r);
    }
}

/* Applies as many as it can of a run's commands from `first` in one go. */
WEFT_NOINLINE static size_t apply_in_bulk(store *st, weft_command_run *run, size_t first) {
    const port *p = (const port *)run->port;
    records rest = {run_record(run, first), run_stride(run), run->count - first, run_stride(run) > sizeof(weft_entity)};
    switch (p->kind) {
    case WEFT_ACCESS_SPAWN:
    case WEFT_ACCESS_ACQUIRE:
        return run_verb(run) == WEFT_VERB_DO ? bulk_spawn(st, p->target, rest) : 0;
    case WEFT_ACCESS_DESTROY:
        return bulk_destroy(st, rest);
    case WEFT_ACCESS_ADD:
    case WEFT_ACCESS_REMOVE:
        return bulk_flip(st, p->target, p->kind == WEFT_ACCESS_ADD, rest);
    default:
        return 0;
    }
}

static inline void apply_run(realm *r, weft_command_run *run) {
    port *p = (port *)run->port;
    if (p->spawns != 0 && run_verb(run) == WEFT_VERB_DO) {
        reserve_for_port(&r->store, p);
    }
    for (size_t i = 0, count = run->count; i < count;) {
        size_t done = count - i > 1 ? apply_in_bulk(&r->store, run, i) : 0;
        if (done == 0) {
            apply_command(r, run, i++);
        } else {
            leave_port(p, done);
            i += done;
        }
    }
}

static void apply_queue(realm *r, command_queue *q) {
    for (queue_reader runs = queue_read(q); queue_next_run(&runs);) {
        apply_run(r, runs.run);
    }
    queue_reset(q);
}

void commit_actor(actor *a) {
    for (size_t k = 0; k < a->lanes_used; k++) {
        lane *l = a->lanes.items[k];
        if (!queue_is_empty(&l->commands)) {
            apply_queue(a->realm, &l->commands);
        }
    }
    a->lanes_used = 1;
}

void commit_abandon_hooks(realm *r) {
    for (queue_reader runs = queue_read(&r->hook_commands); queue_next_run(&runs);) {
        weft_command_run *run = runs.run;
        port *p = (port *)run->port;
        p->spawns = 0;
        leave_port(p, run->count);
        for (size_t i = 0; i < run->count; i++) {
            if (port_spawns(p->kind, run_verb(run))) {
                entities_release(&r->store.entities, run_entity(run, i));
            }
            command_drop(run, i);
        }
    }
    queue_reset(&r->hook_commands);
}

/* Names the hooks that ran in the later half of the rounds: those in the cycle. */
static void report_endless_hooks(realm *r, uint32_t rounds) {
    char names[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < r->actors.count; i++) {
        const actor *a = r->actors.items[i];
        size_t used = strlen(names);
        if (a->role == ACTOR_HOOK && a->last_round + rounds / 2 > r->hook_rounds) {
            (void)snprintf(names + used, sizeof names - used, "%s'%s'", used != 0 ? ", " : "", a->body->label.name);
        }
    }
    r->fault = report_error(r->report, WEFT_ENDLESS_HOOKS,
                            "these hooks still caused one another after %lu rounds, and their last commands were "
                            "dropped: %s",
                            (unsigned long)rounds, names);
}

static size_t queued_bytes(const command_queue *q) {
    size_t size = 0;
    for (const chunk *c = q->first; c; c = queue_after(q, c)) {
        size += (size_t)(queue_end(q, c) - c->runs);
    }
    return size;
}

/* Hooks that multiply would run out of memory long before they ran out of rounds. */
enum { RUNAWAY_BYTES = 16 << 20, RUNAWAY_BYTES_PER_ENTITY = 256 };

void commit_hooks(realm *r) {
    if (r->in_hook_round || queue_is_empty(&r->hook_commands)) {
        return;
    }
    uint64_t budget = RUNAWAY_BYTES + 4 * (uint64_t)queued_bytes(&r->hook_commands) +
                      (uint64_t)r->store.entities.alive * RUNAWAY_BYTES_PER_ENTITY;
    uint32_t rounds = 0;
    r->in_hook_round = true;
    for (;
         !queue_is_empty(&r->hook_commands) && rounds < r->max_hook_rounds && queued_bytes(&r->hook_commands) <= budget;
         rounds++) {
        command_queue round = r->hook_commands;
        r->hook_commands = r->hook_round;
        r->hook_round = round;
        r->hook_rounds++;
        apply_queue(r, &r->hook_round);
    }
    r->in_hook_round = false;
    if (!queue_is_empty(&r->hook_commands)) {
        report_endless_hooks(r, rounds);
        commit_abandon_hooks(r);
    }
}
