#include "value_index.h"

#include "../storage/settle.h"
#include "../types/value_hash.h"

enum { MAX_KEY_FIELDS = 16 }; /* as in the generator */

/* ---- Keys ---- */

static bool has_items(const weft_type *type) {
    return kind_is_sequence(type->kind) && !kind_is_string(type->kind);
}

/* The type of one piece of a key: that of the field, or of its items. */
static const weft_type *piece_type(const key_field *field) {
    return has_items(field->type) ? field->type->element : field->type;
}

static key_piece piece_of_value(const weft_type *type, const void *value) {
    if (kind_is_string(type->kind)) {
        typed_span text = value_items(type, value);
        return (key_piece){text.count, text.count != 0 ? text.items : ""};
    }
    uint64_t bits = value_bits(type, value);
    return (key_piece){type->kind == WEFT_KIND_BOOL ? bits != 0 : bits, NULL};
}

/* False if a piece is a null entity, which has no entry. */
WEFT_INLINE bool join_pieces(const value_index *index, const key_piece *pieces, map_key *key) {
    *key = (map_key){0, pieces, index->narrow ? 0 : index->field_count};
    for (size_t i = 0; i < index->field_count; i++) {
        const weft_type *type = piece_type(&index->fields[i]);
        if (type->kind == WEFT_KIND_ENTITY && pieces[i].bits >> 32 == 0) {
            return false;
        }
        if (index->narrow) {
            key->code = (i != 0 ? key->code << 8 * type->size : 0) | pieces[i].bits;
        } else {
            key->code = hash_fold(key->code, pieces[i].bits);
            key->code = pieces[i].text ? values_hash(key->code, &weft_u8_type, pieces[i].text, (size_t)pieces[i].bits)
                                       : key->code;
        }
    }
    return true;
}

/* At most one field is a list or an array, and each of its items makes a key with the other fields. */
static bool give_declared_keys(value_index *index, weft_entity entity, row_ref at) {
    (void)entity;
    key_piece pieces[MAX_KEY_FIELDS];
    key_piece *varying = NULL;
    typed_span items = {.count = 1};
    for (size_t i = 0; i < index->field_count; i++) {
        const key_field *field = &index->fields[i];
        if (has_items(field->type)) {
            varying = &pieces[i];
            items = value_items(field->type, key_field_at(field, at));
        } else {
            pieces[i] = piece_of_value(field->type, key_field_at(field, at));
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < items.count; i++) {
        map_key key;
        if (varying) {
            *varying = piece_of_value(items.type, items.items + i * items.type->size);
        }
        ok = !join_pieces(index, pieces, &key) || entity_map_give(&index->map, key);
    }
    return ok;
}

/* The key that a caller asks for. Strings come as C strings. */
WEFT_INLINE bool read_asked_key(const value_index *index, const void *const *asked, key_piece *pieces, map_key *key) {
    for (size_t i = 0; i < index->field_count; i++) {
        const weft_type *type = piece_type(&index->fields[i]);
        const char *text = asked[i] ? asked[i] : "";
        pieces[i] = kind_is_string(type->kind) ? (key_piece){strlen(text), text} : piece_of_value(type, asked[i]);
    }
    return join_pieces(index, pieces, key);
}

WEFT_INLINE const weft_entity *find_id(const value_index *index, const void *const *asked) {
    return index->has_ids ? id_table_find(&index->ids, value_bits(index->fields->type, asked[0])) : NULL;
}

weft_entity_span weft_index_lookup(const weft_index_state *state, const void *const *key) {
    const value_index *index = (const value_index *)state;
    const weft_entity *holder = find_id(index, key);
    if (holder) {
        return (weft_entity_span){holder, 1};
    }
    key_piece pieces[MAX_KEY_FIELDS];
    map_key joined;
    return read_asked_key(index, key, pieces, &joined) ? entity_map_find(&index->map, joined)
                                                       : (weft_entity_span){NULL, 0};
}

/* ---- Following the store ---- */

static bool query_holds_row(const query_state *q, const table *t, size_t row) {
    return query_accepts(q, t, NULL) && (query_match_word(q, t, row / 64) >> (row % 64) & 1) != 0;
}

/* An entity can be in the id table only under the key that was last seen of it. */
static uint64_t id_last_seen(const value_index *index, uint32_t slot_index) {
    const weft_type *type = index->fields->type;
    return slot_index < index->known ? value_bits(type, index->fields->seen + slot_index * type->size) : UINT64_MAX;
}

static void forget_id(value_index *index, uint32_t slot_index) {
    if (index->has_ids) {
        id_table_remove(&index->ids, id_last_seen(index, slot_index), slot_index);
    }
}

/* Logged entities all give up their ids first, so that one which passes to another entity does not seem to have two.
 * The first loop only fetches, so its cache misses overlap. */
static void forget_ids(value_index *index, const uint32_t *slots, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t id = id_last_seen(index, slots[i]);
        WEFT_PREFETCH(id < index->ids.count ? index->ids.items + id : NULL);
    }
    for (size_t i = 0; i < count; i++) {
        forget_id(index, slots[i]);
    }
}

