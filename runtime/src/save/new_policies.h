/* A save may hold dead handles in a field that has since gained an `on_death` policy. A load applies those policies,
 * and no others: what was due when the save was made is still due, so the world plays on as it would have. */
#ifndef WEFT_SAVE_NEW_POLICIES_H
#define WEFT_SAVE_NEW_POLICIES_H

#include "../index/links.h"
#include "converter.h"

/* `converters` have filled the state's components and resources, and count what the policies take. No hook runs, and
 * no event is sent. False if there is no memory. */
INTERNAL bool apply_new_policies(world_state *state, const link_layout *layout, converter *converters, size_t count);

#endif
