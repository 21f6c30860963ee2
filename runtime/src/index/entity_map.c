#include "entity_map.h"

/* How many entities a change may shift, and how many are sorted by insertion. */
enum { NEAR_END = 32 };

typedef struct map_slot {
    uint32_t hash;
    uint32_t bucket; /* one more than its index; zero in an empty slot */
} map_slot;

/* Its block holds `first` unused places, then `sorted` entities, then `waiting` changes. A change is a handle to add,
 * or with a generation of zero an index to take out. */
typedef struct bucket {
    uint64_t code; /* in an unused bucket, the next `free_bucket` */
    union {
        weft_entity one; /* the block, while the capacity is 1 */
        weft_entity *many;
    } block;
    uint32_t capacity;
    uint32_t first;
    uint32_t sorted;
    uint32_t waiting;
    uint32_t count; /* once the changes are applied */
    bool listed;    /* in `unsorted` */
    bool chosen;    /* in `chosen` */
    bool kept;      /* during an assignment: the entity was in it already */
    char *wide;     /* a wide key: each piece's bits, followed by its text */
    size_t wide_size;
} bucket;

typedef struct holding {
    uint32_t generation;
    uint32_t count;
    union {
        uint32_t few[2];
        uint32_t *many;
    } buckets;
} holding;

static weft_entity *bucket_items(bucket *b) {
    return (b->capacity > 1 ? b->block.many : &b->block.one) + b->first;
}

static void free_bucket_block(memory *mem, const bucket *b) {
    if (b->capacity > 1) {
        FREE(mem, weft_entity, b->block.many, b->capacity);
    }
}

static uint32_t *held_buckets(holding *h) {
    return h->count > LENGTH_OF(h->buckets.few) ? h->buckets.many : h->buckets.few;
}

static void free_holding(memory *mem, const holding *h) {
    if (h->count > LENGTH_OF(h->buckets.few)) {
        FREE(mem, uint32_t, h->buckets.many, h->count);
    }
}

void entity_map_free(entity_map *map) {
    memory *mem = map->mem;
    for (size_t i = 0; i < map->buckets.count; i++) {
        free_bucket_block(mem, &map->buckets.items[i]);
        FREE(mem, char, map->buckets.items[i].wide, map->buckets.items[i].wide_size);
    }
    for (size_t i = 0; i < map->holdings.count; i++) {
        free_holding(mem, &map->holdings.items[i]);
    }
    FREE(mem, map_slot, map->slots, map->slot_count);
    ARRAY_FREE(mem, &map->buckets);
    ARRAY_FREE(mem, &map->holdings);
    ARRAY_FREE(mem, &map->unsorted);
    ARRAY_FREE(mem, &map->chosen);
    ARRAY_FREE(mem, &map->spare);
    ARRAY_FREE(mem, &map->places);
    ARRAY_FREE(mem, &map->starts);
    *map = (entity_map){.mem = mem, .piece_count = map->piece_count};
}

/* ---- Sorting ---- */

static void sort_by_insertion(weft_entity *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        weft_entity item = items[i];
        size_t at = i;
        for (; at != 0 && items[at - 1].index > item.index; at--) {
            items[at] = items[at - 1];
        }
        items[at] = item;
    }
}

/* A radix sort, with a pass for each byte that some index uses. */
void entities_sort(weft_entity *items, size_t count, weft_entity *spare) {
    if (count <= NEAR_END) {
        sort_by_insertion(items, count);
        return;
    }
    uint32_t used = items[0].index;
    bool in_order = true;
    for (size_t i = 1; i < count; i++) {
        used |= items[i].index;
        in_order = in_order && items[i - 1].index <= items[i].index;
    }
    for (unsigned shift = 0; !in_order && shift < 32 && used >> shift != 0; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[1 + (items[i].index >> shift & 255)]++;
        }
        for (size_t digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t i = 0; i < count; i++) {
            spare[starts[items[i].index >> shift & 255]++] = items[i];
        }
        memcpy(items, spare, count * sizeof *items);
    }
}

