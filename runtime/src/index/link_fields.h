/* The fields of a type that are links, or hold some, as a tree that leaves out all the others. */
#ifndef WEFT_INDEX_LINK_FIELDS_H
#define WEFT_INDEX_LINK_FIELDS_H

#include "../types/value.h"

typedef struct link_field {
    const weft_field *field;
    struct link_field *inner; /* if it holds structs, through any arrays and lists: the first of their link fields */
    struct link_field *next;  /* in the same struct */
    size_t *taken;            /* counts the dead handles that were dealt with, unless it is NULL */
} link_field;

/* The first link field of a type, or NULL if it has none. Without memory, `mem` says so. `mem` is an arena. */
INTERNAL link_field *link_fields_of(memory *mem, const weft_type *type);

/* Gets each handle that is not null, with its link. If it returns true, the handle becomes null or leaves its list. */
typedef bool (*link_visitor)(void *user, const link_field *link, weft_entity target);
/* Visits the value of one link field, or a whole struct given its first link field. */
INTERNAL void link_field_visit(const link_field *link, char *value, link_visitor visit, void *user);
INTERNAL void link_fields_visit(const link_field *first, char *value, link_visitor visit, void *user);

#endif
