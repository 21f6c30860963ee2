#include "value_encoder.h"

#include "weft/inspect.h"

void encoder_free(encoder *e) {
    ARRAY_FREE(e->mem, &e->types);
    ARRAY_FREE(e->mem, &e->segments);
    ptr_map_free(e->mem, &e->numbers);
}

static unsigned char *encode_room(encoder *e, size_t size) {
    e->failed = e->failed || !ARRAY_RESERVE(e->mem, e->out, size);
    if (e->failed) {
        return NULL;
    }
    e->out->count += size;
    return e->out->items + e->out->count - size;
}

void encode_bytes(encoder *e, const void *bytes, size_t size) {
    unsigned char *room = size != 0 ? encode_room(e, size) : NULL;
    if (room) {
        memcpy(room, bytes, size);
    }
}

void encode_number(encoder *e, uint64_t number, size_t size) {
    unsigned char *room = encode_room(e, size);
    if (room) {
        little_write(room, number, size);
    }
}

void encode_u32(encoder *e, size_t number) {
    e->failed = e->failed || (uint32_t)number != number;
    encode_number(e, number, 4);
}

void encode_at(encoder *e, size_t at, uint64_t number, size_t size) {
    if (!e->failed) {
        little_write(e->out->items + at, number, size);
    }
}

static void encode_text(encoder *e, const char *text, size_t length) {
    encode_u32(e, length);
    encode_bytes(e, text, length);
    encode_number(e, 0, 1);
}

void encode_name(encoder *e, const char *name) {
    encode_text(e, name, name ? strlen(name) : 0);
}

/* ---- Types ---- */

/* A save is little-endian, so on such a machine plain bytes go into it as they are. */
static bool machine_is_little_endian(void) {
    return *(const unsigned char *)&(const uint16_t){1} == 1;
}

void encoder_add_type(encoder *e, const weft_type *type) {
    if (!type || e->failed || ptr_map_get(&e->numbers, type)) {
        return;
    }
    encoder_add_type(e, type->element);
    FOR_EACH_FIELD(field, type, WALK_STATE) {
        encoder_add_type(e, field->type);
    }
    size_t first = e->segments.count;
    type_walk walk;
    for (walk_start(&walk, type, WALK_STATE); walk.type && !e->failed;) {
        e->failed = !ARRAY_PUSH(e->mem, &e->segments, walk_take_segment(&walk, machine_is_little_endian()));
    }
    e->failed = e->failed || !ARRAY_PUSH(e->mem, &e->types, ((encoded_type){type, first, e->segments.count})) ||
                !ptr_map_put(e->mem, &e->numbers, type, (void *)(uintptr_t)e->types.count);
}

static size_t encoder_type_index(const encoder *e, const weft_type *type) {
    size_t number = (uintptr_t)ptr_map_get(&e->numbers, type);
    ASSERT(number != 0 || e->failed);
    return number - 1;
}

void encode_type_number(encoder *e, const weft_type *type) {
    encode_u32(e, type ? encoder_type_index(e, type) : SAVE_NO_TYPE);
}

static void encode_indexed_array_type(encoder *e, const weft_type *type) {
    ASSERT(type->index_type->value_count == type->count);
    encode_number(e, SAVED_STRUCT, 1);
    encode_name(e, SAVE_INDEXED_ARRAY);
    encode_u32(e, type->count);
    for (size_t i = 0; i < type->count; i++) {
        encode_name(e, weft_enum_name(type->index_type, (int64_t)i));
        encode_type_number(e, type->element);
    }
}

static void encode_type(encoder *e, const weft_type *type) {
    if (type->index_type) {
        encode_indexed_array_type(e, type);
        return;
    }
    saved_kind kind = saved_kind_of(type);
    encode_number(e, (uint64_t)kind, 1);
    encode_name(e, type->label.name);
    if (kind >= SAVED_SIGNED && kind <= SAVED_FLOAT) {
        encode_number(e, type->size, 1);
    } else if (type->element) {
        encode_type_number(e, type->element);
    }
    if (kind == SAVED_ARRAY) {
        encode_u32(e, type->count);
    } else if (kind == SAVED_ENUM || kind == SAVED_FLAGS) {
        encode_u32(e, type->value_count);
        for (size_t v = 0; v < type->value_count; v++) {
            encode_name(e, type->values[v].label.name);
            encode_number(e, (uint64_t)type->values[v].value, type->size);
        }
    } else if (kind == SAVED_STRUCT) {
        size_t count_at = e->out->count;
        size_t count = 0;
        encode_u32(e, 0);
        FOR_EACH_FIELD(field, type, WALK_STATE) {
            encode_name(e, field->label.name);
            encode_type_number(e, field->type);
            count++;
        }
        encode_at(e, count_at, count, 4);
    }
}

void encode_type_table(encoder *e) {
    encode_u32(e, e->types.count);
    for (size_t i = 0; i < e->types.count; i++) {
        encode_type(e, e->types.items[i].type);
    }
}

/* ---- Values ---- */

static void encode_segment(encoder *e, const type_segment *segment, const char *value) {
    const weft_type *type = segment->type;
    if (!type) {
        encode_bytes(e, value, segment->size);
    } else if (type->kind == WEFT_KIND_BOOL) {
        encode_number(e, value_bits(type, value) != 0, 1);
    } else if (kind_is_scalar(type->kind)) {
        encode_number(e, value_bits(type, value), type->size);
    } else if (kind_is_string(type->kind)) {
        typed_span text = value_items(type, value);
        encode_text(e, text.items, text.count);
    } else if (kind_is_sequence(type->kind)) {
        typed_span items = value_items(type, value);
        if (kind_is_list(type->kind)) {
            encode_u32(e, items.count);
        }
        encode_values(e, items.type, items.items, items.count);
    } else {
        encode_number(e, 0, 1); /* no value is empty, so a file's length bounds every count in it */
    }
}

/* A value is its segments one after another. If one plain segment fills it, the whole array is a single copy. */
void encode_values(encoder *e, const weft_type *type, const char *values, size_t count) {
    if (e->failed || count == 0) {
        return;
    }
    encoded_type known = e->types.items[encoder_type_index(e, type)];
    const type_segment *segments = e->segments.items;
    if (!segments[known.first].type && segments[known.first].size == type->size) {
        encode_bytes(e, values, count * type->size);
        return;
    }
    for (size_t i = 0; i < count && !e->failed; i++) {
        for (size_t k = known.first; k < known.end; k++) {
            encode_segment(e, &segments[k], values + i * type->size + segments[k].offset);
        }
    }
}
