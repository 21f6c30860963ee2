#include "edit.h"

/* ---- Values ---- */

/* Where the values of a component that is being added go: after the last row of its sparse set or of the table. */
static row_ref unused_rows(const component_store *c, const table *to) {
    return (row_ref){component_columns(c, to), c->dense ? c->dense->count : to->count};
}

/* Copies the bundle's values to where they cannot be seen yet. This is the last step of an edit that can fail.
 * `rows` are those that it adds to, or NULL for a spawn. */
static bool copy_values_in(store *st, const bundle *b, const table *to, size_t count, const row_run *rows) {
    const bundle_item *item = b->items;
    bool ok = true;
    for (; ok && item != b->items + b->count; item += ok) {
        const component_store *c = item->component;
        if (item->action == BUNDLE_ADD) {
            ok = component_fill(st->mem, c, unused_rows(c, to), item->values, item->stride, count);
        } else if (item->action == BUNDLE_OVERWRITE) {
            row_ref at = component_ref(c, rows->table, rows->rows[0]);
            ok = component_stage(st->mem, c, at, item->values, c->info->column_count);
        }
    }
    while (!ok && item-- != b->items) {
        const component_store *c = item->component;
        if (item->action == BUNDLE_ADD) {
            component_drop(st->mem, c, unused_rows(c, to), count);
        } else if (item->action == BUNDLE_OVERWRITE) {
            component_unstage(st->mem, c, c->info->column_count);
        }
    }
    return ok;
}

/* Room for `count` more entities with a sparse component in table `to`. Their indexes are below `extent`. */
static bool reserve_sparse(store *st, component_store *c, table *to, size_t count, size_t extent, bool pooled) {
    if (!store_need_bitset(st, to, c->info->id)) {
        return false;
    }
    return !c->dense ||
           (sparse_reserve_extent(st->mem, c, extent) && table_reserve(&st->blocks, c->dense, count, pooled));
}

/* Records that entities, whose bits have been set, now have a sparse component. */
static void attach_sparse(store *st, component_store *c, const weft_entity *entities, size_t count) {
    uint64_t *hints = entities_hints(&st->entities);
    for (size_t i = 0; hints && i < count; i++) {
        hints[entities[i].index] |= id_hint(c->info->id);
    }
    c->count += count;
    if (c->dense) {
        sparse_append(c, entities, count);
    }
}

/* No row moves, but loops end all the same, so that a change of a component's `storage` cannot break a program. */
static void note_sparse_change(store *st, const component_store *c) {
    if (c->info->id >= RUNTIME_IDS) {
        st->version++;
    }
}

/* ---- Spawning ---- */

static component_list list_bundle(store *st, const bundle *b) {
    for (size_t i = 0; i < b->count; i++) {
        st->changed.items[i] = b->items[i].component;
    }
    return (component_list){st->changed.items, b->count};
}

static table *find_spawn_table(store *st, const bundle *b) {
    if (b->mark && b->mark->prefab_table) {
        return b->mark->prefab_table;
    }
    if (!weft_entity_is_null(b->source)) {
        return store_locate(st, b->source).table;
    }
    table *t = store_table_toggled(st, st->ordered.items[0], list_bundle(st, b));
    if (b->mark) {
        b->mark->prefab_table = t;
    }
    return t;
}

static bool is_pooled(const bundle *b) {
    return b->mark && b->mark->info->pool;
}

table *edit_reserve_spawn(store *st, const bundle *b, size_t count) {
    table *t = find_spawn_table(st, b);
    bool ok = t && table_reserve(&st->blocks, t, count, is_pooled(b));
    for (const bundle_item *item = b->items; ok && item != b->items + b->count; item++) {
        component_store *c = item->component;
        ok = (!c->info->sparse || reserve_sparse(st, c, t, count, entities_capacity(&st->entities), is_pooled(b))) &&
             (!item->disabled || store_need_bitset(st, t, c->info->disabled_id));
    }
    return ok ? t : NULL;
}

/* Writes the handles after a table's last row, and points their slots there. */
static void place_handles(store *st, table *t, entity_run run) {
    weft_entity *placed = table_entities(t) + t->count;
    if (run.entities) {
        cells_fill(placed, run.entities, run.stride, run.count, sizeof *placed);
    } else {
        for (size_t i = 0; i < run.count; i++) {
            placed[i] = entities_reserve(&st->entities);
        }
        store_flush(st);
    }
    weft_slot *slots = st->entities.index.slots;
    weft_slot slot = {.table = t->id, .row = t->count};
    WEFT_UNROLLED for (size_t i = 0; i < run.count; i++, slot.row++) {
        weft_entity entity = placed[i];
        ASSERT(entity.index < st->entities.index.count && slots[entity.index].table == 0);
        ASSERT(slots[entity.index].generation == entity.generation);
        slots[entity.index].table = slot.table;
        slots[entity.index].row = slot.row;
    }
    uint64_t *hints = entities_hints(&st->entities);
    for (size_t i = 0; hints && i < run.count; i++) {
        hints[placed[i].index] = 0;
    }
}