/* Keeps the last change to each index. Changes that came in order need no sort. */
static bool order_changes(entity_map *map, weft_entity *changes, uint32_t *count) {
    if (!ARRAY_RESERVE(map->mem, &map->spare, *count) || !ARRAY_RESERVE(map->mem, &map->places, *count + 1)) {
        return false;
    }
    entities_sort(changes, *count, map->spare.items);
    uint32_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        map->spare.items[kept] = changes[i];
        kept += i + 1 == *count || changes[i + 1].index != changes[i].index;
    }
    *count = kept;
    return true;
}

/* For each change, the place of the first of some sorted entities whose index is not below its own. The binary searches
 * take their steps together, so that their cache misses overlap. */
static void find_places(const weft_entity *items, uint32_t count, const weft_entity *changes, uint32_t change_count,
                        uint32_t *places) {
    memset(places, 0, change_count * sizeof *places);
    for (uint32_t left = count; left != 0; left /= 2) {
        uint32_t step = left - left / 2;
        for (size_t i = 0; i < change_count; i++) {
            places[i] += step & (0 - (uint32_t)(items[places[i] + step - 1].index < changes[i].index));
        }
    }
    places[change_count] = count;
}

/* The entities between two changes all shift by the same distance. Those that shift down are moved first to last, and
 * then the others last to first, so each moves once and overwrites none that has yet to move. */
static bool apply_waiting(entity_map *map, bucket *b) {
    weft_entity *items = bucket_items(b);
    uint32_t count = b->waiting;
    if (!order_changes(map, items + b->sorted, &count) || !ARRAY_RESERVE(map->mem, &map->starts, count)) {
        return false;
    }
    const weft_entity *changes = map->spare.items;
    uint32_t *places = map->places.items;
    uint32_t *starts = map->starts.items; /* of the entities that follow each change, and do not make way for it */
    find_places(items, b->sorted, changes, count, places);
    for (size_t i = 0; i < count; i++) {
        starts[i] = places[i] + (places[i] < b->sorted && items[places[i]].index == changes[i].index);
    }
    uint32_t to = places[0];
    for (size_t i = 0; i < count; i++) {
        to += changes[i].generation != 0;
        if (to < starts[i]) {
            memmove(items + to, items + starts[i], (places[i + 1] - starts[i]) * sizeof *items);
        }
        to += places[i + 1] - starts[i];
    }
    ASSERT(to == b->count);
    for (size_t i = count; i-- != 0;) {
        to -= places[i + 1] - starts[i];
        if (to > starts[i]) {
            memmove(items + to, items + starts[i], (places[i + 1] - starts[i]) * sizeof *items);
        }
        if (changes[i].generation != 0) {
            items[--to] = changes[i];
        }
    }
    b->sorted = b->count;
    b->waiting = 0;
    return true;
}

bool entity_map_sort(entity_map *map) {
    for (; map->unsorted.count != 0; map->unsorted.count--) {
        bucket *b = &map->buckets.items[map->unsorted.items[map->unsorted.count - 1]];
        if (b->waiting != 0 && !apply_waiting(map, b)) {
            return false;
        }
        b->listed = false;
    }
    return true;
}

/* ---- Finding a key's bucket ---- */

static uint32_t hash_of_code(uint64_t code) {
    return (uint32_t)((code ^ code >> 29) * 0x9E3779B97F4A7C15U >> 32);
}

static size_t home_slot(const entity_map *map, uint32_t hash) {
    return (size_t)((uint64_t)hash * map->slot_count >> 32);
}

WEFT_INLINE bool bucket_has_key(const entity_map *map, const bucket *b, map_key key) {
    const char *at = b->wide;
    bool same = b->code == key.code;
    for (size_t i = 0; same && i < map->piece_count; i++) {
        size_t length = key.pieces[i].text ? (size_t)key.pieces[i].bits : 0;
        same = memcmp(at, &key.pieces[i].bits, sizeof(uint64_t)) == 0 &&
               (length == 0 || memcmp(at + sizeof(uint64_t), key.pieces[i].text, length) == 0);
        at += same ? sizeof(uint64_t) + length : 0;
    }
    return same;
}

