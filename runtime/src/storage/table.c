#include "table.h"

#include "entity_allocator.h"

/* The head of the allocation that holds all of a table's columns. */
typedef struct column_block {
    struct column_block *next;
    size_t size;
    size_t align;
} column_block;

/* Long columns of equal size would start at one offset in their pages and compete for the same cache sets. */
enum { STAGGER = 5 * CACHE_LINE, STAGGER_FROM = 2048 };

static void free_block(memory *mem, column_block *block) {
    if (block) {
        memory_free(mem, block, block->size, block->align);
    }
}

void column_memory_reclaim(column_memory *blocks) {
    while (blocks->outgrown) {
        column_block *block = blocks->outgrown;
        blocks->outgrown = block->next;
        free_block(blocks->mem, block);
    }
    atomic_store_explicit(&blocks->borrowed, false, memory_order_relaxed);
}

/* The table, its column pointers, column infos, ids and positions are one allocation, in that order. */
static size_t table_size(size_t column_count, size_t id_count, size_t id_limit) {
    return offsetof(table, columns) + CACHE_LINE + column_count * (sizeof(void *) + sizeof(column_info)) +
           id_count * sizeof(uint32_t) + id_limit * sizeof(uint16_t);
}

table *table_create(memory *mem, const component_info *components, const uint32_t *ids, size_t count, size_t id_limit) {
    size_t column_count = 1;
    for (size_t i = 0; i < count; i++) {
        ASSERT(i == 0 || ids[i - 1] < ids[i]);
        column_count += components[ids[i]].column_count;
    }
    size_t size = column_count <= UINT16_MAX ? table_size(column_count, count, id_limit) : SIZE_MAX;
    table *t = memory_alloc_zeroed(mem, 1, size, CACHE_LINE);
    if (!t) {
        return NULL;
    }
    t->column_infos = (column_info *)(void *)(t->columns + column_count);
    uint32_t *own_ids = (uint32_t *)(void *)(t->column_infos + column_count);
    t->ids = own_ids;
    t->id_count = (uint32_t)count;
    t->position = (uint16_t *)(void *)(own_ids + count);
    t->id_limit = (uint32_t)id_limit;
    t->column_infos[t->column_count++] = (column_info){&weft_entity_type, sizeof(weft_entity), CACHE_LINE, 0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        const component_info *info = &components[ids[i]];
        own_ids[i] = info->id;
        t->id_mask |= (uint64_t)1 << (info->id % 64);
        t->looked_up = t->looked_up || info->looked_up;
        t->owns = t->owns || (info->type && info->type->owns);
        if (id_limit != 0) {
            t->position[info->id] = (uint16_t)t->column_count;
        }
        for (size_t part = 0; part < info->column_count; part++) {
            t->column_infos[t->column_count++] = info->columns[part];
        }
    }
    return t;
}

void table_drop_rows(memory *mem, table *t, size_t first, size_t count) {
    for (size_t c = 1; t->owns && count != 0 && c < t->column_count; c++) {
        stored_release(mem, t->column_infos[c].type, table_cell(t, c, first), count);
    }
}

void table_destroy(memory *mem, table *t) {
    if (!t) {
        return;
    }
    table_drop_rows(mem, t, 0, t->count);
    free_block(mem, t->block);
    memory_free(mem, t->bits, t->bits_size, CACHE_LINE);
    FREE(mem, bitset_info, t->bitsets, t->bitset_capacity);
    FREE(mem, table *, t->edges, t->id_limit);
    memory_free(mem, t, table_size(t->column_count, t->id_count, t->id_limit), CACHE_LINE);
}

/* Places a column after the offset `*end`, moves that past it, and returns where it starts. */
static uint64_t place_column(const column_info *column, size_t capacity, uint64_t *end) {
    uint64_t start = (*end + column->align - 1) / column->align * column->align;
    uint64_t size = (uint64_t)column->size * capacity;
    *end = start + size + (size >= STAGGER_FROM ? STAGGER : 0);
    return start;
}

