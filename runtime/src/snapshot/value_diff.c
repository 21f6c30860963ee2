#include "value_diff.h"

#include "../types/value_hash.h"
#include "weft/inspect.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { SHOWN_SIZE = 64 }; /* the room for one side of a difference, in words */

void value_diff_enter(value_diff *d, weft_difference_kind kind, weft_entity entity, const char *subject,
                      const char *format, ...) {
    d->at.kind = kind;
    d->at.entity = entity;
    d->at.subject = subject;
    d->at.field[0] = d->place[0] = 0;
    if (!weft_entity_is_null(entity)) {
        (void)snprintf(d->place, sizeof d->place, "entity %" PRIu32 "v%" PRIu32 ": ", entity.index, entity.generation);
    }
    size_t used = strlen(d->place);
    va_list values;
    va_start(values, format);
    (void)vsnprintf(d->place + used, sizeof d->place - used, format, values);
    va_end(values);
}

/* Reports a difference at the present place. */
static void value_diff_report(value_diff *d, const char *left, const char *right) {
    if (d->stopped) {
        return;
    }
    const char *field = d->at.field;
    (void)snprintf(d->at.text, sizeof d->at.text, "%s%s%.95s: %.63s against %.63s", d->place,
                   field[0] != 0 && field[0] != '[' ? "." : "", field, left, right);
    d->count++;
    d->stopped = d->visit && !d->visit(d->user, &d->at);
}

bool value_diff_flags(value_diff *d, bool left, bool right, const char *on, const char *off) {
    if (left != right) {
        value_diff_report(d, left ? on : off, right ? on : off);
    }
    return left != right;
}

bool value_diff_counts(value_diff *d, uint64_t left, uint64_t right, const char *noun) {
    if (left != right) {
        char words[2][SHOWN_SIZE];
        (void)snprintf(words[0], SHOWN_SIZE, "%" PRIu64 " %s", left, noun);
        (void)snprintf(words[1], SHOWN_SIZE, "%" PRIu64, right);
        value_diff_report(d, words[0], words[1]);
    }
    return left != right;
}

/* A long string is shown from just before the byte `first_difference`. */
static const char *quote_excerpt(char *out, typed_span text, size_t first_difference) {
    size_t start = first_difference > 32 ? first_difference - 16 : 0;
    size_t length = min_size(text.count - start, 48);
    (void)snprintf(out, SHOWN_SIZE, "\"%s%.*s%s\"", start != 0 ? "..." : "", (int)length,
                   length != 0 ? text.items + start : "", start + length < text.count ? "..." : "");
    return out;
}

static void value_diff_strings(value_diff *d, typed_span left, typed_span right) {
    size_t same = 0;
    while (same < left.count && same < right.count && left.items[same] == right.items[same]) {
        same++;
    }
    if (same != left.count || same != right.count) {
        char words[2][SHOWN_SIZE];
        value_diff_report(d, quote_excerpt(words[0], left, same), quote_excerpt(words[1], right, same));
    }
}

/* The path in `at.field` grows on the way down and is cut back on the way up. Equal parts are passed over first, since
 * writing the path costs more than comparing. */
void value_diff_field(value_diff *d, const weft_field *field, const void *left, const void *right) {
    if (walk_keeps(WALK_STATE, field) && !values_equal_state(field->type, left, right, 1)) {
        size_t used = strlen(d->at.field);
        (void)snprintf(d->at.field + used, sizeof d->at.field - used, "%s%s", used != 0 ? "." : "", field->label.name);
        value_diff_values(d, field->type, left, right);
        d->at.field[used] = 0;
    }
}

/* `index_type` is the enum that names the items, or NULL. */
static void value_diff_sequence(value_diff *d, const weft_type *index_type, const weft_type *type, span left,
                                span right) {
    value_diff_counts(d, left.count, right.count, "in all");
    size_t used = strlen(d->at.field);
    for (size_t i = 0; i < min_size(left.count, right.count) && !d->stopped; i++) {
        const char *a = (const char *)left.items + i * type->size;
        const char *b = (const char *)right.items + i * type->size;
        if (!values_equal_state(type, a, b, 1)) {
            char number[24];
            (void)snprintf(number, sizeof number, "%lu", (unsigned long)i);
            const char *index = index_type ? weft_enum_name(index_type, (int64_t)i) : number;
            (void)snprintf(d->at.field + used, sizeof d->at.field - used, "[%s]", index);
            value_diff_values(d, type, a, b);
            d->at.field[used] = 0;
        }
    }
}

void value_diff_items(value_diff *d, const weft_type *type, span left, span right) {
    value_diff_sequence(d, NULL, type, left, right);
}

void value_diff_values(value_diff *d, const weft_type *type, const void *left, const void *right) {
    if (kind_is_scalar(type->kind)) {
        char words[2][SHOWN_SIZE];
        if (value_canonical_bits(type, left) != value_canonical_bits(type, right)) {
            weft_value_format(words[0], SHOWN_SIZE, type, left);
            weft_value_format(words[1], SHOWN_SIZE, type, right);
            value_diff_report(d, words[0], words[1]);
        }
    } else if (type->kind == WEFT_KIND_STRUCT) {
        FOR_EACH_FIELD(field, type, WALK_STATE) {
            value_diff_field(d, field, (const char *)left + field->offset, (const char *)right + field->offset);
        }
    } else if (kind_is_string(type->kind)) {
        value_diff_strings(d, value_items(type, left), value_items(type, right));
    } else if (kind_is_sequence(type->kind)) {
        typed_span a = value_items(type, left);
        typed_span b = value_items(type, right);
        value_diff_sequence(d, type->index_type, a.type, (span){a.items, a.count}, (span){b.items, b.count});
    }
}
