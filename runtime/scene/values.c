#include "values.h"

#include "choices.h"
#include "scenes.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

static bool read_into(loader *l, node source, const char *subject, const weft_type *type, char *out);

/* Decimal, or hexadecimal after "0x", with an optional minus sign. */
static bool integer_from_text(const char *text, const weft_type *type, void *out) {
    const char *digits = text + (text[0] == '-' ? 1 : 0);
    bool hex = strncmp(digits, "0x", 2) == 0;
    digits += hex ? 2 : 0;
    if (digits[0] == 0 || digits[strspn(digits, hex ? "0123456789abcdefABCDEF" : "0123456789")] != 0) {
        return false;
    }
    errno = 0;
    int64_t negative = text[0] == '-' ? strtoll(text, NULL, hex ? 16 : 10) : 0;
    uint64_t positive = text[0] == '-' ? 0 : strtoull(text, NULL, hex ? 16 : 10);
    return errno == 0 && (negative != 0 ? weft_value_convert(type, out, &weft_i64_type, &negative)
                                        : weft_value_convert(type, out, &weft_u64_type, &positive)) == WEFT_OK;
}

static bool number_from_json(const json_t *number, const weft_type *type, void *out) {
    int64_t integer = json_integer_value(number);
    double real = json_real_value(number);
    if (json_is_integer(number)) {
        return weft_value_convert(type, out, &weft_i64_type, &integer) == WEFT_OK;
    }
    return (type->kind == WEFT_KIND_FLOAT || is_whole_number(number)) &&
           weft_value_convert(type, out, &weft_f64_type, &real) == WEFT_OK;
}

static bool read_integer(loader *l, node source, const char *subject, const weft_type *type, void *out) {
    const char *text = json_string_value(source.value);
    if (!text && !json_is_number(source.value)) {
        return fail_type(&l->doc, source, subject, "a whole number");
    }
    if (text ? integer_from_text(text, type, out) : number_from_json(source.value, type, out)) {
        return true;
    }
    bool has_sign = type->kind == WEFT_KIND_SIGNED;
    uint64_t highest = UINT64_MAX >> (64 - 8 * type->size + (has_sign ? 1 : 0));
    return fail_at(&l->doc, source,
                   "'%s' has the type %s, so it must be a whole number from %s%" PRIu64 " to %" PRIu64 "%s", subject,
                   type->label.name, has_sign ? "-" : "", has_sign ? highest + 1 : 0, highest,
                   json_is_real(source.value) ? ", without a point or an exponent" : "");
}

/* Reads "inf", "nan" or "nan(0x<fraction>)", with an optional minus sign. The bits are put together by hand, so that a
 * NaN keeps its payload: the sign, an exponent of all ones, and the fraction, which is zero for infinity. */
static bool non_finite_from_text(const char *text, const weft_type *type, void *out) {
    bool single = type->size == sizeof(float);
    uint64_t sign = (uint64_t)1 << (single ? 31 : 63);
    uint64_t quiet = (uint64_t)1 << ((single ? FLT_MANT_DIG : DBL_MANT_DIG) - 2);
    const char *word = text + (text[0] == '-' ? 1 : 0);
    uint64_t fraction = strcmp(word, "nan") == 0 ? quiet : 0;
    if (strncmp(word, "nan(0x", 6) == 0 && strcmp(word + 6 + strspn(word + 6, "0123456789abcdef"), ")") == 0) {
        fraction = strtoull(word + 6, NULL, 16);
    }
    if (fraction == 0 ? strcmp(word, "inf") != 0 : fraction >= 2 * quiet) {
        return false;
    }
    uint64_t bits = (word != text ? sign : 0) | (sign - 2 * quiet) | fraction;
    uint32_t narrow = (uint32_t)bits;
    memcpy(out, single ? (const void *)&narrow : (const void *)&bits, type->size);
    return true;
}

static bool read_float(loader *l, node source, const char *subject, const weft_type *type, void *out) {
    if (json_is_number(source.value)) {
        return number_from_json(source.value, type, out) ||
               fail_at(&l->doc, source, "'%s' has the type f32, which holds at most 3.4e38; or write \"inf\"", subject);
    }
    return (json_is_string(source.value) && non_finite_from_text(json_string_value(source.value), type, out)) ||
           fail_type(&l->doc, source, subject, "a number without quotes, \"inf\", \"-inf\" or \"nan\"");
}

static bool fail_enum_name(loader *l, node place, const weft_type *type, const char *name) {
    choices c = {.typed = name};
    for (size_t i = 0; i < type->value_count; i++) {
        choices_offer(&c, NULL, type->values[i].label.name);
    }
    return fail_choice(&l->doc, place, &c, "a value of", type->label.name);
}

