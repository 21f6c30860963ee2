#include "store.h"

#include <stdlib.h>

bool store_init(store *st, memory *mem, memory *fixed, const store_layout *layout) {
    size_t count = layout->component_count;
    st->mem = st->blocks.mem = mem;
    st->layout = layout;
    st->components = NEW(fixed, component_store, count);
    st->holders = NEW(fixed, table_list, layout->ids.count);
    st->bundle_items = NEW(fixed, bundle_item, count);
    st->listed.items = NEW(fixed, component_store *, count);
    st->changed.items = NEW(fixed, component_store *, count);
    st->signature = NEW(fixed, uint32_t, 2 * count);
    bool ok = !atomic_load(&fixed->refused);
    size_t sparse_count = 0;
    for (uint32_t id = 0; ok && id < count; id++) {
        ok = component_init(mem, fixed, &st->components[id], layout, id);
        st->entities.looked_up = st->entities.looked_up || layout->components[id].looked_up;
        sparse_count += layout->components[id].sparse;
    }
    st->entities.hinted = sparse_count > MANY_BITSETS;
    return ok && entities_init(mem, &st->entities) && ARRAY_PUSH(mem, &st->tables, NULL) && store_table(st, NULL, 0);
}

void store_free(store *st) {
    for (size_t i = 0; i < st->ordered.count; i++) {
        table_destroy(st->mem, st->ordered.items[i]);
    }
    for (size_t id = 0; st->components && id < st->layout->component_count; id++) {
        component_free(st->mem, &st->components[id]);
    }
    for (size_t id = 0; st->holders && id < st->layout->ids.count; id++) {
        ARRAY_FREE(st->mem, &st->holders[id]);
    }
    column_memory_reclaim(&st->blocks);
    entities_free(st->mem, &st->entities);
    ARRAY_FREE(st->mem, &st->tables);
    ARRAY_FREE(st->mem, &st->ordered);
}

/* ---- Slots ---- */

bool extend_pooled_sparse_sets(store *st) {
    bool ok = true;
    for (size_t id = 0; ok && st->entities.pool_room != 0 && id < st->layout->component_count; id++) {
        component_store *c = &st->components[id];
        if (c->dense && c->dense->pool_room != 0) {
            ok = sparse_reserve_extent(st->mem, c, entities_capacity(&st->entities));
        }
    }
    return ok;
}

void store_flush(store *st) {
    if (st->entities.grown) {
        extend_pooled_sparse_sets(st);
    }
    if (st->entities.grown || st->entities.reserved != 0) {
        entities_flush(st->mem, &st->entities);
    }
}

bool store_reserve_slots(store *st, size_t count, bool pooled) {
    ASSERT(st->entities.reserved == 0);
    if (entities_have_room(&st->entities, count, pooled)) {
        return true;
    }
    if (!entities_grow(st->mem, &st->entities, count) || !extend_pooled_sparse_sets(st)) {
        entities_cancel_growth(st->mem, &st->entities);
        return false;
    }
    entities_flush(st->mem, &st->entities);
    return true;
}

/* ---- Lists of tables ---- */

size_t table_list_position(const table_list *list, const uint32_t *ids, size_t count) {
    size_t low = 0;
    size_t high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (table_compare(list->items[middle], ids, count) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void table_list_insert(table_list *list, table *t) {
    ASSERT(list->count < list->capacity);
    size_t at = table_list_position(list, t->ids, t->id_count);
    memmove((void *)(list->items + at + 1), (void *)(list->items + at), (list->count++ - at) * sizeof(table *));
    list->items[at] = t;
}

/* ---- Bitsets ---- */

static bool add_change_bitsets(store *st, table *t, const component_info *info) {
    bool ok = true;
    for (size_t i = 0; ok && i < info->change_ids.count; i++) {
        ok = store_need_bitset(st, t, info->change_ids.items[i]);
    }
    return ok;
}

bool store_add_bitset(store *st, table *t, uint32_t id) {
    id_kind kind = st->layout->ids.items[id].kind;
    if (kind == ID_COMPONENT) {
        const component_store *c = &st->components[id];
        ASSERT(c->info->sparse);
        if (!add_change_bitsets(st, t, c->info) || !st->observer.match(st->observer.user, t, c)) {
            return false;
        }
    }
    if (!ARRAY_RESERVE(st->mem, &st->holders[id], 1) || !table_add_bitset(st->mem, t, id, kind)) {
        return false;
    }
    table_list_insert(&st->holders[id], t);
    return true;
}

/* ---- The components of one entity ---- */

component_list store_list_components(store *st, weft_entity entity) {
    location at = store_locate(st, entity);
    const table *t = at.table;
    st->listed.count = 0;
    for (size_t i = 0; i < t->id_count; i++) {
        st->listed.items[st->listed.count++] = &st->components[t->ids[i]];
    }
    uint64_t hint = store_hint(st, t, entity);
    FOR_EACH_BITSET(id, t, hint) {
        if (id < st->layout->component_count && table_bit(t, id, at.row)) {
            st->listed.items[st->listed.count++] = &st->components[id];
        }
    }
    return st->listed;
}

component_walk store_walk_components(const store *st, weft_entity entity) {
    component_walk walk = {.store = st, .at = store_locate(st, entity)};
    if (walk.at.table) {
        walk.hint = store_hint(st, walk.at.table, entity);
        walk.bitset = table_next_bitset(walk.at.table, walk.hint, 0);
    }
    return walk;
}

/* Merges the table's components with the sparse ones. */
const component_store *component_walk_next(component_walk *walk) {
    const table *t = walk->at.table;
    while (t) {
        uint32_t id = walk->bitset;
        if (walk->column < t->id_count && t->ids[walk->column] < id) {
            return &walk->store->components[t->ids[walk->column++]];
        }
        if (id >= walk->store->layout->component_count) {
            break;
        }
        walk->bitset = table_next_bitset(t, walk->hint, id + 1);
        if (table_bit(t, id, walk->at.row)) {
            return &walk->store->components[id];
        }
    }
    return NULL;
}

/* ---- Tables ---- */

/* Gives a table the next id, in arrays that have room for it. */
static void number_table(store *st, table *t) {
    t->id = (uint32_t)st->tables.count;
    st->tables.items[st->tables.count++] = t;
    for (size_t id = 0; id < st->layout->component_count; id++) {
        component_store *c = &st->components[id];
        if (c->by_table.items) {
            c->by_table.items[t->id] = component_columns(c, t);
            c->by_table.count = st->tables.count;
        }
    }
}

static void prune_holders(store *st, uint32_t id) {
    table_list *list = &st->holders[id];
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i]->id != 0 && table_has(list->items[i], id)) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
    if (kept == 0) {
        ARRAY_FREE(st->mem, list);
    }
}

