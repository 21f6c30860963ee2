/* Finding a schema's declarations by name, under the rules that weft/inspect.h states. */
#ifndef WEFT_INSPECT_LOOKUP_H
#define WEFT_INSPECT_LOOKUP_H

#include "../types/resolve.h"
#include "weft/contract.h"
#include "weft/inspect.h"

typedef struct declared {
    const void *table; /* NULL if there is none, or no single one */
    unsigned list;
} declared;

/* `lists` is a set of WEFT_AMONG_ bits. */
INTERNAL declared lookup_declaration(const weft_schema *schema, unsigned lists, string_view name);
/* A system of any app, or NULL. */
INTERNAL const weft_system *lookup_system(const weft_schema *schema, string_view name);

#endif
