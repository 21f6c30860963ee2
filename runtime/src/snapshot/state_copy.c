/* The copy first makes room, which leaves no trace in the state, and then overwrites whole columns. Tables are never
 * removed, so that queries and pools keep theirs: one that the source lacks is emptied. */
#include "state_copy.h"

#include "../storage/names.h"
#include "../storage/write_log.h"

static bool reserve_row_count(store *st, table *t, size_t count) {
    return t->capacity >= count + t->pool_room || table_grow(&st->blocks, t, count - min_size(count, t->count));
}

static bool reserve_slots_like(store *to, const store *from) {
    entity_allocator *slots = &to->entities;
    size_t wanted = from->entities.index.count + slots->pool_room;
    size_t taken = slots->index.count - slots->free.count + slots->pool_room;
    if (slots->capacity < wanted && !entities_grow(to->mem, slots, wanted - min_size(wanted, taken))) {
        return false;
    }
    entities_flush(to->mem, slots);
    return true;
}

static bool reserve_table_like(store *to, const table *source) {
    table *t = store_table(to, source->ids, source->id_count);
    bool ok = t && reserve_row_count(to, t, source->count);
    for (size_t p = 0; ok && p < source->bitset_count; p++) {
        ok = source->bitsets[p].population == 0 || store_need_bitset(to, t, source->bitsets[p].id);
    }
    return ok;
}

/* A snapshot takes the empty tables too, so that it can give each table the id that the slots know it by. */
static bool reserve_store_like(store *to, const store *from, bool empty_tables) {
    bool ok = reserve_slots_like(to, from) && names_reserve(to, from->components[NAME_ID].count);
    for (size_t id = 1; ok && id < from->tables.count; id++) {
        ok = (from->tables.items[id]->count == 0 && !empty_tables) || reserve_table_like(to, from->tables.items[id]);
    }
    for (size_t id = 0; ok && id < from->layout->component_count; id++) {
        const component_store *source = &from->components[id];
        component_store *s = &to->components[id];
        if (s->dense) {
            size_t used = source->dense->count != 0 ? min_size(source->sparse.extent, from->entities.index.count) : 0;
            ok = sparse_reserve_extent(to->mem, s, s->dense->pool_room != 0 ? to->entities.capacity : used) &&
                 reserve_row_count(to, s->dense, source->dense->count);
        }
    }
    return ok;
}

static bool reserve_events_like(memory *mem, value_vec *to, const value_vec *from) {
    return value_vec_reserve(mem, to, value_vec_count(from) - min_size(value_vec_count(from), value_vec_count(to)));
}

static bool reserve_queues_like(world_state *to, const world_state *from) {
    bool ok = true;
    for (size_t i = 0; ok && i < to->events.count; i++) {
        event_queue *q = &to->events.queues[i];
        ok = reserve_events_like(to->mem, &q->staged, &from->events.queues[i].staged) &&
             reserve_events_like(to->mem, &q->published, &from->events.queues[i].published);
    }
    return ok;
}

static void copy_bitsets(table *to, const table *from, size_t count) {
    for (size_t p = 0; p < to->bitset_count; p++) {
        const uint64_t *source = count != 0 ? table_bits(from, to->bitsets[p].id) : NULL;
        size_t copied = source ? words_for(count) : 0;
        if (source) {
            memcpy(table_bits_at(to, p), source, copied * sizeof *source);
        }
        if (words_for(to->count) > copied) {
            memset(table_bits_at(to, p) + copied, 0, (words_for(to->count) - copied) * sizeof *source);
        }
        to->bitsets[p].population = source ? (uint32_t)table_population(from, to->bitsets[p].id) : 0;
    }
}

/* A NULL source is empty. */
static void copy_rows(staged_copy *copy, table *to, const table *from) {
    uint32_t count = from ? from->count : 0;
    if (count == 0 && to->count == 0) {
        return;
    }
    for (size_t c = 0; c < to->column_count; c++) {
        staged_copy_values(copy, to->column_infos[c].type, to->columns[c], to->count, from ? from->columns[c] : NULL,
                           count);
    }
    if (copy->committing) {
        copy_bitsets(to, from, count);
        to->count = count;
    }
}