/* The slot that has a key, or else the empty one where it would go. */
WEFT_INLINE map_slot *find_slot(const entity_map *map, map_key key) {
    uint32_t hash = hash_of_code(key.code);
    size_t at = home_slot(map, hash);
    while (map->slots[at].bucket != 0 &&
           (map->slots[at].hash != hash || !bucket_has_key(map, &map->buckets.items[map->slots[at].bucket - 1], key))) {
        at = (at + 1) & (map->slot_count - 1);
    }
    return &map->slots[at];
}

WEFT_INLINE bucket *find_bucket(const entity_map *map, map_key key) {
    uint32_t found = map->key_count != 0 ? find_slot(map, key)->bucket : 0;
    return found != 0 ? &map->buckets.items[found - 1] : NULL;
}

bool entity_map_has(const entity_map *map, map_key key) {
    return find_bucket(map, key) != NULL;
}

bool entity_map_holds(const entity_map *map, uint32_t index) {
    return index < map->holdings.count && map->holdings.items[index].count != 0;
}

weft_entity_span entity_map_find(const entity_map *map, map_key key) {
    bucket *b = find_bucket(map, key);
    ASSERT(!b || b->waiting == 0);
    return b ? (weft_entity_span){bucket_items(b), b->count} : (weft_entity_span){NULL, 0};
}

bool entity_map_sort_key(entity_map *map, map_key key) {
    bucket *b = find_bucket(map, key);
    return !b || b->waiting == 0 || apply_waiting(map, b);
}

WEFT_INLINE void prefetch_bucket(bucket *b, bool items) {
    WEFT_PREFETCH(items ? (const void *)(bucket_items(b) + b->sorted + b->waiting - 1) : b);
    WEFT_PREFETCH(items ? (const void *)bucket_items(b) : &b->kept);
}

void entity_map_prefetch_entity(const entity_map *map, uint32_t index) {
    WEFT_PREFETCH(index < map->holdings.count ? &map->holdings.items[index] : NULL);
}

/* Each pass fetches what the next will look at. The bucket at a key's home slot is nearly always its own. */
void entity_map_prefetch_moves(const entity_map *map, const uint32_t *indexes, const uint64_t *codes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        WEFT_PREFETCH(&map->slots[home_slot(map, hash_of_code(codes[i]))]);
    }
    for (int items = 0; items < 2; items++) {
        for (size_t i = 0; i < count; i++) {
            uint32_t to = map->slots[home_slot(map, hash_of_code(codes[i]))].bucket;
            if (to != 0) {
                prefetch_bucket(&map->buckets.items[to - 1], items != 0);
            }
            if (entity_map_holds(map, indexes[i])) {
                prefetch_bucket(&map->buckets.items[held_buckets(&map->holdings.items[indexes[i]])[0]], items != 0);
            }
        }
    }
}

/* ---- Making and dropping buckets ---- */

/* Most searches are for keys that are not there, and those are quick only while most slots are empty. */
static bool reserve_slot(entity_map *map) {
    if (4 * map->key_count < map->slot_count) {
        return true;
    }
    entity_map grown = {.slot_count = max_size(2 * map->slot_count, 16)};
    grown.slots = NEW(map->mem, map_slot, grown.slot_count);
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < map->slot_count; i++) {
        size_t at = home_slot(&grown, map->slots[i].hash);
        while (map->slots[i].bucket != 0 && grown.slots[at].bucket != 0) {
            at = (at + 1) & (grown.slot_count - 1);
        }
        grown.slots[at] = map->slots[i].bucket != 0 ? map->slots[i] : grown.slots[at];
    }
    FREE(map->mem, map_slot, map->slots, map->slot_count);
    map->slots = grown.slots;
    map->slot_count = grown.slot_count;
    return true;
}

