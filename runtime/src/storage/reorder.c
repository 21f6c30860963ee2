#include "reorder.h"

enum { ROWS_PER_MOVE = 16384 };

/* Row r of the table is to get what is now in row `order[r]`. */
typedef struct table_order {
    uint32_t *order;
    size_t count; /* of the rows that are listed so far */
} table_order;

/* `listed` is working space for a bitset. Returns whether any row moves. */
static bool complete_order(const table *t, table_order rows, uint64_t *listed) {
    memset(listed, 0, words_for(t->count) * sizeof(uint64_t));
    bool moves = false;
    for (size_t r = 0; r < rows.count; r++) {
        listed[rows.order[r] / 64] |= (uint64_t)1 << (rows.order[r] % 64);
        moves = moves || rows.order[r] != r;
    }
    for (uint32_t row = 0; rows.count < t->count; row++) {
        if (!bit_at(listed, row)) {
            rows.order[rows.count++] = row;
        }
    }
    return moves;
}

/* One column's move, which threads share by rows: all of it goes to `scratch`, and then comes back. */
typedef struct column_move {
    char *cells;
    size_t size;
    const uint32_t *order;
    char *scratch;
    weft_slot *slots; /* for the column of handles; else NULL */
} column_move;

static void gather_cells(void *data, size_t first, size_t count) {
    column_move move = *(const column_move *)data;
    for (size_t r = first; r < first + count; r++) {
        copy_bytes(move.scratch + r * move.size, move.cells + move.order[r] * move.size, move.size);
    }
}

static void return_cells(void *data, size_t first, size_t count) {
    column_move move = *(const column_move *)data;
    memcpy(move.cells + first * move.size, move.scratch + first * move.size, count * move.size);
    for (size_t r = first; move.slots && r < first + count; r++) {
        move.slots[((const weft_entity *)(void *)move.cells)[r].index].row = (uint32_t)r;
    }
}

static void reorder_table(store *st, weft_tasks tasks, table *t, const uint32_t *order, void *scratch) {
    size_t count = t->count;
    for (size_t c = 0; c < t->column_count; c++) {
        column_move move = {t->columns[c], t->column_infos[c].size, order, scratch,
                            c == 0 ? st->entities.index.slots : NULL};
        weft_parallel_for(tasks, count, ROWS_PER_MOVE, gather_cells, &move);
        weft_parallel_for(tasks, count, ROWS_PER_MOVE, return_cells, &move);
    }
    for (size_t i = 0; i < t->bitset_count; i++) {
        if (t->bitsets[i].counted && (t->bitsets[i].population == 0 || t->bitsets[i].population == count)) {
            continue;
        }
        uint64_t *bits = table_bits_at(t, i);
        uint64_t *moved = memset(scratch, 0, words_for(count) * sizeof(uint64_t));
        for (size_t r = 0; r < count; r++) {
            moved[r / 64] |= (uint64_t)bit_at(bits, order[r]) << (r % 64);
        }
        memcpy(bits, moved, words_for(count) * sizeof(uint64_t));
    }
    st->version++;
    t->last_move = ++st->row_moves;
}

/* The size of the longest column of any table. */
static size_t longest_column(const store *st) {
    size_t longest = 0;
    for (size_t i = 0; i < st->ordered.count; i++) {
        const table *t = st->ordered.items[i];
        for (size_t c = 0; c < t->column_count; c++) {
            longest = max_size(longest, (size_t)t->count * t->column_infos[c].size);
        }
    }
    return longest;
}

/* The working space is sized for any table, but only the part that these entities' tables need is touched. */
bool store_reorder(store *st, thread_pool *pool, const weft_entity *entities, size_t count) {
    size_t table_count = st->tables.count;
    size_t scratch_size = longest_column(st);
    size_t orders_size = st->entities.alive * sizeof(uint32_t);
    table_order *tables = NEW(st->mem, table_order, table_count);
    void *scratch = memory_alloc(st->mem, scratch_size, CACHE_LINE);
    uint32_t *orders = memory_alloc(st->mem, orders_size, CACHE_LINE);
    bool ok = tables && scratch && orders;
    for (size_t i = 0, used = 0; ok && i < count; i++) {
        weft_slot slot = st->entities.index.slots[entities[i].index];
        ASSERT(slot.table != 0 && slot.generation == entities[i].generation);
        table_order *rows = &tables[slot.table];
        if (!rows->order) {
            rows->order = orders + used;
            used += st->tables.items[slot.table]->count;
        }
        rows->order[rows->count++] = slot.row;
    }
    for (size_t id = 1; ok && id < table_count; id++) {
        if (tables[id].order && complete_order(st->tables.items[id], tables[id], scratch)) {
            reorder_table(st, (weft_tasks){pool}, st->tables.items[id], tables[id].order, scratch);
        }
    }
    memory_free(st->mem, orders, orders_size, CACHE_LINE);
    memory_free(st->mem, scratch, scratch_size, CACHE_LINE);
    FREE(st->mem, table_order, tables, table_count);
    return ok;
}
