#include "weft_shooter/systems/Shoot_on_add.h"

#include "weft_spawn_source.h"

static void weft_shooter_check_source(weft_world *world, const void *entity) {
    const weft_entity *added = entity;
    weft_shooter_Shoot value;
    if (weft_shooter_Shoot_get(world, *added, &value)) {
        weft_spawn_resolve(world, &value.projectile, "a new Shoot");
    }
}

/* Reports a wrong name where it enters the world, rather than at the first shot. */
static inline void weft_shooter_Shoot_on_add(const weft_shooter_Shoot_on_add_ctx *ctx, weft_entity entity,
                                             weft_shooter_Shoot *value) {
    (void)value;
    weft_queue_call(ctx->call, weft_shooter_check_source, &entity, sizeof entity);
}
