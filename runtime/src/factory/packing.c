/* A packed world holds, in order: a packed_summary, the singletons' values, the counters, the slots, each table that
 * has rows, the sparse sets, the event queues and the last error. Nothing in it is aligned. */
#include "packing.h"

#include "../storage/write_log.h"

/* Copying a larger state in and out costs more than the cache misses of a whole world. */
enum { MAX_PACKED_SIZE = 16 << 10 };

typedef struct packed_summary {
    free_list free;
    double dropped_seconds;
    uint64_t absent; /* a bit for each optional singleton, in order */
    uint32_t slot_count;
    uint32_t alive;
    uint32_t table_count;
    uint32_t message_size;
    int exit_code;
    bool exit_requested;
    bool started_here;
    bool stopped_here;
    bool has_bitsets; /* without any, no entity has a sparse component */
    bool exposed;     /* the host's writes have yet to be compared with their shadows */
} packed_summary;

/* It is followed by the table's ids, its columns, and for each bitset a bitset_info and the words. */
typedef struct packed_table {
    uint32_t id; /* by which the slots know it */
    uint32_t id_count;
    uint32_t count;
    uint32_t bitset_count;
} packed_table;

/* It is followed by the staged events, the published ones, and each reader's `next` and `missed`. */
typedef struct packed_queue {
    uint64_t first;
    uint64_t recent;
    size_t counts[2];
} packed_queue;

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
    size_t optional = 0;
    bool ok = true;
    for (size_t id = RUNTIME_IDS; id < layout->store.component_count; id++) {
        ok = ok && !(layout->store.components[id].type && layout->store.components[id].type->owns);
    }
    for (size_t i = 0; i < layout->singletons.count; i++) {
        ok = ok && !layout->singletons.items[i]->type->owns;
        optional += layout->singletons.items[i]->starts_absent;
    }
    for (size_t i = 0; i < layout->events.queues.count; i++) {
        const weft_event *event = layout->events.queues.items[i]->event;
        ok = ok && !event->async && !event->type->owns;
    }
    return ok && optional <= 64;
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

/* Short copies are faster by whole cache lines than by their exact size. Columns and the singletons' values are padded
 * to one, and a packed world keeps one spare. */
static inline void copy_lines(char *restrict to, const char *restrict from, size_t size) {
    size_t done = 0;
    do {
        memcpy(to + done, from + done, CACHE_LINE);
        done += CACHE_LINE;
    } while (done < size);
}

/* ---- Packing ---- */

/* Once something has not fitted, `left` stays negative. */
typedef struct packer {
    char *at;
    ptrdiff_t left;
} packer;

/* Room for `size` bytes, or NULL. */
static inline char *packer_take(packer *p, size_t size) {
    if (!WEFT_LIKELY((p->left -= (ptrdiff_t)size) >= 0)) {
        p->left = -1;
        return NULL;
    }
    p->at += size;
    return p->at - size;
}

static inline void pack_bytes(packer *p, const void *from, size_t size) {
    char *to = packer_take(p, size);
    if (to && size != 0) {
        memcpy(to, from, size);
    }
}

static inline void pack_lines(packer *p, const void *from, size_t size) {
    char *to = packer_take(p, size);
    if (to) {
        copy_lines(to, from, size);
    }
}

static inline void pack_columns(packer *p, const table *t) {
    const column_info *column = t->column_infos;
    for (size_t c = 0, columns = t->column_count, rows = t->count; c < columns; c++) {
        pack_lines(p, t->columns[c], rows * column[c].size);
    }
}

static inline void pack_table(packer *p, const table *t) {
    pack_bytes(p, &(packed_table){t->id, t->id_count, t->count, t->bitset_count}, sizeof(packed_table));
    pack_lines(p, t->ids, t->id_count * sizeof *t->ids);
    pack_columns(p, t);
    for (size_t i = 0; i < t->bitset_count; i++) {
        pack_bytes(p, &t->bitsets[i], sizeof(bitset_info));
        pack_bytes(p, table_bits_at(t, i), words_for(t->count) * sizeof(uint64_t));
    }
}

