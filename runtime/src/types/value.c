#include "value.h"

#include "weft/contract.h"

#define BUILT_IN(spelling, its_kind, c_type)                                                                           \
    { .label = {spelling, "weft", NULL}, .kind = (its_kind), .size = sizeof(c_type), .align = _Alignof(c_type) }

const weft_type weft_bool_type = BUILT_IN("bool", WEFT_KIND_BOOL, bool);
const weft_type weft_i8_type = BUILT_IN("i8", WEFT_KIND_SIGNED, int8_t);
const weft_type weft_i16_type = BUILT_IN("i16", WEFT_KIND_SIGNED, int16_t);
const weft_type weft_i32_type = BUILT_IN("i32", WEFT_KIND_SIGNED, int32_t);
const weft_type weft_i64_type = BUILT_IN("i64", WEFT_KIND_SIGNED, int64_t);
const weft_type weft_u8_type = BUILT_IN("u8", WEFT_KIND_UNSIGNED, uint8_t);
const weft_type weft_u16_type = BUILT_IN("u16", WEFT_KIND_UNSIGNED, uint16_t);
const weft_type weft_u32_type = BUILT_IN("u32", WEFT_KIND_UNSIGNED, uint32_t);
const weft_type weft_u64_type = BUILT_IN("u64", WEFT_KIND_UNSIGNED, uint64_t);
const weft_type weft_f32_type = BUILT_IN("f32", WEFT_KIND_FLOAT, float);
const weft_type weft_f64_type = BUILT_IN("f64", WEFT_KIND_FLOAT, double);
const weft_type weft_entity_type = BUILT_IN("entity", WEFT_KIND_ENTITY, weft_entity);
const weft_type weft_string_type = {.label = {"string", "weft", NULL},
                                    .kind = WEFT_KIND_STRING,
                                    .size = sizeof(weft_string),
                                    .align = _Alignof(weft_string),
                                    .owns = true};

typed_span value_items(const weft_type *type, const void *value) {
    switch (type->kind) {
    case WEFT_KIND_BOUNDED_STRING: {
        const char *end = memchr(value, 0, type->count);
        return (typed_span){&weft_u8_type, value, end ? (size_t)(end - (const char *)value) : type->count};
    }
    case WEFT_KIND_BOUNDED_LIST: {
        uint32_t used = 0;
        memcpy(&used, (const char *)value + type->length_offset, sizeof used);
        return (typed_span){type->element, value, min_size(used, type->count)};
    }
    case WEFT_KIND_STRING:
    case WEFT_KIND_LIST: {
        growable list = growable_at(value);
        const weft_type *element = type->kind == WEFT_KIND_STRING ? &weft_u8_type : type->element;
        return (typed_span){element, list.items, list.items ? list.count : 0};
    }
    default:
        return (typed_span){type->element, value, type->count};
    }
}

void values_map_entities(const weft_type *type, char *values, size_t count, entity_mapper map, const void *user) {
    type_walk walk;
    for (walk_start(&walk, type, WALK_ALL); walk.type; walk_next(&walk)) {
        bool is_handle = walk.type->kind == WEFT_KIND_ENTITY;
        for (size_t i = 0; (is_handle || kind_is_sequence(walk.type->kind)) && i < count; i++) {
            void *value = values + i * type->size + walk.offset;
            if (is_handle) {
                *(weft_entity *)value = map(user, *(weft_entity *)value);
            } else {
                typed_span held = value_items(walk.type, value);
                values_map_entities(held.type, (char *)held.items, held.count, map, user);
            }
        }
    }
}

int64_t value_integer(const weft_type *type, const void *value) {
    uint64_t bits = value_bits(type, value);
    return (int64_t)(type_is_signed(type) ? sign_extend(bits, type->size) : bits);
}

void value_set_bits(const weft_type *type, void *value, uint64_t bits) {
    if (type->size == 8) {
        memcpy(value, &bits, 8);
    } else if (type->size == 4) {
        memcpy(value, &(uint32_t){(uint32_t)bits}, 4);
    } else if (type->size == 2) {
        memcpy(value, &(uint16_t){(uint16_t)bits}, 2);
    } else {
        *(uint8_t *)value = (uint8_t)bits;
    }
}

/* ---- Owning and dropping ---- */

static void visit_fixed_items(const weft_type *type, char *value, bool in_use, growable_visitor visit, void *user);

/* It is inlined into each caller, so that the visitor is called directly. */
WEFT_INLINE void visit_growables(const weft_type *type, char *values, size_t count, bool in_use, growable_visitor visit,
                                 void *user) {
    ASSERT(type->owns); /* so every leaf is a growable, or an array or bounded list that holds some */
    type_walk walk;
    for (walk_start(&walk, type, WALK_OWNERS); walk.type; walk_next(&walk)) {
        for (size_t i = 0; i < count; i++) {
            char *value = values + i * type->size + walk.offset;
            if (walk.type->kind == WEFT_KIND_STRING || walk.type->kind == WEFT_KIND_LIST) {
                visit(user, walk.type, value, in_use);
            } else {
                visit_fixed_items(walk.type, value, in_use, visit, user);
            }
        }
    }
}

