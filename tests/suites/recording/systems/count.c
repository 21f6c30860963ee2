#include "game/systems/count.h"
#include "code.h"

#include <signal.h>

uint64_t faster_from_frame = UINT64_MAX;
uint64_t killed_in_frame = UINT64_MAX;

static inline void game_count(const game_count_ctx *ctx) {
    game_Tally *tally = ctx->res.tally;
    if (ctx->time.frame == killed_in_frame) {
        (void)raise(SIGKILL);
    }
    WEFT_EACH(game_count_moved, row, ctx) {
        tally->moved++;
    }
    for (size_t i = 0; i < ctx->events.hit.count; i++) {
        tally->damage += ctx->events.hit.items[i].damage;
    }
    for (size_t i = 0; i < ctx->events.mail.count; i++) {
        tally->mail = tally->mail * 31 + ctx->events.mail.items[i].stamp;
    }
    ctx->local->runs++;
}