/* The host may just have assigned to a string or list. Before a system runs, all have been settled. */
static bool take_in_row(value_index *index, weft_entity entity, row_ref at) {
    if (index->growable && !index->base.state->read_only) {
        settle_entity(&index->base.state->store, query_term(index->base.query, 0), entity, NULL);
    }
    forget_id(index, entity.index);
    for (size_t i = 0; i < index->field_count; i++) {
        const key_field *field = &index->fields[i];
        if (field->seen) {
            copy_bytes(field->seen + entity.index * field->type->size, key_field_at(field, at), field->type->size);
        }
    }
    if (index->has_ids) {
        uint64_t key = value_bits(index->fields->type, key_field_at(index->fields, at));
        return id_table_assign(&index->ids, &index->map, entity, key, 2 * index->known);
    }
    return index->give_keys(index, entity, at) && entity_map_assign(&index->map, entity);
}

/* Takes in the entity that now has a slot, or that none does. A restore can leave fewer slots than there were. */
static bool take_in_slot(value_index *index, uint32_t slot_index) {
    const store *st = &index->base.state->store;
    weft_slot slot = st->entities.index.slots[slot_index < st->entities.index.count ? slot_index : 0];
    weft_entity entity = {slot_index, slot.generation};
    const table *t = st->tables.items[slot.table];
    if (!t || !query_holds_row(index->base.query, t, slot.row)) {
        forget_id(index, slot_index);
        return entity_map_assign(&index->map, entity);
    }
    return take_in_row(index, entity, component_ref(query_term(index->base.query, 0), t, slot.row));
}

/* Which of `count` cells differ from what was seen of their entities. With a constant size it needs no calls. */
WEFT_INLINE uint64_t cells_unlike_seen(const key_field *field, const char *cell, const weft_entity *entities,
                                       size_t count, size_t size) {
    uint64_t differing = 0;
    const char *seen = field->seen;
    for (size_t i = 0, stride = field->stride; i < count; i++, cell += stride) {
        if (!WEFT_LIKELY(memcmp(cell, seen + entities[i].index * size, size) == 0)) {
            differing |= (uint64_t)1 << i;
        }
    }
    return differing;
}

static uint64_t rows_unlike_seen(const key_field *field, row_ref at, const weft_entity *entities, size_t count) {
    const char *cell = key_field_at(field, at);
    switch (field->seen ? field->type->size : 0) {
    case 0:
        return UINT64_MAX;
    case 4:
        return cells_unlike_seen(field, cell, entities, count, 4);
    case 8:
        return cells_unlike_seen(field, cell, entities, count, 8);
    default:
        return cells_unlike_seen(field, cell, entities, count, field->type->size);
    }
}

/* Takes in the rows of a table or a sparse set whose fields have changed. Without `matched`, the query is asked about
 * each of those. */
static bool take_in_written(value_index *index, const table *t, void *const *columns, bool matched) {
    bool ok = true;
    for (size_t first = 0; ok && first < t->count; first += 64) {
        const weft_entity *entities = table_entities(t) + first;
        uint64_t rows = matched ? query_match_word(index->base.query, t, first / 64) : rows_in_word(t, first / 64);
        uint64_t written = 0;
        for (size_t i = 0; rows != 0 && i < index->field_count; i++) {
            written |= rows_unlike_seen(&index->fields[i], (row_ref){columns, first}, entities,
                                        min_size(t->count - first, 64));
        }
        for (written &= rows; ok && written != 0; written &= written - 1) {
            size_t row = weft_lowest_bit(written);
            ok = matched ? take_in_row(index, entities[row], (row_ref){columns, first + row})
                         : take_in_slot(index, entities[row].index);
        }
    }
    return ok;
}

