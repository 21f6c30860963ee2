/* Messages about a name that means nothing, with the nearest one that does. */
#ifndef WEFT_SCENE_CHOICES_H
#define WEFT_SCENE_CHOICES_H

#include "document.h"

typedef enum declaration_kind { A_COMPONENT, A_RESOURCE, A_PREFAB, A_POOL } declaration_kind;

/* Starts zeroed, but for `typed`. */
typedef struct choices {
    const char *typed;
    const char *nearest; /* NULL while none is near */
    const char *module;  /* to write before `nearest`, or NULL */
    size_t distance;
    char all[120];
    bool too_many; /* for `all` */
} choices;

SHARED void choices_offer(choices *c, const char *module, const char *name);

/* Reports "'typed' is not <what> <owner>", with the nearest choice, or else all of them if they are few. */
SHARED bool fail_choice(document *doc, node place, const choices *c, const char *what, const char *owner);

/* The declaration that a key or a string names. NULL after a message. */
SHARED const void *find_declaration(document *doc, node place, declaration_kind kind);

/* The module to write before a label: NULL for the project's own. */
SHARED const char *module_to_name(const weft_schema *schema, const weft_label *label);

#endif
