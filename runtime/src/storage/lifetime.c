#include "lifetime.h"

#include "edit.h"
#include "family.h"
#include "names.h"

/* A blueprint's table, with the planes that its entities need. They stay until a trim, which forgets the home. */
static table *find_home(store *st, const blueprint *b) {
    st->signature.count = 0;
    for (size_t i = 0; i < b->members.count; i++) {
        if (!b->members.items[i]->is_sparse) {
            st->signature.items[st->signature.count++] = storage_id(b->members.items[i]);
        }
    }
    table *home = store_table_flipped(st, st->ordered.items[0]);
    bool ok = home && store_need_plane(st, home, storage_id(b->mark)) &&
              (!b->pool || store_need_plane(st, home, storage_id(b->pool_mark)));
    for (size_t i = 0; ok && i < b->members.count; i++) {
        ok = !b->members.items[i]->is_sparse || store_need_plane(st, home, storage_id(b->members.items[i]));
    }
    return ok ? home : NULL;
}

/* A pool spawns into the room that it holds, unless it was given more entities than that by a load. */
static bool reserve_rows(store *st, const blueprint *b, table *t, size_t count) {
    return (b->pool && t->capacity - t->count >= count && count != 0) || table_reserve(&st->blocks, t, count);
}

bool lifetime_reserve(store *st, blueprint *b, size_t count) {
    b->home = b->home ? b->home : find_home(st, b);
    bool ok = b->home && reserve_rows(st, b, b->home, count);
    for (size_t i = 0; ok && !b->plain && i < b->members.count; i++) {
        storage *s = b->members.items[i];
        ok = !s->dense ||
             (sparse_reserve(&st->blocks, s, 0, max_size(st->entities.capacity, st->entities.spare_capacity)) &&
              reserve_rows(st, b, s->dense, count));
    }
    return ok;
}

static bool reserve_pools(store *st) {
    bool ok = true;
    for (size_t i = 0; i < st->blueprints.count; i++) {
        ok = (!st->blueprints.items[i].pool || lifetime_reserve(st, &st->blueprints.items[i], 0)) && ok;
    }
    return ok;
}

bool lifetime_hold_pools(store *st) {
    if (!reserve_pools(st)) {
        return false;
    }
    for (size_t i = 0; i < st->blueprints.count; i++) {
        const blueprint *b = &st->blueprints.items[i];
        if (!b->pool) {
            continue;
        }
        st->entities.held += b->pool->size;
        if (st->entities.held >= MAX_ENTITIES) {
            return memory_refuse(st->mem);
        }
        b->home->held += b->pool->size;
        for (size_t m = 0; m < b->members.count; m++) {
            if (b->members.items[m]->dense) {
                b->members.items[m]->dense->held += b->pool->size;
            }
        }
    }
    return lifetime_reserve_slots(st, 0, false) && reserve_pools(st);
}

bool lifetime_reserve_slots(store *st, size_t count, bool pooled) {
    if (!entities_reserve(st->mem, &st->entities, count, pooled)) {
        return false;
    }
    if (st->entities.spare) {
        if (!reserve_pools(st)) {
            entities_drop_spare(st->mem, &st->entities);
            return false;
        }
        entities_settle(st->mem, &st->entities);
    }
    return true;
}

/* A pool may be handed any slot, so its sparse sets grow along with the slots. */
void lifetime_settle(store *st) {
    bool grown = st->entities.spare != NULL;
    if (grown || st->entities.promised != 0) {
        entities_settle(st->mem, &st->entities);
    }
    if (grown && st->entities.held != 0) {
        reserve_pools(st);
    }
}

void lifetime_stage(store *st, const blueprint *b, const void *value) {
    const char *bytes = value ? value : b->prefab->type->initial;
    for (size_t i = 0; i < b->members.count; i++) {
        storage *s = b->members.items[i];
        if (bytes || !s->type) {
            edit_stage(st, s, s->type ? bytes + b->prefab->members[i].offset : NULL);
        } else {
            edit_stage(st, s, memset(s->sample, 0, s->type->size));
        }
    }
}

