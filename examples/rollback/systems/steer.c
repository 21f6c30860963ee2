#include "duel/systems/steer.h"

static inline void duel_steer(const duel_steer_ctx *ctx, duel_steer_row row) {
    duel_Buttons held = ctx->res.input->buttons[row.pilot->player];
    if ((held & DUEL_BUTTONS_LEFT) != 0 && row.position->across > 0) {
        row.position->across--;
    }
    if ((held & DUEL_BUTTONS_RIGHT) != 0 && row.position->across < DUEL_LANE_WIDTH - 1) {
        row.position->across++;
    }
    if (row.pilot->reload != 0) {
        row.pilot->reload--;
    } else if ((held & DUEL_BUTTONS_FIRE) != 0) {
        row.pilot->reload = 2;
        duel_Shot_queue_spawn(ctx->spawn.shot, &(duel_Shot){.position = *row.position, .flight = {row.pilot->player}});
    }
}
