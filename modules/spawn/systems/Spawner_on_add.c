#include "weft_spawn/systems/Spawner_on_add.h"

#include "weft_spawn_source.h"

static void weft_spawn_check_source(weft_world *world, const void *entity) {
    const weft_entity *added = entity;
    weft_spawn_Spawner value;
    if (weft_spawn_Spawner_get(world, *added, &value)) {
        weft_spawn_resolve(world, &value.profile, "a new Spawner");
    }
}

/* Reports a wrong name where it enters the world, rather than at the first spawn. */
static inline void weft_spawn_Spawner_on_add(const weft_spawn_Spawner_on_add_ctx *ctx, weft_entity entity,
                                             weft_spawn_Spawner *value) {
    (void)value;
    weft_queue_call(ctx->call, weft_spawn_check_source, &entity, sizeof entity);
}
