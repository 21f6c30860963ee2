/* What destroying an entity takes with it, as facts, and bringing that back.
 *
 * The facts start with the entities that die, the one that is destroyed first. Each has a FACT_ALIVE, then its
 * components, and then the rest. The components and fields of the survivors that refer to them come last. */
#ifndef WEFT_INSPECTOR_CASUALTIES_H
#define WEFT_INSPECTOR_CASUALTIES_H

#include "facts.h"

enum { MAX_CASUALTIES = 2000 };

/* Adds those facts. WEFT_BAD_VALUE if they would be about more than MAX_CASUALTIES entities. */
INTERNAL weft_status casualties_list(weft_bytes *facts, weft_world *world, weft_entity root);

/* Fills in the entities, which have been created again, empty, and whose handles in the facts are the new ones. A
 * survivor that has died or changed too much since is passed over. */
INTERNAL weft_status casualties_restore(const weft_bytes *facts, weft_world *world);

#endif
