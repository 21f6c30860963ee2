/* Finding a schema's declarations by name, under the rules that weft/inspect.h states. */
#ifndef WEFT_INSPECT_LOOKUP_H
#define WEFT_INSPECT_LOOKUP_H

#include "../types/resolve.h"
#include "weft/inspect.h"

/* A module's lists, as bits. Every declaration in them starts with its label. */
enum {
    AMONG_TYPES = 1,
    AMONG_COMPONENTS = 2,
    AMONG_RESOURCES = 4,
    AMONG_EVENTS = 8,
    AMONG_PREFABS = 16,
    AMONG_POOLS = 32,
    AMONG_INDEXES = 64
};

typedef struct declared {
    const void *table; /* NULL if there is none, or no single one */
    unsigned list;
} declared;

INTERNAL declared lookup_declaration(const weft_schema *schema, unsigned lists, string_view name);

#endif