weft_status edit_spawn(store *st, bundle *b, entity_run *run, weft_entity *out) {
    change spawned = {.kind = CHANGE_SPAWN, .components = list_bundle(st, b), .source = b->source, .parent = b->parent};
    bool heard = listeners_want(&st->listeners, &spawned);
    if (heard && run->entities && change_runs_hooks(&spawned)) {
        run->count = 1;
    }
    size_t count = spawned.count = run->count;
    bool has_slots = run->entities || store_reserve_slots(st, count, is_pooled(b));
    table *t = has_slots && !b->reserved ? edit_reserve_spawn(st, b, count) : b->reserved;
    if (t && count == 0) {
        return WEFT_OK;
    }
    if (!t || (heard && !listeners_reserve(&st->listeners, &spawned)) || !copy_values_in(st, b, t, count, NULL)) {
        return WEFT_NO_MEMORY;
    }

    place_handles(st, t, *run);
    spawned.entities = table_entities(t) + t->count;
    for (const bundle_item *item = b->items; item != b->items + b->count; item++) {
        if (item->component->info->sparse) {
            table_flip_bits(t, item->component->info->id, t->count, count, true);
            attach_sparse(st, item->component, spawned.entities, count);
        }
        if (item->disabled) {
            table_flip_bits(t, item->component->info->disabled_id, t->count, count, true);
        }
    }
    t->count += (uint32_t)count;
    st->entities.alive += count;
    st->version++;
    if (b->mark && run->entities) {
        ASSERT(b->mark->queued >= count);
        b->mark->queued -= count;
    }
    if (out) {
        memcpy(out, spawned.entities, count * sizeof *out);
    }
    if (heard) {
        listeners_notify(&st->listeners, &spawned);
    }
    return WEFT_OK;
}

/* ---- Adding and removing ---- */

/* Whether the rows have a component. It shortens the run to those that agree with the first. */
static bool rows_have(row_run *rows, const component_store *c) {
    return c->info->sparse ? rows_keep_alike(rows, c->info->id) : table_has(rows->table, c->info->id);
}

/* Decides what becomes of each item, and returns the components that are new to the rows. What those require joins the
 * bundle with its default, but never overwrites. Only one value at a time can be staged for an overwrite. */
static component_list choose_actions(store *st, bundle *b, row_run *rows, bool overwrite) {
    component_list added = {st->changed.items, 0};
    size_t given = b->count;
    for (size_t i = 0; i < b->count; i++) {
        bundle_item *item = &b->items[i];
        const component_info *info = item->component->info;
        if (!rows_have(rows, item->component)) {
            item->action = BUNDLE_ADD;
            added.items[added.count++] = item->component;
            for (size_t r = 0; !b->exact && r < info->required.count; r++) {
                component_store *required = &st->components[info->required.items[r]];
                if (!bundle_has(b, required)) {
                    bundle_put(b, required, NULL, 0);
                }
            }
        } else if (overwrite && i < given && info->type) {
            item->action = BUNDLE_OVERWRITE;
            rows->count = 1;
        } else {
            item->action = BUNDLE_SKIP;
        }
    }
    return added;
}

/* Settles how many rows an add or a remove takes, and reserves their move. Returns the table that they end in. */
static table *reserve_move(store *st, row_run *rows, change *coming, bool heard) {
    if (heard && change_runs_hooks(coming)) {
        rows->count = 1;
    }
    coming->entities = rows->entities;
    coming->count = rows->count;
    table *to = store_table_toggled(st, rows->table, coming->components);
    bool ok = to && (to == rows->table || rows_reserve(st, rows, to)) &&
              (!heard || listeners_reserve(&st->listeners, coming));
    return ok ? to : NULL;
}

static bool reserve_added_sparse(store *st, const row_run *rows, component_list added, table *to) {
    for (size_t i = 0; i < added.count; i++) {
        component_store *c = added.items[i];
        uint32_t highest = 0;
        for (size_t k = 0; c->dense && k < rows->count; k++) {
            highest = rows->entities[k].index > highest ? rows->entities[k].index : highest;
        }
        if (c->info->sparse && !reserve_sparse(st, c, to, rows->count, (size_t)highest + 1, false)) {
            return false;
        }
    }
    return true;
}

static void announce_overwrite(store *st, component_store *c, const weft_entity *entity, bool altered) {
    change set = {.kind = CHANGE_SET, .entities = entity, .count = 1, .components = {&c, 1}, .altered = altered};
    if (listeners_want(&st->listeners, &set)) {
        listeners_notify(&st->listeners, &set);
    }
}

