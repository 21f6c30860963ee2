#include "model.h"

record *model_find(model *world, weft_entity entity) {
    record *r = &world->records[entity.index];
    return r->alive && weft_entity_equal(r->handle, entity) ? r : NULL;
}

void model_write(record *r, part p, int number) {
    if (r && r->has[p]) {
        r->changed[p] = r->changed[p] || r->number[p] != number;
        r->number[p] = number;
    }
}

static void attach(model *world, record *r, part p, int number) {
    r->has[p] = r->added[p] = r->changed[p] = true;
    r->number[p] = number;
    if (p == NOTE) {
        tally_add(&world->reports[HOOKED_ADD], r->handle, number);
    } else if (p == BAG) {
        tally_add(&world->reports[HEARD_BAG_ADDED], r->handle, 0);
        world->tag_due = number == 1 && !the_script.quiet_hooks ? r->handle : world->tag_due;
    }
}

static void set(model *world, record *r, part p, int number) {
    if (r->has[p]) {
        model_write(r, p, number);
        return;
    }
    attach(world, r, p, number);
    if (p == BAG && !r->has[PLAIN]) {
        attach(world, r, PLAIN, 0);
    }
}

static void detach(model *world, record *r, part p) {
    if (r->has[p] && p == NOTE) {
        tally_add(&world->reports[HOOKED_REMOVE], r->handle, r->number[p]);
        r->note_off = false;
    } else if (r->has[p] && p == BAG) {
        tally_add(&world->reports[HEARD_BAG_REMOVED], r->handle, 0);
        world->heirs_due += r->number[p] >= 2 && !the_script.quiet_hooks;
    }
    r->has[p] = r->added[p] = r->changed[p] = false;
}

static void clear(model *world, record *r) {
    for (part p = 0; p < PART_COUNT; p++) {
        detach(world, r, p);
    }
    memset(r->linked, 0, sizeof r->linked);
}

static record *create(model *world, weft_entity handle) {
    record *r = &world->records[handle.index % MAX_SLOTS];
    if (handle.index >= MAX_SLOTS || r->alive || handle.generation <= r->handle.generation) {
        world->fault = "a new handle is null, is not new, or leaves free slots unused";
    }
    *r = (record){.handle = handle, .alive = true};
    world->extent = handle.index % MAX_SLOTS < world->extent ? world->extent : handle.index % MAX_SLOTS + 1;
    world->alive++;
    tally_add(&world->reports[HEARD_CREATED], handle, 0);
    return r;
}

static void destroy(model *world, record *r) {
    for (size_t i = 0; i < world->extent; i++) {
        if (world->records[i].alive && weft_entity_equal(world->records[i].parent, r->handle)) {
            destroy(world, &world->records[i]);
        }
    }
    clear(world, r);
    r->alive = false;
    world->died = true;
    world->alive--;
    world->pooled -= r->pooled;
    tally_add(&world->reports[HEARD_DESTROYED], r->handle, 0);
}

static void spawn(model *world, const move *m) {
    for (size_t i = 0; i < m->count; i++) {
        record *r = create(world, m->born[i]);
        bool rock = m->verb == SPAWN_ROCKS;
        r->prefab = rock ? &game_Rock_prefab : &game_Letter_prefab;
        r->pooled = m->verb == ACQUIRE;
        world->pooled += r->pooled;
        attach(world, r, PLAIN, rock ? 0 : m->number);
        attach(world, r, rock ? MARK : NOTE, m->number);
    }
}

static void duplicate(model *world, const record *source, weft_entity handle) {
    record *r = create(world, handle);
    *r = *source;
    r->handle = handle;
    r->pooled = false;
    r->attached = ++world->attachments;
    for (part p = 0; p < PART_COUNT; p++) {
        if (source->has[p]) {
            attach(world, r, p, source->number[p]);
        }
    }
}

static weft_status reparent(model *world, record *r, weft_entity parent) {
    if (!weft_entity_is_null(parent) && !model_find(world, parent)) {
        return WEFT_STALE_ENTITY;
    }
    for (const record *above = model_find(world, parent); above; above = model_find(world, above->parent)) {
        if (above == r) {
            return WEFT_PARENT_CYCLE;
        }
    }
    r->attached = weft_entity_equal(r->parent, parent) ? r->attached : ++world->attachments;
    r->parent = parent;
    return WEFT_OK;
}

