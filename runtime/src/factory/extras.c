#include "extras.h"

/* It is followed by the staged events, the published ones, and each reader's `next` and `missed`. */
typedef struct packed_queue {
    uint64_t first;
    uint64_t recent;
    size_t counts[2];
} packed_queue;

/* ---- Packing ---- */

/* It goes on counting when the room has run out. */
typedef struct packer {
    char *to;
    size_t room;
    size_t size;
} packer;

static inline void pack_bytes(packer *p, const void *from, size_t size) {
    if (size != 0 && p->size + size <= p->room) {
        memcpy(p->to + p->size, from, size);
    }
    p->size += size;
}

static inline void pack_count(packer *p, size_t count) {
    pack_bytes(p, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
}

static void pack_bitsets(packer *p, const table *t) {
    pack_count(p, t->bitset_count);
    for (size_t i = 0; i < t->bitset_count; i++) {
        pack_count(p, t->bitsets[i].id);
        pack_count(p, t->bitsets[i].population);
        pack_bytes(p, table_bits_at(t, i), words_for(t->count) * sizeof(uint64_t));
    }
}

static void pack_sparse_set(packer *p, const component_store *c) {
    pack_count(p, c->count);
    for (size_t column = 0; c->dense && column < c->dense->column_count; column++) {
        pack_bytes(p, c->dense->columns[column], c->count * c->dense->column_infos[column].size);
    }
}

static void pack_queue(packer *p, const event_queue *q) {
    packed_queue head = {q->first, q->recent, {value_vec_count(&q->staged), value_vec_count(&q->published)}};
    pack_bytes(p, &head, sizeof head);
    pack_bytes(p, q->staged.items, head.counts[0] * q->staged.type->size);
    pack_bytes(p, q->published.items, head.counts[1] * q->published.type->size);
    for (size_t i = 0; i < q->info->readers.count; i++) {
        pack_bytes(p, &q->readers[i].next, sizeof(uint64_t));
        pack_bytes(p, &q->readers[i].missed, sizeof(uint64_t));
    }
}

size_t extras_pack(const weft_world *world, char *to, size_t room) {
    const world_state *state = &world->state;
    const store *st = &state->store;
    packer p = {to, room, 0};
    for (size_t i = 0; i < st->ordered.count; i++) {
        if (st->ordered.items[i]->count != 0) {
            pack_bitsets(&p, st->ordered.items[i]);
        }
    }
    for (size_t id = 0; id < st->layout->component_count; id++) {
        if (st->components[id].info->sparse) {
            pack_sparse_set(&p, &st->components[id]);
        }
    }
    for (size_t i = 0; i < state->events.count; i++) {
        pack_queue(&p, &state->events.queues[i]);
    }
    for (size_t i = 0; state->has_optional && i < state->layout->singletons.count; i++) {
        pack_bytes(&p, &state->singletons[i].present, sizeof(bool));
    }
    pack_bytes(&p, world->report.message, strlen(world->report.message) + 1);
    return p.size;
}

/* ---- Unpacking ---- */

static inline void unpack_bytes(const char **at, void *to, size_t size) {
    if (size != 0) {
        memcpy(to, *at, size);
    }
    *at += size;
}

static inline uint32_t unpack_count(const char **at) {
    uint32_t count = 0;
    unpack_bytes(at, &count, sizeof count);
    return count;
}

static bool unpack_bitsets(const char **at, store *st, table *t) {
    for (uint32_t left = unpack_count(at); left != 0; left--) {
        uint32_t id = unpack_count(at);
        if (!store_need_bitset(st, t, id)) {
            return false;
        }
        t->bitsets[t->position[id] - 1].population = unpack_count(at);
        unpack_bytes(at, table_bits(t, id), words_for(t->count) * sizeof(uint64_t));
    }
    return true;
}

static void empty_sparse_set(component_store *c) {
    if (c->dense) {
        sparse_index_rows(c, false);
        c->dense->count = 0;
    }
    c->count = 0;
}

static bool unpack_sparse_set(const char **at, store *st, component_store *c) {
    uint32_t count = unpack_count(at);
    if (c->dense && count != 0) {
        if (!sparse_reserve_extent(st->mem, c, st->entities.index.count) ||
            !table_reserve(&st->blocks, c->dense, count, false)) {
            return false;
        }
        for (size_t column = 0; column < c->dense->column_count; column++) {
            unpack_bytes(at, c->dense->columns[column], (size_t)count * c->dense->column_infos[column].size);
        }
        c->dense->count = count;
        sparse_index_rows(c, true);
    }
    c->count = count;
    return true;
}

static bool unpack_events(const char **at, memory *mem, value_vec *events, size_t count) {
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

static bool unpack_queue(const char **at, event_bus *bus, event_queue *q) {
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

static WEFT_NOINLINE bool replace_extras(weft_world *world, const char *at) {
    world_state *state = &world->state;
    store *st = &state->store;
    bool ok = true;
    for (size_t i = 0; at && ok && i < st->ordered.count; i++) {
        ok = st->ordered.items[i]->count == 0 || unpack_bitsets(&at, st, st->ordered.items[i]);
    }
    for (size_t id = 0; ok && id < st->layout->component_count; id++) {
        if (st->components[id].info->sparse) {
            empty_sparse_set(&st->components[id]);
            ok = !at || unpack_sparse_set(&at, st, &st->components[id]);
        }
    }
    for (size_t i = 0; at && ok && i < state->events.count; i++) {
        ok = unpack_queue(&at, &state->events, &state->events.queues[i]);
    }
    for (size_t i = 0; at && ok && state->has_optional && i < state->layout->singletons.count; i++) {
        unpack_bytes(&at, &state->singletons[i].present, sizeof(bool));
    }
    const char *message = at && ok ? at : "";
    memcpy(world->report.message, message, strlen(message) + 1);
    return ok;
}

bool extras_unpack(weft_world *world, const char *from) {
    return WEFT_LIKELY(!from && !world->packed_extras) || replace_extras(world, from);
}
