#include "table.h"

#include "entities.h"

/* The head of the allocation that holds all of a table's columns. */
typedef struct table_block {
    struct table_block *next;
    size_t size;
    size_t align;
} table_block;

/* Long columns of equal size would start at one offset in their pages and compete for the same cache sets. */
enum { STAGGER = 5 * CACHE_LINE, STAGGER_FROM = 2048 };

static void give_block(memory *mem, table_block *block) {
    if (block) {
        memory_free(mem, block, block->size, block->align);
    }
}

void depot_clear(depot *blocks) {
    while (blocks->outgrown) {
        table_block *block = blocks->outgrown;
        blocks->outgrown = block->next;
        give_block(blocks->mem, block);
    }
    atomic_store_explicit(&blocks->lent, false, memory_order_relaxed);
}

/* The table, its column pointers, shapes, ids and places are one allocation, in that order. */
static size_t table_size(size_t column_count, size_t id_count, size_t place_count) {
    return sizeof(table) + column_count * (sizeof(void *) + sizeof(shape)) + id_count * sizeof(uint32_t) +
           place_count * sizeof(uint16_t);
}

table *table_create(depot *blocks, const layout *const *layouts, size_t count, size_t place_count) {
    size_t column_count = 1;
    for (size_t i = 0; i < count; i++) {
        column_count += layouts[i]->column_count;
    }
    size_t size = column_count <= UINT16_MAX ? table_size(column_count, count, place_count) : SIZE_MAX;
    table *t = memory_alloc_zeroed(blocks->mem, 1, size, CACHE_LINE);
    if (!t) {
        return NULL;
    }
    t->shapes = (shape *)(void *)(t->columns + column_count);
    uint32_t *ids = (uint32_t *)(void *)(t->shapes + column_count);
    t->ids = ids;
    t->id_count = (uint32_t)count;
    t->place = (uint16_t *)(void *)(ids + count);
    t->place_count = (uint32_t)place_count;
    t->shapes[t->column_count++] = (shape){&weft_entity_type, sizeof(weft_entity), CACHE_LINE, 0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        ids[i] = layouts[i]->id;
        t->looked_up = t->looked_up || layouts[i]->looked_up;
        if (place_count != 0) {
            t->place[ids[i]] = (uint16_t)t->column_count;
        }
        for (size_t c = 0; c < layouts[i]->column_count; c++) {
            t->shapes[t->column_count++] = layouts[i]->shapes[c];
            t->owns = t->owns || layouts[i]->shapes[c].type->owns;
        }
    }
    return t;
}

void table_drop_rows(memory *mem, table *t, size_t first, size_t count) {
    for (size_t c = 1; t->owns && count != 0 && c < t->column_count; c++) {
        values_drop(mem, t->shapes[c].type, table_cell(t, c, first), count);
    }
}

void table_destroy(depot *blocks, table *t) {
    if (!t) {
        return;
    }
    memory *mem = blocks->mem;
    table_drop_rows(mem, t, 0, t->count);
    give_block(mem, t->block);
    memory_free(mem, t->bits, t->bits_size, CACHE_LINE);
    FREE(mem, plane, t->planes, t->plane_capacity);
    FREE(mem, table *, t->edges, t->place_count);
    memory_free(mem, t, table_size(t->column_count, t->id_count, t->place_count), CACHE_LINE);
}

/* Where a column starts and ends, given where the one before it ended. */
static uint64_t column_start(const shape *column, uint64_t after) {
    return (after + column->align - 1) / column->align * column->align;
}

static uint64_t column_end(const shape *column, uint64_t after, size_t capacity) {
    uint64_t size = (uint64_t)column->size * capacity;
    return column_start(column, after) + size + (size >= STAGGER_FROM ? STAGGER : 0);
}

static table_block *take_block(memory *mem, const table *t, size_t capacity) {
    uint64_t end = sizeof(table_block);
    size_t align = CACHE_LINE;
    for (size_t c = 0; c < t->column_count; c++) {
        end = end <= UINT64_MAX / 2 ? column_end(&t->shapes[c], end, capacity) : end;
        align = max_size(align, t->shapes[c].align);
    }
    table_block *block = memory_alloc(mem, end <= SIZE_MAX / 2 ? (size_t)end : SIZE_MAX, align);
    if (block && t->looked_up) {
        memory_expect_random_access(mem, block, (size_t)end);
    }
    if (block) {
        *block = (table_block){NULL, (size_t)end, align};
    }
    return block;
}