/* Most sets overwrite one value that owns nothing and has no shadow. That cannot fail, so it needs no staging. */
bool edit_set_in_place(store *st, component_store *c, weft_entity entity, const void *value) {
    if (!value || !c->info->type || c->info->type->owns || c->info->shadowed) {
        return false;
    }
    location at = store_locate(st, entity);
    if (!at.table || !component_in_row(c, at.table, at.row)) {
        return false;
    }
    component_scatter(c, component_ref(c, at.table, at.row), value);
    announce_overwrite(st, c, &entity, false);
    return true;
}

static weft_status refuse_stale(entity_run *run) {
    run->count = 1;
    return WEFT_STALE_ENTITY;
}

weft_status edit_add(store *st, bundle *b, entity_run *run, bool overwrite) {
    row_run rows;
    if (!rows_select(st, *run, &rows)) {
        return refuse_stale(run);
    }
    change added = {.kind = CHANGE_ADD, .components = choose_actions(st, b, &rows, overwrite)};
    bool heard = listeners_want(&st->listeners, &added);
    table *to = reserve_move(st, &rows, &added, heard);
    run->count = rows.count;
    if (!to || !reserve_added_sparse(st, &rows, added.components, to) ||
        !copy_values_in(st, b, to, rows.count, &rows)) {
        return WEFT_NO_MEMORY;
    }

    if (to != rows.table) {
        rows_move(st, &rows, to);
    }
    for (bundle_item *item = b->items; item != b->items + b->count; item++) {
        component_store *c = item->component;
        if (item->action == BUNDLE_OVERWRITE) {
            item->altered = component_overwrite(st->mem, c, component_ref(c, to, rows.rows[0]), c->info->column_count);
        } else if (item->action == BUNDLE_ADD && c->info->sparse) {
            rows_flip_bits(&rows, c->info->id, true);
            attach_sparse(st, c, rows.entities, rows.count);
            note_sparse_change(st, c);
        }
    }
    if (heard) {
        listeners_notify(&st->listeners, &added);
    }
    for (const bundle_item *item = b->items; item != b->items + b->count; item++) {
        if (item->action == BUNDLE_OVERWRITE) {
            announce_overwrite(st, item->component, rows.entities, item->altered);
        }
    }
    return WEFT_OK;
}

/* Frees the rows' values of a component, and clears their bits. A table component's columns go with the move. */
static void detach(store *st, component_store *c, const row_run *rows) {
    const component_info *info = c->info;
    if (c->dense) {
        for (size_t i = 0; i < rows->count; i++) {
            sparse_erase(st->mem, c, rows->entities[i]);
        }
    } else if (component_owns(c)) {
        for (size_t i = 0; i < rows->count; i++) {
            component_drop(st->mem, c, component_ref(c, rows->table, rows->rows[i]), 1);
        }
    }
    for (size_t i = 0; info->component->toggle && i < rows->count; i++) {
        table_put_bit(rows->table, info->disabled_id, rows->rows[i], false);
    }
    if (info->sparse) {
        rows_flip_bits(rows, info->id, false);
        c->count -= rows->count;
        note_sparse_change(st, c);
    }
}

weft_status edit_remove(store *st, const bundle *b, entity_run *run) {
    row_run rows;
    if (!rows_select(st, *run, &rows)) {
        return refuse_stale(run);
    }
    change removed = {.kind = CHANGE_REMOVE, .components.items = st->changed.items};
    for (size_t i = 0; i < b->count; i++) {
        if (rows_have(&rows, b->items[i].component)) {
            removed.components.items[removed.components.count++] = b->items[i].component;
        }
    }
    bool heard = listeners_want(&st->listeners, &removed);
    table *to = reserve_move(st, &rows, &removed, heard);
    run->count = rows.count;
    if (!to) {
        return WEFT_NO_MEMORY;
    }

    if (heard) {
        listeners_notify(&st->listeners, &removed);
    }
    for (size_t i = 0; i < removed.components.count; i++) {
        detach(st, removed.components.items[i], &rows);
    }
    if (to != rows.table) {
        rows_move(st, &rows, to);
    }
    return WEFT_OK;
}

weft_status edit_add_one(store *st, component_store *c, weft_entity entity, const void *value, bool overwrite) {
    bundle b = bundle_start(st);
    bundle_put(&b, c, value, 0);
    entity_run run = run_of_one(&entity);
    return edit_add(st, &b, &run, overwrite);
}

weft_status edit_remove_one(store *st, component_store *c, weft_entity entity) {
    bundle b = bundle_start(st);
    bundle_put(&b, c, NULL, 0);
    entity_run run = run_of_one(&entity);
    return edit_remove(st, &b, &run);
}

/* ---- Destroying ---- */