static weft_status fail_birth(store *st, weft_entity entity, weft_status status) {
    edit_unstage(st);
    entities_release(&st->entities, entity);
    return status;
}

weft_status lifetime_create(store *st, weft_entity entity) {
    if (!table_reserve(&st->blocks, st->ordered.items[0], 1)) {
        return fail_birth(st, entity, WEFT_NO_MEMORY);
    }
    edit_place(st, entity, st->ordered.items[0]);
    store_notify(st, NOTICE_CREATED, NULL, entity, weft_entity_null());
    return WEFT_OK;
}

static inline void give_tag(storage *s, table *t, size_t row) {
    table_put(t, storage_id(s), row, true);
    s->carriers++;
}

static inline void give_marks(const blueprint *b, size_t row) {
    give_tag(b->mark, b->home, row);
    if (b->pool) {
        give_tag(b->pool_mark, b->home, row);
    }
}

static inline void spawn_plain(store *st, const blueprint *b, weft_entity entity, const char *value) {
    table *home = b->home;
    uint32_t row = table_append(home, entity);
    st->entities.directory.slots[entity.index] = (weft_slot){entity.generation, home->id, row};
    st->entities.alive++;
    st->version++;
    for (size_t i = 0; i < b->members.count; i++) {
        storage *s = b->members.items[i];
        if (s->is_sparse) {
            give_tag(s, home, row);
        } else {
            spot_write(s, storage_spot(s, home, row), value + b->prefab->members[i].offset);
        }
    }
    give_marks(b, row);
}

/* Places an entity in reserved room, telling nobody. */
static bool place_spawn(store *st, const blueprint *b, weft_entity entity, const void *value) {
    value = value ? value : b->prefab->type->initial;
    if (b->plain && value) {
        spawn_plain(st, b, entity, value);
        return true;
    }
    lifetime_stage(st, b, value);
    bool ok = !st->stage_failed;
    if (ok) {
        edit_place(st, entity, b->home);
        give_marks(b, b->home->count - 1);
    }
    edit_unstage(st);
    return ok;
}

static void announce_spawn(store *st, const blueprint *b, weft_entity entity) {
    if (!b->plain) {
        store_notify(st, NOTICE_CREATED, NULL, entity, weft_entity_null());
        edit_notify_all(st, WEFT_HOOK_ADD, entity);
        if (b->pool) {
            edit_notify_all(st, WEFT_HOOK_ACQUIRE, entity);
        }
    }
}

weft_status lifetime_spawn(store *st, blueprint *b, weft_entity entity, const void *value) {
    if (!lifetime_reserve(st, b, 1) || !place_spawn(st, b, entity, value)) {
        return fail_birth(st, entity, WEFT_NO_MEMORY);
    }
    announce_spawn(st, b, entity);
    return WEFT_OK;
}

weft_status lifetime_spawn_many(store *st, blueprint *b, const char *values, size_t count, weft_entity *out) {
    if (!lifetime_reserve_slots(st, count, b->pool != NULL) || !lifetime_reserve(st, b, count)) {
        return WEFT_NO_MEMORY;
    }
    size_t extent = st->entities.directory.count;
    size_t first = b->home->count;
    for (size_t i = 0; i < count; i++) {
        weft_entity entity = entities_promise(&st->entities);
        lifetime_settle(st);
        if (!place_spawn(st, b, entity, values ? values + i * b->prefab->type->size : NULL)) {
            entities_release(&st->entities, entity);
            entities_revoke(&st->entities, entity, extent);
            while (b->home->count > first) {
                entity = table_entities(b->home)[b->home->count - 1];
                edit_erase(st, entity);
                entities_revoke(&st->entities, entity, extent);
            }
            return WEFT_NO_MEMORY;
        }
    }
    for (size_t i = 0; i < count; i++) {
        weft_entity entity = table_entities(b->home)[first + i];
        announce_spawn(st, b, entity);
        if (out) {
            out[i] = entity;
        }
    }
    return WEFT_OK;
}

