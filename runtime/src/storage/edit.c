#include "edit.h"

#include "changes.h"

void edit_stage_removal(store *st, storage *s) {
    if (!s->staged) {
        s->staged = true;
        s->fresh = false;
        st->staged.items[st->staged.count++] = s;
    }
}

static inline void empty_stage(store *st, const storage *s) {
    if (s->type && s->type->owns) {
        values_drop(st->mem, s->type, s->stage, 1);
        values_drop(st->mem, s->type, s->twin, s->twin ? 1 : 0);
    }
}

void edit_stage(store *st, storage *s, const void *value) {
    edit_stage_removal(st, s);
    empty_stage(st, s);
    if (s->type && !(value_copy(st->mem, s->type, s->stage, value) &&
                     (!s->twin || value_copy(st->mem, s->type, s->twin, s->stage)))) {
        st->stage_failed = true;
    }
}

/* Between edits, a stage owns nothing. */
void edit_unstage(store *st) {
    for (size_t i = 0; i < st->staged.count; i++) {
        storage *s = st->staged.items[i];
        s->staged = false;
        empty_stage(st, s);
    }
    st->staged.count = 0;
    st->stage_failed = false;
}

static weft_status end_edit(store *st, weft_status status) {
    edit_unstage(st);
    return status;
}

static void move_stage_in(storage *s, spot at) {
    spot_write(s, at, s->stage);
    if (s->type->owns) {
        memset(s->stage, 0, s->type->size);
    }
}

bool edit_overwrite(store *st, storage *s, spot at, const void *value) {
    if (!value_copy(st->mem, s->type, s->stage, value)) {
        return false;
    }
    spot_drop(st->mem, s, at, s->width);
    move_stage_in(s, at);
    return true;
}

bool edit_reserve_planes(store *st, const table *from, size_t row, table *to) {
    for (size_t p = 0; p < from->plane_count; p++) {
        uint32_t id = from->planes[p].id;
        if (to->place[id] == 0 && bit_at(table_plane_at(from, p), row) && !store_add_plane(st, to, id)) {
            return false;
        }
    }
    return true;
}

static inline bool reserve_move(store *st, const table *from, size_t row, table *to) {
    return to && (to == from || (table_reserve(&st->blocks, to, 1) && edit_reserve_planes(st, from, row, to)));
}

static inline void vacate_row(store *st, table *t, uint32_t row) {
    table_remove(t, row);
    if (row < t->count) {
        st->entities.directory.slots[table_entities(t)[row].index].row = row;
    }
    st->version++;
}

static inline void move_reserved(store *st, weft_slot *slot, table *from, table *to) {
    if (to != from) {
        uint32_t row = slot->row;
        slot->row = table_carry(from, row, to);
        slot->table = to->id;
        vacate_row(st, from, row);
    }
}

/* No row moves, but loops end all the same, so that a change of `storage` cannot break a program. */
static inline void note_sparse_change(store *st, const storage *s) {
    st->version += storage_id(s) >= RUNTIME_IDS ? 1 : 0;
}

/* Gives a row its staged value of a component that it did not have. */
static void attach_staged(store *st, storage *s, table *t, size_t row) {
    if (s->is_sparse) {
        table_put(t, storage_id(s), row, true);
        s->carriers++;
        note_sparse_change(st, s);
    }
    if (s->dense) {
        sparse_insert(s, table_entities(t)[row]);
    }
    if (s->type) {
        move_stage_in(s, storage_spot(s, t, row));
    }
    changes_mark_edited(st, s, t, row);
}

void edit_place(store *st, weft_entity entity, table *home) {
    weft_slot *slot = &st->entities.directory.slots[entity.index];
    slot->table = home->id;
    slot->row = table_append(home, entity);
    st->entities.alive++;
    st->version++;
    for (size_t i = 0; i < st->staged.count; i++) {
        st->staged.items[i]->fresh = true;
        attach_staged(st, st->staged.items[i], home, slot->row);
    }
}

void edit_announce(store *st, unsigned notice, weft_entity entity, weft_entity source) {
    for (size_t i = 0; (st->notices >> notice & 1) != 0 && i < st->staged.count; i++) {
        if (st->staged.items[i]->fresh) {
            store_notify(st, notice, st->staged.items[i], entity, source);
        }
    }
}

