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

/* The declaration that a key or a string names. NULL after a message. */
INTERNAL const void *find_declaration(document *doc, node place, declaration_kind kind);

/* The module to write before a label: NULL for the project's own. */
INTERNAL const char *module_to_name(const weft_schema *schema, const weft_label *label);

#endif
