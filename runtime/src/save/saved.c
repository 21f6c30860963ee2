#include "saved.h"

#include "../base/sort.h"
#include "../types/resolve.h"
#include "../types/value.h"

/* ---- Checking ---- */

/* Checks the bools in `count` values of one size, which lie `stride` bytes apart. */
static void check_bools(scanner *s, const saved_type *type, const unsigned char *bytes, size_t stride, size_t count) {
    for (size_t f = 0; type->has_bools && type->kind == SAVED_STRUCT && f < type->count; f++) {
        check_bools(s, type->members[f].type, bytes, stride, count);
        bytes += type->members[f].type->size;
    }
    for (size_t i = 0; type->has_bools && type->kind != SAVED_STRUCT && i < count; i++) {
        if (type->kind == SAVED_BOOL) {
            scan_require(s, bytes[i * stride] <= 1, "a bool is neither 0 nor 1");
        } else {
            check_bools(s, type->element, bytes + i * stride, type->element->size, type->count);
        }
    }
}

void scan_values(scanner *s, const saved_type *type, size_t count) {
    if (type->size != 0) {
        const unsigned char *bytes = scan_take(s, (uint64_t)count * type->size);
        if (bytes && count != 0) {
            check_bools(s, type, bytes, type->size, count);
        }
        return;
    }
    for (size_t i = 0; i < count && !s->fault; i++) {
        if (type->kind == SAVED_STRING) {
            scan_text(s);
        } else if (type->kind == SAVED_STRUCT) {
            for (uint32_t f = 0; f < type->count && !s->fault; f++) {
                scan_values(s, type->members[f].type, 1);
            }
        } else {
            scan_values(s, type->element, type->kind == SAVED_ARRAY ? type->count : scan_count(s, 1));
        }
    }
}

/* A type may hold only earlier ones, so none holds itself. */
static const saved_type *scan_inner_type(scanner *s, const saved_type *types, saved_type *outer) {
    static const saved_type stand_in = {.kind = SAVED_UNSIGNED, .size = 1};
    uint32_t index = scan_u32(s);
    if (!scan_require(s, index < (size_t)(outer - types), "a type holds one that is not before it")) {
        return &stand_in;
    }
    const saved_type *inner = &types[index];
    outer->depth = (uint32_t)max_size(outer->depth, inner->depth + 1);
    outer->has_bools = outer->has_bools || inner->has_bools;
    scan_require(s, outer->depth <= SAVE_MAX_DEPTH, "types nest too deeply");
    return inner;
}

static void scan_member_count(scanner *s, saved_type *type) {
    type->count = scan_count(s, LEAST_TEXT + 1);
    type->members = scan_allocated(s, NEW(s->arena, saved_member, type->count));
}

static int compare_saved_members(const void *a, const void *b, void *user) {
    (void)user;
    uint64_t left = ((const saved_member *)a)->value;
    uint64_t right = ((const saved_member *)b)->value;
    return (left > right) - (left < right);
}

static void scan_enum(scanner *s, const saved_type *types, saved_type *type) {
    type->element = scan_inner_type(s, types, type);
    type->size = type->element->size;
    scan_require(s, type->element->kind == SAVED_SIGNED || type->element->kind == SAVED_UNSIGNED,
                 "an enum's type is not an integer");
    scan_member_count(s, type);
    scan_require(s, type->kind == SAVED_ENUM || type->count <= 8 * type->size, "there are more flags than bits");
    for (uint32_t v = 0; v < type->count && !s->fault; v++) {
        type->members[v].name = scan_name(s);
        const unsigned char *bytes = scan_take(s, type->size);
        type->members[v].value = bytes ? saved_integer(type, bytes) : 0;
    }
    if (!s->fault) {
        sort_stably(type->members, type->count, sizeof(saved_member), compare_saved_members, NULL);
    }
}

static void scan_struct(scanner *s, const saved_type *types, saved_type *type) {
    scan_member_count(s, type);
    uint64_t size = type->count == 0 ? 1 : 0;
    bool fixed = true;
    for (uint32_t f = 0; f < type->count && !s->fault; f++) {
        type->members[f].name = scan_name(s);
        type->members[f].type = scan_inner_type(s, types, type);
        size += type->members[f].type->size;
        fixed = fixed && type->members[f].type->size != 0;
    }
    type->size = fixed && size <= UINT32_MAX ? (uint32_t)size : 0;
}

/* It is written as a struct whose fields all have one type, so its values have the same bytes as a plain array's. */
static void scan_indexed_array(scanner *s, const saved_type *types, saved_type *type) {
    scan_struct(s, types, type);
    scan_require(s, type->count != 0, "an array is empty");
    for (uint32_t i = 0; i < type->count && !s->fault; i++) {
        type->element = type->members[i].type;
        scan_require(s, type->element == type->members[0].type, "the items of an array differ in type");
    }
    type->kind = SAVED_ARRAY;
}