static bool take_in_all_written(value_index *index) {
    const query_state *q = index->base.query;
    const component_store *c = query_term(q, 0);
    bool ok = !c->dense || take_in_written(index, c->dense, c->sparse.columns, false);
    for (size_t at = 0; ok && !c->dense && at < q->bindings.count; at += q->stride) {
        ok = take_in_written(index, bound_table(q->bindings.items + at), q->bindings.items[at + 1].columns, true);
    }
    return ok;
}

/* Makes room to remember the fields of `count` entity indexes, or with zero frees it. */
static bool resize_seen(value_index *index, size_t count) {
    memory *mem = index->map.mem;
    bool ok = true;
    for (key_field *field = index->fields; field != index->fields + index->field_count; field++) {
        char *old = field->seen;
        bool wanted = ok && count != 0 && !field->type->owns;
        field->seen = wanted ? memory_alloc_zeroed(mem, count, field->type->size, 1) : NULL;
        ok = ok && (!wanted || field->seen);
        if (old && field->seen) {
            memcpy(field->seen, old, index->known * field->type->size);
        }
        FREE(mem, char, old, index->known * field->type->size);
    }
    index->known = count;
    return ok;
}

bool value_index_update(index_state *base, thread_pool *pool) {
    (void)pool;
    value_index *index = (value_index *)base;
    write_log *log = &base->log;
    const entity_allocator *entities = &base->state->store.entities;
    bool ok = entities->index.count <= index->known || resize_seen(index, entities->capacity);
    if (log->any_entity) {
        index->ids.count = 0;
        for (size_t i = 1, count = max_size(entities->index.count, index->map.holdings.count); ok && i < count; i++) {
            ok = take_in_slot(index, (uint32_t)i);
        }
        return ok;
    }
    if (ok && index->has_ids) {
        forget_ids(index, log->entities.items, log->entities.count);
    }
    for (size_t i = 0; ok && i < log->entities.count; i++) {
        ok = take_in_slot(index, log->entities.items[i]);
    }
    return ok && (!atomic_load_explicit(&log->any_value, memory_order_relaxed) || take_in_all_written(index));
}

void value_index_release(index_state *base) {
    value_index *index = (value_index *)base;
    resize_seen(index, 0);
    ARRAY_FREE(index->map.mem, &index->ids);
    entity_map_free(&index->map);
}

/* A field of a component with `layout: fields` is in the last column that starts at or before it. */
bool value_index_init(index_state *base) {
    value_index *index = (value_index *)base;
    const weft_index *declared_index = base->info->index;
    const component_info *c = query_term(base->query, 0)->info;
    index->map.mem = base->state->mem;
    index->give_keys = give_declared_keys;
    index->fields = NEW(&base->state->fixed.memory, key_field, declared_index->field_count);
    size_t key_size = 0;
    for (size_t i = 0; index->fields && i < declared_index->field_count; i++) {
        const weft_index_field *field = &declared_index->fields[i];
        const column_info *column = &c->columns[c->width - 1];
        while (column->offset > field->offset) {
            column--;
        }
        index->fields[i] = (key_field){field->type, column->part, field->offset - column->offset, column->size, NULL};
        const weft_type *piece = piece_type(&index->fields[index->field_count++]);
        index->growable = index->growable || field->type->owns;
        key_size += kind_is_string(piece->kind) ? sizeof(uint64_t) + 1 : piece->size;
    }
    index->narrow = key_size <= sizeof(uint64_t);
    return index->fields != NULL;
}

static bool init_declared(index_state *base) {
    value_index *index = (value_index *)base;
    if (!value_index_init(base)) {
        return false;
    }
    weft_kind kind = index->fields->type->kind;
    index->has_ids = index->field_count == 1 && (kind == WEFT_KIND_SIGNED || kind == WEFT_KIND_UNSIGNED);
    return true;
}

/* Bodies may ask for any key, on any thread, so no change is left waiting. */
static bool sort_all_keys(index_state *base) {
    return entity_map_sort(&((value_index *)base)->map);
}

const index_kind *value_index_kind(void) {
    static const index_kind kind = {sizeof(value_index), init_declared, value_index_update,
                                    value_index_release, sort_all_keys, .lists_entities = true};
    return &kind;
}

bool value_index_find(value_index *index, const void *const *key, weft_entity_span *found) {
    key_piece pieces[MAX_KEY_FIELDS];
    map_key joined;
    if (!read_asked_key(index, key, pieces, &joined)) {
        return true;
    }
    if (!index_refresh(&index->base, NULL) || !entity_map_sort_key(&index->map, joined)) {
        return false;
    }
    *found = weft_index_lookup((const weft_index_state *)index, key);
    return true;
}
