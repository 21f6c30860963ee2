#include "converter.h"

#include "../types/resolve.h"
#include "weft/inspect.h"

#include <math.h>
#include <stdio.h>

static size_t route_part_count(const converter *r) {
    return r->from->kind == SAVED_ARRAY || r->from->kind == SAVED_LIST ? 1 : r->from->count;
}

/* The part for the saved member that a label names, or NULL. It is looked for first where it stands now. */
static converter *route_claim(const converter *r, const weft_label *label, size_t index) {
    name_resolver resolver = {.was = WAS_ORDERED};
    for (size_t i = 0; i < r->from->count && !resolver_is_done(&resolver); i++) {
        size_t at = (index + i) % r->from->count;
        resolver_offer(&resolver, string_view_of(r->from->members[at].name), label, &r->parts[at]);
    }
    return (converter *)resolver.found;
}

static bool route_find_parts(memory *mem, converter *r) {
    r->parts = NEW(mem, converter, route_part_count(r));
    if (r->parts && (r->from->kind == SAVED_ARRAY || r->from->kind == SAVED_LIST)) {
        *r->parts = (converter){.from = r->from->element, .to = r->to->element};
        return true;
    }
    for (size_t i = 0; r->parts && i < r->from->count; i++) {
        r->parts[i].from = r->from->members[i].type;
    }
    for (size_t f = 0; r->parts && f < r->to->field_count; f++) {
        const weft_field *field = &r->to->fields[f];
        converter *part = field->transient ? NULL : route_claim(r, &field->label, f);
        if (part) {
            part->to = field->type;
            part->place = field->offset;
        }
    }
    r->inherited = r->parts ? NEW(mem, bool, r->to->value_count) : NULL;
    for (size_t v = 0; r->inherited && v < r->to->value_count; v++) {
        converter *part = route_claim(r, &r->to->values[v].label, v);
        if (part) {
            r->inherited[v] = true;
            part->to = r->to;
            part->place = (uint64_t)r->to->values[v].value;
        }
    }
    return r->inherited != NULL;
}

/* ---- Numbers ---- */

static void place_bits(void *value, uint64_t bits, size_t size) {
    if (size == 8) {
        memcpy(value, &bits, 8);
    } else if (size == 4) {
        memcpy(value, &(uint32_t){(uint32_t)bits}, 4);
    } else if (size == 2) {
        memcpy(value, &(uint16_t){(uint16_t)bits}, 2);
    } else {
        *(unsigned char *)value = (unsigned char)bits;
    }
}

typedef union wide_number {
    uint64_t integer;
    double real;
} wide_number;

/* A saved number as an i64, a u64 or an f64. Returns which. */
static const weft_type *widen_saved(const saved_type *type, const unsigned char *bytes, wide_number *out) {
    if (type->kind == SAVED_FLOAT) {
        out->real = saved_float(type, bytes);
        return &weft_f64_type;
    }
    out->integer = saved_integer(type, bytes);
    return saved_is_signed(type) ? &weft_i64_type : &weft_u64_type;
}

/* Whether a float, converted back, is the number that it was made from. */
static bool float_is_exact(const weft_type *type, const void *value, const weft_type *wide_type, wide_number wide) {
    wide_number back = {0};
    if (weft_value_convert(wide_type, &back, type, value) != WEFT_OK) {
        return false;
    }
    return wide_type == &weft_f64_type ? !islessgreater(back.real, wide.real) : back.integer == wide.integer;
}

static void route_number(converter *r, const unsigned char *bytes, void *value) {
    if (r->from->kind == saved_kind_of(r->to) && r->from->size == r->to->size) {
        place_bits(value, little_read(bytes, r->to->size), r->to->size); /* which keeps a NaN's payload */
        return;
    }
    wide_number wide;
    const weft_type *wide_type = widen_saved(r->from, bytes, &wide);
    bool to_bool = r->to->kind == WEFT_KIND_BOOL;
    uint8_t truth = 0;
    if (weft_value_convert(to_bool ? &weft_u8_type : r->to, to_bool ? &truth : value, wide_type, &wide) != WEFT_OK ||
        truth > 1) {
        r->losses[WEFT_LOSS_OUT_OF_RANGE]++;
    } else if (to_bool) {
        *(bool *)value = truth != 0;
    } else if (r->to->kind == WEFT_KIND_FLOAT && !float_is_exact(r->to, value, wide_type, wide)) {
        r->losses[WEFT_LOSS_ROUNDED]++;
    }
}