void scan_type(scanner *s, const saved_type *types, saved_type *type) {
    uint64_t kind = scan_number(s, 1);
    const char *name = scan_name(s);
    if (!scan_require(s, kind >= SAVED_BOOL && kind <= SAVED_LIST, "a type is of no known kind")) {
        return;
    }
    type->kind = (saved_kind)kind;
    if (type->kind >= SAVED_SIGNED && type->kind <= SAVED_FLOAT) {
        uint32_t size = type->size = (uint32_t)scan_number(s, 1);
        scan_require(s, size == 8 || size == 4 || (type->kind != SAVED_FLOAT && (size == 2 || size == 1)),
                     "a number has an impossible size");
    } else if (type->kind == SAVED_BOOL) {
        type->size = 1;
        type->has_bools = true;
    } else if (type->kind == SAVED_ENTITY) {
        type->size = 8;
    } else if (type->kind == SAVED_ENUM || type->kind == SAVED_FLAGS) {
        scan_enum(s, types, type);
    } else if (type->kind == SAVED_STRUCT && strcmp(name, SAVE_INDEXED_ARRAY) == 0) {
        scan_indexed_array(s, types, type);
    } else if (type->kind == SAVED_STRUCT) {
        scan_struct(s, types, type);
    } else if (type->kind == SAVED_LIST) {
        type->element = scan_inner_type(s, types, type);
    } else if (type->kind == SAVED_ARRAY) {
        type->element = scan_inner_type(s, types, type);
        type->count = scan_u32(s);
        scan_require(s, type->count != 0, "an array is empty");
        uint64_t size = (uint64_t)type->count * type->element->size;
        type->size = size <= UINT32_MAX ? (uint32_t)size : 0;
    }
}

/* ---- Reading ---- */

/* Values that vary in size are scanned again, with no bound since they are known to end in time. */
const unsigned char *saved_skip(const saved_type *type, const unsigned char *bytes, size_t count) {
    if (type->size != 0) {
        return bytes + count * type->size;
    }
    scanner s = {.at = bytes, .left = SIZE_MAX};
    scan_values(&s, type, count);
    ASSERT(!s.fault);
    return s.at;
}

uint64_t saved_integer(const saved_type *type, const unsigned char *bytes) {
    uint64_t bits = little_read(bytes, type->size);
    return saved_is_signed(type) ? sign_extend(bits, type->size) : bits;
}

double saved_float(const saved_type *type, const unsigned char *bytes) {
    const weft_type *real = type->size == sizeof(float) ? &weft_f32_type : &weft_f64_type;
    union {
        float narrow;
        double wide;
    } number;
    value_set_bits(real, &number, little_read(bytes, type->size));
    return real == &weft_f32_type ? (double)number.narrow : number.wide;
}

/* A binary search for the first member that is not below the value. */
uint32_t saved_enum_index(const saved_type *type, uint64_t value) {
    uint32_t low = 0;
    for (uint32_t high = type->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (type->members[middle].value < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < type->count && type->members[low].value == value ? low : type->count;
}

static bool saved_is(weft_saved value, saved_kind first, saved_kind last) {
    return value.type && value.type->kind >= first && value.type->kind <= last;
}

bool weft_saved_exists(weft_saved value) {
    return value.type != NULL;
}

static weft_saved saved_own_field(weft_saved value, string_view name) {
    bool has_names = saved_is(value, SAVED_STRUCT, SAVED_ARRAY) && value.type->members;
    for (size_t f = 0; has_names && f < value.type->count; f++) {
        const saved_member *field = &value.type->members[f];
        if (string_view_equals(name, field->name)) {
            return (weft_saved){field->type, value.bytes};
        }
        value.bytes = saved_skip(field->type, value.bytes, 1);
    }
    return (weft_saved){0};
}

weft_saved weft_saved_field(weft_saved value, const char *path) {
    size_t length = strcspn(path, ".");
    value = saved_own_field(value, (string_view){path, length});
    return value.type && path[length] == '.' ? weft_saved_field(value, path + length + 1) : value;
}

size_t weft_saved_count(weft_saved value) {
    if (saved_is(value, SAVED_LIST, SAVED_LIST)) {
        return little_u32(value.bytes);
    }
    return saved_is(value, SAVED_ARRAY, SAVED_ARRAY) ? value.type->count : 0;
}

weft_saved weft_saved_item(weft_saved value, size_t index) {
    if (index >= weft_saved_count(value)) {
        return (weft_saved){0};
    }
    const unsigned char *items = value.bytes + (value.type->kind == SAVED_LIST ? 4 : 0);
    return (weft_saved){value.type->element, saved_skip(value.type->element, items, index)};
}

int64_t weft_saved_integer(weft_saved value, int64_t fallback) {
    bool integer = saved_is(value, SAVED_BOOL, SAVED_UNSIGNED) || saved_is(value, SAVED_ENUM, SAVED_FLAGS);
    return integer ? (int64_t)saved_integer(value.type, value.bytes) : fallback;
}

double weft_saved_number(weft_saved value, double fallback) {
    if (saved_is(value, SAVED_BOOL, SAVED_UNSIGNED)) {
        uint64_t number = saved_integer(value.type, value.bytes);
        return saved_is_signed(value.type) ? (double)(int64_t)number : (double)number;
    }
    return saved_is(value, SAVED_FLOAT, SAVED_FLOAT) ? saved_float(value.type, value.bytes) : fallback;
}

const char *weft_saved_text(weft_saved value) {
    if (saved_is(value, SAVED_ENUM, SAVED_ENUM)) {
        uint32_t index = saved_enum_index(value.type, saved_integer(value.type, value.bytes));
        return index < value.type->count ? value.type->members[index].name : NULL;
    }
    return saved_is(value, SAVED_STRING, SAVED_STRING) ? (const char *)value.bytes + 4 : NULL;
}

weft_entity weft_saved_entity(weft_saved value) {
    if (!saved_is(value, SAVED_ENTITY, SAVED_ENTITY)) {
        return weft_entity_null();
    }
    return (weft_entity){little_u32(value.bytes), little_u32(value.bytes + 4)};
}
