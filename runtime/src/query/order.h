/* The order in which a query with `order_by` visits its entities. It is no state: a sort starts from the query's usual
 * order and is stable, so the result follows from the state alone.
 *
 * Several threads may sort at once while they loop. They find the order that is there already, so none writes to it. */
#ifndef WEFT_QUERY_ORDER_H
#define WEFT_QUERY_ORDER_H

#include "query_state.h"

/* False without memory, and the order is then empty. */
INTERNAL bool order_refresh(query_state *q);

#endif