static bool copy_wide_key(const entity_map *map, bucket *b, map_key key) {
    for (size_t i = 0; i < map->piece_count; i++) {
        b->wide_size += sizeof(uint64_t) + (key.pieces[i].text ? (size_t)key.pieces[i].bits : 0);
    }
    char *at = b->wide = NEW(map->mem, char, b->wide_size);
    for (size_t i = 0; at && i < map->piece_count; i++) {
        memcpy(at, &key.pieces[i].bits, sizeof(uint64_t));
        at += sizeof(uint64_t);
        if (key.pieces[i].text) {
            memcpy(at, key.pieces[i].text, (size_t)key.pieces[i].bits);
            at += key.pieces[i].bits;
        }
    }
    return at != NULL;
}

static bucket *add_bucket(entity_map *map, map_key key) {
    if (!reserve_slot(map) || (map->free_bucket == 0 && !ARRAY_PUSH(map->mem, &map->buckets, (bucket){0}))) {
        return NULL;
    }
    uint32_t number = map->free_bucket != 0 ? map->free_bucket : (uint32_t)map->buckets.count;
    bucket *b = &map->buckets.items[number - 1];
    map->free_bucket = (uint32_t)b->code;
    *find_slot(map, key) = (map_slot){hash_of_code(key.code), number};
    map->key_count++;
    *b = (bucket){.code = key.code, .capacity = 1, .listed = b->listed};
    return map->piece_count == 0 || copy_wide_key(map, b, key) ? b : NULL;
}

/* Each later slot of the run moves into the gap, unless that would put it before its home. */
static void drop_bucket(entity_map *map, bucket *b) {
    uint32_t number = (uint32_t)(b - map->buckets.items) + 1;
    size_t mask = map->slot_count - 1;
    size_t gap = home_slot(map, hash_of_code(b->code));
    while (map->slots[gap].bucket != number) {
        gap = (gap + 1) & mask;
    }
    for (size_t at = (gap + 1) & mask; map->slots[at].bucket != 0; at = (at + 1) & mask) {
        if (((at - home_slot(map, map->slots[at].hash)) & mask) >= ((at - gap) & mask)) {
            map->slots[gap] = map->slots[at];
            gap = at;
        }
    }
    map->slots[gap] = (map_slot){0};
    map->key_count--;
    free_bucket_block(map->mem, b);
    FREE(map->mem, char, b->wide, b->wide_size);
    *b = (bucket){.code = map->free_bucket, .listed = b->listed};
    map->free_bucket = number;
}

/* ---- Changing a bucket ---- */

static bool grow_bucket(memory *mem, bucket *b) {
    size_t used = (size_t)b->sorted + b->waiting;
    size_t capacity = min_size(2 * used + 2, UINT32_MAX);
    weft_entity *grown = NEW(mem, weft_entity, capacity);
    if (!grown) {
        return false;
    }
    memcpy(grown, bucket_items(b), used * sizeof *grown);
    free_bucket_block(mem, b);
    b->block.many = grown;
    b->capacity = (uint32_t)capacity;
    b->first = 0;
    return true;
}

WEFT_INLINE bool reserve_place(memory *mem, bucket *b) {
    return (size_t)b->first + b->sorted + b->waiting < b->capacity || grow_bucket(mem, b);
}

WEFT_INLINE bool append_change(entity_map *map, bucket *b, weft_entity item) {
    if (!reserve_place(map->mem, b) ||
        (!b->listed && !ARRAY_PUSH(map->mem, &map->unsorted, (uint32_t)(b - map->buckets.items)))) {
        return false;
    }
    b->listed = true;
    bucket_items(b)[b->sorted + b->waiting++] = item;
    return b->waiting <= b->count || apply_waiting(map, b);
}

static bool is_near_back(bucket *b, uint32_t index) {
    return b->waiting == 0 && (b->sorted <= NEAR_END || bucket_items(b)[b->sorted - NEAR_END].index <= index);
}

WEFT_INLINE bool bucket_insert(entity_map *map, bucket *b, weft_entity entity) {
    b->count++;
    if (!is_near_back(b, entity.index)) {
        return append_change(map, b, entity);
    }
    if (!reserve_place(map->mem, b)) {
        return false;
    }
    weft_entity *items = bucket_items(b);
    size_t at = b->sorted++;
    for (; at != 0 && items[at - 1].index > entity.index; at--) {
        items[at] = items[at - 1];
    }
    items[at] = entity;
    return true;
}

