#include "order.h"

#include "../base/sort.h"
#include "../base/spin_lock.h"

/* Maps a scalar to a number that sorts as it does. -0 equals +0, and every NaN is above infinity. */
static uint64_t order_number(const weft_type *type, const void *value) {
    uint64_t bits = value_bits(type, value);
    uint64_t sign = (uint64_t)1 << (8 * type->size - 1);
    if (type->kind == WEFT_KIND_FLOAT) {
        uint64_t infinity = type->size == sizeof(float) ? 0x7F800000 : UINT64_C(0x7FF0000000000000);
        uint64_t magnitude = bits & (sign - 1);
        return magnitude > infinity ? sign + infinity + 1 : bits & sign ? sign - magnitude : sign + magnitude;
    }
    if (type->kind == WEFT_KIND_ENTITY) {
        return bits << 32 | bits >> 32; /* by index, and then by generation */
    }
    return type_is_signed(type) ? bits ^ sign : bits;
}

static int order_compare_strings(const void *a, const void *b, void *user) {
    const weft_order_key *key = user;
    typed_span left = value_items(key->type, ((const order_entry *)(key->descending ? b : a))->key.string);
    typed_span right = value_items(key->type, ((const order_entry *)(key->descending ? a : b))->key.string);
    size_t common = min_size(left.count, right.count);
    int difference = common != 0 ? memcmp(left.items, right.items, common) : 0;
    return difference != 0 ? difference : (left.count > right.count) - (left.count < right.count);
}

/* Moves the entries to `to` in the order of one byte of their numbers. */
static void order_by_byte(const order_entry *from, order_entry *to, size_t count, unsigned shift) {
    uint32_t starts[256 + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i].key.number >> shift & 0xFF) + 1]++;
    }
    for (size_t byte = 1; byte < 256; byte++) {
        starts[byte] += starts[byte - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[from[i].key.number >> shift & 0xFF]++] = from[i];
    }
}

/* Sorts `halves[0]` by one key, with `halves[1]` as working space. The two may change places. */
static void order_by_key(const query_state *q, const weft_order_key *key, order_entry *halves[2], size_t count) {
    const component_store *c = query_term(q, key->term);
    size_t offset = key->offset - c->info->columns[key->column].offset;
    bool is_string = kind_is_string(key->type->kind);
    uint64_t varying = 0;
    for (order_entry *entry = halves[0]; entry != halves[0] + count; entry++) {
        const table *t = bound_table(q->bindings.items + entry->table * q->stride);
        const char *value = component_cell(c, component_ref(c, t, entry->row), key->column) + offset;
        if (is_string) {
            entry->key.string = value;
        } else {
            entry->key.number = order_number(key->type, value) ^ (key->descending ? UINT64_MAX : 0);
            varying |= entry->key.number ^ halves[0]->key.number;
        }
    }
    if (is_string) {
        sort_stably(halves[0], count, sizeof(order_entry), order_compare_strings, (void *)key);
    }
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if ((varying >> shift & 0xFF) != 0) {
            order_entry *sorted = halves[1];
            order_by_byte(halves[0], sorted, count, shift);
            halves[1] = halves[0];
            halves[0] = sorted;
        }
    }
}

static void order_list_rows(const query_state *q, order_entry *entry) {
    for (size_t at = 0; at < q->bindings.count; at += q->stride) {
        const table *t = bound_table(q->bindings.items + at);
        size_t words = query_match(q, t) != ROWS_NONE ? words_for(t->count) : 0;
        for (size_t word = 0; word < words; word++) {
            for (uint64_t bits = query_match_word(q, t, word); bits != 0; bits &= bits - 1) {
                *entry++ =
                    (order_entry){{0}, (uint32_t)(at / q->stride), (uint32_t)(word * 64 + weft_lowest_bit(bits))};
            }
        }
    }
}

/* Sorting by the last key first leaves the first one in charge, since each sort is stable. */
static void order_sort(query_state *q, size_t count) {
    query_order *order = &q->order;
    order_entry *halves[2] = {order->entries.items, order->entries.items + count};
    order_list_rows(q, halves[0]);
    for (size_t key = q->info.query->order_count; key-- != 0;) {
        order_by_key(q, &q->info.query->order[key], halves, count);
    }
    for (size_t i = 0; i < count; i++) {
        const table *t = bound_table(q->bindings.items + halves[0][i].table * q->stride);
        weft_entity entity = table_entities(t)[halves[0][i].row];
        if (i >= order->entities.count || !weft_entity_equal(entity, order->entities.items[i])) {
            order->entities.items[i] = entity;
            order->version++;
        }
    }
}

bool order_refresh(query_state *q) {
    query_order *order = &q->order;
    memory *mem = q->store->mem;
    size_t count = query_count(q);
    spin_lock(&order->locked);
    bool ok = ARRAY_RESERVE(mem, &order->entities, count - min_size(count, order->entities.count)) &&
              ARRAY_RESERVE(mem, &order->entries, 2 * count);
    count = ok ? count : 0;
    if (count != 0) {
        order_sort(q, count);
    }
    if (order->entities.count != count) {
        order->entities.count = count;
        order->version++;
    }
    spin_unlock(&order->locked);
    return ok;
}

weft_status weft_query_sort(const query_state *q) {
    if (!q) {
        return WEFT_MISTAKE;
    }
    return order_refresh((query_state *)q)
               ? WEFT_OK
               : report_error(q->report, WEFT_NO_MEMORY, "no memory to sort the query '%s'", q->info.query->name);
}
