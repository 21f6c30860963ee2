#include "input.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#define MAX_EXACT_INTEGER ((int64_t)1 << 53)
#define BLANKS " \t\r\n"

/* The most that the items of one list may take, since a short array of `{}` can stand for very large structs. */
enum { MAX_LIST_BYTES = 256 << 20 };

typedef struct input {
    request *request;
    char path[200]; /* of the part that is being read; its end is cut off if it does not fit */
    size_t list_bytes;
} input;

static bool input_any(input *in, const json_t *json, const weft_type *type, char *out);

static bool input_wants(input *in, const char *what) {
    request_fail(in->request, RPC_BAD_PARAM, "%s must be %s", in->path, what);
    return false;
}

/* ---- Numbers ---- */

static bool is_blank_text(const char *text) {
    return text[strspn(text, BLANKS)] == 0;
}

static bool integer_from_digits(const char *text, const weft_type *type, void *out) {
    text += strspn(text, BLANKS);
    int base = strpbrk(text, "xX") ? 16 : 10;
    char *end = NULL;
    errno = 0;
    int64_t negative = text[0] == '-' ? strtoll(text, &end, base) : 0;
    uint64_t positive = text[0] == '-' ? 0 : strtoull(text, &end, base);
    return errno == 0 && end != text && is_blank_text(end) && strspn(text, "+-0123456789") != 0 &&
           (negative != 0 ? weft_value_convert(type, out, &weft_i64_type, &negative)
                          : weft_value_convert(type, out, &weft_u64_type, &positive)) == WEFT_OK;
}

/* A larger number may have been rounded on its way. */
static bool is_exact_number(const json_t *json) {
    json_int_t integer = json_integer_value(json);
    return json_is_integer(json) ? integer >= -MAX_EXACT_INTEGER && integer <= MAX_EXACT_INTEGER
                                 : json_is_real(json) && fabs(json_real_value(json)) < (double)MAX_EXACT_INTEGER;
}

static bool input_integer(input *in, const json_t *json, const weft_type *type, void *out) {
    double number = json_number_value(json);
    if (plain_text(json) ? integer_from_digits(plain_text(json), type, out)
                         : is_exact_number(json) && weft_value_convert(type, out, &weft_f64_type, &number) == WEFT_OK) {
        return true;
    }
    bool has_sign = type->kind == WEFT_KIND_SIGNED;
    uint64_t greatest = UINT64_MAX >> (64 - 8 * type->size) >> has_sign;
    char range[128];
    (void)snprintf(range, sizeof range, "a whole number from %s%" PRIu64 " to %" PRIu64 "%s", has_sign ? "-" : "",
                   has_sign ? greatest + 1 : 0, greatest,
                   type->size == 8 && json_is_number(json) ? ", and in quotes if it is past 2^53" : "");
    return input_wants(in, range);
}

/* The game may have set a locale with a decimal comma. */
static bool float_from_digits(const char *text, const weft_type *type, void *out) {
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
    if (!plain) {
        return false;
    }
    locale_t games = uselocale(plain);
    char *end = NULL;
    errno = 0;
    double number = type->size == sizeof(float) ? (double)strtof(text, &end) : strtod(text, &end);
    bool overflowed = errno == ERANGE && isinf(number);
    uselocale(games);
    freelocale(plain);
    return end != text && is_blank_text(end) && !overflowed &&
           weft_value_convert(type, out, &weft_f64_type, &number) == WEFT_OK;
}

static bool input_float(input *in, const json_t *json, const weft_type *type, void *out) {
    double number = json_number_value(json);
    bool ok = plain_text(json)
                  ? float_from_digits(plain_text(json), type, out)
                  : json_is_number(json) && weft_value_convert(type, out, &weft_f64_type, &number) == WEFT_OK;
    return ok || input_wants(in, type->size == sizeof(float) ? "a number up to 3.4e38, such as 0.5, or inf or nan"
                                                             : "a number up to 1.7e308, such as 0.5, or inf or nan");
}

static bool input_enum(input *in, const json_t *json, const weft_type *type, void *out) {
    weft_string name = weft_string_of(plain_text(json));
    if (json_is_number(json) || strspn(name.text, "-0123456789") != 0) {
        return input_integer(in, json, type->element, out);
    }
    char choices[400] = "one of";
    for (size_t i = 0; i < type->value_count; i++) {
        size_t used = strlen(choices);
        (void)snprintf(choices + used, sizeof choices - used, "%s %s", i != 0 ? "," : "", type->values[i].label.name);
    }
    return weft_value_convert(type, out, &weft_string_type, &name) == WEFT_OK || input_wants(in, choices);
}

static bool input_flags(input *in, const json_t *json, const weft_type *type, unsigned char *out) {
    if (!json_is_array(json)) {
        return input_wants(in, "an array of the names of flags");
    }
    memset(out, 0, type->size);
    for (size_t i = 0; i < json_array_size(json); i++) {
        _Alignas(uint64_t) unsigned char flag[sizeof(uint64_t)] = {0};
        if (!input_enum(in, json_array_get(json, i), type, flag)) {
            return false;
        }
        for (size_t byte = 0; byte < type->size; byte++) {
            out[byte] |= flag[byte];
        }
    }
    return true;
}

/* ---- Strings ---- */

static const char *text_from_hex(input *in, const char *hex) {
    size_t length = hex ? strlen(hex) / 2 : 0;
    bool valid = hex && hex[2 * length] == 0 && strspn(hex, "0123456789abcdefABCDEF") == 2 * length;
    char *text = valid ? request_keep(in->request, calloc(length + 1, 1)) : NULL;
    for (size_t i = 0; text && i < length; i++) {
        text[i] = (char)strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
    }
    return text && strlen(text) == length ? text : NULL;
}