static inline void pack_store(packer *p, const store *st, packed_summary *summary) {
    const entity_allocator *entities = &st->entities;
    pack_bytes(p, entities->index.slots, entities->index.count * sizeof(weft_slot));
    if (entities->hinted) {
        pack_bytes(p, entities_hints(entities), entities->index.count * sizeof(uint64_t));
    }
    for (size_t i = 0; i < st->ordered.count; i++) {
        const table *t = st->ordered.items[i];
        if (t->count != 0) {
            pack_table(p, t);
            summary->table_count++;
            summary->has_bitsets |= t->bitset_count != 0;
        }
    }
    for (size_t id = 0; summary->has_bitsets && id < st->layout->component_count; id++) {
        const component_store *c = &st->components[id];
        pack_bytes(p, &(uint32_t){(uint32_t)c->count}, sizeof(uint32_t));
        if (c->dense && c->count != 0) {
            pack_columns(p, c->dense);
        }
    }
}

static inline void pack_queue(packer *p, const event_queue *q) {
    packed_queue head = {q->first, q->recent, {value_vec_count(&q->staged), value_vec_count(&q->published)}};
    pack_bytes(p, &head, sizeof head);
    pack_bytes(p, q->staged.items, head.counts[0] * q->staged.type->size);
    pack_bytes(p, q->published.items, head.counts[1] * q->published.type->size);
    for (size_t i = 0; i < q->info->readers.count; i++) {
        pack_bytes(p, (uint64_t[]){q->readers[i].next, q->readers[i].missed}, 2 * sizeof(uint64_t));
    }
}

static uint64_t absent_singletons(const world_state *state) {
    uint64_t absent = 0;
    for (size_t i = 0, bit = 0; i < state->layout->singletons.count; i++) {
        if (state->singletons[i].info->starts_absent) {
            absent |= (uint64_t)!state->singletons[i].present << bit++;
        }
    }
    return absent;
}

/* False if it does not fit. */
static bool pack_into(packed_world *packed, const weft_world *world) {
    const world_state *state = &world->state;
    const entity_allocator *entities = &state->store.entities;
    packed_summary *summary = (packed_summary *)(void *)(packed + 1);
    packer p = {(char *)(summary + 1), (ptrdiff_t)(packed->capacity - sizeof *packed - sizeof *summary - CACHE_LINE)};
    ASSERT(entities->reserved == 0 && !world->commit.context.state_requested);
    *summary = (packed_summary){
        .free = entities->free,
        .dropped_seconds = world->dropped_seconds,
        .absent = state->has_optional ? absent_singletons(state) : 0,
        .slot_count = (uint32_t)entities->index.count,
        .alive = (uint32_t)entities->alive,
        .message_size = world->report.message[0] != 0 ? (uint32_t)strlen(world->report.message) : 0,
        .exit_code = world->commit.context.exit_code,
        .exit_requested = world->commit.context.exit_requested,
        .started_here = world->started_here,
        .stopped_here = world->stopped_here,
        .exposed = atomic_load_explicit(&state->store.exposed, memory_order_relaxed),
    };
    pack_lines(&p, state->values, state->values_size);
    pack_lines(&p, world->scheduler->app.counters, counters_size(world->app));
    pack_store(&p, &state->store, summary);
    for (size_t i = 0; i < state->events.count; i++) {
        pack_queue(&p, &state->events.queues[i]);
    }
    pack_bytes(&p, world->report.message, summary->message_size);
    packed->size = (size_t)(p.at - (char *)packed);
    return p.left >= 0;
}

static packed_world *packed_create(memory *mem, size_t capacity) {
    packed_world *packed = memory_alloc(mem, capacity, _Alignof(max_align_t));
    if (packed) {
        packed->capacity = capacity;
    }
    return packed;
}

packed_world *packed_copy(memory *mem, const packed_world *packed) {
    packed_world *copy = packed_create(mem, packed->capacity);
    return copy ? memcpy(copy, packed, packed->size) : NULL;
}

void packed_free(memory *mem, packed_world *packed) {
    memory_free(mem, packed, packed ? packed->capacity : 0, _Alignof(max_align_t));
}

