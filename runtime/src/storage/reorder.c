#include "reorder.h"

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

static void reorder_table(store *st, table *t, const uint32_t *order, void *scratch) {
    size_t count = t->count;
    for (size_t c = 0; c < t->column_count; c++) {
        size_t size = t->column_infos[c].size;
        const char *cells = t->columns[c];
        for (size_t r = 0; r < count; r++) {
            copy_bytes((char *)scratch + r * size, cells + order[r] * size, size);
        }
        memcpy(t->columns[c], scratch, count * size);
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
    for (uint32_t r = 0; r < count; r++) {
        st->entities.index.slots[table_entities(t)[r].index].row = r;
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
bool store_reorder(store *st, const weft_entity *entities, size_t count) {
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
            reorder_table(st, st->tables.items[id], tables[id].order, scratch);
        }
    }
    memory_free(st->mem, orders, orders_size, CACHE_LINE);
    memory_free(st->mem, scratch, scratch_size, CACHE_LINE);
    FREE(st->mem, table_order, tables, table_count);
    return ok;
}
