/* The hash folds a state into one number, as a series of 64-bit values that no choice of storage or machine changes.
 * Whatever varies in length is preceded by its count or followed by a zero. */
#include "../base/spin_lock.h"
#include "../types/value_hash.h"
#include "outside.h"

static uint64_t fold_array(uint64_t hash, const weft_type *type, const void *values, size_t count) {
    return values_hash(hash_fold(hash, count), type, values, count);
}

static uint64_t fold_component(uint64_t hash, const component_store *s, void *const *columns, const uint32_t *rows,
                               size_t count) {
    hasher h = {.serial = hash};
    for (size_t part = 0; part < s->info->width; part++) {
        if (column_is_state(s->info, part)) {
            hasher_add(&h, s->info->columns[part].type, columns[part], rows, count);
        }
    }
    return hasher_finish(h);
}

/* An empty bitset counts as none. A sparse component's values go in row order, which its set's own order is not: in a
 * large table those of 64 rows together, and else one by one. */
static uint64_t fold_bitset(uint64_t hash, const store *st, const table *t, uint32_t id) {
    const component_store *s =
        id < st->layout->component_count && st->components[id].dense ? &st->components[id] : NULL;
    for (size_t word = 0; word < words_for(t->count); word++) {
        uint64_t bits = changes_settled_word(st, t, id, word);
        hash = bits != 0 ? hash_fold(hash_fold(hash, (uint64_t)id << 32 | (word + 1)), bits) : hash;
        uint32_t rows[64];
        size_t count = s ? component_rows(s, t, word, bits, rows) : 0;
        for (size_t i = 0, together = t->count >= HASH_MANY ? count : 1; i < count; i += together) {
            hash = fold_component(hash, s, s->sparse.columns, rows + i, together);
        }
    }
    return hash;
}

static uint64_t fold_table(uint64_t hash, const store *st, const table *t) {
    hash = fold_array(hash, &weft_entity_type, table_entities(t), t->count);
    hash = fold_array(hash, &weft_u32_type, t->ids, t->id_count);
    for (size_t i = 0; i < t->id_count; i++) {
        const component_store *s = &st->components[t->ids[i]];
        hash = fold_component(hash, s, component_columns(s, t), NULL, t->count);
    }
    for (size_t p = 0; p < t->bitset_count; p++) {
        hash = fold_bitset(hash, st, t, t->bitsets[p].id);
    }
    return hash_fold(hash, 0);
}

/* The tables have told of the living. Slots that are neither alive nor free are retired, and all alike. */
static uint64_t fold_store(uint64_t hash, const store *st) {
    for (size_t i = 0; i < st->ordered.count; i++) {
        hash = st->ordered.items[i]->count != 0 ? fold_table(hash, st, st->ordered.items[i]) : hash;
    }
    const weft_entity_index *index = &st->entities.index;
    hash = hash_fold(hash_fold(hash, 0), index->count);
    for (free_list rest = st->entities.free; rest.count != 0;) {
        weft_entity next = free_list_pop(&rest, index->slots);
        hash = hash_fold(hash, (uint64_t)next.generation << 32 | next.index);
    }
    return hash_fold(hash, 0);
}

/* A world's templates never change, so they are hashed once. */
static uint64_t hash_of_templates(weft_world *templates) {
    spin_lock(&templates->hash_lock);
    if (templates->template_hash == 0) {
        templates->template_hash = fold_store(0, &templates->state.store);
    }
    uint64_t hash = templates->template_hash;
    spin_unlock(&templates->hash_lock);
    return hash;
}

static uint64_t fold_event_queue(uint64_t hash, const event_queue *q) {
    span visible = event_queue_visible(q);
    hash = fold_array(hash, q->info->event->type, q->staged.items, value_vec_count(&q->staged));
    hash = fold_array(hash, q->info->event->type, visible.items, visible.count);
    for (size_t i = 0; i < q->info->readers.count; i++) {
        hash = hash_fold(hash, event_reader_unread(&q->readers[i]));
    }
    return hash_fold(hash, event_queue_recent(q).count);
}

uint64_t weft_world_hash(const weft_world *world) {
    if (!world_is_outside_view(world, __func__)) {
        return 0;
    }
    world_settle(world);
    const world_state *state = &world->state;
    uint64_t hash = fold_store(0, &state->store);
    hash = state->templates ? hash_fold(hash, hash_of_templates(world_templates(world))) : hash;
    for (size_t i = 0; i < state->layout->singletons.count; i++) {
        const singleton *s = &state->singletons[i];
        if (!s->info->transient) {
            hash = fold_array(hash, singleton_state_type(s), s->value, s->present);
        }
    }
    for (size_t i = 0; i < state->events.count; i++) {
        hash = fold_event_queue(hash, &state->events.queues[i]);
    }
    for (size_t i = 0; i < world->outside_count; i++) {
        hash = world->outside.items[i].hashed ? hash_fold(hash, outside_hash(&world->outside.items[i])) : hash;
    }
    return hash_fold(hash, 0);
}
