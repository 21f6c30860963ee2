#include "arena/systems/throw_sparks.h"

#include "weft_math_random.h"

static void throw_spark(const arena_throw_sparks_ctx *ctx, const arena_Burst *burst) {
    weft_math_Random *random = &ctx->local->random;
    float angle = weft_random_between(random, 0, 360);
    float share = weft_random_between(random, 0.25F, 1);
    arena_Spark spark = arena_Spark_default();
    spark.transform2d.position = burst->position;
    spark.transform2d.rotation = angle;
    spark.velocity2d.linear = weft_vec2_scale(weft_vec2_from_angle(angle), burst->speed * share);
    spark.look.colour = burst->colour;
    spark.look.size *= 0.5F + burst->speed * share / 8;
    spark.lifetime.duration = weft_random_between(random, 0.3F, 0.4F + burst->speed / 30);
    arena_sparks_queue_acquire(ctx->acquire.sparks, &spark);
}

static inline void arena_throw_sparks(const arena_throw_sparks_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.burst.count; i++) {
        const arena_Burst *burst = &ctx->events.burst.items[i];
        for (uint32_t n = 0; n < burst->sparks && arena_sparks_queue_available(ctx->acquire.sparks) != 0; n++) {
            throw_spark(ctx, burst);
        }
        if (burst->ring > 0) {
            arena_ShockWave wave = arena_ShockWave_default();
            wave.transform2d.position = burst->position;
            wave.look.colour = burst->colour;
            wave.look.size = burst->ring;
            arena_ShockWave_queue_spawn(ctx->spawn.shock_wave, &wave);
        }
    }
}
