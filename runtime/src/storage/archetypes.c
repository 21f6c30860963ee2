/* The store's set of tables: finding, making and removing them, and keeping searches and lookups in step. */
#include "store.h"

#include <stdlib.h>

size_t store_position(const store *st, const uint32_t *ids, size_t count) {
    size_t low = 0;
    size_t high = st->ordered.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (table_compare(st->ordered.items[middle], ids, count) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool add_watch_planes(store *st, table *t, const storage *s) {
    for (size_t i = 0; i < s->watches.count; i++) {
        if (!store_need_plane(st, t, s->watches.items[i].plane)) {
            return false;
        }
    }
    return true;
}

static bool add_sparse_plane(store *st, table *t, const storage *s) {
    bool ok = add_watch_planes(st, t, s);
    for (size_t i = 0; ok && i < st->searches.count; i++) {
        weft_query_state *search = st->searches.items[i];
        ok = !search_requires(search, s) || ARRAY_RESERVE(st->mem, &search->bindings, search->stride);
    }
    ok = ok && table_add_plane(st->mem, t, storage_id(s), true);
    for (size_t i = 0; ok && i < st->searches.count; i++) {
        if (search_requires(st->searches.items[i], s) && search_accepts(st->searches.items[i], t)) {
            search_admit(st->searches.items[i], t);
            st->version++;
        }
    }
    return ok;
}

bool store_add_plane(store *st, table *t, uint32_t id) {
    id_meaning *meaning = &st->ids.items[id];
    if (meaning->kind == ID_COMPONENT) {
        return add_sparse_plane(st, t, meaning->about);
    }
    if (meaning->kind == ID_DISABLED) {
        return table_add_plane(st->mem, t, id, true);
    }
    return ARRAY_RESERVE(st->mem, &meaning->holders, 1) && table_add_plane(st->mem, t, id, false) &&
           ARRAY_PUSH(st->mem, &meaning->holders, t);
}

/* Forgets the holders of planes whose table has no number: they are about to be destroyed. */
static void prune_holders(store *st) {
    for (size_t id = st->storage_count; id < st->ids.count; id++) {
        id_meaning *meaning = &st->ids.items[id];
        size_t kept = 0;
        for (size_t i = 0; i < meaning->holders.count; i++) {
            if (meaning->holders.items[i]->id != 0) {
                meaning->holders.items[kept++] = meaning->holders.items[i];
            }
        }
        meaning->holders.count = kept;
    }
}

static bool reserve_admission(store *st, table *t) {
    bool ok = ARRAY_RESERVE(st->mem, &st->tables, 1) && ARRAY_RESERVE(st->mem, &st->ordered, 1);
    for (size_t i = 0; ok && i < t->id_count; i++) {
        ok = add_watch_planes(st, t, &st->storages[t->ids[i]]);
    }
    for (size_t id = 0; ok && id < st->storage_count; id++) {
        ok = !storage_keeps_by_table(&st->storages[id]) || ARRAY_RESERVE(st->mem, &st->storages[id].by_table, 1);
    }
    for (size_t i = 0; ok && i < st->searches.count; i++) {
        weft_query_state *search = st->searches.items[i];
        ok = !search_accepts(search, t) || ARRAY_RESERVE(st->mem, &search->bindings, search->stride);
    }
    return ok;
}

/* Gives a table the next id, in arrays that have room for it. */
static void number_table(store *st, table *t) {
    t->id = (uint32_t)st->tables.count;
    st->tables.items[st->tables.count++] = t;
    for (size_t id = 0; id < st->storage_count; id++) {
        storage *s = &st->storages[id];
        if (storage_keeps_by_table(s)) {
            s->by_table.items[t->id] = t->place[id] != 0 ? t->columns + t->place[id] : NULL;
            s->by_table.count = st->tables.count;
        }
    }
}

table *store_table(store *st, const uint32_t *ids, size_t count) {
    size_t at = store_position(st, ids, count);
    if (at < st->ordered.count && table_compare(st->ordered.items[at], ids, count) == 0) {
        return st->ordered.items[at];
    }
    for (size_t i = 0; i < count; i++) {
        st->layouts.items[i] = &st->storages[ids[i]].layout;
    }
    table *t = table_create(&st->blocks, st->layouts.items, count, st->ids.count);
    if (!t || !reserve_admission(st, t)) {
        prune_holders(st);
        table_destroy(&st->blocks, t);
        return NULL;
    }
    number_table(st, t);
    table **ordered = st->ordered.items + at;
    memmove((void *)(ordered + 1), (void *)ordered, (st->ordered.count++ - at) * sizeof(table *));
    *ordered = t;
    for (size_t i = 0; i < st->searches.count; i++) {
        if (search_accepts(st->searches.items[i], t)) {
            search_admit(st->searches.items[i], t);
        }
    }
    st->ranked = false;
    st->version++;
    return t;
}

static int compare_ids(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

/* Sorted together, an id that is on both sides stands twice, and cancels. */
static table *find_flipped(store *st, const table *from) {
    uint32_t *ids = st->signature.items;
    size_t total = st->signature.count + from->id_count;
    memcpy(ids + st->signature.count, from->ids, from->id_count * sizeof *ids);
    qsort(ids, total, sizeof *ids, compare_ids);
    size_t count = 0;
    for (size_t i = 0; i < total; i++) {
        if (i + 1 < total && ids[i] == ids[i + 1]) {
            i++;
        } else {
            ids[count++] = ids[i];
        }
    }
    return store_table(st, ids, count);
}

table *store_table_flipped(store *st, table *from) {
    if (st->signature.count != 1) {
        return st->signature.count == 0 ? from : find_flipped(st, from);
    }
    uint32_t id = st->signature.items[0];
    if (!from->edges) {
        from->edges = NEW(st->mem, table *, from->place_count);
    }
    if (from->edges && !from->edges[id]) {
        from->edges[id] = find_flipped(st, from);
    }
    return from->edges ? from->edges[id] : NULL;
}

void store_rank_tables(store *st) {
    for (size_t i = 0; !st->ranked && i < st->ordered.count; i++) {
        st->ordered.items[i]->rank = (uint32_t)i;
    }
    st->ranked = true;
}

void store_list_row(store *st, const table *t, size_t row) {
    st->listed.count = 0;
    for (size_t i = 0; i < t->id_count; i++) {
        st->listed.items[st->listed.count++] = &st->storages[t->ids[i]];
    }
    for (size_t p = 0; p < t->plane_count && t->planes[p].id < st->storage_count; p++) {
        if (bit_at(table_plane_at(t, p), row)) {
            st->listed.items[st->listed.count++] = &st->storages[t->planes[p].id];
        }
    }
}

/* Trims the tables that stay and numbers them from 1, and the others 0. */
static void renumber_tables(store *st) {
    st->tables.count = 1;
    for (size_t i = 0; i < st->ordered.count; i++) {
        table *t = st->ordered.items[i];
        t->id = 0;
        if (i == 0 || t->count != 0 || t->held != 0) {
            number_table(st, t);
            table_trim(&st->blocks, t);
        }
        for (size_t row = 0; row < t->count; row++) {
            st->entities.directory.slots[table_entities(t)[row].index].table = t->id;
        }
    }
}

void store_trim(store *st) {
    depot_clear(&st->blocks);
    renumber_tables(st);
    prune_holders(st);
    for (size_t i = 0; i < st->searches.count; i++) {
        search_prune(st->searches.items[i]);
    }
    for (size_t i = 0; i < st->blueprints.count; i++) {
        blueprint *b = &st->blueprints.items[i];
        b->home = b->pool ? b->home : NULL;
    }
    size_t kept = 0;
    for (size_t i = 0; i < st->ordered.count; i++) {
        table *t = st->ordered.items[i];
        if (t->id == 0) {
            table_destroy(&st->blocks, t);
        } else {
            st->ordered.items[kept++] = t;
        }
    }
    st->ordered.count = kept;
    for (size_t id = 0; id < st->storage_count; id++) {
        storage_trim(&st->blocks, &st->storages[id]);
    }
    entities_trim(st->mem, &st->entities);
    st->ranked = false;
    st->version++;
}
