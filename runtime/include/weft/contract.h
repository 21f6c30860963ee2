/* The contract between the runtime and generated code. Programs use nothing here directly: it may change with any
 * release, and WEFT_CONTRACT changes with it. Only the name `weft_cursor` is kept, for loops that call a query's
 * _begin and _next by hand. Generated code holds no ids: a table's address is its identity. */
#ifndef WEFT_CONTRACT_H
#define WEFT_CONTRACT_H

/* Every generated header refuses to compile against another value. */
#define WEFT_CONTRACT 2

#include "private/accessors.h"
#include "private/plan.h"
#include "private/queries.h"
#include "private/reductions.h"
#include "private/searches.h"
#include "private/values.h"

#endif
