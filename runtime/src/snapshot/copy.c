/* The copy first makes room, which leaves no trace in the state, and then overwrites whole columns. Tables are never
 * removed, so that searches and pools keep theirs: one that the source lacks is emptied. */
#include "copy.h"
#include "../storage/names.h"

bool state_alike(const weft_world *world, const weft_world *other, const char *function) {
    if (world->app != other->app) {
        report_mistake(world_reporter(world), "%s: the two are %s", function,
                       world->schema != other->schema ? "of different schemas" : "different apps of their schema");
    }
    return world->app == other->app;
}

static bool reserve_row_count(store *st, table *t, size_t count) {
    return t->capacity >= count + t->held || table_grow(&st->blocks, t, count - min_size(count, t->count));
}

static bool reserve_slots_like(store *to, const store *from) {
    entity_slots *slots = &to->entities;
    size_t wanted = from->entities.directory.count + slots->held;
    size_t taken = slots->directory.count - slots->free.count + slots->held;
    if (slots->capacity < wanted && !entities_grow(to->mem, slots, wanted - min_size(wanted, taken))) {
        return false;
    }
    entities_settle(to->mem, slots);
    return true;
}

static bool reserve_table_like(store *to, const table *source) {
    table *t = store_table(to, source->ids, source->id_count);
    bool ok = t && reserve_row_count(to, t, source->count);
    for (size_t p = 0; ok && p < source->plane_count; p++) {
        ok = source->planes[p].population == 0 || store_need_plane(to, t, source->planes[p].id);
    }
    return ok;
}

/* A snapshot takes the empty tables too, so that it can give each table the id that the slots know it by. */
static bool reserve_store_like(store *to, const store *from, bool empty_tables) {
    bool ok = reserve_slots_like(to, from) && names_reserve(to, from->name->carriers);
    for (size_t id = 1; ok && id < from->tables.count; id++) {
        ok = (from->tables.items[id]->count == 0 && !empty_tables) || reserve_table_like(to, from->tables.items[id]);
    }
    for (size_t id = 0; ok && id < from->storage_count; id++) {
        const storage *source = &from->storages[id];
        storage *s = &to->storages[id];
        if (s->dense) {
            size_t used =
                source->dense->count != 0 ? min_size(source->sparse.extent, from->entities.directory.count) : 0;
            ok = sparse_reserve(&to->blocks, s, 0, s->dense->held != 0 ? to->entities.capacity : used) &&
                 reserve_row_count(to, s->dense, source->dense->count);
        }
    }
    return ok;
}

static bool reserve_pile_like(memory *mem, value_vec *to, const value_vec *from) {
    return value_vec_reserve(mem, to, value_vec_count(from) - min_size(value_vec_count(from), value_vec_count(to)));
}

static void copy_planes(table *to, const table *from, size_t count) {
    for (size_t p = 0; p < to->plane_count; p++) {
        const uint64_t *source = count != 0 ? table_plane(from, to->planes[p].id) : NULL;
        size_t copied = source ? words_for(count) : 0;
        if (source) {
            memcpy(table_plane_at(to, p), source, copied * sizeof *source);
        }
        if (words_for(to->count) > copied) {
            memset(table_plane_at(to, p) + copied, 0, (words_for(to->count) - copied) * sizeof *source);
        }
        to->planes[p].population = source ? (uint32_t)table_population(from, to->planes[p].id) : 0;
    }
}

/* A NULL source is empty. */
static void copy_rows(staged_copy *move, table *to, const table *from) {
    uint32_t count = from ? from->count : 0;
    if (count == 0 && to->count == 0) {
        return;
    }
    for (size_t c = 0; c < to->column_count; c++) {
        staged_copy_values(move, to->shapes[c].type, to->columns[c], to->count, from ? from->columns[c] : NULL, count);
    }
    if (move->committing) {
        copy_planes(to, from, count);
        to->count = count;
    }
}

static void swap_table_ids(store *st, table *a, table *b) {
    uint32_t id = a->id;
    a->id = b->id;
    b->id = id;
    st->tables.items[a->id] = a;
    st->tables.items[b->id] = b;
    for (size_t i = 0; i < st->storage_count; i++) {
        if (storage_keeps_by_table(&st->storages[i])) {
            void *const **columns = st->storages[i].by_table.items;
            void *const *held = columns[a->id];
            columns[a->id] = columns[b->id];
            columns[b->id] = held;
        }
    }
}

/* The source's table with the same components, or NULL. `next` walks the source as the caller walks its own tables. */
static const table *counterpart(const store *from, const table *t, size_t *next) {
    for (; *next < from->ordered.count; ++*next) {
        int sign = table_compare(from->ordered.items[*next], t->ids, t->id_count);
        if (sign >= 0) {
            return sign == 0 ? from->ordered.items[(*next)++] : NULL;
        }
    }
    return NULL;
}

