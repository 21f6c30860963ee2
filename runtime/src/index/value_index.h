/* An index by value keeps an entity_map in step with some fields of one component. Those that a schema declares make
 * one key of all their fields. The index of a component's links has a key for each entity that any link names.
 *
 * It remembers each entity's fields as it last saw them, so when any value may have been written it finds the ones that
 * were in one pass over the column. */
#ifndef WEFT_INDEX_VALUE_INDEX_H
#define WEFT_INDEX_VALUE_INDEX_H

#include "id_table.h"
#include "index.h"

typedef struct value_index {
    index_state base;
    entity_map map;
    id_table ids;
    bool has_ids; /* its key is one integer, so `ids` may hold some of the entities */
    struct key_field *fields;
    size_t field_count;
    bool narrow;           /* its keys fit 64 bits */
    bool scalars;          /* and its fields are scalars, so an entity has one key */
    bool growable;         /* some field is */
    size_t known;          /* the entity indexes that the fields have room to remember */
    ARRAY(uint64_t) marks; /* working space: a bit for each of those */
    /* Puts one entity under its keys in the map. */
    bool (*assign_keys)(struct value_index *index, weft_entity entity, row_ref at);
} value_index;

/* A field of the component, and where it lies in the component's columns. */
typedef struct key_field {
    const weft_type *type;
    const weft_type *piece; /* the same, or for an array or a list that of its items */
    size_t column;
    size_t offset;
    size_t stride;
    char *seen; /* by entity index; NULL if the type is growable, since its bytes then say too little */
} key_field;

/* The kind of the indexes that a schema declares without a `radius`. */
INTERNAL const index_kind *value_index_kind(void);

/* The parts of that kind, for another that chooses its own `assign_keys`. */
INTERNAL bool value_index_init(index_state *base);
INTERNAL bool value_index_update(index_state *base, thread_pool *pool);
INTERNAL void value_index_release(index_state *base);

/* Fetches an entity's slot, or with `row` the row that the slot leads to. */
INTERNAL void value_index_prefetch(const value_index *index, uint32_t slot_index, bool row);

/* Brings the index up to date as far as one key needs, and finds that key. `key` is as for weft_index_find. */
INTERNAL bool value_index_find(value_index *index, const void *const *key, weft_entity_span *found);

static inline char *key_field_at(const key_field *field, row_ref at) {
    return (char *)at.columns[field->column] + at.row * field->stride + field->offset;
}

/* A caller has often just stored the handle half by half, and one wide load would wait for both stores. Mixing the
 * halves keeps a compiler from joining their loads. */
static inline map_key key_of_entity(const weft_entity *entity) {
    return (map_key){.code = (uint64_t)entity->generation << 32 | (entity->index ^ entity->generation)};
}

#endif
