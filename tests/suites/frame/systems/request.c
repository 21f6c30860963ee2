#include "game/systems/request.h"

static inline void game_request(const game_request_ctx *ctx) {
    game_Request_emit(ctx->emit.request, (game_Request){.guards = 2});
}
