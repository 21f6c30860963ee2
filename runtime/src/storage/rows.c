/* A pass over a run is too short for the processor to learn its pattern. But the next run tends to start where this one
 * ends, so selecting and destroying prefetch what lies one run further on. */
#include "rows.h"

/* Takes entities while they are in the run's table, and returns how many. With `rising` their rows must rise, and
 * otherwise each slot is taken out of the table. Either way a handle that comes twice ends the run. */
WEFT_INLINE size_t select_rows(weft_entity_index index, size_t offered, row_run *run, bool rising) {
    uint64_t id = (uint64_t)run->table->id << 32;
    int64_t previous = -1;
    size_t reach = (size_t)run->entities[offered - 1].index - run->entities[0].index;
    size_t count = 0;
    WEFT_UNROLLED for (; count != offered; count++) {
        weft_entity entity = run->entities[count];
        if (entity.index >= index.count) {
            break;
        }
        weft_slot *slot = &index.slots[entity.index];
        prefetch_item(slot, reach, sizeof *slot);
        if (weft_slot_key(slot) != (id | entity.generation) || (rising && slot->row <= previous)) {
            break;
        }
        previous = run->rows[count] = slot->row;
        if (!rising) {
            slot->table = 0;
        }
    }
    return count;
}

/* Rows rise when a system queues commands for its own rows, and that is quicker to check. */
bool rows_select(store *st, entity_run offered, row_run *run) {
    run->table = store_locate(st, run_entity(offered, 0)).table;
    if (!run->table) {
        return false;
    }
    offered.count = run->table->bitset_count > MANY_BITSETS ? 1 : min_size(offered.count, MAX_RUN_ROWS);
    cells_fill(run->entities, offered.entities, offered.stride, offered.count, sizeof(weft_entity));
    run->count = select_rows(st->entities.index, offered.count, run, true);
    if (run->count < min_size(offered.count, MAX_RUN_ROWS / 4)) {
        run->count = select_rows(st->entities.index, offered.count, run, false);
        for (size_t i = 0; i < run->count; i++) {
            st->entities.index.slots[run->entities[i].index].table = run->table->id;
        }
    }
    return true;
}

WEFT_INLINE size_t count_alike(const row_run *run, const uint64_t *bits, bool on) {
    size_t count = run->count;
    WEFT_UNROLLED for (size_t i = 1; i < count; i++) {
        if (bit_at(bits, run->rows[i]) != on) {
            return i;
        }
    }
    return count;
}

bool rows_keep_alike(row_run *run, uint32_t id) {
    size_t population = table_population(run->table, id);
    if (population == 0 || population == run->table->count) {
        return population != 0;
    }
    const uint64_t *bits = table_bits(run->table, id);
    bool first = bit_at(bits, run->rows[0]);
    run->count = first ? count_alike(run, bits, true) : count_alike(run, bits, false);
    return first;
}

void rows_flip_bits(const row_run *run, uint32_t id, bool on) {
    table *t = run->table;
    uint64_t *bits = table_bits(t, id);
    size_t count = run->count;
    for (size_t i = 0; i < count;) {
        uint32_t word = run->rows[i] / 64;
        uint64_t flipped = 0; /* neighbouring rows share a word, which is written once */
        do {
            ASSERT(bit_at(bits, run->rows[i]) != on);
            flipped |= (uint64_t)1 << (run->rows[i] % 64);
        } while (++i < count && run->rows[i] / 64 == word);
        bits[word] ^= flipped;
    }
    t->bitsets[t->position[id] - 1].population += on ? (uint32_t)count : 0 - (uint32_t)count;
}

static bool any_row_is_set(const row_run *run, const uint64_t *bits) {
    for (size_t i = 0; i < run->count; i++) {
        if (bit_at(bits, run->rows[i])) {
            return true;
        }
    }
    return false;
}

/* Bitsets of changes are always needed, since a hook may set a bit on one before the rows move. */
bool rows_reserve(store *st, const row_run *run, table *to) {
    const table *from = run->table;
    uint64_t hint = rows_hint(st, run);
    FOR_EACH_BITSET(id, from, hint) {
        const bitset_info *bitset = &from->bitsets[from->position[id] - 1];
        bool needed = !table_has(to, bitset->id) &&
                      (!bitset->counted || (bitset->population != 0 && any_row_is_set(run, table_bits(from, id))));
        if (needed && !store_add_bitset(st, to, bitset->id)) {
            return false;
        }
    }
    return table_reserve(&st->blocks, to, run->count, false);
}

/* It wraps around if the rows fall. */
static size_t rows_spanned(const row_run *run) {
    return (size_t)run->rows[run->count - 1] - run->rows[0];
}

/* Moves the handles and mends the slots. An earlier gap may have drawn a later row of the run out of its place, so
 * `rows` gets the row that each entity has when its turn comes. Every other column then repeats those steps. */
