/* Groups: many worlds of one schema that advance together, on one plan and one thread pool. Each world gives exactly
 * what it would alone, at any thread count. This is an optional library: see docs/groups.md.
 *
 * A group of 64 or more keeps each small world packed, as little more than its state, until you ask for its address.
 *
 * Threads may call the functions that take a `const weft_group *` at once, for different worlds. Every other function
 * needs the group to itself, so it is a mistake inside a system or a visit of that group. So is an index that is not
 * below the count. */
#ifndef WEFT_GROUP_H
#define WEFT_GROUP_H

#include "../weft.h"

WEFT_BEGIN_C

/* Worlds by index, from 0. */
typedef struct weft_group weft_group;

/* Makes `count` new worlds, which may be none. `config` is that of every world, and may be NULL; its `threads` is the
 * size of the one pool. NULL when memory runs out, `config` is out of range or a build hook fails. */
weft_group *weft_group_create(const weft_schema *schema, size_t count, const weft_config *config);

/* Destroys the worlds, from the last to the first, and frees the group. NULL is fine. */
void weft_group_destroy(weft_group *group);

/* How many worlds the group has. */
size_t weft_group_count(const weft_group *group);

/* An ordinary world, except that only its group may destroy it. It is unpacked if need be, and its address then holds
 * until it is released or removed. NULL after a mistake, or without memory to unpack it. */
weft_world *weft_group_world(const weft_group *group, size_t index);

/* Gives up every pointer to a world and into it, so that the group may pack it again. */
weft_status weft_group_release(weft_group *group, size_t index);

/* Calls weft_update on every world that is not paused, whatever becomes of the others. Returns the status of the first
 * world that failed, by index. A negative, infinite or NaN `dt` is refused, and changes nothing. */
weft_status weft_group_update(weft_group *group, float dt);

/* The same with weft_step. */
weft_status weft_group_step(weft_group *group);

/* The same with a function of your own, which may do anything to the world that it is given, and to no other. Several
 * threads call it at once. Pointers to the world and into it end with the call, unless weft_group_world has given it.
 */
weft_status weft_group_each(weft_group *group, weft_status (*visit)(void *user, weft_world *world, size_t index),
                            void *user);

/* What one world returned in the last of those three calls; WEFT_OK if it had no part in it. After a failure,
 * weft_world_error on that world has the details. */
weft_status weft_group_status(const weft_group *group, size_t index);

/* Leaves a world out of those three calls, or takes it in again. This is no part of the world's state. */
weft_status weft_group_pause(weft_group *group, size_t index, bool paused);

/* Whether a world is paused. */
bool weft_group_paused(const weft_group *group, size_t index);

/* Gives one world the state of a snapshot, as weft_snapshot_restore does, and ends its pause. The snapshot may be of
 * any world of the schema. */
weft_status weft_group_reset(weft_group *group, size_t index, const weft_snapshot *snapshot);

/* Adds a new world after the others. NULL when memory runs out or a build hook fails. */
weft_world *weft_group_add(weft_group *group);

/* Destroys one world. Those after it keep their order and their addresses, and their indices fall by one. */
weft_status weft_group_remove(weft_group *group, size_t index);

WEFT_END_C

#endif