static void visit_fixed_items(const weft_type *type, char *value, bool in_use, growable_visitor visit, void *user) {
    size_t used = value_items(type, value).count;
    visit_growables(type->element, value, used, in_use, visit, user);
    if (used < type->count) {
        visit_growables(type->element, value + used * type->element->size, type->count - used, false, visit, user);
    }
}

void values_visit_growables(const weft_type *type, char *values, size_t count, growable_visitor visit, void *user) {
    if (type->owns) {
        visit_growables(type, values, count, true, visit, user);
    }
}

weft_status report_stale_copy(memory *mem) {
    return report_mistake(mem->blocks->report,
                          "a stale copy of a string or list was used: the original has been changed or freed since "
                          "the copy was made; read the value again, or keep it with weft_value_copy");
}

typedef struct owner {
    memory *mem;
    block_state state;
    weft_status status;
} owner;

/* Swaps a view for a copy. After a failure it only empties the views, so that the values can be dropped. It empties
 * spare items too: they may come into use by a change of the count, so they must own nothing. */
static void own_growable(void *user, const weft_type *type, char *value, bool in_use) {
    owner *o = user;
    block_table *table = o->mem->blocks;
    if (in_use && o->status == WEFT_OK && growable_is_stale(table, growable_at(value))) {
        atomic_store_explicit(&table->met_stale, true, memory_order_relaxed);
        o->status = report_stale_copy(o->mem);
    }
    typed_span view = value_items(type, value);
    growable list = growable_empty_at(type, o->state, value);
    if (in_use && o->status == WEFT_OK && view.count != 0) {
        size_t terminator = type->kind == WEFT_KIND_STRING ? 1 : 0;
        block_record *b = block_allocate(table, view.type, view.count + terminator, o->state, value);
        o->status = WEFT_NO_MEMORY;
        if (b) {
            memcpy(block_items(b), view.items, view.count * view.type->size);
            memset(block_items(b) + view.count * view.type->size, 0, terminator);
            list = block_value(table, b, view.count);
            o->status = values_own_as(o->mem, view.type, block_items(b), view.count, BLOCK_HELD);
        }
    }
    growable_put(value, list);
}

weft_status values_own_as(memory *mem, const weft_type *type, void *values, size_t count, block_state state) {
    owner o = {mem, state, WEFT_OK};
    values_visit_growables(type, values, count, own_growable, &o);
    if (o.status != WEFT_OK) {
        values_drop(mem, type, values, count);
    }
    return o.status;
}

bool values_own(memory *mem, const weft_type *type, void *values, size_t count) {
    return values_own_as(mem, type, values, count, BLOCK_HELD) == WEFT_OK;
}

typedef struct stale_search {
    const memory *mem;
    bool found;
} stale_search;

static void find_stale(void *user, const weft_type *type, char *value, bool in_use) {
    stale_search *search = user;
    if (in_use && !search->found) {
        typed_span inside = value_items(type, value);
        search->found = growable_is_stale(search->mem->blocks, growable_at(value)) ||
                        values_hold_stale(search->mem, inside.type, inside.items, inside.count);
    }
}

bool values_hold_stale(const memory *mem, const weft_type *type, const void *values, size_t count) {
    stale_search search = {mem, false};
    values_visit_growables(type, (char *)values, values ? count : 0, find_stale, &search);
    return search.found;
}

typedef struct relocation {
    const block_table *table;
    const char *to;
    const char *from;
} relocation;

static void follow_move(void *user, const weft_type *type, char *value, bool in_use) {
    (void)in_use;
    const relocation *move = user;
    const char *from = move->from + (value - move->to);
    growable list = growable_at(value);
    block_record *b = growable_block(move->table, list);
    block_state empty = list.count == 0 ? growable_empty_state(list, from) : BLOCK_FREE;
    if (b && b->owner == from) {
        b->owner = value;
    } else if (empty != BLOCK_FREE) {
        growable_put(value, growable_empty_at(type, empty, value));
    }
}

void values_moved(const memory *mem, const weft_type *type, void *to, const void *from, size_t count) {
    values_visit_growables(type, to, count, follow_move, &(relocation){mem->blocks, to, from});
}

/* A held block goes wherever its value has moved to, since the program cannot make an alias among such values. */
static void drop_growable(void *table, const weft_type *type, char *value, bool in_use) {
    (void)in_use; /* a spare item still owns what it held when the count was lowered */
    block_record *b = growable_block(table, growable_at(value));
    if (b && (b->state == BLOCK_HELD || (b->owner == value && b->state != BLOCK_RETIRED))) {
        block_free(table, b);
    }
    growable_put(value, growable_empty_at(type, BLOCK_HELD, value));
}

