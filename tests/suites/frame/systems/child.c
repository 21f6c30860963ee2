#include "game/systems/child.h"

#include "journal.h"

static inline void game_child(const game_child_ctx *ctx) {
    (void)ctx;
    note("child");
}