/* ---- Enums and flags. What had no name keeps its number, unless a saved name has moved there. ---- */

static bool route_moves_name_to(const converter *r, uint64_t number) {
    for (size_t i = 0; i < r->to->value_count; i++) {
        if ((uint64_t)r->to->values[i].value == number) {
            return r->inherited[i];
        }
    }
    return false;
}

static void route_enum(converter *r, const unsigned char *bytes, void *value) {
    wide_number number;
    const weft_type *wide_type = widen_saved(r->from, bytes, &number);
    uint32_t index = saved_enum_index(r->from, number.integer);
    if (index < r->from->count && r->parts[index].to) {
        place_bits(value, r->parts[index].place, r->to->size);
    } else if (index < r->from->count) {
        r->parts[index].losses[WEFT_LOSS_REMOVED]++;
    } else if (route_moves_name_to(r, number.integer) ||
               weft_value_convert(r->to, value, wide_type, &number) != WEFT_OK) {
        r->losses[WEFT_LOSS_OUT_OF_RANGE]++;
    }
}

static void route_flags(converter *r, const unsigned char *bytes, void *value) {
    uint64_t saved = little_read(bytes, r->from->size);
    uint64_t unnamed = saved;
    uint64_t vacant = UINT64_MAX >> (64 - 8 * r->to->size);
    uint64_t flags = 0;
    for (size_t i = 0; i < r->from->count; i++) {
        converter *flag = &r->parts[i];
        bool set = (saved & r->from->members[i].value) != 0;
        unnamed &= ~r->from->members[i].value;
        vacant &= ~flag->place;
        flags |= set ? flag->place : 0;
        flag->losses[WEFT_LOSS_REMOVED] += set && !flag->to ? 1 : 0;
    }
    r->losses[WEFT_LOSS_OUT_OF_RANGE] += (unnamed & ~vacant) != 0 ? 1 : 0;
    place_bits(value, flags | (unnamed & vacant), r->to->size);
}

/* ---- Strings, arrays and lists ---- */

static bool route_string(memory *mem, converter *r, const unsigned char *bytes, char *value) {
    const char *text = (const char *)bytes + 4;
    uint32_t length = little_u32(bytes);
    if (r->to->kind == WEFT_KIND_STRING) {
        values_drop(mem, r->to, value, 1);
        return length != UINT32_MAX ? value_copy(mem, r->to, value, &(weft_string){text, length, 0})
                                    : memory_refuse(mem);
    }
    size_t kept = min_size(strlen(text), r->to->count);
    while (kept != 0 && ((unsigned char)text[kept] & 0xC0) == 0x80) { /* not within a UTF-8 character */
        kept--;
    }
    memcpy(value, bytes + 4, kept);
    memset(value + kept, 0, r->to->size - kept);
    r->losses[WEFT_LOSS_CUT] += kept < length ? 1 : 0;
    return true;
}

/* Gives zeroed items their type's default, which for an array is that of its own items. */
static bool default_items(memory *mem, const weft_type *type, char *items, size_t count) {
    if (type->kind == WEFT_KIND_ARRAY) {
        return default_items(mem, type->element, items, count * type->count);
    }
    for (size_t i = 0; (type->initial || type->owns) && i < count; i++) {
        if (!value_copy(mem, type, items + i * type->size, NULL)) {
            return false;
        }
    }
    return true;
}

/* Replaces a list of either kind by one of `count` default items, and returns those. */
static char *reset_list(memory *mem, const weft_type *type, char *value, uint32_t count) {
    char *items = value;
    values_drop(mem, type, value, 1);
    if (type->kind == WEFT_KIND_BOUNDED_LIST) {
        memset(value, 0, type->size);
        values_drop(mem, type, value, 1); /* so that the strings of spare items are "", and not NULL */
        memcpy(value + type->length_offset, &count, sizeof count);
    } else if (count != 0) {
        items = memory_alloc_zeroed(mem, count, type->element->size, type->element->align);
        growable list = {items, items ? count : 0, items ? count : 0};
        memcpy(value, &list, sizeof list);
    }
    return items && default_items(mem, type->element, items, count) ? items : NULL;
}

