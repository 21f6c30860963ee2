#include "changes.h"

#include "write_log.h"

static bool is_added_only(const store *st, uint32_t id) {
    return st->layout->ids.items[id].kind == ID_ADDED;
}

/* An added value counts for `added` and `changed`, and an altered one for `changed`. A removed one loses its marks. */
static void mark_changes(void *user, const change *made) {
    store *st = user;
    if (!made->altered && !change_is(made, CHANGES_THAT_GIVE | CHANGE_BIT(CHANGE_REMOVE))) {
        return;
    }
    for (size_t c = 0; c < made->components.count; c++) {
        const id_list *ids = &made->components.items[c]->info->change_ids;
        for (size_t k = 0; k < ids->count; k++) {
            for (size_t i = 0; i < made->count && !(made->altered && is_added_only(st, ids->items[k])); i++) {
                location at = store_locate(st, made->entities[i]);
                table_put_bit(at.table, ids->items[k], at.row, made->kind != CHANGE_REMOVE);
            }
        }
    }
}

void changes_listen(store *st) {
    bool tracked = false;
    for (size_t id = 0; id < st->layout->component_count; id++) {
        if (st->components[id].info->change_ids.count != 0) {
            st->components[id].observed |= CHANGES_THAT_GIVE | CHANGE_BIT(CHANGE_SET) | CHANGE_BIT(CHANGE_REMOVE);
            tracked = true;
        }
    }
    if (tracked) {
        listeners_add(&st->listeners, (listener){.notify = mark_changes, .user = st});
    }
}

static bool equals_shadow(const component_store *c, row_ref at, size_t part, size_t count) {
    const weft_type *type = c->info->columns[part].type;
    return values_equal_state(type, component_cell(c, at, part), component_cell(c, at, c->info->width + part), count);
}

/* With no memory a part of the shadow is left empty, and the next comparison is against that. */
static void refresh_shadow(memory *mem, const component_store *c, row_ref at, size_t part) {
    stored_mirror(mem, c->info->columns[part].type, component_cell(c, at, c->info->width + part),
                  component_cell(c, at, part));
}

/* Which of the rows in one word of a bitset differ from their shadows. With `mem`, it brings the shadows up to date.
 * Most rows have not changed, so the cells of a table's column are first compared all at once. */
static uint64_t find_changed_rows(memory *mem, const component_store *c, const table *t, size_t first, size_t count) {
    ASSERT(count != 0 && first / 64 == (first + count - 1) / 64);
    if (c->info->sparse && table_bits(t, c->info->id)[first / 64] == 0) {
        return 0;
    }
    uint64_t changed = 0;
    for (size_t part = 0; part < c->info->width; part++) {
        if (!column_is_state(c->info, part) ||
            (!c->info->sparse && equals_shadow(c, component_ref(c, t, first), part, count))) {
            continue;
        }
        for (size_t row = first; row < first + count; row++) {
            if (component_in_row(c, t, row) && !equals_shadow(c, component_ref(c, t, row), part, 1)) {
                changed |= (uint64_t)1 << (row % 64);
                if (mem) {
                    refresh_shadow(mem, c, component_ref(c, t, row), part);
                }
            }
        }
    }
    return changed;
}

void changes_compare(store *st, const component_store *c, table *t, size_t first, size_t count) {
    if (!c->info->shadowed || !table_has(t, c->info->id)) {
        return;
    }
    const id_list *ids = &c->info->change_ids;
    for (size_t row = first, end = first + count; row < end; row = (row | 63) + 1) {
        uint64_t changed = find_changed_rows(st->mem, c, t, row, min_size(end, (row | 63) + 1) - row);
        for (size_t i = 0; changed != 0 && i < ids->count; i++) {
            if (!is_added_only(st, ids->items[i])) {
                table_bits(t, ids->items[i])[row / 64] |= changed;
            }
        }
    }
}

void changes_compare_entity(store *st, const component_store *c, weft_entity entity) {
    location at = store_locate(st, entity);
    if (at.table) {
        writes_note(c, entity);
        changes_compare(st, c, at.table, at.row, 1);
    }
}

