/* The hash folds a state into one number, as a series of 64-bit values that no choice of storage or machine changes.
 * Whatever varies in length is preceded by its count or followed by a zero. */
#include "../types/value_hash.h"
#include "canon.h"
#include "outside.h"

static uint64_t fold_array(uint64_t hash, const weft_type *type, const void *values, size_t count) {
    return values_hash(hash_fold(hash, count), type, values, count);
}

static uint64_t fold_component(uint64_t hash, const storage *s, spot first, size_t count) {
    for (size_t part = 0; part < s->width; part++) {
        const weft_field *field = canon_column_field(s, part);
        const weft_type *type = s->layout.shapes[part].type;
        if (!field || walk_keeps(WALK_STATE, field)) {
            hash = values_hash(hash, type, spot_cell(s, first, part), count);
        }
    }
    return hash;
}

/* An empty plane counts as none. A sparse component's values go in row order, which its set's own order is not. */
static uint64_t fold_plane(uint64_t hash, const store *st, const table *t, uint32_t id) {
    const storage *s = id < st->storage_count && st->storages[id].dense ? &st->storages[id] : NULL;
    for (size_t word = 0; word < words_for(t->count); word++) {
        uint64_t bits = canon_plane_word(st, t, id, word);
        hash = bits != 0 ? hash_fold(hash_fold(hash, (uint64_t)id << 32 | (word + 1)), bits) : hash;
        for (; s && bits != 0; bits &= bits - 1) {
            hash = fold_component(hash, s, storage_spot(s, t, word * 64 + weft_lowest_bit(bits)), 1);
        }
    }
    return hash;
}

static uint64_t fold_table(uint64_t hash, const store *st, const table *t) {
    hash = fold_array(hash, &weft_entity_type, table_entities(t), t->count);
    hash = fold_array(hash, &weft_u32_type, t->ids, t->id_count);
    for (size_t i = 0; i < t->id_count; i++) {
        const storage *s = &st->storages[t->ids[i]];
        hash = fold_component(hash, s, storage_spot(s, t, 0), t->count);
    }
    for (size_t p = 0; p < t->plane_count; p++) {
        hash = fold_plane(hash, st, t, t->planes[p].id);
    }
    return hash_fold(hash, 0);
}

/* The tables have told of the living. Slots that are neither alive nor free are retired, and all alike. */
static uint64_t fold_store(uint64_t hash, const store *st) {
    for (size_t i = 0; i < st->ordered.count; i++) {
        hash = st->ordered.items[i]->count != 0 ? fold_table(hash, st, st->ordered.items[i]) : hash;
    }
    const weft_entity_index *directory = &st->entities.directory;
    hash = hash_fold(hash_fold(hash, 0), directory->count);
    for (free_list rest = st->entities.free; rest.count != 0;) {
        weft_entity next = free_list_pop(&rest, directory->slots);
        hash = hash_fold(hash, (uint64_t)next.generation << 32 | next.index);
    }
    return hash_fold(hash, 0);
}

static uint64_t fold_channel(uint64_t hash, const channel *ch) {
    span visible = canon_visible(ch);
    hash = fold_array(hash, ch->event->type, ch->staged.items, value_vec_count(&ch->staged));
    hash = fold_array(hash, ch->event->type, visible.items, visible.count);
    for (size_t i = 0; i < ch->readers.count; i++) {
        hash = hash_fold(hash, channel_end(ch) - ch->readers.items[i]->next);
    }
    return hash_fold(hash, canon_recent(ch).count);
}

uint64_t weft_world_hash(const weft_world *world) {
    const realm *r = &world->realm;
    uint64_t hash = fold_store(0, &r->store);
    for (size_t i = 0; i < r->cells.count; i++) {
        const cell *c = r->cells.items[i];
        hash = canon_cell_counts(world, c) ? fold_array(hash, c->type, c->value, c->present) : hash;
    }
    for (size_t i = 0; i < r->channels.count; i++) {
        hash = fold_channel(hash, r->channels.items[i]);
    }
    for (size_t i = 0; i < outside_count(world); i++) {
        hash = outside_at(world, i)->hashed ? hash_fold(hash, outside_hash(outside_at(world, i))) : hash;
    }
    return hash_fold(hash, 0);
}
