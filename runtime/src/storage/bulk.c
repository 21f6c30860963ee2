#include "bulk.h"

/* As many rows as stay in the first-level cache from one column's pass to the next. */
enum { BULK_ROWS = 256 };

/* Makes `call` with `width` a constant for the common sizes, so that its copies compile to plain moves. */
#define WITH_WIDTH(size, call)                                                                                         \
    do {                                                                                                               \
        switch (size) {                                                                                                \
            WITH_WIDTH_CASE(4, call)                                                                                   \
            WITH_WIDTH_CASE(8, call)                                                                                   \
            WITH_WIDTH_CASE(12, call)                                                                                  \
            WITH_WIDTH_CASE(16, call)                                                                                  \
        default: {                                                                                                     \
            size_t width = (size);                                                                                     \
            call;                                                                                                      \
        }                                                                                                              \
        }                                                                                                              \
    } while (0)
#define WITH_WIDTH_CASE(bytes, call)                                                                                   \
    case bytes: {                                                                                                      \
        const size_t width = (bytes);                                                                                  \
        call;                                                                                                          \
        break;                                                                                                         \
    }

static inline weft_entity record_entity(records r, size_t i) {
    return *(const weft_entity *)(const void *)(r.first + i * r.stride);
}

static inline const char *record_value(records r, size_t i) {
    return r.first + i * r.stride + sizeof(weft_entity);
}

WEFT_INLINE void gather_cells(char *to, const char *from, size_t stride, size_t count, size_t width) {
    for (size_t i = 0; i < count; i++) {
        memcpy(to + i * width, from + i * stride, width);
    }
}

/* Fills a component's columns in the last `count` rows of a table. */
static void fill_last_rows(table *t, const storage *s, const char *values, size_t stride, size_t count) {
    for (size_t part = 0; part < s->width; part++) {
        const shape *column = &s->layout.shapes[part];
        char *to = table_cell(t, t->place[storage_id(s)] + part, t->count - count);
        WITH_WIDTH(column->size, gather_cells(to, values + column->offset, stride, count, width));
    }
}

/* Sets or clears `count` bits from `first` on a counted plane, all of which are the other way. */
static void flip_bits(table *t, size_t index, size_t first, size_t count, bool on) {
    uint64_t *bits = table_plane_at(t, index);
    for (size_t row = first, end = first + count; row < end; row = (row | 63) + 1) {
        bits[row / 64] ^= (end - row >= 64 ? UINT64_MAX : ((uint64_t)1 << (end - row)) - 1) << (row % 64);
    }
    t->planes[index].population += on ? (uint32_t)count : 0 - (uint32_t)count;
}

static void tag_last_rows(table *t, storage *s, size_t count) {
    flip_bits(t, t->place[storage_id(s)] - 1U, t->count - count, count, true);
    s->carriers += count;
}

static size_t free_rows(const table *t, bool pooled) {
    size_t room = t->capacity - t->count;
    return pooled ? room : room - min_size(room, t->held);
}

size_t bulk_spawn(store *st, const blueprint *b, records births) {
    table *home = b->home;
    const char *values = births.valued ? record_value(births, 0) : b->prefab->type->initial;
    size_t count = b->plain && home && values ? min_size(births.count, free_rows(home, b->pool != NULL)) : 0;
    count = min_size(count, BULK_ROWS);
    if (count == 0) {
        return 0;
    }
    weft_slot *slots = st->entities.directory.slots;
    weft_entity *entities = table_entities(home);
    uint32_t id = home->id;
    for (uint32_t i = 0, row = home->count; i < count; i++, row++) {
        weft_entity entity = entities[row] = record_entity(births, i);
        slots[entity.index] = (weft_slot){entity.generation, id, row};
    }
    home->count += (uint32_t)count;
    for (size_t i = 0; i < b->members.count; i++) {
        storage *s = b->members.items[i];
        if (s->is_sparse) {
            tag_last_rows(home, s, count);
        } else {
            fill_last_rows(home, s, values + b->prefab->members[i].offset, births.valued ? births.stride : 0, count);
        }
    }
    tag_last_rows(home, b->mark, count);
    if (b->pool) {
        tag_last_rows(home, b->pool_mark, count);
    }
    st->entities.alive += count;
    st->version++;
    return count;
}

