#include "converter.h"

#include "../types/list.h"
#include "../types/resolve.h"
#include "flat.h"
#include "weft/inspect.h"

#include <math.h>
#include <stdio.h>

/* How many saved members are matched by name. The items of an array are, if an enum indexes it on both sides. */
static size_t converter_named_count(const converter *c) {
    bool by_position = kind_is_sequence(c->to->kind) && !(c->from->members && c->to->index_type);
    return by_position ? 0 : c->from->count;
}

static size_t converter_part_count(const converter *c) {
    return converter_named_count(c) + (kind_is_sequence(c->to->kind) ? 1 : 0);
}

/* The saved member that a label names, or NULL. It is looked for first where it stands now. */
static const saved_member *saved_member_for(const saved_type *type, const weft_label *label, size_t index) {
    name_resolver resolver = {.was = WAS_ORDERED};
    for (size_t i = 0; i < type->count && !resolver_is_done(&resolver); i++) {
        const saved_member *member = &type->members[(index + i) % type->count];
        resolver_offer(&resolver, string_view_of(member->name), label, member);
    }
    return resolver.found;
}

static converter *converter_part_for(const converter *c, const weft_label *label, size_t index) {
    const saved_member *member = saved_member_for(c->from, label, index);
    return member ? &c->parts[member - c->from->members] : NULL;
}

bool is_flat_and_unchanged(const saved_type *from, const weft_type *to) {
    if (from->kind != saved_kind_of(to) || from->size == 0 || from->size != flat_size(to)) {
        return false;
    }
    bool same = !from->element || is_flat_and_unchanged(from->element, to->element);
    if (from->kind == SAVED_ARRAY) {
        same = same && !from->members == !to->index_type;
        for (uint32_t i = 0; same && from->members && i < from->count; i++) {
            same = strcmp(from->members[i].name, weft_enum_name(to->index_type, i)) == 0;
        }
        return same;
    }
    size_t matched = 0;
    FOR_EACH_FIELD(field, to, WALK_STATE) {
        const saved_member *old = matched < from->count ? &from->members[matched++] : NULL;
        same = same && old && strcmp(old->name, field->label.name) == 0 && old->on_death == field->on_death &&
               is_flat_and_unchanged(old->type, field->type);
    }
    for (; same && matched < to->value_count; matched++) {
        uint32_t index = saved_enum_index(from, (uint64_t)to->values[matched].value);
        same = index < from->count && strcmp(from->members[index].name, to->values[matched].label.name) == 0;
    }
    return same && matched == from->count;
}

static bool copy_new_items(const saved_type *from, const weft_type *to, char *value, const char *source);

/* `old` is the saved type of a field or item, or NULL if it is new. */
static bool copy_new_part(const saved_type *old, const weft_type *to, char *value, const char *source) {
    if (!old) {
        memcpy(value, source, to->size);
        return true;
    }
    if (old->kind == SAVED_ARRAY && to->kind == WEFT_KIND_ARRAY) {
        return copy_new_items(old, to, value, source);
    }
    return old->kind == SAVED_STRUCT && copy_new_fields(old, to, value, source);
}

/* Only an item with a name can be new. */
static bool copy_new_items(const saved_type *from, const weft_type *to, char *value, const char *source) {
    bool any = false;
    bool named = from->members && to->index_type;
    for (size_t i = 0; i < to->count; i++) {
        const weft_enum_value *name = named ? &to->index_type->values[i] : NULL;
        const saved_type *old = name && !saved_member_for(from, &name->label, i) ? NULL : from->element;
        size_t at = (name ? (size_t)name->value : i) * to->element->size;
        any = copy_new_part(old, to->element, value + at, source + at) || any;
    }
    return any;
}

bool copy_new_fields(const saved_type *from, const weft_type *to, char *value, const char *source) {
    bool any = false;
    FOR_EACH_FIELD(field, to, WALK_STATE) {
        bool was_struct = from && from->kind == SAVED_STRUCT;
        const saved_member *old =
            was_struct ? saved_member_for(from, &field->label, (size_t)(field - to->fields)) : NULL;
        any = copy_new_part(old ? old->type : NULL, field->type, value + field->offset, source + field->offset) || any;
    }
    return any;
}

