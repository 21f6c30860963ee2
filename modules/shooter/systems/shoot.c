#include "weft_shooter/systems/shoot.h"

#include "weft_math_plane.h"
#include "weft_math_timer.h"

static inline void weft_shooter_shoot(const weft_shooter_shoot_ctx *ctx, weft_shooter_shoot_row row) {
    weft_shooter_Shoot *gun = row.shoot;
    uint32_t shots = gun->intensity > 0 ? weft_timer_advance(&gun->cooldown, ctx->time.dt * gun->intensity) : 0;
    if (shots == 0) {
        return;
    }
    weft_spawn_SpawnRequest request = {
        .profile = gun->projectile,
        .amount = gun->pellets,
        .position = row.world2d->pose.position,
        .rotation = weft_vec2_angle(row.aim2d->direction),
        .velocity = row.velocity2d ? row.velocity2d->linear : weft_vec2(0, 0),
        .spawner = row.entity,
    };
    /* As the initialiser's speed, it follows each pellet's own angle. */
    request.profile.initialiser.speed.min += gun->speed;
    request.profile.initialiser.speed.max += gun->speed;
    for (uint32_t i = 0; i < shots; i++) {
        weft_spawn_SpawnRequest_emit(ctx->emit.spawn_request, request);
    }
    weft_shooter_Fired_emit(ctx->emit.fired, (weft_shooter_Fired){row.entity, shots});
}