/* Decides which staged components are new to a row, stages what those require, and lists the table ones. */
static void find_fresh(store *st, const table *t, size_t row) {
    st->signature.count = 0;
    for (size_t i = 0; i < st->staged.count; i++) {
        storage *s = st->staged.items[i];
        s->fresh = !storage_in_row(s, t, row);
        for (size_t r = 0; s->fresh && r < s->required.count; r++) {
            storage *required = s->required.items[r];
            if (!required->staged && !storage_in_row(required, t, row)) {
                edit_stage(st, required, NULL);
            }
        }
        if (s->fresh && !s->is_sparse) {
            st->signature.items[st->signature.count++] = storage_id(s);
        }
    }
}

static bool reserve_fresh_sparse(store *st, weft_entity entity, table *to) {
    for (size_t i = 0; i < st->staged.count; i++) {
        storage *s = st->staged.items[i];
        if (s->fresh && s->is_sparse &&
            !(store_need_plane(st, to, storage_id(s)) &&
              (!s->dense || sparse_reserve(&st->blocks, s, 1, (size_t)entity.index + 1)))) {
            return false;
        }
    }
    return true;
}

weft_status edit_add(store *st, weft_entity entity, bool overwrite) {
    weft_slot *slot = store_slot(st, entity);
    if (!slot) {
        return end_edit(st, WEFT_STALE_ENTITY);
    }
    table *from = slot_table(st, slot);
    find_fresh(st, from, slot->row);
    table *to = st->stage_failed ? NULL : store_table_flipped(st, from);
    if (!reserve_move(st, from, slot->row, to) || !reserve_fresh_sparse(st, entity, to)) {
        return end_edit(st, WEFT_NO_MEMORY);
    }
    move_reserved(st, slot, from, to);
    for (size_t i = 0; i < st->staged.count; i++) {
        storage *s = st->staged.items[i];
        if (s->fresh) {
            attach_staged(st, s, to, slot->row);
        } else if (overwrite && s->type) {
            spot at = storage_spot(s, to, slot->row);
            spot_drop(st->mem, s, at, s->width);
            move_stage_in(s, at);
            changes_mark_edited(st, s, to, slot->row);
        } else {
            empty_stage(st, s); /* a hook's store goes through it */
        }
    }
    edit_announce(st, WEFT_HOOK_ADD, entity, weft_entity_null());
    return end_edit(st, WEFT_OK);
}

/* Frees a row's value of a component and clears its bits. A table component's columns go with the move. */
static void detach(store *st, storage *s, table *t, size_t row) {
    if (s->dense) {
        sparse_erase(st->mem, s, table_entities(t)[row]);
    } else if (s->type) {
        spot_drop(st->mem, s, storage_spot(s, t, row), s->layout.column_count);
    }
    if (s->is_sparse) {
        table_put(t, storage_id(s), row, false);
        s->carriers--;
        note_sparse_change(st, s);
    }
    if (s->component->toggle) {
        table_put(t, s->off_plane, row, false);
    }
    for (size_t i = 0; i < s->watches.count; i++) {
        table_put(t, s->watches.items[i].plane, row, false);
    }
}

/* Remove hooks may write watched values, and so set bits that the move must be able to carry. */
static bool reserve_watch_planes(store *st, const table *from, table *to) {
    for (size_t p = 0; (st->notices >> WEFT_HOOK_REMOVE & 1) != 0 && p < from->plane_count; p++) {
        if (!from->planes[p].counted && !store_need_plane(st, to, from->planes[p].id)) {
            return false;
        }
    }
    return true;
}

weft_status edit_remove(store *st, weft_entity entity) {
    weft_slot *slot = store_slot(st, entity);
    if (!slot) {
        return end_edit(st, WEFT_STALE_ENTITY);
    }
    table *from = slot_table(st, slot);
    st->signature.count = 0;
    for (size_t i = 0; i < st->staged.count; i++) {
        storage *s = st->staged.items[i];
        s->fresh = storage_in_row(s, from, slot->row);
        if (s->fresh && !s->is_sparse) {
            st->signature.items[st->signature.count++] = storage_id(s);
        }
    }
    table *to = store_table_flipped(st, from);
    if (!reserve_move(st, from, slot->row, to) || !reserve_watch_planes(st, from, to)) {
        return end_edit(st, WEFT_NO_MEMORY);
    }
    edit_announce(st, WEFT_HOOK_REMOVE, entity, weft_entity_null());
    slot = &st->entities.directory.slots[entity.index]; /* a hook that spawns may have moved the slots */
    for (size_t i = 0; i < st->staged.count; i++) {
        if (st->staged.items[i]->fresh) {
            detach(st, st->staged.items[i], from, slot->row);
        }
    }
    move_reserved(st, slot, from, to);
    return end_edit(st, WEFT_OK);
}

