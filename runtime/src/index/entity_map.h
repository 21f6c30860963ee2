/* A map from keys to sets of entities, each of which can be read as one span in the order of the handles' indexes.
 *
 * A key's entities are in its bucket, which lasts while it has any. A change near either end of the span is made at
 * once. Any other is appended to the bucket, and waits there until the bucket is read or has as many changes as
 * entities. So a change takes constant time on average, however many entities share the key. */
#ifndef WEFT_INDEX_ENTITY_MAP_H
#define WEFT_INDEX_ENTITY_MAP_H

#include "../storage/layout.h"

/* One field of a wide key. */
typedef struct key_piece {
    uint64_t bits;    /* a scalar's, or the length of the text */
    const char *text; /* NULL for a scalar */
} key_piece;

/* A key that fits 64 bits is its `code`, and has no pieces. The code of any other is a hash of its pieces. */
typedef struct map_key {
    uint64_t code;
    const key_piece *pieces;
} map_key;

typedef ARRAY(weft_entity) entity_list;

typedef struct entity_map {
    memory *mem;
    size_t piece_count;     /* of each key */
    struct map_slot *slots; /* a hash table of the buckets, with linear probing */
    size_t slot_count;      /* zero or a power of two */
    ARRAY(struct bucket) buckets;
    size_t key_count;
    uint32_t free_bucket;           /* one more than the index of the first unused one, or zero */
    ARRAY(struct holding) holdings; /* by entity index: the buckets that it is in */
    id_list unsorted;               /* the buckets that may have changes waiting */

    /* Working space. */
    id_list chosen; /* the buckets of the keys that have been given since the last assignment */
    entity_list spare;
    id_list places;
    id_list starts;
} entity_map;

/* A map starts zeroed but for its first two members. After a key or an assignment was refused memory, only this call
 * may follow. It leaves the map empty. */
INTERNAL void entity_map_free(entity_map *map);

/* Gives one of the keys for the next assignment. A key may be given twice. */
INTERNAL bool entity_map_give(entity_map *map, map_key key);
/* Puts an entity under just the keys that were given, in the place of any earlier entity with its index. */
INTERNAL bool entity_map_assign(entity_map *map, weft_entity entity);
/* Gives one key, and assigns it. */
INTERNAL bool entity_map_assign_key(entity_map *map, weft_entity entity, map_key key);

/* Applies the changes that wait under one key, or under all. */
INTERNAL bool entity_map_sort_key(entity_map *map, map_key key);
INTERNAL bool entity_map_sort(entity_map *map);
/* The entities under a key that has no changes waiting. It only reads. */
INTERNAL weft_entity_span entity_map_find(const entity_map *map, map_key key);
INTERNAL bool entity_map_has(const entity_map *map, map_key key);
/* Whether an entity with this index is under any key. */
INTERNAL bool entity_map_holds(const entity_map *map, uint32_t index);

/* An assignment waits for memory several times over, so a caller with many fetches ahead: first each entity's record,
 * and then, if the map has keys, the buckets that they will all leave and join. */
INTERNAL void entity_map_prefetch_entity(const entity_map *map, uint32_t index);
INTERNAL void entity_map_prefetch_moves(const entity_map *map, const uint32_t *indexes, const uint64_t *codes,
                                        size_t count);

/* A stable sort by the handles' indexes. `spare` has room for as many. */
INTERNAL void entities_sort(weft_entity *items, size_t count, weft_entity *spare);

#endif