static void move_columns(depot *blocks, table *t, table_block *block, size_t capacity, size_t coming) {
    uint64_t end = sizeof(table_block);
    for (size_t c = 0; c < t->column_count; c++) {
        char *column = (char *)block + column_start(&t->shapes[c], end);
        memory_expect_writes(blocks->mem, column, (t->count + coming) * t->shapes[c].size);
        if (t->count != 0) {
            memcpy(column, t->columns[c], (size_t)t->count * t->shapes[c].size);
        }
        t->columns[c] = column;
        end = column_end(&t->shapes[c], end, capacity);
    }
    if (t->block && atomic_load_explicit(&blocks->lent, memory_order_relaxed)) {
        t->block->next = blocks->outgrown;
        blocks->outgrown = t->block;
    } else {
        give_block(blocks->mem, t->block);
    }
    t->block = block;
}

/* Moves the planes into a block for `capacity` rows, leaving a gap for a new plane if `gap` is within `count`. */
static bool move_bits(memory *mem, table *t, size_t capacity, size_t count, size_t gap) {
    size_t words = words_for(capacity);
    uint64_t *bits = memory_alloc_zeroed(mem, count, words * sizeof(uint64_t), CACHE_LINE);
    if (!bits) {
        return false;
    }
    for (size_t p = 0; p < t->plane_count && t->count != 0; p++) {
        memcpy(bits + (p < gap ? p : p + 1) * words, table_plane_at(t, p), words_for(t->count) * sizeof(uint64_t));
    }
    memory_free(mem, t->bits, t->bits_size, CACHE_LINE);
    t->bits = bits;
    t->bits_size = count * words * sizeof(uint64_t);
    return true;
}

static bool table_resize(depot *blocks, table *t, size_t capacity, size_t coming) {
    table_block *block = take_block(blocks->mem, t, capacity);
    if (!block || !move_bits(blocks->mem, t, capacity, t->plane_count, t->plane_count)) {
        give_block(blocks->mem, block);
        return false;
    }
    move_columns(blocks, t, block, capacity, coming);
    t->capacity = (uint32_t)capacity;
    return true;
}

bool table_grow(depot *blocks, table *t, size_t more) {
    size_t taken = (size_t)t->count + t->held;
    if (taken > MAX_ENTITIES || more > MAX_ENTITIES - taken) {
        return memory_refuse(blocks->mem);
    }
    size_t doubled = min_size(t->capacity, MAX_ENTITIES / 2) * 2;
    return table_resize(blocks, t, max_size(taken + more, max_size(doubled, 8)), more);
}

static void index_planes(table *t) {
    t->plane_mask = 0;
    for (size_t p = 0; p < t->plane_count; p++) {
        t->place[t->planes[p].id] = (uint16_t)(p + 1);
        t->plane_mask |= (uint64_t)1 << (t->planes[p].id % 64);
    }
}

bool table_add_plane(memory *mem, table *t, uint32_t id, bool counted) {
    size_t count = (size_t)t->plane_count + 1;
    size_t at = 0;
    while (at < t->plane_count && t->planes[at].id < id) {
        at++;
    }
    plane *planes = NEW(mem, plane, count < UINT16_MAX ? count : SIZE_MAX);
    if (!planes || !move_bits(mem, t, t->capacity, count, at)) {
        FREE(mem, plane, planes, count);
        return false;
    }
    for (size_t p = 0; p < t->plane_count; p++) {
        planes[p < at ? p : p + 1] = t->planes[p];
    }
    planes[at] = (plane){.id = id, .counted = counted};
    FREE(mem, plane, t->planes, t->plane_capacity);
    t->planes = planes;
    t->plane_count = t->plane_capacity = (uint32_t)count;
    index_planes(t);
    return true;
}

static void drop_empty_planes(table *t) {
    uint32_t kept = 0;
    for (size_t p = 0; p < t->plane_count; p++) {
        t->place[t->planes[p].id] = 0;
        if (!t->planes[p].counted || t->planes[p].population != 0) {
            memmove(table_plane_at(t, kept), table_plane_at(t, p), words_for(t->capacity) * sizeof(uint64_t));
            t->planes[kept++] = t->planes[p];
        }
    }
    t->plane_count = kept;
    index_planes(t);
}

void table_trim(depot *blocks, table *t) {
    if (t->held == 0) {
        drop_empty_planes(t);
    }
    FREE(blocks->mem, table *, t->edges, t->place_count);
    t->edges = NULL;
    if ((size_t)t->count + t->held < t->capacity) {
        table_resize(blocks, t, (size_t)t->count + t->held, 0);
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