/* Slots hold table ids. Each table takes its counterpart's id if it can, and otherwise its rows' slots are mended. */
static void copy_slots(store *to, const store *from) {
    const entity_slots *source = &from->entities;
    weft_slot *slots = to->entities.directory.slots;
    memcpy(slots, source->directory.slots, source->directory.count * sizeof *slots);
    to->entities.directory.count = source->directory.count;
    to->entities.alive = source->alive;
    to->entities.free = source->free;
    for (size_t i = 0, next = 0; i < to->ordered.count; i++) {
        table *t = to->ordered.items[i];
        const table *like = counterpart(from, t, &next);
        if (like && like->id != t->id && like->id < to->tables.count) {
            swap_table_ids(to, t, to->tables.items[like->id]);
        }
    }
    for (size_t i = 0; i < to->ordered.count; i++) {
        const table *t = to->ordered.items[i];
        if (t->count != 0 && slots[table_entities(t)[0].index].table != t->id) {
            for (size_t row = 0; row < t->count; row++) {
                slots[table_entities(t)[row].index].table = t->id;
            }
        }
    }
}

static void index_sparse_rows(storage *s, bool present) {
    for (uint32_t row = 0; row < s->dense->count; row++) {
        s->sparse.rows[table_entities(s->dense)[row].index] = present ? row + 1 : 0;
    }
}

/* Shadows travel with their values, so what the host wrote through a pointer stays just as pending. */
static void copy_storage(staged_copy *move, storage *to, const storage *from) {
    if (to->dense && move->committing) {
        index_sparse_rows(to, false);
        copy_rows(move, to->dense, from->dense);
        index_sparse_rows(to, true);
    } else if (to->dense) {
        copy_rows(move, to->dense, from->dense);
    }
    if (move->committing) {
        to->carriers = from->carriers;
        atomic_store_explicit(&to->exposed, atomic_load(&from->exposed), memory_order_relaxed);
    }
}

static void copy_pile(staged_copy *move, value_vec *to, const value_vec *from) {
    staged_copy_values(move, to->type, to->items, value_vec_count(to), from->items, value_vec_count(from));
    if (move->committing && to->items) {
        to->room.cursor = to->items + value_vec_count(from) * to->type->size;
    }
}

static void copy_channel(staged_copy *move, channel *to, const channel *from) {
    copy_pile(move, &to->staged, &from->staged);
    copy_pile(move, &to->published, &from->published);
    if (move->committing) {
        to->first = from->first;
        to->recent = from->recent;
        for (size_t i = 0; i < to->readers.count; i++) {
            to->readers.items[i]->next = from->readers.items[i]->next;
        }
    }
}

/* Both of a staged copy's passes. */
static void copy_values(staged_copy *move, realm *to, const realm *from) {
    for (size_t i = 0, next = 0; i < to->store.ordered.count; i++) {
        table *t = to->store.ordered.items[i];
        copy_rows(move, t, counterpart(&from->store, t, &next));
    }
    for (size_t id = 0; id < to->store.storage_count; id++) {
        copy_storage(move, &to->store.storages[id], &from->store.storages[id]);
    }
    for (size_t i = 0; i < to->cells.count; i++) {
        cell *c = to->cells.items[i];
        const cell *source = from->cells.items[i];
        staged_copy_values(move, c->type, c->value, c->present, source->value, source->present);
        c->present = move->committing ? source->present : c->present;
    }
    for (size_t i = 0; i < to->channels.count; i++) {
        copy_channel(move, to->channels.items[i], from->channels.items[i]);
    }
}

bool state_reserve(staged_copy *move, weft_world *to, const weft_world *from) {
    bool ok = reserve_store_like(&to->realm.store, &from->realm.store, move->arena != NULL);
    for (size_t i = 0; ok && i < to->realm.channels.count; i++) {
        channel *ch = to->realm.channels.items[i];
        const channel *source = from->realm.channels.items[i];
        ok = reserve_pile_like(&to->mem, &ch->staged, &source->staged) &&
             reserve_pile_like(&to->mem, &ch->published, &source->published);
    }
    if (ok) {
        copy_values(move, &to->realm, &from->realm);
        ok = staged_copy_reserve(move);
    }
    if (!ok) {
        staged_copy_abort(move);
    }
    return ok;
}

void state_commit(staged_copy *move, weft_world *to, const weft_world *from) {
    store *st = &to->realm.store;
    staged_copy_commit(move);
    copy_values(move, &to->realm, &from->realm);
    copy_slots(st, &from->realm.store);
    names_rebuild(st);
    store_rank_tables(st);
    atomic_store_explicit(&st->exposed, atomic_load(&from->realm.store.exposed), memory_order_relaxed);
    st->version++;
    to->realm.staging = true;
    to->realm.now = weft_world_time(to);
}

weft_status state_copy(weft_world *to, const weft_world *from) {
    staged_copy move = {.mem = &to->mem};
    if (!state_reserve(&move, to, from)) {
        return WEFT_NO_MEMORY;
    }
    state_commit(&move, to, from);
    return WEFT_OK;
}
