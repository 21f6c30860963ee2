/* After its header, a packed world holds the singletons' values, the counters, the extras, the columns of each table,
 * the slots, and the ids of each table. So what every step reads comes first. Each of the first four starts a cache
 * line, and the rest lie as close as their alignment allows. */
#include "packing.h"

#include "../storage/write_log.h"
#include "extras.h"

/* Beside a larger state, the rest of a whole world is little, and rebuilding its indexes at each visit is much. */
enum { MAX_PACKED_SIZE = 32 << 10 };

/* ---- What can be packed ---- */

static bool body_may_keep_addresses(const body_plan *body) {
    bool found = body->role == BODY_HOOK;
    for (size_t i = 0; i < body->body->access_count; i++) {
        weft_access_kind kind = body->body->access[i].kind;
        found = found || kind == WEFT_ACCESS_WORLD || kind == WEFT_ACCESS_TASKS;
    }
    return found;
}

static bool layout_allows_packing(const state_layout *layout) {
    bool ok = true;
    for (size_t id = RUNTIME_IDS; id < layout->store.component_count; id++) {
        const weft_type *type = layout->store.components[id].type;
        ok = ok && !(type && (type->owns || type->align > CACHE_LINE));
    }
    for (size_t i = 0; i < layout->singletons.count; i++) {
        ok = ok && !layout->singletons.items[i]->type->owns;
    }
    for (size_t i = 0; i < layout->events.queues.count; i++) {
        const weft_event *event = layout->events.queues.items[i]->event;
        ok = ok && !event->async && !event->type->owns;
    }
    return ok;
}

bool plan_allows_packing(const world_plan *plan) {
    bool ok = plan->schema->app_count == 1 && layout_allows_packing(&plan->apps[0].layout);
    for (size_t i = 0; i < plan->schema->module_count; i++) {
        ok = ok && !plan->schema->modules[i]->build && !plan->schema->modules[i]->destroy;
    }
    for (size_t i = 0; i < plan->apps[0].bodies.count; i++) {
        ok = ok && !body_may_keep_addresses(plan->apps[0].bodies.items[i]);
    }
    return ok;
}

/* Whatever the host can attach to a world lies at its end, and is all zeros until then. */
static bool holds_only_state(const weft_world *world) {
    enum { FIRST = offsetof(weft_world, main), ATTACHED_SIZE = sizeof(weft_world) - FIRST };
    static const char nothing[ATTACHED_SIZE] = {0};
    return memcmp((const char *)world + FIRST, nothing, ATTACHED_SIZE) == 0 && !world->state.templates &&
           !atomic_load_explicit(&world->state.blocks.index, memory_order_relaxed) &&
           world->state.store.components[NAME_ID].count == 0 && host_queue_is_empty(&world->commit);
}

/* ---- The parts of a packed world ---- */

/* Short copies are faster by whole cache lines than by their exact size. Both ends are padded for that. */
static inline void copy_lines(char *restrict to, const char *restrict from, size_t size) {
    _Static_assert(CACHE_LINE == 2 * sizeof(weft_32_bytes), "a line is copied in two halves");
    size_t done = 0;
    do {
        weft_32_bytes low;
        weft_32_bytes high;
        memcpy(&low, from + done, sizeof low);
        memcpy(&high, from + done + sizeof low, sizeof high);
        memcpy(to + done, &low, sizeof low);
        memcpy(to + done + sizeof low, &high, sizeof high);
        done += CACHE_LINE;
    } while (done < size);
}

static inline char *packed_at(packed_world *packed, size_t offset) {
    return (char *)packed + offset;
}

static inline size_t packed_column_size(const packed_world *packed, const table *t, size_t column, size_t capacity) {
    return (capacity * t->column_infos[column].size + packed->column_slack) & ~(size_t)packed->column_slack;
}

static inline size_t values_offset(size_t table_count) {
    return round_up(sizeof(packed_world) + table_count * sizeof(packed_table), CACHE_LINE);
}

packed_world *packed_copy(memory *mem, const packed_world *packed) {
    packed_world *copy = memory_alloc(mem, packed->capacity, CACHE_LINE);
    return copy ? memcpy(copy, packed, packed->size) : NULL;
}

void packed_free(memory *mem, packed_world *packed) {
    memory_free(mem, packed, packed ? packed->capacity : 0, CACHE_LINE);
}

/* ---- Packing ---- */

/* Notes how many rows each table has. False unless all of them, and the slots, lie in `packed` already. */
static inline bool count_rows_in_place(packed_world *packed, const store *st) {
    packed_table *head = packed->tables;
    const packed_table *end = head + packed->table_count;
    uint64_t bitsets = 0;
    for (table *const *t = st->ordered.items, *const *last = t + st->ordered.count; t != last; t++) {
        if ((*t)->capacity != 0) {
            if (!WEFT_LIKELY(head != end && (*t)->columns[0] == packed_at(packed, head->columns))) {
                return false;
            }
            head->id = (*t)->id;
            head++->count = (*t)->count;
            bitsets |= (*t)->bitset_mask;
        }
    }
    packed->has_bitsets = bitsets != 0;
    return head == end && (char *)st->entities.index.slots == packed_at(packed, packed->slots);
}