/* Stages a copy of all that a clone takes from its source, and reserves the room for it. */
static bool stage_clone(store *st, weft_entity entity, weft_entity source, table *home, size_t row) {
    bool ok = table_reserve(&st->blocks, home, 1);
    store_list_row(st, home, row);
    for (size_t i = 0; ok && i < st->listed.count; i++) {
        storage *s = st->listed.items[i];
        ok = !s->dense || sparse_reserve(&st->blocks, s, 1, (size_t)entity.index + 1);
        if (s == st->name) {
            names_stage(st, entity, names_get(st, source));
        } else if (s == st->family) {
            if (!weft_entity_is_null(family_of(st, source).parent)) {
                edit_stage(st, s, NULL);
            }
        } else if (s->component->origin != WEFT_ORIGIN_POOL) {
            spot_read(s, storage_spot(s, home, row), s->sample);
            edit_stage(st, s, s->sample);
        }
    }
    return ok && !st->stage_failed;
}

weft_status lifetime_clone(store *st, weft_entity entity, weft_entity source) {
    const weft_slot *slot = store_slot(st, source);
    if (!slot) {
        return fail_birth(st, entity, WEFT_STALE_ENTITY);
    }
    table *home = slot_table(st, slot);
    size_t row = slot->row;
    if (!stage_clone(st, entity, source, home, row)) {
        return fail_birth(st, entity, WEFT_NO_MEMORY);
    }
    edit_place(st, entity, home);
    for (size_t i = 0; i < st->staged.count; i++) {
        const storage *s = st->staged.items[i];
        if (s->component->toggle) {
            table_put(home, s->off_plane, home->count - 1, table_bit(home, s->off_plane, row));
        }
    }
    if (st->name->staged) {
        names_enter(st, entity);
    }
    if (st->family->staged) {
        family_link(st, entity, family_of(st, source).parent);
    }
    store_notify(st, NOTICE_CREATED, NULL, entity, weft_entity_null());
    edit_announce(st, WEFT_HOOK_CLONE, entity, source);
    edit_announce(st, WEFT_HOOK_ADD, entity, source);
    edit_unstage(st);
    return WEFT_OK;
}

static bool is_pooled(const store *st, weft_entity entity) {
    for (size_t i = 0; i < st->blueprints.count; i++) {
        if (st->blueprints.items[i].pool && store_has(st, st->blueprints.items[i].pool_mark, entity)) {
            return true;
        }
    }
    return false;
}

static inline void destroy_childless(store *st, weft_entity entity) {
    if (st->notices != 0) {
        if ((st->notices >> WEFT_HOOK_RELEASE & 1) != 0 && is_pooled(st, entity)) {
            edit_notify_all(st, WEFT_HOOK_RELEASE, entity);
        }
        edit_notify_all(st, WEFT_HOOK_REMOVE, entity);
        store_notify(st, NOTICE_DESTROYED, NULL, entity, weft_entity_null());
    }
    if (st->family->carriers != 0) {
        family_detach(st, entity);
    }
    names_leave(st, entity);
    edit_erase(st, entity);
}

weft_status lifetime_destroy(store *st, weft_entity entity) {
    if (!store_slot(st, entity)) {
        return WEFT_STALE_ENTITY;
    }
    for (weft_entity at = entity; st->family->carriers != 0;) {
        family links = family_of(st, at);
        if (!weft_entity_is_null(links.first_child)) {
            at = links.first_child;
        } else if (weft_entity_equal(at, entity)) {
            break;
        } else {
            destroy_childless(st, at);
            at = links.parent;
        }
    }
    destroy_childless(st, entity);
    return WEFT_OK;
}

void lifetime_destroy_all(store *st) {
    for (size_t i = 0; i < st->ordered.count; i++) {
        const table *t = st->ordered.items[i];
        while (t->count != 0) {
            lifetime_destroy(st, table_entities(t)[t->count - 1]);
        }
    }
}