static column_block *allocate_block(memory *mem, const table *t, size_t capacity) {
    uint64_t end = sizeof(column_block);
    size_t align = CACHE_LINE;
    for (size_t c = 0; c < t->column_count && end <= SIZE_MAX / 2; c++) {
        place_column(&t->column_infos[c], capacity, &end);
        align = max_size(align, t->column_infos[c].align);
    }
    column_block *block = memory_alloc(mem, end <= SIZE_MAX / 2 ? (size_t)end : SIZE_MAX, align);
    if (!block) {
        return NULL;
    }
    if (t->looked_up) {
        memory_expect_random_access(mem, block, (size_t)end);
    }
    *block = (column_block){NULL, (size_t)end, align};
    return block;
}

/* Copies the bitsets into memory for `count` of them with `capacity` rows, leaving the one at index `gap` empty. */
static bool reallocate_bits(memory *mem, table *t, size_t capacity, size_t count, size_t gap) {
    size_t words = words_for(capacity);
    uint64_t *bits = memory_alloc_zeroed(mem, count, words * sizeof(uint64_t), CACHE_LINE);
    if (!bits) {
        return false;
    }
    for (size_t i = 0; i < t->bitset_count && t->count != 0; i++) {
        memcpy(bits + (i < gap ? i : i + 1) * words, table_bits_at(t, i), words_for(t->count) * sizeof(uint64_t));
    }
    memory_free(mem, t->bits, t->bits_size, CACHE_LINE);
    t->bits = bits;
    t->bits_size = count * words * sizeof(uint64_t);
    return true;
}

/* `coming` rows are about to be written. */
static bool table_resize(column_memory *blocks, table *t, size_t capacity, size_t coming) {
    ASSERT(capacity >= t->count + coming);
    column_block *block = allocate_block(blocks->mem, t, capacity);
    if (!block || !reallocate_bits(blocks->mem, t, capacity, t->bitset_count, t->bitset_count)) {
        free_block(blocks->mem, block);
        return false;
    }
    uint64_t end = sizeof(column_block);
    for (size_t c = 0; c < t->column_count; c++) {
        const column_info *info = &t->column_infos[c];
        char *column = (char *)block + place_column(info, capacity, &end);
        memory_expect_writes(blocks->mem, column, (t->count + coming) * info->size);
        if (t->count != 0) {
            memcpy(column, t->columns[c], (size_t)t->count * info->size);
            values_moved(blocks->mem, info->type, column, t->columns[c], t->count);
        }
        t->columns[c] = column;
    }
    if (t->block && atomic_load_explicit(&blocks->borrowed, memory_order_relaxed)) {
        t->block->next = blocks->outgrown;
        blocks->outgrown = t->block;
    } else {
        free_block(blocks->mem, t->block);
    }
    t->block = block;
    t->capacity = (uint32_t)capacity;
    return true;
}

bool table_grow(column_memory *blocks, table *t, size_t more) {
    size_t taken = (size_t)t->count + t->pool_room;
    if (taken > MAX_ENTITIES || more > MAX_ENTITIES - taken) {
        return memory_refuse(blocks->mem);
    }
    size_t doubled = min_size(t->capacity, MAX_ENTITIES / 2) * 2;
    return table_resize(blocks, t, max_size(taken + more, max_size(doubled, 8)), more);
}

bool table_vacate(memory *mem, table *t, size_t capacity) {
    ASSERT(!t->owns);
    for (size_t i = 0; i < t->bitset_count && t->count != 0; i++) {
        memset(table_bits_at(t, i), 0, words_for(t->count) * sizeof(uint64_t));
        t->bitsets[i].population = 0;
    }
    free_block(mem, t->block);
    t->block = NULL;
    t->count = t->capacity = 0;
    return t->bitset_count * words_for(capacity) * sizeof(uint64_t) <= t->bits_size ||
           reallocate_bits(mem, t, capacity, t->bitset_count, t->bitset_count);
}