/* Lists in `st->listed` those of the rows' components that a destroy must attend to, and shortens the run to the rows
 * that agree on them. Sparse tags that nobody listens to, such as marks, need no more than moving their bits. */
static component_list list_destroyed(store *st, row_run *rows) {
    const table *t = rows->table;
    component_list listed = {st->listed.items, 0};
    for (size_t i = 0; i < t->id_count; i++) {
        listed.items[listed.count++] = &st->components[t->ids[i]];
    }
    uint64_t hint = rows_hint(st, rows);
    FOR_EACH_BITSET(id, t, hint) {
        component_store *c = id < st->layout->component_count ? &st->components[id] : NULL;
        if (c && (c->dense || (c->observed & CHANGE_BIT(CHANGE_DESTROY)) != 0) && rows_have(rows, c)) {
            listed.items[listed.count++] = c;
        }
    }
    return listed;
}

weft_status edit_destroy(store *st, entity_run *run) {
    row_run rows;
    if (!rows_select(st, *run, &rows)) {
        return refuse_stale(run);
    }
    change destroyed = {.kind = CHANGE_DESTROY, .entities = rows.entities, .components = list_destroyed(st, &rows)};
    bool heard = listeners_want(&st->listeners, &destroyed);
    if (heard && (change_runs_hooks(&destroyed) || table_bit(rows.table, HIERARCHY_ID, rows.rows[0]))) {
        rows.count = 1; /* a later entity of the run may have children */
    }
    run->count = destroyed.count = rows.count;
    if (heard && !listeners_reserve(&st->listeners, &destroyed)) {
        return WEFT_NO_MEMORY;
    }

    if (heard) {
        listeners_notify(&st->listeners, &destroyed);
    }
    for (size_t k = rows.table->id_count; k < destroyed.components.count; k++) {
        for (size_t i = 0; destroyed.components.items[k]->dense && i < rows.count; i++) {
            sparse_erase(st->mem, destroyed.components.items[k], rows.entities[i]);
        }
    }
    for (size_t i = 0; rows.table->owns && i < rows.count; i++) {
        table_drop_rows(st->mem, rows.table, rows.rows[i], 1);
    }
    rows_move(st, &rows, NULL);
    return WEFT_OK;
}

/* `st->changed` lists the components whose tally is not zero. */
void edit_count_destroy(store *st, weft_entity entity) {
    component_list listed = store_list_components(st, entity);
    for (size_t i = 0; i < listed.count; i++) {
        if (listed.items[i]->tally++ == 0) {
            st->changed.items[st->changed.count++] = listed.items[i];
        }
    }
}

bool edit_reserve_destroys(store *st, size_t count) {
    bool ok = listeners_reserve(&st->listeners, &(change){.kind = CHANGE_DESTROY, .count = count});
    while (st->changed.count != 0) {
        component_store *c = st->changed.items[--st->changed.count];
        change coming = {.kind = CHANGE_DESTROY, .count = c->tally, .components = {&c, 1}};
        ok = ok && listeners_reserve(&st->listeners, &coming);
        c->tally = 0;
    }
    return ok;
}

/* ---- Flags ---- */

static void announce_flag(store *st, change_kind kind, weft_entity entity, component_list components) {
    st->version += VERSION_FLAG;
    change flagged = {.kind = kind, .entities = &entity, .count = 1, .components = components};
    if (listeners_want(&st->listeners, &flagged)) {
        listeners_notify(&st->listeners, &flagged);
    }
}

weft_status edit_enable(store *st, component_store *c, weft_entity entity, bool enabled) {
    ASSERT(c->info->component->toggle);
    location at = store_locate(st, entity);
    if (!at.table) {
        return WEFT_STALE_ENTITY;
    }
    if (!component_in_row(c, at.table, at.row)) {
        return WEFT_NOT_FOUND;
    }
    if (!enabled && !store_need_bitset(st, at.table, c->info->disabled_id)) {
        return WEFT_NO_MEMORY;
    }
    bool was_enabled = !table_put_bit(at.table, c->info->disabled_id, at.row, !enabled);
    if (was_enabled != enabled) {
        announce_flag(st, enabled ? CHANGE_ENABLE : CHANGE_DISABLE, entity, (component_list){&c, 1});
    }
    return WEFT_OK;
}

weft_status edit_activate(store *st, weft_entity entity, bool active) {
    component_store *inactive = &st->components[INACTIVE_ID];
    size_t before = inactive->count;
    weft_status status =
        active ? edit_remove_one(st, inactive, entity) : edit_add_one(st, inactive, entity, NULL, false);
    if (inactive->count != before) {
        announce_flag(st, active ? CHANGE_ACTIVATE : CHANGE_DEACTIVATE, entity, store_list_components(st, entity));
    }
    return status;
}
