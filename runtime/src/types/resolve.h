/* The name resolver, which decides what a name means wherever something is found by name.
 *
 * The caller sets the rules, offers each candidate in turn, and takes `found`. A present name beats an earlier one from
 * `was`. Between names of one age the nearer wins: a name with its module in front, as in "audio.Source", then the
 * project's own, then an import's. Of candidates that are still equal, the first wins. */
#ifndef WEFT_TYPES_RESOLVE_H
#define WEFT_TYPES_RESOLVE_H

#include "../base/internal.h"
#include "weft/reflect.h"

#include <string.h>

/* Part of a longer text, so it need not end with a zero. */
typedef struct string_view {
    const char *text;
    size_t length;
} string_view;

/* NULL gives the empty view, which names nothing. */
static inline string_view string_view_of(const char *text) {
    return text ? (string_view){text, strlen(text)} : (string_view){"", 0};
}

static inline bool string_view_equals(string_view view, const char *text) {
    return strncmp(text, view.text, view.length) == 0 && text[view.length] == 0;
}

/* What the names under `was` count for. */
typedef enum was_rule {
    WAS_IGNORED,
    WAS_EQUAL,  /* they all fit equally well */
    WAS_ORDERED /* each fits better than those listed after it */
} was_rule;

typedef struct name_resolver {
    was_rule was;
    const char *project; /* NULL where modules play no part, as among the fields of a struct */
    bool as_imported;    /* the module "weft_motion" may be written "weft.motion", and built-in modules count last */
    bool unique;         /* two equal candidates hide each other */

    const void *found;
    size_t score; /* of the best candidate so far, or 0 */
} name_resolver;

/* Offers `item`, which is the result if `name` fits `label` better than any pair before. Returns whether it is. */
INTERNAL bool resolver_offer(name_resolver *resolver, string_view name, const weft_label *label, const void *item);

/* Whether no further candidate can be better, so that a search may stop. */
static inline bool resolver_is_done(const name_resolver *resolver) {
    return resolver->score == SIZE_MAX;
}

/* The rules for systems, sets and schedules. */
static inline name_resolver resolver_for_schema(const weft_schema *schema) {
    return (name_resolver){.project = schema->modules[schema->module_count - 1]->name};
}

/* A struct's field, or NULL. */
INTERNAL const weft_field *resolve_field(const weft_type *type, string_view name, was_rule was);
/* An enum's value, or NULL. Its earlier names count too. */
INTERNAL const weft_enum_value *resolve_enum_value(const weft_type *type, string_view name);
/* Follows present names such as "audio.volume" down from `*type`, adding to `*offset`. NULL leads to the whole. */
INTERNAL bool resolve_field_path(const char *path, const weft_type **type, size_t *offset);

#endif