static bool route_items(memory *mem, converter *r, const unsigned char **bytes, char *value) {
    size_t count = weft_saved_count((weft_saved){r->from, *bytes});
    size_t kept = r->to->kind == WEFT_KIND_LIST ? count : min_size(count, r->to->count);
    char *items = r->to->kind == WEFT_KIND_ARRAY ? value : reset_list(mem, r->to, value, (uint32_t)kept);
    bool ok = items != NULL;
    *bytes += r->from->kind == SAVED_LIST ? 4 : 0;
    for (size_t i = 0; ok && i < kept; i++) {
        ok = converter_run(mem, r->parts, bytes, items + i * r->to->element->size);
    }
    *bytes = saved_skip(r->from->element, *bytes, ok ? count - kept : 0);
    r->losses[WEFT_LOSS_CUT] += kept < count ? 1 : 0;
    return ok;
}

static bool route_fields(memory *mem, converter *r, const unsigned char **bytes, char *value) {
    bool ok = true;
    for (size_t f = 0; ok && f < r->from->count; f++) {
        ok = converter_run(mem, &r->parts[f], bytes, value + r->parts[f].place);
    }
    *bytes += r->from->count == 0 ? 1 : 0;
    return ok;
}

/* Values convert within a sort. Bools and numbers are one, and arrays and lists another. */
static saved_kind sort_of_kind(saved_kind kind) {
    return kind <= SAVED_FLOAT ? SAVED_FLOAT : kind == SAVED_ARRAY ? SAVED_LIST : kind;
}

bool converter_run(memory *mem, converter *r, const unsigned char **bytes, void *value) {
    saved_kind sort = sort_of_kind(r->from->kind);
    if (!r->to || sort != sort_of_kind(saved_kind_of(r->to))) {
        r->losses[r->to ? WEFT_LOSS_RETYPED : WEFT_LOSS_REMOVED]++;
        *bytes = saved_skip(r->from, *bytes, 1);
        return true;
    }
    if (sort >= SAVED_ENUM && sort != SAVED_STRING && !r->parts && !route_find_parts(mem, r)) {
        return false;
    }
    if (sort == SAVED_STRUCT || sort == SAVED_LIST) {
        return sort == SAVED_STRUCT ? route_fields(mem, r, bytes, value) : route_items(mem, r, bytes, value);
    }
    const unsigned char *at = *bytes;
    *bytes = saved_skip(r->from, at, 1);
    if (sort == SAVED_FLOAT) {
        route_number(r, at, value);
    } else if (sort == SAVED_ENTITY) {
        weft_entity entity = weft_saved_entity((weft_saved){r->from, at});
        memcpy(value, &entity, sizeof entity);
    } else if (sort == SAVED_ENUM) {
        route_enum(r, at, value);
    } else if (sort == SAVED_FLAGS) {
        route_flags(r, at, value);
    }
    return sort != SAVED_STRING || route_string(mem, r, at, value);
}

void converter_report(const converter *r, char *path, void (*tell)(void *user, const weft_loss *loss), void *user) {
    for (size_t kind = 0; kind < LOSS_KINDS; kind++) {
        if (r->losses[kind] != 0) {
            tell(user, &(weft_loss){(weft_loss_kind)kind, path, r->losses[kind]});
        }
    }
    size_t length = strlen(path);
    for (size_t i = 0; r->parts && i < route_part_count(r); i++) {
        const saved_member *members = r->from->members;
        (void)snprintf(path + length, MESSAGE_SIZE - length, "%s%s", members ? "." : "[]",
                       members ? members[i].name : "");
        converter_report(&r->parts[i], path, tell, user);
    }
    path[length] = 0;
}

void converter_free(memory *mem, converter *r) {
    if (r->parts) {
        for (size_t i = 0; i < route_part_count(r); i++) {
            converter_free(mem, &r->parts[i]);
        }
        FREE(mem, converter, r->parts, route_part_count(r));
        FREE(mem, bool, r->inherited, r->to->value_count);
    }
}

const char *weft_loss_text(weft_loss_kind kind) {
    static const char *const texts[LOSS_KINDS] = {
        [WEFT_LOSS_REMOVED] = "removed", [WEFT_LOSS_RETYPED] = "retyped", [WEFT_LOSS_OUT_OF_RANGE] = "out of range",
        [WEFT_LOSS_ROUNDED] = "rounded", [WEFT_LOSS_CUT] = "cut",         [WEFT_LOSS_TOGGLE] = "no longer disabled",
    };
    return (size_t)kind < LOSS_KINDS ? texts[kind] : "unknown loss";
}