static bool input_string(input *in, const json_t *json, const weft_type *type, void *out) {
    const char *text =
        json_is_object(json) ? text_from_hex(in, plain_text(json_object_get(json, "hex"))) : plain_text(json);
    if (!text) {
        return input_wants(in, json_is_object(json) ? "a string, or have `hex`: pairs of digits, none of them 00"
                                                    : "a string, without \\u0000");
    }
    weft_string string = weft_string_of(text);
    char bound[80];
    (void)snprintf(bound, sizeof bound, "at most %zu bytes long, not %" PRIu32, type->count, string.length);
    return weft_value_convert(type, out, &weft_string_type, &string) == WEFT_OK || input_wants(in, bound);
}

/* ---- Structs, arrays and lists ---- */

static bool input_struct(input *in, const json_t *json, const weft_type *type, char *out) {
    if (!json_is_object(json)) {
        return input_wants(in, "an object");
    }
    size_t end = strlen(in->path);
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach((json_t *)json, key, member) {
        const weft_field *field = weft_type_field(type, key);
        if (!field) {
            request_fail(in->request, RPC_BAD_PARAM, "%s has no field '%.200s'", in->path, key);
            return false;
        }
        (void)snprintf(in->path + end, sizeof in->path - end, ".%s", key);
        if (!input_any(in, member, field->type, out + field->offset)) {
            return false;
        }
        in->path[end] = 0;
    }
    return true;
}

/* Gives a list its new length, and returns its items. Those that it had keep their values, and new ones get defaults.
 */
static char *resize_for_input(input *in, const weft_type *type, char *list, uint32_t count) {
    const weft_type *element = type->element;
    weft_items before = weft_value_items(type, list);
    size_t kept = before.count < count ? before.count : count;
    char *items = list;
    if (type->kind == WEFT_KIND_LIST) {
        if (count > (MAX_LIST_BYTES - in->list_bytes) / (element->size + 1)) {
            return request_fail(in->request, RPC_BAD_PARAM, "%s would take over %d MiB", in->path,
                                MAX_LIST_BYTES >> 20);
        }
        in->list_bytes += count * element->size;
        items =
            request_keep(in->request, value_room(&(weft_type){.size = count * element->size, .align = element->align}));
        if (items && kept != 0) {
            memcpy(items, before.items, kept * element->size);
        }
        memcpy(list, &(weft_string){items, count, 0}, sizeof(weft_string)); /* every list is laid out like a string */
    } else {
        memcpy(list + type->length_offset, &count, sizeof count);
    }
    for (size_t i = kept; items && i < count; i++) {
        weft_value_default(element, items + i * element->size);
    }
    return items;
}

static bool input_items(input *in, const json_t *json, const weft_type *type, char *out) {
    size_t count = json_array_size(json);
    bool is_array = type->kind == WEFT_KIND_ARRAY;
    size_t most = type->kind == WEFT_KIND_LIST ? MAX_VALUE_ITEMS : type->count;
    if (!json_is_array(json) || count > most || (is_array && count != most)) {
        char wanted[64];
        (void)snprintf(wanted, sizeof wanted, "an array of %s%zu items", is_array ? "" : "at most ", most);
        return input_wants(in, wanted);
    }
    char *items = is_array ? out : resize_for_input(in, type, out, (uint32_t)count);
    size_t end = strlen(in->path);
    for (size_t i = 0; items && i < count; i++) {
        (void)snprintf(in->path + end, sizeof in->path - end, "[%zu]", i);
        if (!input_any(in, json_array_get(json, i), type->element, items + i * type->element->size)) {
            return false;
        }
    }
    in->path[end] = 0;
    return items != NULL;
}

static bool input_any(input *in, const json_t *json, const weft_type *type, char *out) {
    switch (type->kind) {
    case WEFT_KIND_BOOL:
        *(bool *)out = json_is_true(json);
        return json_is_boolean(json) || input_wants(in, "true or false");
    case WEFT_KIND_SIGNED:
    case WEFT_KIND_UNSIGNED:
        return input_integer(in, json, type, out);
    case WEFT_KIND_FLOAT:
        return input_float(in, json, type, out);
    case WEFT_KIND_ENTITY:
        *(weft_entity *)(void *)out = weft_entity_null();
        return json_is_null(json) || handle_from_text(plain_text(json), (weft_entity *)(void *)out) ||
               input_wants(in, "a handle such as \"3v1\", or null");
    case WEFT_KIND_ENUM:
        return input_enum(in, json, type, out);
    case WEFT_KIND_FLAGS:
        return input_flags(in, json, type, (unsigned char *)out);
    case WEFT_KIND_STRUCT:
        return input_struct(in, json, type, out);
    case WEFT_KIND_STRING:
    case WEFT_KIND_BOUNDED_STRING:
        return input_string(in, json, type, out);
    case WEFT_KIND_OPAQUE:
        return json_is_null(json) || input_wants(in, "left as null, since its extern does not declare its fields");
    default:
        return input_items(in, json, type, out);
    }
}

bool input_read(request *r, const char *path, const json_t *json, const weft_type *type, void *value) {
    input in = {.request = r};
    (void)snprintf(in.path, sizeof in.path, "%s", path);
    return input_any(&in, json, type, value);
}

void *param_value(request *r, const char *path, const weft_type *type, const void *start) {
    const json_t *given = param_given(r, "value");
    if (!type) {
        return given ? request_fail(r, RPC_BAD_PARAM, "%s is a tag, and has no value", path) : NULL;
    }
    void *value = request_keep(r, value_room(type));
    if (value && start) {
        memcpy(value, start, type->size);
    } else if (value) {
        weft_value_default(type, value);
    }
    return value && (!given || input_read(r, path, given, type, value)) ? value : NULL;
}
