#include "changes.h"

/* With no memory the shadow is left empty, and the next comparison is against that. */
static void fill_shadow(memory *mem, const storage *s, spot at, size_t part) {
    value_copy(mem, s->layout.shapes[part].type, spot_cell(s, at, s->width + part), spot_cell(s, at, part));
}

void changes_mark_added(store *st, const storage *s, table *t, size_t row) {
    for (size_t part = 0; s->shadowed && part < s->width; part++) {
        fill_shadow(st->mem, s, storage_spot(s, t, row), part);
    }
    for (size_t i = 0; i < s->watches.count; i++) {
        table_put(t, s->watches.items[i].plane, row, true);
    }
}

static bool adopt_twin(memory *mem, storage *s, spot at) {
    bool differed = false;
    for (size_t part = 0; part < s->width; part++) {
        const shape *column = &s->layout.shapes[part];
        char *shadow = spot_cell(s, at, s->width + part);
        if (!s->fresh) {
            differed = differed || !values_equal(column->type, spot_cell(s, at, part), shadow, 1);
            values_drop(mem, column->type, shadow, 1);
        }
        memcpy(shadow, (char *)s->twin + column->offset, column->size);
    }
    memset(s->twin, 0, s->type->size);
    return differed;
}

void changes_mark_edited(store *st, storage *s, table *t, size_t row) {
    if (s->twin) {
        bool differed = adopt_twin(st->mem, s, storage_spot(s, t, row));
        for (size_t i = 0; i < s->watches.count; i++) {
            if (s->fresh || (differed && !s->watches.items[i].added_only)) {
                table_put(t, s->watches.items[i].plane, row, true);
            }
        }
    } else if (s->fresh) {
        changes_mark_added(st, s, t, row);
    } else {
        changes_compare(st, s, t, row, 1);
    }
}

static bool catch_up(memory *mem, const storage *s, spot at, size_t part) {
    const weft_type *type = s->layout.shapes[part].type;
    char *shadow = spot_cell(s, at, s->width + part);
    if (values_equal(type, spot_cell(s, at, part), shadow, 1)) {
        return false;
    }
    values_drop(mem, type, shadow, 1);
    fill_shadow(mem, s, at, part);
    return true;
}

/* Which of up to 64 rows differ from their shadows, which it brings up to date. */
static uint64_t catch_up_rows(memory *mem, const storage *s, const table *t, size_t first, size_t count) {
    uint64_t changed = 0;
    for (size_t part = 0; part < s->width; part++) {
        if (!s->is_sparse) {
            spot at = storage_spot(s, t, first);
            const weft_type *type = s->layout.shapes[part].type;
            if (values_equal(type, spot_cell(s, at, part), spot_cell(s, at, s->width + part), count)) {
                continue;
            }
        }
        for (size_t row = first; row < first + count; row++) {
            if (storage_in_row(s, t, row) && catch_up(mem, s, storage_spot(s, t, row), part)) {
                changed |= (uint64_t)1 << (row % 64);
            }
        }
    }
    return changed;
}

void changes_compare(store *st, const storage *s, table *t, size_t first, size_t count) {
    if (!s->shadowed || t->place[storage_id(s)] == 0) {
        return;
    }
    const uint64_t *present = s->is_sparse ? table_plane(t, storage_id(s)) : NULL;
    for (size_t row = first, end = first + count; row < end;) {
        size_t word = row / 64;
        size_t stop = min_size(end, (word + 1) * 64);
        uint64_t changed = present && present[word] == 0 ? 0 : catch_up_rows(st->mem, s, t, row, stop - row);
        for (size_t i = 0; changed != 0 && i < s->watches.count; i++) {
            if (!s->watches.items[i].added_only) {
                table_plane(t, s->watches.items[i].plane)[word] |= changed;
            }
        }
        row = stop;
    }
}

void changes_compare_entity(store *st, const storage *s, weft_entity entity) {
    const weft_slot *slot = store_slot(st, entity);
    if (slot) {
        changes_compare(st, s, slot_table(st, slot), slot->row, 1);
    }
}

void changes_compare_all(store *st, const storage *s) {
    for (size_t i = 0; i < st->ordered.count; i++) {
        changes_compare(st, s, st->ordered.items[i], 0, st->ordered.items[i]->count);
    }
}

void changes_compare_written(const weft_query_state *search, table *t, size_t first, size_t count) {
    for (size_t i = 0; i < search->storages.count; i++) {
        if (role_writes(search->query->terms[i].role)) {
            changes_compare(search->store, search->storages.items[i], t, first, count);
        }
    }
}

void changes_compare_search(const weft_query_state *search) {
    for (size_t at = 0; search->writes_watched && at < search->bindings.count; at += search->stride) {
        table *t = bound_table(search->bindings.items + at);
        changes_compare_written(search, t, 0, t->count);
    }
}

void changes_expose(store *st, storage *s) {
    if (s->shadowed) {
        atomic_store_explicit(&s->exposed, true, memory_order_relaxed);
        atomic_store_explicit(&st->exposed, true, memory_order_relaxed);
    }
}

void changes_compare_exposed(store *st) {
    if (!atomic_load_explicit(&st->exposed, memory_order_relaxed)) {
        return;
    }
    atomic_store_explicit(&st->exposed, false, memory_order_relaxed);
    st->version += VERSION_FLAG; /* so that a loop of the host's that goes on exposes its rows again */
    for (size_t id = 0; id < st->storage_count; id++) {
        if (atomic_exchange_explicit(&st->storages[id].exposed, false, memory_order_relaxed)) {
            changes_compare_all(st, &st->storages[id]);
        }
    }
}

void changes_forget(const weft_query_state *search) {
    for (size_t i = 0; i < search->sieve.count; i++) {
        uint32_t id = search->sieve.items[i].plane;
        const id_meaning *meaning = &search->store->ids.items[id];
        for (size_t at = 0; at < meaning->holders.count; at++) {
            const table *t = meaning->holders.items[at];
            if (t->count != 0) {
                memset(table_plane(t, id), 0, words_for(t->count) * sizeof(uint64_t));
            }
        }
    }
}

static void lift_from_table(memory *mem, const table *t, uint32_t id, lifted_marks *marks) {
    uint64_t *bits = table_plane(t, id);
    for (size_t word = 0; word < words_for(t->count); word++) {
        for (; bits[word] != 0; bits[word] &= bits[word] - 1) {
            lifted_mark mark = {table_entities(t)[word * 64 + weft_lowest_bit(bits[word])], id};
            if (!ARRAY_PUSH(mem, marks, mark)) {
                return;
            }
        }
    }
}

void changes_lift(const weft_query_state *search, lifted_marks *marks) {
    for (size_t i = 0; i < search->sieve.count; i++) {
        uint32_t id = search->sieve.items[i].plane;
        const id_meaning *meaning = &search->store->ids.items[id];
        for (size_t at = 0; at < meaning->holders.count; at++) {
            lift_from_table(search->store->mem, meaning->holders.items[at], id, marks);
        }
    }
}

void changes_put_back(store *st, lifted_marks *marks) {
    for (size_t i = 0; i < marks->count; i++) {
        lifted_mark mark = marks->items[i];
        if (store_has(st, st->ids.items[mark.plane].about, mark.entity)) {
            const weft_slot *slot = store_slot(st, mark.entity);
            table_put(slot_table(st, slot), mark.plane, slot->row, true);
        }
    }
    marks->count = 0;
}