/* The size is found by packing once into room for the largest. A quarter more lets a world grow without a new block. */
static WEFT_NOINLINE packed_world *pack_anew(const weft_world *world, memory *mem) {
    packed_world *trial = world->state.values_size < MAX_PACKED_SIZE ? packed_create(mem, MAX_PACKED_SIZE) : NULL;
    packed_world *packed = NULL;
    if (trial && pack_into(trial, world)) {
        trial->capacity = min_size(round_up(trial->size + trial->size / 4, CACHE_LINE) + CACHE_LINE, MAX_PACKED_SIZE);
        packed = packed_copy(mem, trial);
    }
    memory_free(mem, trial, MAX_PACKED_SIZE, _Alignof(max_align_t));
    return packed;
}

bool world_pack(const weft_world *world, memory *mem, packed_world **packed) {
    ASSERT(!world_is_running(world));
    bool allowed = holds_only_state(world);
    if (!WEFT_LIKELY(allowed && *packed && pack_into(*packed, world))) {
        packed_free(mem, *packed);
        *packed = allowed ? pack_anew(world, mem) : NULL;
    }
    return *packed != NULL;
}

/* ---- Unpacking ---- */

static inline void unpack_bytes(const char **at, void *to, size_t size) {
    if (size != 0) {
        memcpy(to, *at, size);
    }
    *at += size;
}

static inline void unpack_lines(const char **at, void *to, size_t size) {
    copy_lines(to, *at, size);
    *at += size;
}

static inline bool unpack_columns(const char **at, store *st, table *t, size_t rows) {
    ASSERT(t->count == 0 && rows != 0);
    if (!table_reserve(&st->blocks, t, rows, false)) {
        return false;
    }
    const column_info *column = t->column_infos;
    for (size_t c = 0, columns = t->column_count; c < columns; c++) {
        unpack_lines(at, t->columns[c], rows * column[c].size);
    }
    t->count = (uint32_t)rows;
    return true;
}

static void empty_store(store *st) {
    bool had_bitsets = false;
    for (size_t i = 0; i < st->ordered.count; i++) {
        table *t = st->ordered.items[i];
        for (size_t k = 0; k < t->bitset_count && t->count != 0; k++) {
            memset(table_bits_at(t, k), 0, words_for(t->count) * sizeof(uint64_t));
            t->bitsets[k].population = 0;
            had_bitsets = true;
        }
        t->count = 0;
    }
    for (size_t id = 0; had_bitsets && id < st->layout->component_count; id++) {
        component_store *c = &st->components[id];
        if (c->dense) {
            sparse_index_rows(c, false);
            c->dense->count = 0;
        }
        c->count = 0;
    }
    st->entities.index.count = 1;
    st->entities.free.count = 0;
}

/* Worlds that have run alike number their tables alike, so the table usually has the id that it had. */
static inline table *find_packed_table(store *st, packed_table head, const char *ids) {
    table *t = head.id < st->tables.count ? st->tables.items[head.id] : NULL;
    bool same = t && t->id_count == head.id_count;
    for (size_t i = 0; same && i < head.id_count; i++) {
        same = memcmp(&t->ids[i], ids + i * sizeof *t->ids, sizeof *t->ids) == 0;
    }
    if (WEFT_LIKELY(same)) {
        return t;
    }
    memcpy(st->signature, ids, head.id_count * sizeof *st->signature);
    return store_table(st, st->signature, head.id_count);
}

static inline bool unpack_table(const char **at, store *st) {
    packed_table head;
    unpack_bytes(at, &head, sizeof head);
    table *t = find_packed_table(st, head, *at);
    *at += head.id_count * sizeof *t->ids;
    if (!t || !unpack_columns(at, st, t, head.count)) {
        return false;
    }
    for (size_t row = 0; t->id != head.id && row < head.count; row++) {
        st->entities.index.slots[table_entities(t)[row].index].table = t->id;
    }
    for (size_t i = 0; i < head.bitset_count; i++) {
        bitset_info bitset;
        unpack_bytes(at, &bitset, sizeof bitset);
        if (!store_need_bitset(st, t, bitset.id)) {
            return false;
        }
        t->bitsets[t->position[bitset.id] - 1].population = bitset.population;
        unpack_bytes(at, table_bits(t, bitset.id), words_for(head.count) * sizeof(uint64_t));
    }
    return true;
}