static void index_bitsets(table *t) {
    t->bitset_mask = t->bitset_hint = t->flag_hint = 0;
    for (size_t i = 0; i < t->bitset_count; i++) {
        t->position[t->bitsets[i].id] = (uint16_t)(i + 1);
        t->bitset_mask |= (uint64_t)1 << (t->bitsets[i].id % 64);
        t->bitset_hint |= id_hint(t->bitsets[i].id);
        t->flag_hint |= t->bitsets[i].of_component ? 0 : id_hint(t->bitsets[i].id);
    }
}

bool table_add_bitset(memory *mem, table *t, uint32_t id, id_kind kind) {
    ASSERT(!table_has(t, id));
    size_t count = (size_t)t->bitset_count + 1;
    size_t at = 0;
    while (at < t->bitset_count && t->bitsets[at].id < id) {
        at++;
    }
    bitset_info *bitsets = NEW(mem, bitset_info, count < UINT16_MAX ? count : SIZE_MAX);
    if (!bitsets || !reallocate_bits(mem, t, t->capacity, count, at)) {
        FREE(mem, bitset_info, bitsets, count);
        return false;
    }
    for (size_t i = 0; i < t->bitset_count; i++) {
        bitsets[i < at ? i : i + 1] = t->bitsets[i];
    }
    bitsets[at] = (bitset_info){.id = id, .of_component = kind == ID_COMPONENT, .counted = kind < ID_ADDED};
    FREE(mem, bitset_info, t->bitsets, t->bitset_capacity);
    t->bitsets = bitsets;
    t->bitset_count = t->bitset_capacity = (uint32_t)count;
    index_bitsets(t);
    return true;
}

void table_flip_bits(table *t, uint32_t id, size_t first, size_t count, bool on) {
    ASSERT(table_has(t, id) && first + count <= t->capacity);
    uint64_t *bits = table_bits(t, id);
    for (size_t row = first, end = first + count; row < end; row = (row | 63) + 1) {
        uint64_t rest = end - row >= 64 ? UINT64_MAX : ((uint64_t)1 << (end - row)) - 1;
        uint64_t flipped = rest << (row % 64);
        ASSERT((bits[row / 64] & flipped) == (on ? 0 : flipped));
        bits[row / 64] ^= flipped;
    }
    t->bitsets[t->position[id] - 1].population += on ? (uint32_t)count : 0 - (uint32_t)count;
}

size_t table_next_bit(const table *t, uint32_t id, size_t row) {
    for (; table_has(t, id) && row < t->count; row = (row | 63) + 1) {
        uint64_t ahead = table_bits(t, id)[row / 64] >> (row % 64);
        if (ahead != 0) {
            return row + weft_lowest_bit(ahead);
        }
    }
    return t->count;
}

static void drop_empty_bitsets(table *t) {
    uint32_t kept = 0;
    for (size_t i = 0; i < t->bitset_count; i++) {
        t->position[t->bitsets[i].id] = 0;
        if (!t->bitsets[i].counted || t->bitsets[i].population != 0) {
            memmove(table_bits_at(t, kept), table_bits_at(t, i), words_for(t->capacity) * sizeof(uint64_t));
            t->bitsets[kept++] = t->bitsets[i];
        }
    }
    t->bitset_count = kept;
    index_bitsets(t);
}

/* A pool's table keeps its bitsets, so that acquiring never needs memory. */
void table_trim(column_memory *blocks, table *t) {
    if (t->pool_room == 0) {
        drop_empty_bitsets(t);
    }
    FREE(blocks->mem, table *, t->edges, t->id_limit);
    t->edges = NULL;
    if ((size_t)t->count + t->pool_room < t->capacity) {
        table_resize(blocks, t, (size_t)t->count + t->pool_room, 0);
    }
}

int table_compare(const table *t, const uint32_t *ids, size_t count) {
    for (size_t i = 0; i < t->id_count && i < count; i++) {
        if (t->ids[i] != ids[i]) {
            return t->ids[i] < ids[i] ? -1 : 1;
        }
    }
    return (t->id_count > count) - (t->id_count < count);
}
