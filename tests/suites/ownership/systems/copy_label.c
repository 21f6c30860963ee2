#include "game/systems/copy_label.h"

#include "script.h"

static inline void game_copy_label(const game_copy_label_ctx *ctx, game_copy_label_row row) {
    game_Bag bag;
    if (the_script.copy_label && game_Bag_lookup(ctx->lookup.bag, row.link->to, &bag)) {
        row.sign->text = bag.label;
    }
}