static void swap_table_ids(store *st, table *a, table *b) {
    uint32_t id = a->id;
    a->id = b->id;
    b->id = id;
    st->tables.items[a->id] = a;
    st->tables.items[b->id] = b;
    for (size_t i = 0; i < st->layout->component_count; i++) {
        if (st->components[i].by_table.items) {
            void *const **columns = st->components[i].by_table.items;
            void *const *held = columns[a->id];
            columns[a->id] = columns[b->id];
            columns[b->id] = held;
        }
    }
}

/* The source's table with the same components, or NULL. `next` walks the source as the caller walks its own tables. */
static const table *same_table(const store *from, const table *t, size_t *next) {
    for (; *next < from->ordered.count; ++*next) {
        int sign = table_compare(from->ordered.items[*next], t->ids, t->id_count);
        if (sign >= 0) {
            return sign == 0 ? from->ordered.items[(*next)++] : NULL;
        }
    }
    return NULL;
}

/* Slots hold table ids. Each table takes the id that it has in the source, if it can, and otherwise its rows' slots are
 * mended. */
static void copy_slots(store *to, const store *from) {
    const entity_allocator *source = &from->entities;
    weft_slot *slots = to->entities.index.slots;
    memcpy(slots, source->index.slots, source->index.count * sizeof *slots);
    if (source->hinted) {
        memcpy(entities_hints(&to->entities), entities_hints(source), source->index.count * sizeof(uint64_t));
    }
    to->entities.index.count = source->index.count;
    to->entities.alive = source->alive;
    to->entities.free = source->free;
    for (size_t i = 0, next = 0; i < to->ordered.count; i++) {
        table *t = to->ordered.items[i];
        const table *like = same_table(from, t, &next);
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

/* Shadows travel with their values, so what the host wrote through a pointer stays just as pending. */
static void copy_component(staged_copy *copy, component_store *to, const component_store *from) {
    if (to->dense && copy->committing) {
        sparse_index_rows(to, false);
        copy_rows(copy, to->dense, from->dense);
        sparse_index_rows(to, true);
    } else if (to->dense) {
        copy_rows(copy, to->dense, from->dense);
    }
    if (copy->committing) {
        to->count = from->count;
        atomic_store_explicit(&to->exposed, 0, memory_order_relaxed);
    }
}

static void copy_events(staged_copy *copy, value_vec *to, const value_vec *from) {
    staged_copy_values(copy, to->type, to->items, value_vec_count(to), from->items, value_vec_count(from));
    if (copy->committing && to->items) {
        to->room.cursor = to->items + value_vec_count(from) * to->type->size;
    }
}

static void copy_event_queue(staged_copy *copy, event_queue *to, const event_queue *from) {
    copy_events(copy, &to->staged, &from->staged);
    copy_events(copy, &to->published, &from->published);
    if (copy->committing) {
        to->first = from->first;
        to->recent = from->recent;
        for (size_t i = 0; i < to->info->readers.count; i++) {
            to->readers[i].next = from->readers[i].next;
        }
    }
}

/* Both of a staged copy's passes, for all but the names. */
static void copy_values(staged_copy *copy, world_state *to, const world_state *from) {
    copy->of_events = false;
    for (size_t i = 0, next = 0; i < to->store.ordered.count; i++) {
        table *t = to->store.ordered.items[i];
        copy_rows(copy, t, same_table(&from->store, t, &next));
    }
    for (size_t id = 0; id < to->layout->store.component_count; id++) {
        if (id != NAME_ID) {
            copy_component(copy, &to->store.components[id], &from->store.components[id]);
        }
    }
    for (size_t i = 0; i < to->layout->singletons.count; i++) {
        singleton *s = &to->singletons[i];
        const singleton *source = &from->singletons[i];
        staged_copy_values(copy, s->info->type, s->value, s->present, source->value, source->present);
        if (copy->committing) {
            s->present = source->present;
        }
    }
    copy->of_events = true;
    for (size_t i = 0; i < to->events.count; i++) {
        copy_event_queue(copy, &to->events.queues[i], &from->events.queues[i]);
        if (copy->committing && event_queue_holds_any(&to->events.queues[i])) {
            event_bus_note(&to->events, &to->events.queues[i]);
        }
    }
}

static bool reserve_state_like(world_state *to, const world_state *from, bool empty_tables) {
    return reserve_store_like(&to->store, &from->store, empty_tables) && reserve_queues_like(to, from);
}

/* Templates seldom change, so they are copied only if their stamps differ. They have no templates of their own, which
 * ends the recursion. Every state is the start of a world. */
static bool prepare_templates(prepared_copy *copy, const world_state *to, const world_state *from, bool kept) {
    const weft_world *held = (const weft_world *)(void *)to->templates;
    const weft_world *wanted = (const weft_world *)(void *)from->templates;
    copy->same_templates =
        kept && held && wanted && held->plan == wanted->plan && held->template_stamp == wanted->template_stamp;
    if (copy->same_templates || !wanted) {
        return true;
    }
    copy->templates = world_create_templates((const weft_world *)(const void *)to);
    if (copy->templates && copy->templates->plan == wanted->plan) {
        copy->templates->template_stamp = wanted->template_stamp;
    }
    return copy->templates && state_copy(&copy->templates->state, &wanted->state, NULL);
}

static void commit_templates(const prepared_copy *copy, world_state *to) {
    if (to->templates) {
        world_free_bare((weft_world *)(void *)to->templates);
    }
    to->templates = copy->templates ? &copy->templates->state : NULL;
}

void state_copy_abort(prepared_copy *copy) {
    if (copy->templates) {
        world_free_bare(copy->templates);
    }
    staged_copy_abort(&copy->values);
    staged_copy_abort(&copy->names);
    arena_free(&copy->scratch);
}

static bool prepare_copy(prepared_copy *copy, world_state *to, const world_state *from, packed_growables *packed,
                         bool deferred, bool keeps_templates) {
    arena_init(&copy->scratch, to->mem);
    copy->templates = NULL;
    copy->values = copy->names = (staged_copy){.mem = to->mem, .arena = &copy->scratch.memory, .deferred = deferred};
    copy->values.packed = packed ? &packed->others : NULL;
    copy->names.packed = packed ? &packed->names : NULL;
    copy->same_names = !deferred && names_are_same(&to->store, &from->store);
    if (!reserve_state_like(to, from, packed != NULL)) {
        return false;
    }
    copy_values(&copy->values, to, from);
    if (!copy->same_names) {
        copy_component(&copy->names, &to->store.components[NAME_ID], &from->store.components[NAME_ID]);
    }
    bool ok = staged_copy_reserve(&copy->values) && staged_copy_reserve(&copy->names) &&
              prepare_templates(copy, to, from, keeps_templates);
    if (!ok) {
        state_copy_abort(copy);
    }
    return ok;
}

static void commit_copy(prepared_copy *copy, world_state *to, const world_state *from) {
    store *st = &to->store;
    staged_copy_commit(&copy->values);
    copy_values(&copy->values, to, from);
    if (!copy->same_names) {
        staged_copy_commit(&copy->names);
        copy_component(&copy->names, &st->components[NAME_ID], &from->store.components[NAME_ID]);
        names_copy_index(st, &from->store);
    }
    arena_free(&copy->scratch);
    copy_slots(st, &from->store);
    if (!copy->same_templates) {
        commit_templates(copy, to);
    }
    writes_note_store(st);
    FOR_EACH_DIRTY(node, &from->store.exposed_components) {
        const component_store *source = node->object;
        if (atomic_load(&source->exposed) != 0) {
            changes_expose(st, &st->components[source->info->id], NULL, 0);
        }
    }
    st->version++;
}

bool state_copy(world_state *to, const world_state *from, packed_growables *packed) {
    prepared_copy copy;
    if (!prepare_copy(&copy, to, from, packed, false, true)) {
        return false;
    }
    commit_copy(&copy, to, from);
    return true;
}

bool state_copy_prepare(prepared_copy *copy, world_state *to, const world_state *from, bool keeps_templates) {
    return prepare_copy(copy, to, from, NULL, true, keeps_templates);
}

bool state_copy_finish(prepared_copy *copy, world_state *to, const world_state *from) {
    if (!reserve_state_like(to, from, false)) {
        state_copy_abort(copy);
        return false;
    }
    commit_copy(copy, to, from);
    return true;
}
