/* Copying, comparing and freeing values of any type, driven by the reflection tables.
 *
 * A value that the runtime holds owns the blocks of all its growable strings and lists: see blocks.h. Moving it is
 * copying its bytes, and then calling values_moved if it is ever to be edited. */
#ifndef WEFT_TYPES_VALUE_H
#define WEFT_TYPES_VALUE_H

#include "blocks.h"
#include "walk.h"

#include <string.h>

/* For the reflection tables of the runtime's own types. */
#define RUNTIME_LABEL(name)                                                                                            \
    { name, "weft", NULL }
#define RUNTIME_FIELD(owner, member, its_type)                                                                         \
    { .label = RUNTIME_LABEL(#member), .type = &(its_type), .offset = offsetof(owner, member) }
#define RUNTIME_STRUCT(name, c_type, its_fields)                                                                       \
    .label = RUNTIME_LABEL(name), .kind = WEFT_KIND_STRUCT, .size = sizeof(c_type), .align = _Alignof(c_type),         \
    .fields = (its_fields), .field_count = LENGTH_OF(its_fields)

/* The layout of every generated span. */
typedef struct span {
    const void *items;
    size_t count;
} span;

/* Fixed sizes compile to a few moves, where a call of memcpy would cost more than the copy. */
WEFT_INLINE void copy_bytes(void *to, const void *from, size_t size) {
    if (size >= 8 && size <= 16) {
        uint64_t head = 0;
        uint64_t tail = 0;
        memcpy(&head, from, 8);
        memcpy(&tail, (const char *)from + size - 8, 8);
        memcpy(to, &head, 8);
        memcpy((char *)to + size - 8, &tail, 8);
    } else if (size == 4) {
        memmove(to, from, 4);
    } else {
        memmove(to, from, size);
    }
}

/* Copies `from`, or the type's default if that is NULL, into raw memory. On failure `to` owns nothing. */
INTERNAL bool value_copy(memory *mem, const weft_type *type, void *to, const void *from);
/* The same for an array, where NULL stands for zeros. */
INTERNAL bool values_copy(memory *mem, const weft_type *type, void *to, const void *from, size_t count);
/* Writes the type's default, or for an array that of its items, into raw memory. Growable parts are borrowed. */
INTERNAL void values_default(const weft_type *type, void *values, size_t count);
/* Writes the part of a struct's default that is one of its fields, at any depth. Growable parts are borrowed. */
INTERNAL void value_default_part(const weft_type *type, size_t offset, size_t size, void *out);
/* Writes the runs of a large type's default that lie within the field at `offset`, or the whole, over zeros. */
INTERNAL void value_write_default_runs(const weft_type *type, size_t offset, size_t size, void *out);
/* Makes values that were copied as bytes own what they borrow. On failure they own nothing. A stale alias is a mistake,
 * and makes this and the two copies above fail. */
INTERNAL bool values_own(memory *mem, const weft_type *type, void *values, size_t count);
/* The same, where `state` says who will hold the blocks. */
INTERNAL weft_status values_own_as(memory *mem, const weft_type *type, void *values, size_t count, block_state state);
/* NULL stands for zeros. */
INTERNAL bool values_hold_stale(const memory *mem, const weft_type *type, const void *values, size_t count);
INTERNAL weft_status report_stale_copy(memory *mem);
/* Says that the bytes of some values have moved. What they owned at `from` they own at `to`, and an alias stays one. */
INTERNAL void values_moved(const memory *mem, const weft_type *type, void *to, const void *from, size_t count);

static inline void value_move(const memory *mem, const weft_type *type, void *to, const void *from) {
    copy_bytes(to, from, type->size);
    if (type->owns) {
        values_moved(mem, type, to, from, 1);
    }
}

/* Frees what values that the runtime holds own, and leaves their strings and lists empty. */
INTERNAL void values_drop(memory *mem, const weft_type *type, void *values, size_t count);
/* Bit for bit, field by field: padding, spare items and addresses do not count. */
INTERNAL bool values_equal(const weft_type *type, const void *a, const void *b, size_t count);
/* The same, but transient fields do not count either. */
INTERNAL bool values_equal_state(const weft_type *type, const void *a, const void *b, size_t count);

/* Gets each growable string and list in some values, but not those within the items of a growable list. `in_use` is
 * false within a bounded list's spare items. */
typedef void (*growable_visitor)(void *user, const weft_type *type, char *value, bool in_use);
INTERNAL void values_visit_growables(const weft_type *type, char *values, size_t count, growable_visitor visit,
                                     void *user);

/* The items in use of an array, string or list of any kind, as `count` values of `type`. Strings are of u8. */
typedef struct typed_span {
    const weft_type *type;
    const char *items;
    size_t count;
} typed_span;

INTERNAL typed_span value_items(const weft_type *type, const void *value);

/* Replaces each handle in some values, at any depth, with what `map` gives for it. */
typedef weft_entity (*entity_mapper)(const void *user, weft_entity entity);
INTERNAL void values_map_entities(const weft_type *type, char *values, size_t count, entity_mapper map,
                                  const void *user);

/* The bits of any scalar, as a number that does not depend on the machine's byte order. */
WEFT_INLINE uint64_t value_bits(const weft_type *type, const void *value) {
    union {
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        weft_entity entity;
    } bits;
    if (type->size == 4) {
        memcpy(&bits, value, 4);
        return bits.u32;
    }
    if (type->size == 8) {
        memcpy(&bits, value, 8);
        return type->kind == WEFT_KIND_ENTITY ? (uint64_t)bits.entity.generation << 32 | bits.entity.index : bits.u64;
    }
    if (type->size == 2) {
        memcpy(&bits, value, 2);
        return bits.u16;
    }
    return *(const uint8_t *)value;
}

/* Stores as many of the low bits as a number, an enum or flags can hold. */
INTERNAL void value_set_bits(const weft_type *type, void *value, uint64_t bits);

/* Widens a signed number of `size` bytes. */
static inline uint64_t sign_extend(uint64_t bits, size_t size) {
    uint64_t sign = (uint64_t)1 << (8 * size - 1);
    return (bits ^ sign) - sign;
}

/* An enum or flags has the sign of its integer type. */
static inline bool type_is_signed(const weft_type *type) {
    return (type->element ? type->element : type)->kind == WEFT_KIND_SIGNED;
}

/* A bool, integer, enum or flags. A u64 keeps its bits. */
INTERNAL int64_t value_integer(const weft_type *type, const void *value);

/* An f32 or an f64. */
static inline double value_real(const weft_type *type, const void *value) {
    return type->size == sizeof(float) ? (double)*(const float *)value : *(const double *)value;
}

#endif