/* Rows on their way out of one table: to the end of another, or to nowhere. Each leaves its place to the last row. */
typedef struct exodus {
    table *from;
    table *to;
    size_t count;
    uint32_t rows[BULK_ROWS];
} exodus;

/* Moves the handles and their slots, which decides the rows that every other column then follows. */
WEFT_INLINE void move_handles(store *st, exodus *x, records leaving, bool dying) {
    weft_entity_index directory = st->entities.directory;
    weft_entity *entities = table_entities(x->from);
    weft_entity *arrivals = dying ? NULL : table_entities(x->to);
    uint32_t from = x->from->id;
    uint32_t left = x->from->count;
    weft_slot arrival = {0, dying ? 0 : x->to->id, dying ? 0 : x->to->count};
    size_t most = min_size(min_size(leaving.count, BULK_ROWS), dying ? BULK_ROWS : free_rows(x->to, false));
    size_t count = 0;
    for (; count < most; count++) {
        weft_entity entity = record_entity(leaving, count);
        weft_slot *slot = &directory.slots[entity.index < directory.count ? entity.index : 0];
        if (slot->table != from || slot->generation != entity.generation) {
            break;
        }
        uint32_t row = x->rows[count] = slot->row;
        weft_entity last = entities[row] = entities[--left];
        directory.slots[last.index].row = row;
        if (dying) {
            entities_release(&st->entities, entity);
        } else {
            arrivals[arrival.row] = entity;
            slot->table = arrival.table;
            slot->row = arrival.row++;
        }
    }
    x->count = count;
    x->from->count = left;
    if (!dying) {
        x->to->count = arrival.row;
    }
}

WEFT_INLINE void move_cells(const exodus *x, char *restrict to, char *from, size_t width) {
    const char *last = from + (x->from->count + x->count) * width;
    for (size_t i = 0, count = x->count; i < count; i++) {
        char *cell_left = from + x->rows[i] * width;
        if (to) {
            memcpy(to + i * width, cell_left, width);
        }
        last -= width;
        if (cell_left != last) {
            memcpy(cell_left, last, width);
        }
    }
}

static void move_columns_out(const exodus *x) {
    for (size_t c = 1; c < x->from->column_count; c++) {
        const shape *column = &x->from->shapes[c];
        size_t first = x->to ? x->to->place[column->id] : 0;
        char *to = first != 0 ? table_cell(x->to, first + column->part, x->to->count - x->count) : NULL;
        WITH_WIDTH(column->size, move_cells(x, to, x->from->columns[c], width));
    }
}

static bool plane_is_clear(const plane *p) {
    return p->counted && p->population == 0;
}

/* Returns how many of the rows that left were set. */
static size_t move_plane_out(const exodus *x, size_t index) {
    table *from = x->from;
    const plane *p = &from->planes[index];
    size_t arrival = x->to ? x->to->count - x->count : 0;
    if (p->counted && p->population == from->count + x->count) {
        flip_bits(from, index, from->count, x->count, false);
        if (x->to) {
            flip_bits(x->to, x->to->place[p->id] - 1U, arrival, x->count, true);
        }
        return x->count;
    }
    size_t set = 0;
    for (size_t i = 0; i < x->count && !plane_is_clear(p); i++) {
        size_t last = from->count + x->count - 1 - i;
        bool was = table_put_at(from, index, x->rows[i], bit_at(table_plane_at(from, index), last));
        table_put_at(from, index, last, false);
        if (x->to) {
            table_put(x->to, p->id, arrival + i, was);
        }
        set += was ? 1 : 0;
    }
    return set;
}

static void finish_exodus(store *st, const exodus *x) {
    move_columns_out(x);
    for (size_t p = 0; p < x->from->plane_count; p++) {
        size_t set = plane_is_clear(&x->from->planes[p]) ? 0 : move_plane_out(x, p);
        if (!x->to && x->from->planes[p].id < st->storage_count) {
            st->storages[x->from->planes[p].id].carriers -= set;
        }
    }
    st->version++;
}

static table *table_of_first(const store *st, records r) {
    const weft_slot *slot = store_slot(st, record_entity(r, 0));
    return slot ? slot_table(st, slot) : NULL;
}

