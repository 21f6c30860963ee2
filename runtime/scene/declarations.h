/* Finds the schema's components, resources, prefabs and pools by the names that a file gives them. */
#ifndef WEFT_SCENE_DECLARATIONS_H
#define WEFT_SCENE_DECLARATIONS_H

#include "document.h"

typedef enum declaration_kind {
    DECLARED_COMPONENT,
    DECLARED_RESOURCE,
    DECLARED_PREFAB,
    DECLARED_POOL
} declaration_kind;

/* The names that one load has looked up. A file repeats a few names many times, and searching the schema for each would
 * make every entity cost more as the schema grows. */
typedef struct declaration_cache {
    json_t *indices[DECLARED_POOL + 1]; /* for each kind, maps a name to an index in `found`; NULL at first */
    weft_bytes found;                   /* of pointers to declarations */
} declaration_cache;

/* The declaration that a key or a string names. NULL after a message. */
INTERNAL const void *find_declaration(document *doc, declaration_cache *cache, node place, declaration_kind kind);
/* Whether a string names a prefab or a pool. False after a message. */
INTERNAL bool check_prefab_name(document *doc, node place);
INTERNAL void declaration_cache_free(declaration_cache *cache);

/* The module to write before a label: NULL for the project's own. */
INTERNAL const char *module_to_name(const weft_schema *schema, const weft_label *label);

#endif
