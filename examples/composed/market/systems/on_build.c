#include "market/systems/on_build.h"

#include <stdio.h>

static inline weft_status market_on_build(weft_world *world) {
    printf("market: opens, paying %u coins a sack\n", (unsigned)market_Till_read(world)->price);
    return WEFT_OK;
}