/* Shifts the entities between one end and the one that goes, which each take their neighbour's place. */
WEFT_INLINE bool bucket_erase(entity_map *map, bucket *b, uint32_t index) {
    if (--b->count == 0) {
        drop_bucket(map, b);
        return true;
    }
    weft_entity *items = bucket_items(b);
    bool back = is_near_back(b, index);
    if (!back && (b->waiting != 0 || items[NEAR_END].index < index)) {
        return append_change(map, b, (weft_entity){index, 0});
    }
    b->sorted--;
    b->first += !back;
    weft_entity *at = back ? items + b->sorted : items;
    for (weft_entity carried = *at; carried.index != index;) {
        at += back ? -1 : 1;
        weft_entity next = *at;
        *at = carried;
        carried = next;
    }
    return true;
}

/* ---- Assigning keys to an entity ---- */

WEFT_INLINE bucket *need_bucket(entity_map *map, map_key key) {
    bucket *b = find_bucket(map, key);
    return b ? b : add_bucket(map, key);
}

bool entity_map_give(entity_map *map, map_key key) {
    bucket *b = need_bucket(map, key);
    if (!b || (!b->chosen && !ARRAY_PUSH(map->mem, &map->chosen, (uint32_t)(b - map->buckets.items)))) {
        return false;
    }
    b->chosen = true;
    return true;
}

static bool hold_chosen(entity_map *map, holding *h, uint32_t generation) {
    holding next = {generation, (uint32_t)map->chosen.count, h->buckets};
    if (next.count != h->count) {
        if (next.count > LENGTH_OF(next.buckets.few) && !(next.buckets.many = NEW(map->mem, uint32_t, next.count))) {
            return false;
        }
        free_holding(map->mem, h);
    }
    *h = next;
    for (uint32_t i = 0; i < h->count; i++) {
        held_buckets(h)[i] = map->chosen.items[i];
    }
    map->chosen.count = 0;
    return true;
}

/* A later generation in the same bucket replaces the earlier one, as a change that adds no entity. */
bool entity_map_assign(entity_map *map, weft_entity entity) {
    if (entity.index >= map->holdings.count) {
        size_t more = (size_t)entity.index + 1 - map->holdings.count;
        if (map->chosen.count == 0) {
            return true;
        }
        if (!ARRAY_RESERVE(map->mem, &map->holdings, more)) {
            return false;
        }
        memset(map->holdings.items + map->holdings.count, 0, more * sizeof(holding));
        map->holdings.count += more;
    }
    holding *h = &map->holdings.items[entity.index];
    bool ok = true;
    for (uint32_t i = 0; ok && i < h->count; i++) {
        bucket *b = &map->buckets.items[held_buckets(h)[i]];
        b->kept = b->chosen;
        ok = b->chosen || bucket_erase(map, b, entity.index);
    }
    for (size_t i = 0; ok && i < map->chosen.count; i++) {
        bucket *b = &map->buckets.items[map->chosen.items[i]];
        if (!b->kept) {
            ok = bucket_insert(map, b, entity);
        } else if (h->generation != entity.generation) {
            ok = append_change(map, b, entity);
        }
        b->chosen = b->kept = false;
    }
    return ok && hold_chosen(map, h, entity.generation);
}

/* Most changes take an entity from its one key to another, which needs no comparison of sets. */
bool entity_map_assign_key(entity_map *map, weft_entity entity, map_key key) {
    holding *h = entity.index < map->holdings.count ? &map->holdings.items[entity.index] : NULL;
    if (!h || h->count != 1 || h->generation != entity.generation) {
        return entity_map_give(map, key) && entity_map_assign(map, entity);
    }
    bucket *to = need_bucket(map, key);
    if (!to) {
        return false;
    }
    bucket *from = &map->buckets.items[h->buckets.few[0]];
    h->buckets.few[0] = (uint32_t)(to - map->buckets.items);
    return from == to || (bucket_erase(map, from, entity.index) && bucket_insert(map, to, entity));
}