/* A number stands for a value that has no name. */
static bool read_enum(loader *l, node source, const char *subject, const weft_type *type, void *out) {
    weft_string name = weft_string_of(json_string_value(source.value));
    if (json_is_number(source.value) || strspn(name.text, "-0123456789") != 0) {
        return read_integer(l, source, subject, type->element, out);
    }
    if (!json_is_string(source.value)) {
        return fail_type(&l->doc, source, subject, "a name in quotes");
    }
    if (weft_value_convert(type, out, &weft_string_type, &name) == WEFT_OK) {
        return true;
    }
    if (type->kind == WEFT_KIND_FLAGS && strpbrk(name.text, "|,")) {
        return fail_at(&l->doc, source, "write several flags as an array, like [\"a\", \"b\"]");
    }
    return fail_enum_name(l, source, type, name.text);
}

static bool read_flags(loader *l, node source, const char *subject, const weft_type *type, unsigned char *out) {
    memset(out, 0, type->size);
    EACH_CHILD(item, source) {
        unsigned char flag[sizeof(uint64_t)] = {0};
        if (!read_enum(l, item, subject, type, flag)) {
            return false;
        }
        for (size_t i = 0; i < type->size; i++) {
            out[i] |= flag[i];
        }
    }
    return true;
}

/* A name is looked for in the file and then in the world. In the first pass the file's entities are still null. */
static bool read_reference(loader *l, node source, const char *subject, weft_entity *out) {
    const char *name = json_string_value(source.value);
    if (!name && !is_whole_number(source.value) && !json_is_null(source.value)) {
        return fail_type(&l->doc, source, subject, "an entity's name, its id or null");
    }
    if (name && l->in_template) {
        return fail_at(&l->doc, source,
                       "a template can refer only to its own entities; give one an \"id\", and write that");
    }
    const entity_desc *d = loader_find_entity(l, source.value);
    *out = d ? d->entity : weft_entity_find(l->doc.world, name);
    if (d || json_is_null(source.value) || l->building) {
        return true;
    }
    if (weft_entity_is_null(*out)) {
        return fail_reference(l, source, "in this scene or in the world");
    }
    return weft_entity_is_null(l->replaced) || !weft_entity_equal(weft_scene_of(l->doc.world, *out), l->replaced) ||
           fail_at(&l->doc, source, "'%.60s' belongs to the scene that this one replaces; detach it first", name);
}

static bool read_string(loader *l, node source, const char *subject, const weft_type *type, void *out) {
    if (!json_is_string(source.value)) {
        return fail_type(&l->doc, source, subject, "a string");
    }
    weft_string text = weft_string_of(json_string_value(source.value));
    return weft_value_convert(type, out, &weft_string_type, &text) == WEFT_OK ||
           fail_at(&l->doc, source, "'%s' holds at most %zu bytes, and this text has %" PRIu32, subject, type->count,
                   text.length);
}

/* A list is replaced whole. An array keeps the items that the JSON does not reach. */
static bool read_items(loader *l, node source, const char *subject, const weft_type *type, char *out) {
    const weft_type *element = type->element;
    uint32_t count = (uint32_t)json_array_size(source.value);
    if (!json_is_array(source.value)) {
        return fail_type(&l->doc, source, subject, "an array");
    }
    if (type->kind != WEFT_KIND_LIST && count > type->count) {
        return fail_at(&l->doc, source, "'%s' holds at most %zu items, and this array has %" PRIu32, subject,
                       type->count, count);
    }
    char *items = type->kind == WEFT_KIND_LIST ? arena_alloc(&l->values, count, element->size, element->align) : out;
    if (type->kind == WEFT_KIND_LIST) {
        weft_string view = {items, count, 0}; /* every list is laid out like a string */
        memcpy(out, &view, sizeof view);
    } else if (type->kind == WEFT_KIND_BOUNDED_LIST) {
        memcpy(out + type->length_offset, &count, sizeof count);
    }
    bool ok = items || loader_check(l, WEFT_NO_MEMORY);
    for (node item = node_first(source); ok && item.value; item = node_next(item)) {
        char *value = items + item.index * element->size;
        if (type->kind != WEFT_KIND_ARRAY) {
            weft_value_default(element, value);
        }
        ok = read_into(l, item, subject, element, value);
    }
    return ok;
}

/* An array that an enum indexes takes an object, and keeps the items that it does not name. It also takes a JSON array,
 * but only a full one, since one of another length was probably written before the enum changed. */