/* All items share the last part, which converts them. The part of a named item says only which index it goes to. */
static void converter_find_items(converter *c) {
    size_t named = converter_named_count(c);
    c->copies_items = is_flat_and_unchanged(c->from->element, c->to->element);
    c->parts[named] = (converter){
        .matcher = c->matcher, .from = c->from->element, .to = c->to->element, .names_prefab = c->names_prefab};
    for (size_t v = 0; named != 0 && v < c->to->count; v++) {
        const weft_enum_value *index = &c->to->index_type->values[v];
        converter *part = converter_part_for(c, &index->label, v);
        if (part) {
            part->to = c->to->element;
            part->place = (uint64_t)index->value;
        }
    }
}

/* Pairs each saved member with the present field or enum value that has, or had, its name. */
static bool converter_find_parts(converter *c) {
    c->parts = NEW(c->matcher->archive->arena, converter, converter_part_count(c));
    if (!c->parts) {
        return false;
    }
    if (kind_is_sequence(c->to->kind)) {
        converter_find_items(c);
        return true;
    }
    for (size_t i = 0; i < c->from->count; i++) {
        c->parts[i] = (converter){.matcher = c->matcher, .from = c->from->members[i].type};
    }
    FOR_EACH_FIELD(field, c->to, WALK_STATE) {
        converter *part = converter_part_for(c, &field->label, (size_t)(field - c->to->fields));
        if (part) {
            part->to = field->type;
            part->place = field->offset;
            part->names_prefab = field->names == WEFT_NAMES_PREFAB;
        }
    }
    c->inherited = NEW(c->matcher->archive->arena, bool, c->to->value_count);
    for (size_t v = 0; c->inherited && v < c->to->value_count; v++) {
        converter *part = converter_part_for(c, &c->to->values[v].label, v);
        if (part) {
            c->inherited[v] = true;
            part->to = c->to;
            part->place = (uint64_t)c->to->values[v].value;
        }
    }
    return c->inherited != NULL;
}

/* ---- Numbers ---- */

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

static void convert_saved_number(converter *c, const unsigned char *bytes, void *value) {
    if (c->from->kind == saved_kind_of(c->to) && c->from->size == c->to->size) {
        value_set_bits(c->to, value, little_read(bytes, c->to->size)); /* which keeps a NaN's payload */
        return;
    }
    wide_number wide;
    const weft_type *wide_type = widen_saved(c->from, bytes, &wide);
    bool to_bool = c->to->kind == WEFT_KIND_BOOL;
    uint8_t truth = 0;
    if (weft_value_convert(to_bool ? &weft_u8_type : c->to, to_bool ? &truth : value, wide_type, &wide) != WEFT_OK ||
        truth > 1) {
        c->losses[WEFT_LOSS_OUT_OF_RANGE]++;
    } else if (to_bool) {
        *(bool *)value = truth != 0;
    } else if (c->to->kind == WEFT_KIND_FLOAT && !float_is_exact(c->to, value, wide_type, wide)) {
        c->losses[WEFT_LOSS_ROUNDED]++;
    }
}

/* ---- Enums and flags. What had no name keeps its number, unless a saved name has moved there. ---- */

static bool converter_moves_name_to(const converter *c, uint64_t number) {
    for (size_t i = 0; i < c->to->value_count; i++) {
        if ((uint64_t)c->to->values[i].value == number) {
            return c->inherited[i];
        }
    }
    return false;
}

static void convert_saved_enum(converter *c, const unsigned char *bytes, void *value) {
    wide_number number;
    const weft_type *wide_type = widen_saved(c->from, bytes, &number);
    uint32_t index = saved_enum_index(c->from, number.integer);
    if (index < c->from->count && c->parts[index].to) {
        value_set_bits(c->to, value, c->parts[index].place);
    } else if (index < c->from->count) {
        c->parts[index].losses[WEFT_LOSS_REMOVED]++;
    } else if (converter_moves_name_to(c, number.integer) ||
               weft_value_convert(c->to, value, wide_type, &number) != WEFT_OK) {
        c->losses[WEFT_LOSS_OUT_OF_RANGE]++;
    }
}