/* Without bitsets, no entity has a sparse component. */
static inline bool has_extras(const weft_world *world, const packed_world *packed) {
    return packed->has_bitsets || world->state.events.count != 0 || world->state.has_optional ||
           world->report.message[0] != 0;
}

/* Copies all that does not stay in place. False if the extras do not fit. */
static inline bool pack_the_rest(packed_world *packed, weft_world *world) {
    const world_state *state = &world->state;
    const entity_allocator *entities = &state->store.entities;
    ASSERT(entities->reserved == 0 && !world->commit.context.state_requested);
    packed->free = entities->free;
    packed->slot_count = (uint32_t)entities->index.count;
    packed->alive = (uint32_t)entities->alive;
    packed->dropped_seconds = world->dropped_seconds;
    packed->exit_code = world->commit.context.exit_code;
    packed->exit_requested = world->commit.context.exit_requested;
    packed->started_here = world->started_here;
    packed->stopped_here = world->stopped_here;
    packed->exposed = atomic_load_explicit(&state->store.exposed, memory_order_relaxed);
    packed->has_extras = world->packed_extras = has_extras(world, packed);
    copy_lines(packed_at(packed, values_offset(packed->table_count)), state->values, state->values_size);
    copy_lines(packed_at(packed, packed->counters), (const char *)world->scheduler->app.counters,
               counters_size(world->app));
    size_t room = packed->columns - packed->extras;
    return !packed->has_extras || extras_pack(world, packed_at(packed, packed->extras), room) <= room;
}

/* Sets the offsets and the size, for the tables that have room. False if the world is too large. */
static bool lay_out_packed(packed_world *layout, const weft_world *world) {
    const store *st = &world->state.store;
    size_t columns = 0;
    size_t ids = 0;
    layout->column_slack = 7; /* for the slots */
    for (size_t id = 0; id < st->layout->component_count; id++) {
        const weft_type *type = st->layout->components[id].type;
        layout->column_slack |= (uint8_t)(type ? type->align - 1 : 0);
    }
    for (size_t i = 0; i < st->ordered.count; i++) {
        const table *t = st->ordered.items[i];
        for (size_t c = 0; c < t->column_count && columns <= MAX_PACKED_SIZE; c++) {
            columns += packed_column_size(layout, t, c, t->capacity);
        }
        layout->table_count += t->capacity != 0;
        layout->has_bitsets = layout->has_bitsets || (t->capacity != 0 && t->bitset_count != 0);
        ids += t->capacity != 0 ? t->id_count * sizeof *t->ids : 0;
    }
    if (columns > MAX_PACKED_SIZE || world->state.values_size > MAX_PACKED_SIZE) {
        return false;
    }
    size_t extras = has_extras(world, layout) ? extras_pack(world, NULL, 0) : 0;
    size_t counters = values_offset(layout->table_count) + round_up(world->state.values_size, CACHE_LINE);
    size_t first_extra = counters + round_up(counters_size(world->app) + 1, CACHE_LINE);
    size_t first_column = first_extra + round_up(extras + extras / 2, CACHE_LINE);
    size_t first_id = first_column + columns + slots_size(&st->entities, st->entities.capacity);
    size_t size = first_id + ids;
    layout->size = (uint32_t)size;
    layout->capacity = (uint32_t)round_up(size + size / 4, CACHE_LINE);
    layout->counters = (uint32_t)counters;
    layout->extras = (uint32_t)first_extra;
    layout->columns = (uint32_t)first_column;
    layout->slots = (uint32_t)(first_column + columns);
    layout->slot_capacity = (uint32_t)st->entities.capacity;
    return size <= MAX_PACKED_SIZE;
}

static void copy_rows_and_slots(packed_world *packed, const store *st) {
    const entity_allocator *entities = &st->entities;
    packed_table *head = packed->tables;
    uint32_t columns = packed->columns;
    uint32_t ids = packed->slots + (uint32_t)slots_size(entities, entities->capacity);
    for (size_t i = 0; i < st->ordered.count; i++) {
        const table *t = st->ordered.items[i];
        if (t->capacity == 0) {
            continue;
        }
        *head++ = (packed_table){t->id_mask, t->id, t->count, t->capacity, columns, ids, t->id_count};
        memcpy(packed_at(packed, ids), t->ids, t->id_count * sizeof *t->ids);
        ids += t->id_count * (uint32_t)sizeof *t->ids;
        for (size_t c = 0; c < t->column_count; c++) {
            memcpy(packed_at(packed, columns), t->columns[c], (size_t)t->count * t->column_infos[c].size);
            columns += (uint32_t)packed_column_size(packed, t, c, t->capacity);
        }
    }
    memcpy(packed_at(packed, packed->slots), entities->index.slots, slots_size(entities, entities->capacity));
}

/* The tables keep the room that they have grown to, so that this is seldom needed again. The old block is kept if it is
 * large enough, since blocks that were allocated together lie in the order of their visits. */