/* Sparse values, names and links among them, must be erased one by one. */
static bool dies_plainly(const store *st, const table *t) {
    bool plain = !t->owns;
    for (size_t i = 0; plain && st->notices != 0 && i < t->id_count; i++) {
        plain = st->storages[t->ids[i]].notices == 0;
    }
    for (size_t p = 0; plain && p < t->plane_count && t->planes[p].id < st->storage_count; p++) {
        const storage *s = &st->storages[t->planes[p].id];
        plain = plane_is_clear(&t->planes[p]) || (!s->dense && s->notices == 0);
    }
    return plain && (st->notices >> NOTICE_DESTROYED & 1) == 0;
}

size_t bulk_destroy(store *st, records deaths) {
    exodus x;
    x.from = table_of_first(st, deaths);
    x.to = NULL;
    if (!x.from || !dies_plainly(st, x.from)) {
        return 0;
    }
    move_handles(st, &x, deaths, true);
    finish_exodus(st, &x);
    st->entities.alive -= x.count;
    return x.count;
}

static bool has_planes_for(const table *to, const table *from) {
    for (size_t p = 0; p < from->plane_count; p++) {
        if (to->place[from->planes[p].id] == 0 && !plane_is_clear(&from->planes[p])) {
            return false;
        }
    }
    return true;
}

static size_t flip_in_tables(store *st, const storage *s, bool adding, records changes, table *from) {
    exodus x;
    x.from = from;
    x.to = from->edges && (from->place[storage_id(s)] == 0) == adding ? from->edges[storage_id(s)] : NULL;
    if (!x.to || free_rows(x.to, false) == 0 || !has_planes_for(x.to, from)) {
        return 0;
    }
    move_handles(st, &x, changes, false);
    finish_exodus(st, &x);
    if (adding) {
        fill_last_rows(x.to, s, record_value(changes, 0), changes.stride, x.count);
    }
    return x.count;
}

/* Whether a sparse set can take one more value as it is. */
static inline bool sparse_has_room(const storage *s, weft_entity entity) {
    return entity.index < s->sparse.extent && free_rows(s->dense, false) != 0;
}

/* Neighbouring rows share a word, which stays in a register until the rows leave it. */
WEFT_INLINE size_t flip_rows(store *st, storage *s, bool adding, bool valued, records changes, const table *t) {
    uint64_t *bits = table_plane(t, storage_id(s));
    weft_entity_index directory = st->entities.directory;
    uint32_t id = t->id;
    size_t word = 0;
    uint64_t held = bits[0];
    size_t count = 0;
    for (; count < changes.count; count++) {
        weft_entity entity = record_entity(changes, count);
        weft_slot slot = directory.slots[entity.index < directory.count ? entity.index : 0];
        if (slot.table != id || slot.generation != entity.generation) {
            break;
        }
        bits[word] = held;
        held = slot.row / 64 == word ? held : bits[slot.row / 64];
        word = slot.row / 64;
        uint64_t bit = (uint64_t)1 << (slot.row % 64);
        if (((held & bit) != 0) == adding || (valued && adding && !sparse_has_room(s, entity))) {
            break;
        }
        held ^= bit;
        if (valued && adding) {
            sparse_insert(s, entity);
            spot_write(s, (spot){s->dense->columns, s->dense->count - 1U}, record_value(changes, count));
        } else if (valued) {
            sparse_erase(st->mem, s, entity);
        }
    }
    bits[word] = held;
    return count;
}

static size_t flip_on_plane(store *st, storage *s, bool adding, records changes, table *t) {
    size_t place = t->place[storage_id(s)];
    if (place == 0) {
        return 0;
    }
    size_t count = s->dense ? flip_rows(st, s, adding, true, changes, t) : flip_rows(st, s, adding, false, changes, t);
    t->planes[place - 1].population += adding ? (uint32_t)count : 0 - (uint32_t)count;
    s->carriers += adding ? count : 0 - count;
    st->version += count != 0 ? 1 : 0;
    return count;
}

size_t bulk_flip(store *st, storage *s, bool adding, records changes) {
    table *t = s->plain && (!adding || !s->type || changes.valued) ? table_of_first(st, changes) : NULL;
    if (!t) {
        return 0;
    }
    return s->is_sparse ? flip_on_plane(st, s, adding, changes, t) : flip_in_tables(st, s, adding, changes, t);
}
