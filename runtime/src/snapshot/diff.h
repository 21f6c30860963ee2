/* Comparing two states, which the sync test also does in the middle of a schedule. */
#ifndef WEFT_SNAPSHOT_DIFF_H
#define WEFT_SNAPSHOT_DIFF_H

#include "../world/world.h"

/* As weft_world_diff, for two worlds of one app in which no body is running. */
INTERNAL size_t worlds_diff(const weft_world *left, const weft_world *right, weft_difference_visitor visit, void *user);

#endif