static inline bool unpack_store(const char **at, store *st, const packed_summary *summary) {
    entity_allocator *entities = &st->entities;
    empty_store(st);
    if (!store_reserve_slots(st, summary->slot_count - 1, false)) {
        return false;
    }
    unpack_bytes(at, entities->index.slots, summary->slot_count * sizeof(weft_slot));
    if (entities->hinted) {
        unpack_bytes(at, entities_hints(entities), summary->slot_count * sizeof(uint64_t));
    }
    entities->index.count = summary->slot_count;
    entities->alive = summary->alive;
    entities->free = summary->free;
    for (size_t i = 0; i < summary->table_count; i++) {
        if (!unpack_table(at, st)) {
            return false;
        }
    }
    for (size_t id = 0; summary->has_bitsets && id < st->layout->component_count; id++) {
        component_store *c = &st->components[id];
        uint32_t count = 0;
        unpack_bytes(at, &count, sizeof count);
        c->count = count;
        if (c->dense && count != 0) {
            if (!sparse_reserve_extent(st->mem, c, summary->slot_count) || !unpack_columns(at, st, c->dense, count)) {
                return false;
            }
            sparse_index_rows(c, true);
        }
    }
    return true;
}

static inline bool unpack_events(const char **at, memory *mem, value_vec *events, size_t count) {
    events->room.cursor = events->items;
    if (count != 0) {
        if (!value_vec_reserve(mem, events, count)) {
            return false;
        }
        unpack_bytes(at, events->items, count * events->type->size);
        events->room.cursor += count * events->type->size;
    }
    return true;
}

static inline bool unpack_queue(const char **at, event_bus *bus, event_queue *q) {
    packed_queue head;
    unpack_bytes(at, &head, sizeof head);
    if (!unpack_events(at, bus->mem, &q->staged, head.counts[0]) ||
        !unpack_events(at, bus->mem, &q->published, head.counts[1])) {
        return false;
    }
    q->first = head.first;
    q->recent = head.recent;
    for (size_t i = 0; i < q->info->readers.count; i++) {
        unpack_bytes(at, &q->readers[i].next, sizeof(uint64_t));
        unpack_bytes(at, &q->readers[i].missed, sizeof(uint64_t));
    }
    if (event_queue_holds_any(q)) {
        event_bus_note(bus, q);
    }
    return true;
}

static void unpack_summary(weft_world *world, const packed_summary *summary) {
    world_state *state = &world->state;
    for (size_t i = 0, bit = 0; state->has_optional && i < state->layout->singletons.count; i++) {
        if (state->singletons[i].info->starts_absent) {
            state->singletons[i].present = (summary->absent >> bit++ & 1) == 0;
        }
    }
    for (size_t id = 0; summary->exposed && id < state->layout->store.component_count; id++) {
        changes_expose(&state->store, &state->store.components[id], NULL, 0);
    }
    world->dropped_seconds = summary->dropped_seconds;
    world->commit.context.exit_code = summary->exit_code;
    world->commit.context.exit_requested = summary->exit_requested;
    world->started_here = summary->started_here;
    world->stopped_here = summary->stopped_here;
}

bool world_unpack(weft_world *world, const packed_world *packed) {
    world_state *state = &world->state;
    const packed_summary *summary = (const packed_summary *)(const void *)(packed + 1);
    const char *at = (const char *)(summary + 1);
    ASSERT(holds_only_state(world) && !world_is_running(world));
    unpack_lines(&at, state->values, state->values_size);
    unpack_lines(&at, world->scheduler->app.counters, counters_size(world->app));
    bool ok = unpack_store(&at, &state->store, summary);
    for (size_t i = 0; ok && i < state->events.count; i++) {
        ok = unpack_queue(&at, &state->events, &state->events.queues[i]);
    }
    if (!ok) {
        world->announced = false; /* so that destroying it does not look into its store */
        return false;
    }
    unpack_bytes(&at, world->report.message, summary->message_size);
    world->report.message[summary->message_size] = 0;
    ASSERT(at == (const char *)packed + packed->size);
    unpack_summary(world, summary);
    writes_note_store(&state->store);
    state->store.version++;
    return true;
}
