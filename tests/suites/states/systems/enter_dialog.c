#include "game/systems/enter_dialog.h"

#include "../script.h"

static inline void game_enter_dialog(const game_enter_dialog_ctx *ctx) {
    (void)ctx;
    note("+dialog");
}