/* A named flag goes to its present bit. A bit without a name stays, if it fits and no named flag has moved there. */
static void convert_saved_flags(converter *c, const unsigned char *bytes, void *value) {
    uint64_t saved = little_read(bytes, c->from->size);
    uint64_t unnamed = saved;
    uint64_t vacant = UINT64_MAX >> (64 - 8 * c->to->size);
    uint64_t flags = 0;
    for (size_t i = 0; i < c->from->count; i++) {
        converter *flag = &c->parts[i];
        bool set = (saved & c->from->members[i].value) != 0;
        unnamed &= ~c->from->members[i].value;
        vacant &= ~flag->place;
        flags |= set ? flag->place : 0;
        flag->losses[WEFT_LOSS_REMOVED] += set && !flag->to ? 1 : 0;
    }
    c->losses[WEFT_LOSS_OUT_OF_RANGE] += (unnamed & ~vacant) != 0 ? 1 : 0;
    value_set_bits(c->to, value, flags | (unnamed & vacant));
}

/* ---- Strings, arrays and lists ---- */

static bool convert_saved_string(memory *mem, converter *c, const unsigned char *bytes, char *value) {
    const char *text = (const char *)bytes + 4;
    uint32_t length = little_u32(bytes);
    if (c->names_prefab) {
        const char *known = match_prefab_name(c->matcher, text);
        c->losses[WEFT_LOSS_REMOVED] += known ? 0 : 1;
        text = known ? known : "";
        length = (uint32_t)strlen(text);
    }
    if (c->to->kind == WEFT_KIND_STRING) {
        if (length == UINT32_MAX) { /* no room for the final zero */
            return memory_refuse(mem);
        }
        values_drop(mem, c->to, value, 1);
        return value_copy(mem, c->to, value, &(weft_string){text, length, 0});
    }
    size_t kept = min_size(strlen(text), c->to->count);
    while (kept != 0 && ((unsigned char)text[kept] & 0xC0) == 0x80) { /* not within a UTF-8 character */
        kept--;
    }
    memcpy(value, text, kept); /* NOLINT(bugprone-not-null-terminated-result): the zeros come next */
    memset(value + kept, 0, c->to->size - kept);
    c->losses[WEFT_LOSS_CUT] += kept < length ? 1 : 0;
    return true;
}

/* An item whose name the save lacks keeps its default. */
static bool convert_named_items(memory *mem, converter *c, const unsigned char **bytes, char *value) {
    converter *items = &c->parts[c->from->count];
    for (size_t i = 0; i < c->from->count; i++) {
        converter *name = &c->parts[i];
        if (!name->to) {
            name->losses[WEFT_LOSS_REMOVED]++;
            *bytes = saved_skip(c->from->element, *bytes, 1);
        } else if (!converter_run(mem, items, bytes, value + name->place * name->to->size)) {
            return false;
        }
    }
    return true;
}

/* A list starts afresh with default items. An array keeps the default that it has where the save has too few. */
static bool convert_saved_items(memory *mem, converter *c, const unsigned char **bytes, char *value) {
    size_t count = weft_saved_count((weft_saved){c->from, *bytes});
    size_t kept = c->to->kind == WEFT_KIND_LIST ? count : min_size(count, c->to->count);
    if (kind_is_list(c->to->kind)) {
        values_drop(mem, c->to, value, 1);
        if (!values_copy(mem, c->to, value, NULL, 1) || !list_resize(mem, c->to, value, (uint32_t)kept)) {
            return false;
        }
    }
    char *items = (char *)value_items(c->to, value).items;
    *bytes += c->from->kind == SAVED_LIST ? 4 : 0;
    size_t copied = c->copies_items ? kept : 0;
    flat_copy_values((flat_copy){false, items, NULL, (unsigned char *)*bytes, c->from->element->size, copied},
                     c->to->element);
    *bytes += copied * c->from->element->size;
    for (size_t i = copied; i < kept; i++) {
        if (!converter_run(mem, c->parts, bytes, items + i * c->to->element->size)) {
            return false;
        }
    }
    *bytes = saved_skip(c->from->element, *bytes, count - kept);
    c->losses[WEFT_LOSS_CUT] += kept < count ? 1 : 0;
    /* With names on one side only, another length is the one sign that the enum has changed since the save. */
    if ((c->from->members || c->to->index_type) && c->to->kind == WEFT_KIND_ARRAY && count != c->to->count) {
        c->losses[WEFT_LOSS_BY_POSITION]++;
    }
    return true;
}