/* Adds or removes a plain component that has no sparse set, short of writing its value. */
WEFT_INLINE bool flip_plain(store *st, storage *s, weft_slot *slot, bool wanted) {
    table *from = slot_table(st, slot);
    uint32_t id = storage_id(s);
    if (s->is_sparse) {
        if (wanted && !store_need_plane(st, from, id)) {
            return false;
        }
        if (table_put(from, id, slot->row, wanted) != wanted) {
            s->carriers += wanted ? 1 : SIZE_MAX;
            note_sparse_change(st, s);
        }
        return true;
    }
    if ((from->place[id] != 0) == wanted) {
        return true;
    }
    table *to = from->edges ? from->edges[id] : NULL;
    if (!to) {
        st->signature.items[0] = id;
        st->signature.count = 1;
        to = store_table_flipped(st, from);
    }
    if (!reserve_move(st, from, slot->row, to)) {
        return false;
    }
    move_reserved(st, slot, from, to);
    return true;
}

weft_status edit_add_one(store *st, storage *s, weft_entity entity, const void *value, bool overwrite) {
    weft_slot *slot = store_slot(st, entity);
    if (!slot) {
        return WEFT_STALE_ENTITY;
    }
    if (!overwrite && storage_in_row(s, slot_table(st, slot), slot->row)) {
        return WEFT_OK;
    }
    if (!s->plain || s->dense) {
        edit_stage(st, s, value);
        return edit_add(st, entity, true);
    }
    if (s->type) {
        value_copy(st->mem, s->type, s->stage, value);
    }
    if (!flip_plain(st, s, slot, true)) {
        return WEFT_NO_MEMORY;
    }
    spot_write(s, storage_spot(s, slot_table(st, slot), slot->row), s->stage);
    return WEFT_OK;
}

weft_status edit_remove_one(store *st, storage *s, weft_entity entity) {
    weft_slot *slot = store_slot(st, entity);
    if (slot && s->plain && !s->dense) {
        return flip_plain(st, s, slot, false) ? WEFT_OK : WEFT_NO_MEMORY;
    }
    edit_stage_removal(st, s);
    return edit_remove(st, entity);
}

void edit_erase(store *st, weft_entity entity) {
    weft_slot *slot = &st->entities.directory.slots[entity.index];
    table *t = slot_table(st, slot);
    for (size_t p = 0; p < t->plane_count && t->planes[p].id < st->storage_count; p++) {
        storage *s = &st->storages[t->planes[p].id];
        if (bit_at(table_plane_at(t, p), slot->row)) {
            s->carriers--;
            if (s->dense) {
                sparse_erase(st->mem, s, entity);
            }
        }
    }
    if (t->owns) {
        table_drop_rows(st->mem, t, slot->row, 1);
    }
    vacate_row(st, t, slot->row);
    entities_release(&st->entities, entity);
    st->entities.alive--;
}

weft_status edit_enable(store *st, storage *s, weft_entity entity, bool enabled) {
    const weft_slot *slot = store_slot(st, entity);
    if (!slot) {
        return WEFT_STALE_ENTITY;
    }
    table *t = slot_table(st, slot);
    if (!storage_in_row(s, t, slot->row)) {
        return WEFT_NOT_FOUND;
    }
    if (!enabled && !store_need_plane(st, t, s->off_plane)) {
        return WEFT_NO_MEMORY;
    }
    if (table_put(t, s->off_plane, slot->row, !enabled) == enabled) {
        st->version += VERSION_FLAG;
        store_notify(st, enabled ? WEFT_HOOK_ENABLE : WEFT_HOOK_DISABLE, s, entity, weft_entity_null());
    }
    return WEFT_OK;
}

void edit_notify_all(store *st, unsigned notice, weft_entity entity) {
    if ((st->notices >> notice & 1) == 0) {
        return;
    }
    const weft_slot *slot = store_slot(st, entity);
    store_list_row(st, slot_table(st, slot), slot->row);
    for (size_t i = 0; i < st->listed.count; i++) {
        store_notify(st, notice, st->listed.items[i], entity, weft_entity_null());
    }
}

weft_status edit_activate(store *st, weft_entity entity, bool active) {
    weft_slot *slot = store_slot(st, entity);
    if (!slot) {
        return WEFT_STALE_ENTITY;
    }
    if (store_has(st, st->inactive, entity) != active) {
        return WEFT_OK;
    }
    if (!flip_plain(st, st->inactive, slot, !active)) {
        return WEFT_NO_MEMORY;
    }
    st->version += VERSION_FLAG;
    edit_notify_all(st, active ? WEFT_HOOK_ACTIVATE : WEFT_HOOK_DEACTIVATE, entity);
    return WEFT_OK;
}
