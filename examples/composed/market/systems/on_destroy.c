#include "market/systems/on_destroy.h"

#include <stdio.h>

static inline void market_on_destroy(weft_world *world) {
    printf("market: closes, having paid %u coins\n", (unsigned)market_Till_read(world)->coins);
}
