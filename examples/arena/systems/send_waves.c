#include "arena/systems/send_waves.h"

#include "weft_math_scalar.h"

static const float LULL_SECONDS = 2;

static void open_portal(const arena_send_waves_ctx *ctx, const arena_Gate *gate, weft_math_Vec2 position) {
    uint32_t age = ctx->res.session->wave - gate->first_wave;
    arena_Portal portal = arena_Portal_default();
    portal.transform2d.position = position;
    memcpy(portal.spawner.profile.source, gate->enemy, sizeof gate->enemy);
    portal.spawner.rule.timer.interval = gate->interval / (1 + 0.08F * (float)age);
    /* A total of zero would mean no end. */
    float total = gate->count + gate->growth * (float)age;
    portal.spawner.rule.total = (uint32_t)weft_clamp(total, 1, 1000);
    arena_Portal_queue_spawn(ctx->spawn.portal, &portal);
}

static inline void arena_send_waves(const arena_send_waves_ctx *ctx) {
    arena_Session *session = ctx->res.session;
    WEFT_EACH(arena_send_waves_portals, portal, ctx) {
        if (portal.spawner->spawned >= portal.spawner->rule.total) {
            weft_queue_destroy(ctx->destroy, portal.entity);
        }
    }
    if (arena_send_waves_portals_count(ctx) + arena_send_waves_enemies_count(ctx) != 0) {
        session->lull = LULL_SECONDS;
        return;
    }
    session->lull -= ctx->time.dt;
    if (session->lull > 0 || session->mode == ARENA_MODE_OVER) {
        return;
    }
    session->wave++;
    session->lull = LULL_SECONDS;
    WEFT_EACH(arena_send_waves_gates, gate, ctx) {
        if (gate.gate->first_wave <= session->wave) {
            open_portal(ctx, gate.gate, gate.transform2d->position);
        }
    }
}