static WEFT_NOINLINE bool pack_anew(weft_world *world, memory *mem, packed_world **packed) {
    packed_world layout = {0};
    packed_world *made = lay_out_packed(&layout, world) ? memory_alloc(mem, layout.capacity, CACHE_LINE) : NULL;
    if (!made) {
        return false;
    }
    *made = layout;
    copy_rows_and_slots(made, &world->state.store);
    pack_the_rest(made, world);
    if (*packed && made->size <= (*packed)->capacity) {
        uint32_t capacity = (*packed)->capacity;
        memcpy(*packed, made, made->size);
        (*packed)->capacity = capacity;
        packed_free(mem, made);
    } else {
        packed_free(mem, *packed);
        *packed = made;
    }
    return true;
}

bool world_pack(weft_world *world, memory *mem, packed_world **packed) {
    ASSERT(!world_is_running(world));
    if (!WEFT_LIKELY(holds_only_state(world))) {
        return false;
    }
    bool in_place = *packed && count_rows_in_place(*packed, &world->state.store) && pack_the_rest(*packed, world);
    return WEFT_LIKELY(in_place) || pack_anew(world, mem, packed);
}

/* ---- Unpacking ---- */

static inline const uint32_t *packed_ids(packed_world *packed, const packed_table *head) {
    return (const uint32_t *)(void *)packed_at(packed, head->ids);
}

static inline bool is_packed_table(const store *st, const table *t, packed_world *packed, const packed_table *head) {
    return t->id_mask == head->id_mask && (WEFT_LIKELY(st->layout->component_count <= 64) ||
                                           table_compare(t, packed_ids(packed, head), head->id_count) == 0);
}

static inline void lend_columns(store *st, table *t, packed_world *packed, packed_table *head) {
    char *column = packed_at(packed, head->columns);
    size_t capacity = head->capacity;
    for (size_t c = 0, count = t->column_count; c < count; c++) {
        t->columns[c] = column;
        column += packed_column_size(packed, t, c, capacity);
    }
    t->capacity = head->capacity;
    t->count = head->count;
    if (!WEFT_LIKELY(t->id == head->id)) { /* worlds that have run alike number their tables alike */
        for (size_t row = 0; row < t->count; row++) {
            st->entities.index.slots[table_entities(t)[row].index].table = t->id;
        }
        head->id = t->id;
    }
}

/* Both lists of tables are in the order of queries. False if the store lacks one, or there is no memory. */
WEFT_INLINE bool lend_tables(store *st, packed_world *packed) {
    packed_table *head = packed->tables;
    const packed_table *end = head + packed->table_count;
    for (table *const *each = st->ordered.items, *const *last = each + st->ordered.count; each != last; each++) {
        table *t = *each;
        bool lent = head != end && is_packed_table(st, t, packed, head);
        if (!WEFT_LIKELY(!t->block && t->bitset_count == 0) && !table_vacate(st->mem, t, lent ? head->capacity : 0)) {
            return false;
        }
        if (lent) {
            lend_columns(st, t, packed, head++);
        } else {
            t->count = t->capacity = 0;
        }
    }
    return head == end;
}

static WEFT_NOINLINE bool make_and_lend_tables(store *st, packed_world *packed) {
    bool ok = true;
    for (size_t i = 0; ok && i < packed->table_count; i++) {
        ok = store_table(st, packed_ids(packed, &packed->tables[i]), packed->tables[i].id_count) != NULL;
    }
    return ok && lend_tables(st, packed);
}

static inline bool lend_slots(store *st, packed_world *packed) {
    entity_allocator *entities = &st->entities;
    if (!WEFT_LIKELY(entities->borrowed && !entities->grown)) {
        entities_free(st->mem, entities);
        entities->borrowed = true;
    }
    entities->index = (weft_entity_index){(weft_slot *)(void *)packed_at(packed, packed->slots), packed->slot_count};
    entities->capacity = packed->slot_capacity;
    entities->alive = packed->alive;
    entities->free = packed->free;
    return WEFT_LIKELY(entities->pool_room == 0) || extend_pooled_sparse_sets(st);
}

bool world_unpack(weft_world *world, packed_world *packed) {
    world_state *state = &world->state;
    store *st = &state->store;
    ASSERT(holds_only_state(world) && !world_is_running(world));
    if (!lend_slots(st, packed) || !(lend_tables(st, packed) || make_and_lend_tables(st, packed))) {
        return false;
    }
    copy_lines(state->values, packed_at(packed, values_offset(packed->table_count)), state->values_size);
    copy_lines((char *)world->scheduler->app.counters, packed_at(packed, packed->counters), counters_size(world->app));
    world->dropped_seconds = packed->dropped_seconds;
    world->commit.context.exit_code = packed->exit_code;
    world->commit.context.exit_requested = packed->exit_requested;
    world->started_here = packed->started_here;
    world->stopped_here = packed->stopped_here;
    for (size_t id = 0; packed->exposed && id < st->layout->component_count; id++) {
        changes_expose(st, &st->components[id], NULL, 0);
    }
    writes_note_store(st);
    st->version++;
    return extras_unpack(world, packed->has_extras ? packed_at(packed, packed->extras) : NULL);
}