WEFT_INLINE void move_handles(store *st, row_run *run, table *to) {
    weft_slot *slots = st->entities.index.slots;
    weft_entity *entities = table_entities(run->table);
    size_t remaining = run->table->count;
    weft_slot arrival = {.table = to ? to->id : 0, .row = to ? to->count : 0};
    size_t count = run->count;
    size_t reach = rows_spanned(run);
    WEFT_UNROLLED for (size_t i = 0; i < count; i++) {
        weft_entity entity = run->entities[i];
        weft_slot *slot = &slots[entity.index];
        uint32_t row = run->rows[i] = slot->row;
        ASSERT(row < remaining && weft_entity_equal(entities[row], entity));
        weft_entity last = entities[row] = entities[--remaining];
        slots[last.index].row = row;
        if (to) {
            slot->table = arrival.table;
            slot->row = arrival.row++;
        } else {
            entities_release(&st->entities, entity);
            prefetch_item(&entities[row], reach, sizeof *entities);
            prefetch_item(&entities[remaining], 0 - count, sizeof *entities);
            prefetch_item(&slots[last.index], 0 - count, sizeof *slot);
        }
    }
    if (to) {
        copy_bytes(table_entities(to) + to->count, run->entities, count * sizeof(weft_entity));
    }
}

/* `owning` is the cells' type if that has growable fields, and otherwise NULL. */
WEFT_INLINE void move_cell(const memory *mem, char *to, const char *from, size_t size, const weft_type *owning) {
    memcpy(to, from, size);
    if (owning) {
        values_moved(mem, owning, to, from, 1);
    }
}

/* `to` is the first cell that receives a value, or NULL. */
WEFT_INLINE void move_cells(const memory *mem, const row_run *run, char *restrict to, char *from, size_t size,
                            const weft_type *owning) {
    const char *last = from + run->table->count * size;
    size_t count = run->count;
    size_t reach = rows_spanned(run);
    WEFT_UNROLLED for (size_t i = 0; i < count; i++) {
        char *gap = from + run->rows[i] * size;
        if (to) {
            move_cell(mem, to + i * size, gap, size, owning);
        } else {
            prefetch_item(gap, reach, size);
            prefetch_item(last, 0 - count, size);
        }
        last -= size;
        if (gap != last) {
            move_cell(mem, gap, last, size, owning);
        }
    }
}

static void move_columns(const memory *mem, const row_run *run, table *to) {
    const table *from = run->table;
    for (size_t c = 1; c < from->column_count; c++) {
        const column_info *column = &from->column_infos[c];
        bool stays = to && table_has(to, column->id);
        char *arrivals = stays ? table_cell(to, to->position[column->id] + column->part, to->count) : NULL;
        if (from->owns && column->type->owns) { /* each call is compiled for its own case */
            move_cells(mem, run, arrivals, from->columns[c], column->size, column->type);
        } else if (arrivals) {
            WITH_CONSTANT_SIZE(size, column->size, move_cells(mem, run, arrivals, from->columns[c], size, NULL));
        } else {
            WITH_CONSTANT_SIZE(size, column->size, move_cells(mem, run, NULL, from->columns[c], size, NULL));
        }
    }
}

/* Returns how many of the rows that left were set. A bitset that is full, as a prefab's mark often is, only shrinks. */
static size_t move_bits(const row_run *run, const bitset_info *bitset, table *to) {
    table *from = run->table;
    if (bitset->counted && bitset->population == from->count) {
        table_flip_bits(from, bitset->id, from->count - run->count, run->count, false);
        if (to) {
            table_flip_bits(to, bitset->id, to->count, run->count, true);
        }
        return run->count;
    }
    size_t set = 0;
    for (size_t i = 0; i < run->count; i++) {
        size_t last = from->count - 1 - i;
        bool was = table_put_bit(from, bitset->id, run->rows[i], table_bit(from, bitset->id, last));
        table_put_bit(from, bitset->id, last, false);
        if (to) {
            table_put_bit(to, bitset->id, to->count + i, was);
        }
        set += was;
    }
    return set;
}

void rows_move(store *st, row_run *run, table *to) {
    table *from = run->table;
    ASSERT(to != from && (!to || to->count + run->count <= to->capacity));
    uint64_t hint = rows_hint(st, run) | store_hint(st, from, table_entities(from)[from->count - 1]);
    if (to) { /* each call is compiled for its own case */
        move_handles(st, run, to);
    } else {
        move_handles(st, run, NULL);
    }
    move_columns(st->mem, run, to);
    FOR_EACH_BITSET(id, from, hint) {
        const bitset_info *bitset = &from->bitsets[from->position[id] - 1];
        size_t set = bitset->counted && bitset->population == 0 ? 0 : move_bits(run, bitset, to);
        if (!to && bitset->id < st->layout->component_count) {
            st->components[bitset->id].count -= set;
        }
    }
    from->count -= (uint32_t)run->count;
    st->version++;
    from->last_move = ++st->row_moves;
    run->table = to;
    if (!to) {
        st->entities.alive -= run->count;
        return;
    }
    for (uint32_t i = 0, first = to->count; i < run->count; i++) {
        run->rows[i] = first + i;
    }
    to->count += (uint32_t)run->count;
    to->last_move = st->row_moves;
}
