/* The public functions on values of any type. A conversion that fails writes nothing. An integer is widened to a sign
 * and a magnitude, which can hold both an i64 and a u64, and is then narrowed if the new type has room for it. */
#include "../types/value.h"
#include "weft/inspect.h"
#include "weft/text.h"

#include <float.h>
#include <math.h>

/* Any value of any integer type. */
typedef struct wide_integer {
    uint64_t magnitude;
    bool negative;
} wide_integer;

static bool kind_is_integer(weft_kind kind) {
    return kind == WEFT_KIND_SIGNED || kind == WEFT_KIND_UNSIGNED || kind == WEFT_KIND_ENUM || kind == WEFT_KIND_FLAGS;
}

static wide_integer widen_integer(const weft_type *type, int64_t bits) {
    bool negative = bits < 0 && type_is_signed(type);
    return (wide_integer){negative ? 0 - (uint64_t)bits : (uint64_t)bits, negative};
}

static bool narrow_integer(const weft_type *type, void *to, wide_integer wide) {
    bool has_sign = type_is_signed(type);
    uint64_t highest = UINT64_MAX >> (64 - 8 * type->size + (has_sign ? 1 : 0));
    uint64_t lowest = has_sign ? highest + 1 : 0; /* as a magnitude */
    if (wide.magnitude > (wide.negative ? lowest : highest)) {
        return false;
    }
    value_set_bits(type, to, wide.negative ? 0 - wide.magnitude : wide.magnitude);
    return true;
}

static bool convert_integer(const weft_type *type, void *to, wide_integer wide) {
    if (type->kind != WEFT_KIND_FLOAT) {
        return kind_is_integer(type->kind) && narrow_integer(type, to, wide);
    }
    if (type->size == sizeof(float)) {
        *(float *)to = wide.negative ? -(float)wide.magnitude : (float)wide.magnitude;
    } else {
        *(double *)to = wide.negative ? -(double)wide.magnitude : (double)wide.magnitude;
    }
    return true;
}

static bool convert_real(const weft_type *type, void *to, double real) {
    double size = fabs(real);
    if (type->kind != WEFT_KIND_FLOAT) {
        return size < 0x1p64 && (double)(uint64_t)size == size &&
               convert_integer(type, to, (wide_integer){(uint64_t)size, real < 0});
    }
    if (type->size == sizeof(double)) {
        *(double *)to = real;
    } else if (size <= DBL_MAX && size >= 0x1.ffffffp127) { /* from here on it would round to infinity */
        return false;
    } else {
        *(float *)to = (float)real;
    }
    return true;
}

static bool convert_text(const weft_type *type, void *to, const char *text, size_t length) {
    if (type->kind == WEFT_KIND_STRING) {
        *(weft_string *)to = (weft_string){.text = length != 0 ? text : "", .length = (uint32_t)length};
        return true;
    }
    if (type->kind == WEFT_KIND_BOUNDED_STRING && length <= type->count) {
        memmove(to, length != 0 ? text : "", length);
        memset((char *)to + length, 0, type->size - length);
        return true;
    }
    const weft_enum_value *named = length != 0 ? weft_enum_find(type, text) : NULL;
    return named && narrow_integer(type, to, widen_integer(type, named->value));
}

/* Each module has its own tables for the arrays and lists that it uses. */
static bool types_are_alike(const weft_type *a, const weft_type *b) {
    return a == b || (!a->label.name && !b->label.name && a->kind == b->kind && a->count == b->count && a->element &&
                      a->index_type == b->index_type && types_are_alike(a->element, b->element));
}

weft_status weft_value_convert(const weft_type *to_type, void *to, const weft_type *from_type, const void *from) {
    bool ok = false;
    if (kind_is_string(from_type->kind)) {
        typed_span text = value_items(from_type, from);
        ok = convert_text(to_type, to, text.items, text.count);
    } else if (types_are_alike(to_type, from_type)) {
        memmove(to, from, to_type->size);
        ok = true;
    } else if (from_type->kind == WEFT_KIND_FLOAT) {
        ok = convert_real(to_type, to, value_real(from_type, from));
    } else if (kind_is_integer(from_type->kind)) {
        int64_t bits = value_integer(from_type, from);
        const char *name = kind_is_string(to_type->kind) ? weft_enum_name(from_type, bits) : NULL;
        ok = name ? convert_text(to_type, to, name, strlen(name))
                  : convert_integer(to_type, to, widen_integer(from_type, bits));
    }
    return ok ? WEFT_OK : WEFT_BAD_VALUE;
}

weft_items weft_value_items(const weft_type *type, const void *value) {
    typed_span sequence = value_items(type, value);
    return (weft_items){sequence.type, sequence.items, sequence.count};
}

void weft_value_default(const weft_type *type, void *out) {
    values_default(type, out, 1);
}

weft_status weft_value_copy(weft_heap heap, const weft_type *type, void *to, const void *from) {
    if (from) {
        memcpy(to, from, type->size);
    } else {
        values_default(type, to, 1);
    }
    bool shared = blocks_enter(heap.memory->blocks);
    weft_status status = values_own_as(heap.memory, type, to, 1, BLOCK_KEPT);
    blocks_leave(heap.memory->blocks, shared);
    return status;
}

void weft_value_moved(weft_heap heap, const weft_type *type, void *to, const void *from) {
    bool shared = blocks_enter(heap.memory->blocks);
    values_moved(heap.memory, type, to, from, 1);
    blocks_leave(heap.memory->blocks, shared);
}

/* An alias frees nothing, unless it is of a kept value, which the program may have moved. A kept value is still one
 * when it is empty. */
static void free_for_program(void *blocks, const weft_type *type, char *value, bool in_use) {
    (void)in_use;
    block_record *b = growable_block(blocks, growable_at(value));
    bool kept = (b ? (block_state)b->state : growable_empty_state(growable_at(value), value)) == BLOCK_KEPT;
    if (b && kept) {
        block_free(blocks, b);
    } else if (b && b->owner == value) {
        block_retire(blocks, b);
    }
    growable_put(value, kept ? growable_empty_at(type, BLOCK_KEPT, value) : growable_empty(type));
}

void weft_value_free(weft_heap heap, const weft_type *type, void *value) {
    bool shared = blocks_enter(heap.memory->blocks);
    values_visit_growables(type, value, 1, free_for_program, heap.memory->blocks);
    blocks_leave(heap.memory->blocks, shared);
}
