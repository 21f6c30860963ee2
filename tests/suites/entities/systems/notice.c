#include "game/systems/notice.h"

#include "shared.h"

static inline void game_notice(const game_notice_ctx *ctx) {
    seen.changed += game_notice_changed_count(ctx);
    seen.added += game_notice_added_count(ctx);
    seen.kits += game_notice_kits_count(ctx);
}
