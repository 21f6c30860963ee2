#include "weft_shooter/systems/shoot.h"

#include "weft_math_timer.h"
#include "weft_transform_live.h"

/* Lets a step pass, and returns how many shots are fired in it. A shot in hand is fired at once. It does not add to
 * those that the step has time for, so no tapping beats the cooldown. */
static uint32_t weft_shooter_take_shots(weft_math_Timer *cooldown, float dt, float intensity) {
    if (!(intensity > 0)) {
        double full = (double)weft_max(0, cooldown->interval);
        double elapsed = cooldown->elapsed + (double)dt;
        cooldown->elapsed = elapsed < full ? elapsed : full;
        return 0;
    }
    float seconds = dt * intensity;
    return weft_timer_advance(cooldown,
                              weft_timer_due(*cooldown) == 0 ? seconds : weft_max(0, seconds - cooldown->interval));
}

static inline void weft_shooter_shoot(const weft_shooter_shoot_ctx *ctx, weft_shooter_shoot_row row) {
    weft_shooter_Shoot *gun = row.shoot;
    uint32_t shots = weft_shooter_take_shots(&gun->cooldown, ctx->time.dt, gun->intensity);
    if (shots == 0) {
        return;
    }
    /* The emitter is the gun, turned so that its own +x is along the aim. */
    weft_transform_Pose2D pose = weft_live_pose_2d(ctx->entities, ctx->lookup.transform2d, row.entity);
    weft_spawn_SpawnRequest request = {
        .profile = gun->projectile,
        .amount = gun->pellets,
        .position = pose.position,
        .rotation = weft_vec2_angle(row.aim2d->direction),
        .scale = weft_vec2(fabsf(pose.scale.x), pose.scale.x < 0 ? -pose.scale.y : pose.scale.y),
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