/* Makes everybody forget dropped bitsets, and the tables whose id is zero, which are about to be destroyed. */
static void forget_unnumbered_tables(store *st) {
    for (uint32_t id = 0; id < st->layout->ids.count; id++) {
        prune_holders(st, id);
    }
    st->observer.prune(st->observer.user);
}

static bool prepare_table(store *st, table *t) {
    bool ok = ARRAY_RESERVE(st->mem, &st->tables, 1) && ARRAY_RESERVE(st->mem, &st->ordered, 1);
    for (size_t i = 0; ok && i < t->id_count; i++) {
        ok = ARRAY_RESERVE(st->mem, &st->holders[t->ids[i]], 1) &&
             add_change_bitsets(st, t, st->components[t->ids[i]].info);
    }
    for (size_t id = 0; ok && id < st->layout->component_count; id++) {
        component_store *c = &st->components[id];
        ok = !c->by_table.items || ARRAY_RESERVE(st->mem, &c->by_table, 1);
    }
    return ok && st->observer.match(st->observer.user, t, NULL);
}

table *store_table(store *st, const uint32_t *ids, size_t count) {
    size_t at = table_list_position(&st->ordered, ids, count);
    if (at < st->ordered.count && table_compare(st->ordered.items[at], ids, count) == 0) {
        return st->ordered.items[at];
    }
    table *t = table_create(st->mem, st->layout->components, ids, count, st->layout->ids.count);
    if (!t || !prepare_table(st, t)) {
        forget_unnumbered_tables(st);
        table_destroy(st->mem, t);
        return NULL;
    }
    number_table(st, t);
    table_list_insert(&st->ordered, t);
    for (size_t i = 0; i < count; i++) {
        table_list_insert(&st->holders[t->ids[i]], t);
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

/* Sorts the table's ids together with the `toggled` ones in `signature`. An id that then stands twice cancels out. */
static table *find_toggled(store *st, const table *from, size_t toggled) {
    uint32_t *ids = st->signature;
    size_t total = toggled + from->id_count;
    memcpy(ids + toggled, from->ids, from->id_count * sizeof *ids);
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

/* The step to a table that differs by one component is remembered as an edge. */
table *store_table_toggled(store *st, table *from, component_list toggled) {
    size_t count = 0;
    for (size_t i = 0; i < toggled.count; i++) {
        if (!toggled.items[i]->info->sparse) {
            st->signature[count++] = toggled.items[i]->info->id;
        }
    }
    if (count != 1) {
        return count == 0 ? from : find_toggled(st, from, count);
    }
    if (!from->edges) {
        from->edges = NEW(st->mem, table *, from->id_limit);
        if (!from->edges) {
            return NULL;
        }
    }
    table **edge = &from->edges[st->signature[0]];
    if (!*edge) {
        *edge = find_toggled(st, from, 1);
    }
    return *edge;
}

void store_rank_tables(store *st) {
    for (size_t i = 0; !st->ranked && i < st->ordered.count; i++) {
        st->ordered.items[i]->rank = (uint32_t)i;
    }
    st->ranked = true;
}

/* The tables that stay are numbered anew from 1, and the others get the id 0 until all have forgotten them. */
void store_trim(store *st) {
    column_memory_reclaim(&st->blocks);
    st->tables.count = 1;
    for (size_t i = 0; i < st->ordered.count; i++) {
        table *t = st->ordered.items[i];
        t->id = 0;
        if (i == 0 || t->count != 0 || t->pool_room != 0) {
            number_table(st, t);
            table_trim(&st->blocks, t);
        }
        for (size_t row = 0; row < t->count; row++) {
            st->entities.index.slots[table_entities(t)[row].index].table = t->id;
        }
    }
    forget_unnumbered_tables(st);
    for (size_t i = 0; i < st->ordered.count; i++) {
        if (st->ordered.items[i]->id == 0) {
            table_destroy(st->mem, st->ordered.items[i]);
        }
    }
    st->ordered.count = st->tables.count - 1;
    memcpy((void *)st->ordered.items, (void *)(st->tables.items + 1), st->ordered.count * sizeof(table *));
    for (size_t id = 0; id < st->layout->component_count; id++) {
        component_trim(&st->blocks, &st->components[id]);
    }
    entities_trim(st->mem, &st->entities);
    st->ranked = false;
    st->version++;
}