static bool read_indexed_items(loader *l, node source, const char *subject, const weft_type *type, char *out) {
    const weft_type *index_type = type->index_type;
    if (json_array_size(source.value) == type->count) {
        return read_items(l, source, subject, type, out);
    }
    if (!json_is_object(source.value)) {
        char wanted[200];
        (void)snprintf(wanted, sizeof wanted, "an object like {\"%.60s\": ...} or all %zu items in the order of %.60s",
                       index_type->values[0].label.name, type->count, index_type->label.name);
        return fail_type(&l->doc, source, subject, wanted);
    }
    EACH_CHILD(member, source) {
        const weft_enum_value *index = weft_enum_find(index_type, member.key);
        if (!index) {
            return fail_enum_name(l, node_key(member), index_type, member.key);
        }
        for (node other = node_first(source); index->label.was && other.key != member.key; other = node_next(other)) {
            if (weft_enum_find(index_type, other.key) == index) {
                return fail_at(&l->doc, node_key(member), "'%s' and '%s' are the same item; keep one", other.key,
                               member.key);
            }
        }
        if (!read_into(l, member, member.key, type->element, out + (size_t)index->value * type->element->size)) {
            return false;
        }
    }
    return true;
}

static const weft_field *find_field(loader *l, node source, node member, const weft_type *type) {
    const weft_field *field = weft_type_field(type, member.key);
    if (!field) {
        choices c = {.typed = member.key};
        for (size_t i = 0; i < type->field_count; i++) {
            choices_offer(&c, NULL, type->fields[i].label.name);
        }
        fail_choice(&l->doc, node_key(member), &c, "a field of", type->label.name);
        return NULL;
    }
    for (node other = node_first(source); field->label.was && other.key != member.key; other = node_next(other)) {
        if (weft_type_field(type, other.key) == field) {
            fail_at(&l->doc, node_key(member), "'%s' and '%s' are the same field; keep one", other.key, member.key);
            return NULL;
        }
    }
    return field;
}

/* `source` is a string, or has strings as its items at any depth. */
static bool check_names(loader *l, node source, weft_names names) {
    const char *name = json_string_value(source.value);
    if (name && name[0] != 0) {
        return names == WEFT_NAMES_PREFAB ? check_prefab_name(&l->doc, source)
                                          : loader_knows_template(l, name) || fail_template(l, source);
    }
    EACH_CHILD(item, source) {
        if (!check_names(l, item, names)) {
            return false;
        }
    }
    return true;
}

static bool read_struct(loader *l, node source, const char *subject, const weft_type *type, char *out) {
    if (!json_is_object(source.value)) {
        char wanted[160] = "{}";
        if (type->field_count != 0) {
            (void)snprintf(wanted, sizeof wanted, "an object like {\"%s\": ...}", type->fields[0].label.name);
        }
        return fail_type(&l->doc, source, subject, wanted);
    }
    EACH_CHILD(member, source) {
        const weft_field *field = find_field(l, source, member, type);
        if (!field || !read_into(l, member, member.key, field->type, out + field->offset) ||
            (field->names != WEFT_NAMES_NOTHING && !check_names(l, member, field->names))) {
            return false;
        }
    }
    return true;
}

static bool read_into(loader *l, node source, const char *subject, const weft_type *type, char *out) {
    switch (type->kind) {
    case WEFT_KIND_BOOL:
        *(bool *)out = json_is_true(source.value);
        return json_is_boolean(source.value) || fail_type(&l->doc, source, subject, "true or false");
    case WEFT_KIND_SIGNED:
    case WEFT_KIND_UNSIGNED:
        return read_integer(l, source, subject, type, out);
    case WEFT_KIND_FLOAT:
        return read_float(l, source, subject, type, out);
    case WEFT_KIND_ENTITY:
        return read_reference(l, source, subject, (weft_entity *)(void *)out);
    case WEFT_KIND_ENUM:
    case WEFT_KIND_FLAGS:
        return type->kind == WEFT_KIND_FLAGS && json_is_array(source.value)
                   ? read_flags(l, source, subject, type, (unsigned char *)out)
                   : read_enum(l, source, subject, type, out);
    case WEFT_KIND_STRUCT:
        return read_struct(l, source, subject, type, out);
    case WEFT_KIND_STRING:
    case WEFT_KIND_BOUNDED_STRING:
        return read_string(l, source, subject, type, out);
    case WEFT_KIND_OPAQUE:
        return fail_at(&l->doc, source, "'%s' cannot be set, because the extern %s does not declare its fields",
                       subject, type->label.name);
    default:
        return type->index_type ? read_indexed_items(l, source, subject, type, out)
                                : read_items(l, source, subject, type, out);
    }
}

void *read_value(loader *l, node source, const weft_type *type, const void *start) {
    char *value = arena_alloc(&l->values, 1, type->size, type->align);
    if (!value) {
        loader_check(l, WEFT_NO_MEMORY);
        return NULL;
    }
    if (start) {
        memcpy(value, start, type->size);
    } else {
        weft_value_default(type, value);
    }
    return read_into(l, source, source.key, type, value) ? value : NULL;
}
