#include "game/systems/doze.h"

/* It runs beside `watch`, on other rows of the same tables, so nothing done for `watch` may read these. */
static inline void game_doze(const game_doze_ctx *ctx) {
    WEFT_EACH(game_doze_resting, row, ctx) {
        row.aim->first = row.entity;
    }
}