void values_drop(memory *mem, const weft_type *type, void *values, size_t count) {
    values_visit_growables(type, values, count, drop_growable, mem->blocks);
}

/* ---- Copying ---- */

bool values_copy(memory *mem, const weft_type *type, void *to, const void *from, size_t count) {
    if (count != 0 && from) {
        memcpy(to, from, count * type->size);
    } else if (count != 0) {
        memset(to, 0, count * type->size);
    }
    return values_own(mem, type, to, count);
}

bool value_copy(memory *mem, const weft_type *type, void *to, const void *from) {
    from = from ? from : type->initial;
    if (from) {
        copy_bytes(to, from, type->size);
    } else {
        memset(to, 0, type->size);
        value_write_default_runs(type, 0, type->size, to);
    }
    return !type->owns || values_own(mem, type, to, 1);
}

void values_default(const weft_type *type, void *values, size_t count) {
    if (type->initial) {
        for (size_t i = 0; i < count; i++) {
            copy_bytes((char *)values + i * type->size, type->initial, type->size);
        }
    } else if (type->kind == WEFT_KIND_ARRAY) {
        values_default(type->element, values, count * type->count);
    } else {
        memset(values, 0, count * type->size);
        value_write_default_runs(type, 0, count * type->size, values); /* no array holds a large type */
    }
}

void value_default_part(const weft_type *type, size_t offset, size_t size, void *out) {
    if (type->initial) {
        memcpy(out, (const char *)type->initial + offset, size);
    } else {
        memset(out, 0, size);
        value_write_default_runs(type, offset, size, out);
    }
}

void value_write_default_runs(const weft_type *type, size_t offset, size_t size, void *out) {
    /* A field within a repeated item is like that of the first item. The outer of two such runs comes later. */
    for (size_t i = type->default_run_count; i-- != 0;) {
        weft_default_run run = type->default_runs[i];
        if (size <= run.size && offset >= run.offset && offset - run.offset < run.size * run.count) {
            offset = run.offset + (offset - run.offset) % run.size;
        }
    }
    for (size_t i = 0; i < type->default_run_count; i++) {
        weft_default_run run = type->default_runs[i];
        if (run.offset < offset || run.offset + run.size * run.count > offset + size) {
            continue;
        }
        char *start = (char *)out + (run.offset - offset);
        if (run.value) {
            memcpy(start, run.value, run.size);
        }
        for (size_t done = 1; done < run.count; done *= 2) {
            memcpy(start + done * run.size, start, min_size(done, run.count - done) * run.size);
        }
    }
}

/* ---- Comparing ---- */

static bool equal_under(walk_filter filter, const weft_type *type, const char *a, const char *b, size_t count);

static bool segment_equal(walk_filter filter, type_segment segment, const char *a, const char *b) {
    if (segment.type && kind_is_scalar(segment.type->kind)) {
        return value_bits(segment.type, a) == value_bits(segment.type, b);
    }
    if (!segment.type || segment.type->kind == WEFT_KIND_OPAQUE) {
        return memcmp(a, b, segment.size) == 0;
    }
    if (segment.type->kind == WEFT_KIND_STRUCT) {
        return true; /* it has no field that counts */
    }
    typed_span left = value_items(segment.type, a);
    typed_span right = value_items(segment.type, b);
    return left.count == right.count && equal_under(filter, left.type, left.items, right.items, left.count);
}

/* Merging leaves into segments pays only for a column. For one value it would delay finding a difference. */
static bool segments_equal(walk_filter filter, const weft_type *type, const char *a, const char *b, size_t count) {
    type_walk walk;
    for (walk_start(&walk, type, filter); walk.type;) {
        type_segment segment = walk_take_segment(&walk, count > 1);
        for (size_t i = 0; i < count; i++) {
            size_t at = i * type->size + segment.offset;
            if (!segment_equal(filter, segment, a + at, b + at)) {
                return false;
            }
        }
    }
    return true;
}

/* Values that own nothing are equal if their bytes are. Bytes that differ prove nothing, since they may be padding. */
static bool equal_under(walk_filter filter, const weft_type *type, const char *a, const char *b, size_t count) {
    if (count == 0 || (!type->owns && memcmp(a, b, count * type->size) == 0)) {
        return true;
    }
    return !kind_is_scalar(type->kind) && segments_equal(filter, type, a, b, count);
}

bool values_equal(const weft_type *type, const void *a, const void *b, size_t count) {
    return equal_under(WALK_ALL, type, a, b, count);
}

bool values_equal_state(const weft_type *type, const void *a, const void *b, size_t count) {
    return equal_under(WALK_STATE, type, a, b, count);
}
