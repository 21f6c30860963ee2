#include "platformer/systems/sense.h"

#include "weft_transform_pose.h"

static void platformer_touch(const platformer_sense_ctx *ctx, weft_entity runner, weft_entity touched) {
    platformer_Progress *progress = ctx->res.progress;
    platformer_sense_runners_row hero;
    platformer_Sensor sensor;
    if (!platformer_sense_runners_get(ctx, runner, &hero) ||
        !platformer_Sensor_lookup(ctx->lookup.sensor, touched, &sensor)) {
        return;
    }
    if (sensor.effect == PLATFORMER_EFFECT_COIN) {
        progress->coins++;
        weft_queue_destroy(ctx->destroy, touched);
    } else if (sensor.effect == PLATFORMER_EFFECT_LAVA) {
        progress->falls += hero.world2d->continuous ? 1 : 0; /* it may touch two tiles of lava in one step */
        weft_teleport_2d(hero.transform2d, hero.world2d, hero.runner->home);
        hero.velocity2d->linear = weft_vec2(0, 0);
    } else if (progress->won_at == 0) {
        progress->won_at = ctx->time.elapsed;
    }
}

static inline void platformer_sense(const platformer_sense_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.collision_started.count; i++) {
        const weft_collision_CollisionStarted *hit = &ctx->events.collision_started.items[i];
        platformer_touch(ctx, hit->a, hit->b);
        platformer_touch(ctx, hit->b, hit->a);
    }
}