static weft_status change_entity(model *world, record *r, const move *m) {
    switch (m->verb) {
    case CLONE:
        duplicate(world, r, m->born[0]);
        break;
    case SET:
    case SET_IF_ABSENT:
        set(world, r, m->part, m->verb == SET_IF_ABSENT && r->has[m->part] ? r->number[m->part] : m->number);
        break;
    case SET_LETTER:
        set(world, r, PLAIN, m->number);
        set(world, r, NOTE, m->number);
        break;
    case REMOVE:
        detach(world, r, m->part);
        break;
    case REMOVE_LETTER:
        detach(world, r, PLAIN);
        detach(world, r, NOTE);
        break;
    case CLEAR:
        clear(world, r);
        break;
    case ENABLE:
        r->note_off = r->has[NOTE] && !m->on;
        return r->has[NOTE] ? WEFT_OK : WEFT_NOT_FOUND;
    case ACTIVATE:
        r->inactive = !m->on;
        break;
    case RENAME:
        r->name = m->number;
        break;
    case REPARENT:
        return reparent(world, r, m->parent);
    case LINK:
        r->linked[m->link] = true;
        r->target[m->link] = m->parent;
        break;
    default:
        if (m->verb == RELEASE && !r->pooled) {
            return WEFT_NOT_FOUND;
        }
        destroy(world, r);
    }
    return WEFT_OK;
}

static weft_status change_world(model *world, const move *m) {
    if (m->verb == ACQUIRE && weft_entity_is_null(m->born[0])) {
        return WEFT_NOT_FOUND;
    }
    if (m->verb == CREATE) {
        create(world, m->born[0]);
    } else if (m->verb <= ACQUIRE) {
        spawn(world, m);
    }
    for (size_t i = 0; m->verb == CLEAR_WORLD && i < world->extent; i++) {
        if (world->records[i].alive) {
            destroy(world, &world->records[i]);
        }
    }
    return WEFT_OK;
}

static void apply_hook_commands(model *world) {
    if (!weft_entity_is_null(world->tag_due)) {
        set(world, model_find(world, world->tag_due), TAG, 0);
        world->tag_due = weft_entity_null();
    }
    for (; world->heirs_due != 0; world->heirs_due--) {
        create(world, the_script.heirs.items[world->heirs_born++]);
    }
}

/* The handle of a spawn that is still queued is newer than any that its slot has had. */
static bool is_dead(model *world, weft_entity entity) {
    return !weft_entity_is_null(entity) && !model_find(world, entity) &&
           entity.generation <= world->records[entity.index].handle.generation;
}

static void apply_policy(model *world, record *r, link_kind kind) {
    world->policies_applied[kind]++;
    if (kind == TIE) {
        destroy(world, r);
    } else {
        r->linked[kind] = kind == WATCH;
        r->target[kind] = weft_entity_null();
    }
}

void model_apply_policies(model *world) {
    do {
        world->died = false;
        for (record *r = world->records; r < world->records + world->extent; r++) {
            for (link_kind kind = 0; kind < LINK_COUNT; kind++) {
                if (r->alive && r->linked[kind] && is_dead(world, r->target[kind])) {
                    apply_policy(world, r, kind);
                }
            }
        }
    } while (world->died);
    apply_hook_commands(world);
}

/* A queued clone of a dead entity has had a handle, which dies unused. */
weft_status model_make(model *world, const move *m) {
    record *r = model_find(world, m->entity);
    weft_status status = m->verb < CLONE || m->verb > DESTROY ? change_world(world, m)
                         : r                                  ? change_entity(world, r, m)
                                                              : WEFT_STALE_ENTITY;
    if (m->verb == CLONE && !r && !weft_entity_is_null(m->born[0])) {
        world->records[m->born[0].index].handle = m->born[0];
        world->died = true;
    }
    apply_hook_commands(world);
    if (world->died) {
        model_apply_policies(world);
    }
    return status;
}

static bool is_tracked(const record *r) {
    return r && r->alive && !r->inactive && r->has[PLAIN] && !r->has[TAG];
}

static void report_if(model *world, report kind, weft_entity entity, bool seen) {
    if (seen) {
        tally_add(&world->reports[kind], entity, 0);
    }
}

void model_watch(model *world) {
    bool stayed[MAX_SLOTS] = {false};
    for (size_t i = 0; i < world->tracked.count; i++) {
        weft_entity entity = world->tracked.items[i];
        stayed[entity.index] = is_tracked(model_find(world, entity));
        report_if(world, SAW_LEFT, entity, !stayed[entity.index]);
    }
    world->tracked.count = 0;
    for (size_t i = 0; i < world->extent; i++) {
        record *r = &world->records[i];
        report_if(world, SAW_CHANGED, r->handle, record_shows_note(r) && r->changed[NOTE]);
        report_if(world, SAW_ADDED, r->handle, record_shows_note(r) && r->added[NOTE]);
        report_if(world, SAW_EITHER, r->handle,
                  !r->inactive && r->has[NOTE] && r->has[BAG] && (r->changed[NOTE] || r->changed[BAG]));
        report_if(world, SAW_ENTERED, r->handle, is_tracked(r) && !stayed[i]);
        if (is_tracked(r)) {
            world->tracked.items[world->tracked.count++] = r->handle;
        }
        memset(r->added, 0, sizeof r->added);
        memset(r->changed, 0, sizeof r->changed);
    }
}
