#include "arena/systems/extract_hud.h"

static inline void arena_extract_hud(const arena_extract_hud_ctx *ctx) {
    /* The sub-app has a Session of its own, like every resource. */
    *ctx->res.session = *ctx->main.res.session;
    *ctx->res.hud = arena_Hud_default();
    WEFT_EACH(arena_extract_hud_ships, ship, ctx) {
        ctx->res.hud->items = ship.inventory->items;
    }
    WEFT_EACH(arena_extract_hud_hulls, hull, ctx) {
        ctx->res.hud->health = (uint32_t)hull.health->points;
    }
}
