#include "value_encoder.h"

#include "weft/inspect.h"

void encoder_free(encoder *e) {
    ARRAY_FREE(e->mem, &e->types);
    ptr_map_free(e->mem, &e->numbers);
}

unsigned char *encode_room(encoder *e, size_t size) {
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

void encoder_add_type(encoder *e, const weft_type *type) {
    if (!type || e->failed || ptr_map_get(&e->numbers, type)) {
        return;
    }
    encoder_add_type(e, type->element);
    FOR_EACH_FIELD(field, type, WALK_STATE) {
        encoder_add_type(e, field->type);
    }
    e->failed = e->failed || !ARRAY_PUSH(e->mem, &e->types, type) ||
                !ptr_map_put(e->mem, &e->numbers, type, (void *)(uintptr_t)e->types.count);
}

void encode_type_number(encoder *e, const weft_type *type) {
    size_t number = type ? (uintptr_t)ptr_map_get(&e->numbers, type) : 0;
    ASSERT(number != 0 || !type || e->failed);
    encode_u32(e, number != 0 ? number - 1 : SAVE_NO_TYPE);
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
        encode_type(e, e->types.items[i]);
    }
}

/* ---- Values ---- */

/* A bound on a type's size that is the same on every machine, as a save must be. */
static uint64_t size_bound(const weft_type *type) {
    uint64_t size = 0;
    FOR_EACH_FIELD(field, type, WALK_ALL) {
        size += (size_bound(field->type) + 7) / 8 * 8;
    }
    if (type->kind == WEFT_KIND_STRING || type->kind == WEFT_KIND_LIST || type->kind == WEFT_KIND_OPAQUE) {
        size = round_up(type->size, 64);
    } else if (kind_is_sequence(type->kind)) {
        size = 8 + type->count * (type->element ? size_bound(type->element) : 1);
    } else if (kind_is_scalar(type->kind)) {
        size = type->size;
    }
    return type->align > 8 ? size + type->align : size;
}

/* Makes room for flat values. It is filled with zeros if they have no fields, since nothing else writes those. */
static flat_copy encode_flat_room(encoder *e, size_t size, size_t count) {
    e->failed = e->failed || (uint64_t)size * count > SIZE_MAX;
    unsigned char *room = encode_room(e, size * count);
    if (room && size == 1) {
        memset(room, 0, count);
    }
    return (flat_copy){.saving = true, .bytes = room, .saved_size = size, .count = room ? count : 0};
}

static void encode_items(encoder *e, const weft_type *type, const char *values, size_t count);

static void encode_value(encoder *e, const weft_type *type, const char *value) {
    if (kind_is_scalar(type->kind)) {
        uint64_t bits = value_bits(type, value);
        encode_number(e, type->kind == WEFT_KIND_BOOL ? bits != 0 : bits, flat_size(type));
    } else if (kind_is_string(type->kind)) {
        typed_span text = value_items(type, value);
        encode_text(e, text.items, text.count);
    } else if (kind_is_sequence(type->kind)) {
        typed_span items = value_items(type, value);
        if (kind_is_list(type->kind)) {
            encode_u32(e, items.count);
        }
        (type->kind == WEFT_KIND_LIST ? encode_values : encode_items)(e, items.type, items.items, items.count);
    } else if (!next_field(type, NULL, WALK_STATE)) {
        encode_number(e, 0, 1);
    }
    FOR_EACH_FIELD(field, type, WALK_STATE) {
        encode_value(e, field->type, value + field->offset);
    }
}

/* Values whose memory has been counted already, as part of what holds them. */
static void encode_items(encoder *e, const weft_type *type, const char *values, size_t count) {
    size_t size = count != 0 ? flat_size(type) : 0;
    if (size != 0) {
        flat_copy copy = encode_flat_room(e, size, count);
        copy.values = (char *)values;
        flat_copy_values(copy, type);
    }
    for (size_t i = 0; size == 0 && i < count && !e->failed; i++) {
        encode_value(e, type, values + i * type->size);
    }
}

void encode_values(encoder *e, const weft_type *type, const char *values, size_t count) {
    e->unpacked += count != 0 ? count * size_bound(type) : 0;
    encode_items(e, type, values, count);
}

void encode_component_values(encoder *e, const component_store *c, void *const *columns, const uint32_t *rows,
                             size_t count) {
    if (count == 0) {
        return;
    }
    e->unpacked += count * size_bound(c->info->type);
    size_t size = flat_size(c->info->type);
    flat_copy copy = size != 0 ? encode_flat_room(e, size, count) : (flat_copy){0};
    copy.rows = rows;
    if (copy.count != 0) {
        flat_copy_component(copy, c, (row_ref){columns, 0});
    }
    for (size_t i = 0; size == 0 && i < count && !e->failed; i++) {
        for (size_t part = 0; part < c->info->width; part++) {
            if (column_is_state(c->info, part)) {
                row_ref at = {columns, rows ? rows[i] : i};
                encode_value(e, c->info->columns[part].type, component_cell(c, at, part));
            }
        }
    }
}
