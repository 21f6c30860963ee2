/* Ties an engine to a world. */
#ifndef BRIDGE_H
#define BRIDGE_H

#include "game.h"

/* Makes a world whose balls live in `e`, and whose snapshots hold `e` too. `e` must outlive it. NULL on failure. */
weft_world *bridge_create(engine *e, const weft_config *config);

#endif
