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

int64_t value_integer(const weft_type *type, const void *value) {
    bool is_signed = (type->element ? type->element : type)->kind == WEFT_KIND_SIGNED;
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        int8_t i8;
        int16_t i16;
        int32_t i32;
        int64_t i64;
    } number = {0};
    memcpy(&number, value, type->size);
    switch (type->size) {
    case 1:
        return is_signed ? (int64_t)number.i8 : (int64_t)number.u8;
    case 2:
        return is_signed ? (int64_t)number.i16 : (int64_t)number.u16;
    case 4:
        return is_signed ? (int64_t)number.i32 : (int64_t)number.u32;
    default:
        return number.i64;
    }
}

static growable empty_growable(const weft_type *type) {
    return (growable){.items = type->kind == WEFT_KIND_STRING ? (char *)"" : NULL};
}

/* Swaps a view for a copy. Once `ok` is false it only empties, so that what is left can be dropped. */
static bool own_values(memory *mem, const weft_type *type, char *values, size_t count, bool ok);

static bool own_growable(memory *mem, const weft_type *type, char *value, bool ok) {
    typed_span run = value_items(type, value);
    growable list = empty_growable(type);
    if (ok && run.count != 0) {
        size_t capacity = run.count + (type->kind == WEFT_KIND_STRING ? 1 : 0);
        char *block = memory_alloc_zeroed(mem, capacity, run.type->size, run.type->align);
        ok = block != NULL;
        if (block) {
            memcpy(block, run.items, run.count * run.type->size);
            list = (growable){block, (uint32_t)run.count, (uint32_t)capacity};
            ok = own_values(mem, run.type, block, run.count, true);
        }
    }
    memcpy(value, &list, sizeof list);
    return ok;
}

static bool own_values(memory *mem, const weft_type *type, char *values, size_t count, bool ok) {
    for (size_t i = 0; type->owns && i < count; i++) {
        char *value = values + i * type->size;
        if (type->kind == WEFT_KIND_STRUCT) {
            for (size_t f = 0; f < type->field_count; f++) {
                ok = own_values(mem, type->fields[f].type, value + type->fields[f].offset, 1, ok);
            }
        } else if (type->kind == WEFT_KIND_STRING || type->kind == WEFT_KIND_LIST) {
            ok = own_growable(mem, type, value, ok);
        } else {
            /* A bounded list's spare items may come into use by a change of its count, so they must own nothing. */
            size_t used = value_items(type, value).count;
            ok = own_values(mem, type->element, value, used, ok);
            own_values(mem, type->element, value + used * type->element->size, type->count - used, false);
        }
    }
    return ok;
}

bool values_own(memory *mem, const weft_type *type, void *values, size_t count) {
    if (own_values(mem, type, values, count, true)) {
        return true;
    }
    values_drop(mem, type, values, count);
    return false;
}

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
    }
    return !type->owns || values_own(mem, type, to, 1);
}

void values_drop(memory *mem, const weft_type *type, void *values, size_t count) {
    for (size_t i = 0; type->owns && i < count; i++) {
        char *value = (char *)values + i * type->size;
        if (type->kind == WEFT_KIND_STRUCT) {
            for (size_t f = 0; f < type->field_count; f++) {
                values_drop(mem, type->fields[f].type, value + type->fields[f].offset, 1);
            }
        } else if (type->kind == WEFT_KIND_STRING || type->kind == WEFT_KIND_LIST) {
            growable list = growable_at(value);
            if (list.capacity != 0) {
                const weft_type *element = value_items(type, value).type;
                values_drop(mem, element, list.items, list.count);
                memory_free(mem, list.items, list.capacity * element->size, element->align);
            }
            list = empty_growable(type);
            memcpy(value, &list, sizeof list);
        } else {
            values_drop(mem, type->element, value, type->count);
        }
    }
}

static bool compound_equal(const weft_type *type, const char *a, const char *b) {
    if (type->kind != WEFT_KIND_STRUCT) {
        typed_span left = value_items(type, a);
        typed_span right = value_items(type, b);
        return left.count == right.count && values_equal(left.type, left.items, right.items, left.count);
    }
    for (size_t f = 0; f < type->field_count; f++) {
        const weft_field *field = &type->fields[f];
        if (!values_equal(field->type, a + field->offset, b + field->offset, 1)) {
            return false;
        }
    }
    return true;
}

bool values_equal(const weft_type *type, const void *a, const void *b, size_t count) {
    if (count == 0 || (!type->owns && memcmp(a, b, count * type->size) == 0)) {
        return true;
    }
    if (type->kind < WEFT_KIND_STRUCT || type->kind == WEFT_KIND_OPAQUE) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!compound_equal(type, (const char *)a + i * type->size, (const char *)b + i * type->size)) {
            return false;
        }
    }
    return true;
}
