#include "value_index.h"

#include "../storage/settle.h"
#include "../types/value_hash.h"

enum { MAX_KEY_FIELDS = 16 }; /* as in the generator */

/* ---- Keys ---- */

/* A key that fits 64 bits is the bits of its pieces, side by side. */
static uint64_t narrow_code(uint64_t code, const weft_type *type, const void *value) {
    if (type->kind == WEFT_KIND_ENTITY) {
        return key_of_entity(value).code;
    }
    uint64_t bits = value_bits(type, value);
    return code << (8 * type->size & 63) | (type->kind == WEFT_KIND_BOOL ? bits != 0 : bits);
}

/* `values` has a pointer for each piece. With `asked`, that of a string is a C string. */
static map_key wide_key(const value_index *index, const void *const *values, bool asked, key_piece *pieces) {
    map_key key = {0, pieces};
    for (size_t i = 0; i < index->field_count; i++) {
        const weft_type *type = index->fields[i].piece;
        if (!kind_is_string(type->kind)) {
            pieces[i] = (key_piece){narrow_code(0, type, values[i]), NULL};
        } else if (asked) {
            pieces[i] = values[i] ? (key_piece){strlen(values[i]), values[i]} : (key_piece){0, ""};
        } else {
            typed_span text = value_items(type, values[i]);
            pieces[i] = (key_piece){text.count, text.count != 0 ? text.items : ""};
        }
        key.code = hash_fold(key.code, pieces[i].bits);
        key.code =
            pieces[i].text ? values_hash(key.code, &weft_u8_type, pieces[i].text, (size_t)pieces[i].bits) : key.code;
    }
    return key;
}

WEFT_INLINE map_key make_key(const value_index *index, const void *const *values, bool asked, key_piece *pieces) {
    if (!index->narrow) {
        return wide_key(index, values, asked, pieces);
    }
    uint64_t code = 0;
    for (size_t i = 0; i < index->field_count; i++) {
        code = narrow_code(code, index->fields[i].piece, values[i]);
    }
    return (map_key){.code = code};
}

static bool is_null_piece(const weft_type *type, const void *value) {
    return type->kind == WEFT_KIND_ENTITY && value_bits(type, value) >> 32 == 0;
}

