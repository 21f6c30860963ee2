/* From a profile's name to the importer's prefab or pool. The world holds only the name, so a save outlives changes to
 * the schema, and follows `was`. */
#ifndef WEFT_SPAWN_SOURCE_H
#define WEFT_SPAWN_SOURCE_H

#include "weft/inspect.h"
#include "weft/world.h"
#include "weft_spawn/Profile.h"

#include <stdio.h>
#include <string.h>

/* Private: what a profile spawns from. `prefab` is NULL for nothing, and `pool` for a plain prefab. */
typedef struct weft_spawn_source {
    const weft_prefab *prefab;
    const weft_pool *pool;
} weft_spawn_source;

/* A default profile for `&game_Rock_prefab.mark` or `&game_rocks_pool.mark`, so that the compiler checks the name. */
static inline weft_spawn_Profile weft_spawn_profile_of(const weft_component *mark) {
    weft_spawn_Profile profile = weft_spawn_Profile_default();
    if (snprintf(profile.source, sizeof profile.source, "%s.%s", mark->label.module, mark->label.name) < 0) {
        profile.source[0] = 0;
    }
    return profile;
}

/* Private: adds a word to a message, as far as it fits. */
static inline void weft_spawn_say(char *message, size_t size, const char *word) {
    size_t used = strlen(message);
    snprintf(message + used, size - used, " %s", word);
}

/* Private: the source of a profile. A name that is neither empty nor known is reported as a mistake of `holder`. */
static inline weft_spawn_source weft_spawn_resolve(weft_world *world, const weft_spawn_Profile *profile,
                                                   const char *holder) {
    const weft_schema *schema = weft_world_schema(world);
    weft_spawn_source found = {NULL, NULL};
    found.prefab = weft_schema_prefab_or_pool(schema, profile->source, &found.pool);
    if (!found.prefab && profile->source[0] != 0) {
        char message[480];
        snprintf(message, sizeof message, "%.100s spawns '%.63s', which is not a prefab or a pool. There are:", holder,
                 profile->source);
        for (size_t m = schema->module_count; m-- > 0;) {
            for (size_t i = 0; i < schema->modules[m]->pool_count; i++) {
                weft_spawn_say(message, sizeof message, schema->modules[m]->pools[i]->mark.label.name);
            }
            for (size_t i = 0; i < schema->modules[m]->prefab_count; i++) {
                weft_spawn_say(message, sizeof message, schema->modules[m]->prefabs[i]->mark.label.name);
            }
        }
        weft_world_mistake(world, message);
    }
    return found;
}

#endif
