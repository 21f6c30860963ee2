#include "game/systems/manager.h"

#include "journal.h"

static inline void game_manager(const game_manager_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.request.count; i++) {
        game_Guard_spawn_many(ctx->world, NULL, (size_t)ctx->events.request.items[i].guards, NULL);
        weft_schedule_run(ctx->world, &game_tools_schedule);
    }
    note("%zu", game_Guard_count(ctx->world));
}