/* At most one field is a list or an array, and each of its items makes a key with the other fields. */
static bool give_declared_keys(value_index *index, row_ref at) {
    const void *values[MAX_KEY_FIELDS];
    const void **varying = NULL;
    typed_span items = {.count = 1};
    for (size_t i = 0; i < index->field_count; i++) {
        const key_field *field = &index->fields[i];
        values[i] = key_field_at(field, at);
        if (field->piece != field->type) {
            varying = &values[i];
            items = value_items(field->type, values[i]);
        } else if (is_null_piece(field->type, values[i])) {
            return true;
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < items.count; i++) {
        key_piece pieces[MAX_KEY_FIELDS];
        if (varying) {
            *varying = items.items + i * items.type->size;
        }
        ok = (varying && is_null_piece(items.type, *varying)) ||
             entity_map_give(&index->map, make_key(index, values, false, pieces));
    }
    return ok;
}

/* The code of a row of an index of `scalars`. False if it has no key. */
WEFT_INLINE bool scalar_code(const value_index *index, row_ref at, uint64_t *code) {
    const key_field *field = index->fields;
    if (field->type->kind == WEFT_KIND_ENTITY) { /* which fills a narrow key */
        const weft_entity *entity = (const weft_entity *)(void *)key_field_at(field, at);
        *code = key_of_entity(entity).code;
        return !weft_entity_is_null(*entity);
    }
    for (*code = 0; field != index->fields + index->field_count; field++) {
        *code = narrow_code(*code, field->type, key_field_at(field, at));
    }
    return true;
}

static bool assign_declared_keys(value_index *index, weft_entity entity, row_ref at) {
    uint64_t code = 0;
    if (index->scalars && scalar_code(index, at, &code)) {
        return entity_map_assign_key(&index->map, entity, (map_key){.code = code});
    }
    return give_declared_keys(index, at) && entity_map_assign(&index->map, entity);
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
    return entity_map_find(&index->map, make_key(index, key, true, pieces));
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
WEFT_INLINE bool take_in_row(value_index *index, weft_entity entity, row_ref at) {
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
    return index->assign_keys(index, entity, at);
}

/* A restore can leave fewer slots than there were. */
static const weft_slot *slot_or_null(const value_index *index, uint32_t slot_index) {
    const weft_entity_index *slots = &index->base.state->store.entities.index;
    return &slots->slots[slot_index < slots->count ? slot_index : 0];
}

/* The entity that now has a slot. Its row has no columns if there is none, or if the index leaves it out. */
typedef struct occupant {
    weft_entity entity;
    row_ref at;
} occupant;

typedef struct whole_table {
    uint32_t id; /* zero, as in a free slot, while there is none */
    void *const *columns;
} whole_table;

/* `whole` remembers a table that the query holds every row of, since most of a batch is in one table. */
WEFT_INLINE occupant find_occupant(const value_index *index, uint32_t slot_index, whole_table *whole) {
    const weft_slot *slot = slot_or_null(index, slot_index);
    occupant found = {{slot_index, slot->generation}, {whole->columns, slot->row}};
    if (slot->table == whole->id) {
        return found;
    }
    const query_state *q = index->base.query;
    const table *t = q->store->tables.items[slot->table];
    bool held = t && query_holds_row(q, t, slot->row);
    found.at = held ? component_ref(query_term(q, 0), t, slot->row) : (row_ref){0};
    if (held && !query_term(q, 0)->dense && query_match(q, t) == ROWS_ALL) {
        *whole = (whole_table){slot->table, found.at.columns};
    }
    return found;
}

WEFT_INLINE bool take_in_occupant(value_index *index, const occupant *found) {
    if (found->at.columns) {
        return take_in_row(index, found->entity, found->at);
    }
    forget_id(index, found->entity.index);
    return entity_map_assign(&index->map, found->entity);
}

static bool take_in_slot(value_index *index, uint32_t slot_index) {
    occupant found = find_occupant(index, slot_index, &(whole_table){0});
    return take_in_occupant(index, &found);
}

void value_index_prefetch(const value_index *index, uint32_t slot_index, bool row) {
    const component_store *c = query_term(index->base.query, 0);
    const weft_slot *slot = slot_or_null(index, slot_index);
    const table *t = row ? index->base.state->store.tables.items[slot->table] : NULL;
    WEFT_PREFETCH(slot);
    if (t && !c->dense && table_has(t, c->info->id)) {
        WEFT_PREFETCH(key_field_at(index->fields, component_ref(c, t, slot->row)));
        WEFT_PREFETCH(table_entities(t) + slot->row); /* a policy may move the row */
    }
}

/* The buckets of fewer keys stay in the caches. */
enum { BATCH_SLOTS = 64, PREFETCH_FROM_KEYS = 512 };

/* Each pass fetches what the next will look at, so that the cache misses of a batch overlap. */
static bool take_in_batch(value_index *index, const uint32_t *slots, size_t count) {
    const key_field *field = index->fields;
    for (size_t i = 0; i < count; i++) {
        WEFT_PREFETCH(slot_or_null(index, slots[i]));
        WEFT_PREFETCH(field->seen && slots[i] < index->known ? field->seen + slots[i] * field->type->size : NULL);
        entity_map_prefetch_entity(&index->map, slots[i]);
    }
    occupant found[BATCH_SLOTS];
    whole_table whole = {0};
    for (size_t i = 0; i < count; i++) {
        found[i] = find_occupant(index, slots[i], &whole);
        WEFT_PREFETCH(found[i].at.columns ? key_field_at(field, found[i].at) : NULL);
    }
    if (count > 1 && index->map.key_count >= PREFETCH_FROM_KEYS) {
        uint64_t codes[BATCH_SLOTS] = {0};
        for (size_t i = 0; index->scalars && i < count; i++) {
            if (found[i].at.columns) {
                scalar_code(index, found[i].at, &codes[i]);
            }
        }
        entity_map_prefetch_moves(&index->map, slots, codes, count);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = take_in_occupant(index, &found[i]);
    }
    return ok;
}

/* Slots that wait to be taken in together. */
typedef struct slot_batch {
    uint32_t slots[BATCH_SLOTS];
    size_t count;
    bool failed;
} slot_batch;

static bool batch_flush(value_index *index, slot_batch *batch) {
    batch->failed = batch->failed || !take_in_batch(index, batch->slots, batch->count);
    batch->count = 0;
    return !batch->failed;
}

WEFT_INLINE void batch_add(value_index *index, slot_batch *batch, uint32_t slot_index) {
    batch->slots[batch->count++] = slot_index;
    if (batch->count == BATCH_SLOTS) {
        batch_flush(index, batch);
    }
}

/* Many slots are taken in by rising index, each once. That reads memory in order, and leaves each key's changes sorted.
 */
static bool take_in_logged(value_index *index, const id_list *logged, slot_batch *batch) {
    size_t words = words_for(index->known);
    if (logged->count <= BATCH_SLOTS + words / 4) {
        for (size_t i = 0; i < logged->count; i++) {
            batch_add(index, batch, logged->items[i]);
        }
        return batch_flush(index, batch);
    }
    if (!ARRAY_RESERVE(index->map.mem, &index->marks, words)) {
        return false;
    }
    uint64_t *marks = memset(index->marks.items, 0, words * sizeof *marks);
    for (size_t i = 0; i < logged->count; i++) {
        ASSERT(logged->items[i] < index->known);
        marks[logged->items[i] / 64] |= (uint64_t)1 << (logged->items[i] % 64);
    }
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = marks[word]; bits != 0; bits &= bits - 1) {
            batch_add(index, batch, (uint32_t)(word * 64 + weft_lowest_bit(bits)));
        }
    }
    return batch_flush(index, batch);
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

/* Takes in the rows of a table or a sparse set whose fields have changed. `matched` is false for a sparse set, whose
 * rows the query knows nothing of. */
static void take_in_written(value_index *index, const table *t, void *const *columns, bool matched, slot_batch *batch) {
    for (size_t first = 0; first < t->count; first += 64) {
        const weft_entity *entities = table_entities(t) + first;
        uint64_t rows = matched ? query_match_word(index->base.query, t, first / 64) : rows_in_word(t, first / 64);
        uint64_t written = 0;
        for (size_t i = 0; rows != 0 && i < index->field_count; i++) {
            written |= rows_unlike_seen(&index->fields[i], (row_ref){columns, first}, entities,
                                        min_size(t->count - first, 64));
        }
        for (written &= rows; written != 0; written &= written - 1) {
            batch_add(index, batch, entities[weft_lowest_bit(written)].index);
        }
    }
}

static bool take_in_all_written(value_index *index, slot_batch *batch) {
    const query_state *q = index->base.query;
    const component_store *c = query_term(q, 0);
    if (c->dense) {
        take_in_written(index, c->dense, c->sparse.columns, false, batch);
    }
    for (size_t at = 0; !c->dense && at < q->bindings.count; at += q->stride) {
        take_in_written(index, bound_table(q->bindings.items + at), q->bindings.items[at + 1].columns, true, batch);
    }
    return batch_flush(index, batch);
}

/* Going slot by slot keeps every span in order as it grows. An index of few entities looks only at those that it had
 * and those that it now matches, so that a restore costs it little in a large world. */
static bool take_in_everything(value_index *index) {
    size_t slot_count = index->base.state->store.entities.index.count;
    bool few = weft_query_count(index->base.query) < slot_count / 8;
    bool ok = true;
    index->ids.count = 0;
    for (size_t i = 1, end = max_size(few ? 0 : slot_count, index->map.holdings.count); ok && i < end; i++) {
        ok = (few && !entity_map_holds(&index->map, (uint32_t)i)) || take_in_slot(index, (uint32_t)i);
    }
    size_t row = 0;
    for (weft_cursor cursor = weft_query_begin(index->base.query); few && ok && weft_cursor_next(&cursor, &row);) {
        ok = take_in_slot(index, weft_bound_entities(cursor.bindings)[row].index);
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
        return ok && take_in_everything(index);
    }
    if (ok && index->has_ids) {
        forget_ids(index, log->entities.items, log->entities.count);
    }
    slot_batch batch = {0};
    return ok && take_in_logged(index, &log->entities, &batch) &&
           (!atomic_load_explicit(&log->any_value, memory_order_relaxed) || take_in_all_written(index, &batch));
}

void value_index_release(index_state *base) {
    value_index *index = (value_index *)base;
    resize_seen(index, 0);
    ARRAY_FREE(index->map.mem, &index->ids);
    ARRAY_FREE(index->map.mem, &index->marks);
    entity_map_free(&index->map);
}

/* A field of a component with `layout: fields` is in the last column that starts at or before it. */
bool value_index_init(index_state *base) {
    value_index *index = (value_index *)base;
    const weft_index *declared_index = base->info->index;
    const component_info *c = query_term(base->query, 0)->info;
    index->map.mem = base->state->mem;
    index->assign_keys = assign_declared_keys;
    index->fields = NEW(&base->state->fixed.memory, key_field, declared_index->field_count);
    size_t key_size = 0;
    bool scalars = true;
    for (size_t i = 0; index->fields && i < declared_index->field_count; i++) {
        const weft_index_field *field = &declared_index->fields[i];
        const column_info *column = &c->columns[c->width - 1];
        while (column->offset > field->offset) {
            column--;
        }
        bool has_items = kind_is_sequence(field->type->kind) && !kind_is_string(field->type->kind);
        const weft_type *piece = has_items ? field->type->element : field->type;
        index->fields[index->field_count++] =
            (key_field){field->type, piece, column->part, field->offset - column->offset, column->size, NULL};
        scalars = scalars && kind_is_scalar(field->type->kind);
        index->growable = index->growable || field->type->owns;
        key_size += kind_is_string(piece->kind) ? sizeof(uint64_t) + 1 : piece->size;
    }
    index->narrow = key_size <= sizeof(uint64_t);
    index->map.piece_count = index->narrow ? 0 : index->field_count;
    index->scalars = index->narrow && scalars;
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
    map_key joined = make_key(index, key, true, pieces);
    if (!index_refresh(&index->base, NULL) || !entity_map_sort_key(&index->map, joined)) {
        return false;
    }
    *found = weft_index_lookup((const weft_index_state *)index, key);
    return true;
}