void changes_compare_all(store *st, const component_store *c) {
    writes_note_all(c);
    const table_list *holders = &st->holders[c->info->id];
    for (size_t i = 0; c->info->shadowed && i < holders->count; i++) {
        changes_compare(st, c, holders->items[i], 0, holders->items[i]->count);
    }
}

/* Beyond so many exposed values, it is quicker to compare whole columns. */
static size_t most_worth_listing(const store *st, const component_store *c) {
    return max_size(st->entities.alive / 16, c->exposed_entities.capacity);
}

void changes_expose(store *st, component_store *c, const weft_entity *entities, size_t count) {
    if (!c->info->shadowed || atomic_load_explicit(&c->exposed, memory_order_relaxed) >= EXPOSED_ALL) {
        return;
    }
    size_t place = entities ? atomic_fetch_add(&c->exposed, count) : EXPOSED_ALL;
    if (!entities || place + count > most_worth_listing(st, c)) {
        atomic_store_explicit(&c->exposed, EXPOSED_ALL, memory_order_relaxed);
    } else if (place + count <= c->exposed_entities.capacity) {
        memcpy(c->exposed_entities.items + place, entities, count * sizeof *entities);
    }
    dirty_list_add(&st->exposed_components, &c->exposed_node, c);
    atomic_store_explicit(&st->exposed, true, memory_order_relaxed);
}

/* A list that was too short gets room for the next time. */
static void compare_exposed_values(store *st, component_store *c) {
    size_t count = atomic_load_explicit(&c->exposed, memory_order_relaxed);
    atomic_store_explicit(&c->exposed, 0, memory_order_relaxed);
    if (count > c->exposed_entities.capacity) {
        changes_compare_all(st, c);
        (void)ARRAY_RESERVE(st->mem, &c->exposed_entities, count < EXPOSED_ALL ? count : 0);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        changes_compare_entity(st, c, c->exposed_entities.items[i]);
    }
}

void changes_compare_exposed(store *st) {
    if (!atomic_load_explicit(&st->exposed, memory_order_relaxed)) {
        return;
    }
    atomic_store_explicit(&st->exposed, false, memory_order_relaxed);
    st->exposures_ended++;
    st->version += VERSION_FLAG; /* so that a loop of the host's that goes on exposes its rows again */
    for (component_store *c; (c = dirty_list_pop(&st->exposed_components)) != NULL;) {
        compare_exposed_values(st, c);
    }
}

uint64_t changes_uncompared_word(const component_store *c, const table *t, size_t word) {
    if (!c->info->shadowed || !table_has(t, c->info->id) ||
        atomic_load_explicit(&c->exposed, memory_order_relaxed) == 0) {
        return 0;
    }
    return find_changed_rows(NULL, c, t, word * 64, min_size(t->count - word * 64, 64));
}

uint64_t changes_settled_word(const store *st, const table *t, uint32_t id, size_t word) {
    if (!table_has(t, id)) {
        return 0;
    }
    const id_info *about = &st->layout->ids.items[id];
    uint64_t uncompared =
        about->kind >= ID_CHANGED ? changes_uncompared_word(&st->components[about->component], t, word) : 0;
    return table_bits(t, id)[word] | uncompared;
}

void changes_clear(store *st, uint32_t id, change_marks *stash) {
    for (size_t i = 0; i < st->holders[id].count; i++) {
        const table *t = st->holders[id].items[i];
        uint64_t *bits = table_bits(t, id);
        for (size_t word = 0; word < words_for(t->count); word++) {
            for (; stash && bits[word] != 0; bits[word] &= bits[word] - 1) {
                change_mark mark = {table_entities(t)[word * 64 + weft_lowest_bit(bits[word])], id};
                if (!ARRAY_PUSH(st->mem, stash, mark)) {
                    return;
                }
            }
            bits[word] = 0;
        }
    }
}

void changes_unstash(store *st, change_marks *stash) {
    for (size_t i = 0; i < stash->count; i++) {
        change_mark mark = stash->items[i];
        if (store_has(st, &st->components[st->layout->ids.items[mark.id].component], mark.entity)) {
            location at = store_locate(st, mark.entity);
            table_put_bit(at.table, mark.id, at.row, true);
        }
    }
    stash->count = 0;
}
