#include "document.h"

#include "tokens.h"

#include <math.h>
#include <stdarg.h>

enum { PATH_ROOM = 160, CAUSE_ROOM = 320 };

static node member_at(json_t *owner, void *iterator) {
    return (node){.value = json_object_iter_value(iterator), .owner = owner, .key = json_object_iter_key(iterator)};
}

node node_first(node owner) {
    return json_is_object(owner.value) ? member_at(owner.value, json_object_iter(owner.value))
                                       : (node){.value = json_array_get(owner.value, 0), .owner = owner.value};
}

node node_next(node child) {
    if (child.key) {
        return member_at(child.owner, json_object_iter_next(child.owner, json_object_key_to_iter(child.key)));
    }
    return (node){
        .value = json_array_get(child.owner, child.index + 1), .owner = child.owner, .index = child.index + 1};
}

node node_member(node owner, const char *key) {
    node member = member_at(owner.value, json_object_iter_at(owner.value, key));
    member.value = json_is_null(member.value) ? NULL : member.value;
    return member;
}

bool is_whole_number(const json_t *value) {
    double real = json_real_value(value);
    return json_is_integer(value) || (json_is_real(value) && fabs(real) < 0x1p53 && floor(real) == real);
}

int64_t whole_number(const json_t *value) {
    return json_is_real(value) ? (int64_t)json_real_value(value) : json_integer_value(value);
}

node node_key(node member) {
    member.at_key = member.key != NULL;
    return member;
}

/* Counts the keys and values from `from` up to `place`. False if `place` is not within `from`. */
static bool count_up_to(node from, node place, size_t *count) {
    bool here = from.owner == place.owner && from.key == place.key && from.index == place.index;
    *count += from.key && !(here && place.at_key) ? 1 : 0;
    if (here) {
        return true;
    }
    *count += 1;
    EACH_CHILD(child, from) {
        if (count_up_to(child, place, count)) {
            return true;
        }
    }
    return false;
}

/* Finds where a node starts in the text. It counts the keys and values that come before the node in the tree, and then
 * skips that many in the text. This walks the whole document, but only once, for the message that ends a load. */
static const char *find_in_text(const document *doc, node place) {
    size_t before = 0;
    bool found = count_up_to((node){.value = doc->root}, place, &before);
    ASSERT(found);
    token t = {doc->text.items, doc->text.items};
    do {
        t = token_after(t, doc->text.items + doc->text.count);
    } while (token_is(t, "}]:,") || before-- != 0);
    return t.start;
}

const char *path_for_message(const char *path) {
    size_t length = strlen(path);
    return length > PATH_ROOM ? path + length - PATH_ROOM : path;
}

bool fail_file(document *doc, weft_status status, const char *cause) {
    doc->status = weft_world_fail(doc->world, status, "%s: error: %s", doc->file, cause);
    return false;
}

bool fail_no_memory(document *doc) {
    return fail_file(doc, WEFT_NO_MEMORY, weft_status_text(WEFT_NO_MEMORY));
}

static bool fail_with_values(document *doc, const char *at, const char *format, va_list values) WEFT_PRINTF(3, 0);

/* Columns count characters, from 1. */
static bool fail_with_values(document *doc, const char *at, const char *format, va_list values) {
    ASSERT(at >= doc->text.items && at <= doc->text.items + doc->text.count);
    size_t line = 1;
    size_t column = 1;
    for (const char *c = doc->text.items; c < at; c++) {
        bool line_end = *c == '\n' || (*c == '\r' && c[1] != '\n');
        bool continues_character = ((unsigned char)*c & 0xC0) == 0x80;
        if (line_end) {
            line++;
            column = 1;
        } else if (!continues_character) {
            column++;
        }
    }
    char cause[CAUSE_ROOM];
    (void)vsnprintf(cause, sizeof cause, format, values);
    doc->status = weft_world_fail(doc->world, WEFT_BAD_FILE, "%s:%zu:%zu: error: %s", doc->file, line, column, cause);
    return false;
}

bool fail_in_text(document *doc, const char *at, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fail_with_values(doc, at, format, values);
    va_end(values);
    return false;
}

bool fail_at(document *doc, node place, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fail_with_values(doc, find_in_text(doc, place), format, values);
    va_end(values);
    return false;
}

bool fail_type(document *doc, node place, const char *subject, const char *wanted) {
    static const char *const found[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string", [JSON_INTEGER] = "a number",
        [JSON_REAL] = "a fraction",  [JSON_TRUE] = "true",      [JSON_FALSE] = "false",     [JSON_NULL] = "null"};
    json_type type = is_whole_number(place.value) ? JSON_INTEGER : json_typeof(place.value);
    return fail_at(doc, place, "'%s' must be %s, not %s", subject, wanted, found[type]);
}
