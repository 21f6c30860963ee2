/* The world that is saved before the patch. */
#ifndef OLD_WORLD_H
#define OLD_WORLD_H

#include "before.h"

static inline weft_entity with_name(weft_world *world, weft_entity entity, const char *name) {
    weft_entity_set_name(world, entity, name);
    return entity;
}

static inline weft_world *make_old_world(void) {
    weft_world *world = before_world_create(&(weft_config){.threads = 1});
    with_name(world, before_Knight_spawn(world, NULL), "plain");
    before_Shield_remove(world, with_name(world, before_Knight_spawn(world, NULL), "unshielded"));
    before_Sword_remove(world, with_name(world, before_Knight_spawn(world, NULL), "unarmed"));
    weft_entity_set_active(world, with_name(world, before_Knight_spawn(world, NULL), "asleep"), false);
    with_name(world, before_guards_acquire(world, NULL), "pooled");
    before_Sword_set(world, with_name(world, before_Peasant_spawn(world, NULL), "peasant"), before_Sword_default());
    return world;
}

#endif