static bool convert_saved_fields(memory *mem, converter *c, const unsigned char **bytes, char *value) {
    bool ok = true;
    for (size_t f = 0; ok && f < c->from->count; f++) {
        ok = converter_run(mem, &c->parts[f], bytes, value + c->parts[f].place);
    }
    *bytes += c->from->count == 0 ? 1 : 0;
    return ok;
}

/* Values convert only within a group of kinds. Bools and numbers are one group, and arrays and lists another. */
static saved_kind kind_group(saved_kind kind) {
    if (kind <= SAVED_FLOAT) {
        return SAVED_FLOAT;
    }
    return kind == SAVED_ARRAY ? SAVED_LIST : kind;
}

bool converter_run(memory *mem, converter *c, const unsigned char **bytes, void *value) {
    saved_kind group = kind_group(c->from->kind);
    if (!c->to || group != kind_group(saved_kind_of(c->to))) {
        c->losses[c->to ? WEFT_LOSS_RETYPED : WEFT_LOSS_REMOVED]++;
        *bytes = saved_skip(c->from, *bytes, 1);
        return true;
    }
    bool has_parts = group >= SAVED_ENUM && group != SAVED_STRING;
    if (has_parts && !c->parts && !converter_find_parts(c)) {
        return false;
    }
    if (group == SAVED_STRUCT) {
        return convert_saved_fields(mem, c, bytes, value);
    }
    if (group == SAVED_LIST && converter_named_count(c) != 0) {
        return convert_named_items(mem, c, bytes, value);
    }
    if (group == SAVED_LIST) {
        return convert_saved_items(mem, c, bytes, value);
    }
    const unsigned char *at = *bytes;
    *bytes = saved_skip(c->from, at, 1);
    if (group == SAVED_STRING) {
        return convert_saved_string(mem, c, at, value);
    }
    if (group == SAVED_FLOAT) {
        convert_saved_number(c, at, value);
    } else if (group == SAVED_ENUM) {
        convert_saved_enum(c, at, value);
    } else if (group == SAVED_FLAGS) {
        convert_saved_flags(c, at, value);
    } else {
        ASSERT(group == SAVED_ENTITY);
        weft_entity entity = weft_saved_entity((weft_saved){c->from, at});
        memcpy(value, &entity, sizeof entity);
    }
    return true;
}

converter *converter_of_field(converter *c, const weft_field *field, const saved_member **saved) {
    while (c->parts && kind_is_sequence(c->to->kind)) {
        c = &c->parts[converter_named_count(c)];
    }
    for (size_t i = 0; c->parts && i < c->from->count; i++) {
        if (c->parts[i].to && c->parts[i].place == field->offset) {
            *saved = &c->from->members[i];
            return &c->parts[i];
        }
    }
    return NULL;
}

void converter_report(const converter *c, char *path, void (*tell)(void *user, const weft_loss *loss), void *user) {
    for (size_t kind = 0; kind < LOSS_KINDS; kind++) {
        if (c->losses[kind] != 0) {
            tell(user, &(weft_loss){(weft_loss_kind)kind, path, c->losses[kind]});
        }
    }
    size_t length = strlen(path);
    for (size_t i = 0; c->parts && i < converter_part_count(c); i++) {
        const char *name = i < converter_named_count(c) ? c->from->members[i].name : "";
        (void)snprintf(path + length, MESSAGE_SIZE - length, kind_is_sequence(c->to->kind) ? "[%s]" : ".%s", name);
        converter_report(&c->parts[i], path, tell, user);
    }
    path[length] = 0;
}

const char *weft_loss_text(weft_loss_kind kind) {
    static const char *const texts[LOSS_KINDS] = {
        [WEFT_LOSS_REMOVED] = "removed",
        [WEFT_LOSS_RETYPED] = "retyped",
        [WEFT_LOSS_OUT_OF_RANGE] = "out of range",
        [WEFT_LOSS_ROUNDED] = "rounded",
        [WEFT_LOSS_CUT] = "cut",
        [WEFT_LOSS_TOGGLE] = "no longer disabled",
        [WEFT_LOSS_BY_POSITION] = "matched by position",
        [WEFT_LOSS_NOT_ADDED] = "not added",
        [WEFT_LOSS_DEAD_LINK] = "dead link",
    };
    return (size_t)kind < LOSS_KINDS ? texts[kind] : "unknown loss";
}
