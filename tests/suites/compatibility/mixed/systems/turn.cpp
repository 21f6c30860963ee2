#include "mixed/systems/turn.h"

/* A quarter turn, until the trail is as long as the limit. */
static inline void mixed_turn(const mixed_turn_ctx *ctx, mixed_turn_row row) {
    if (row.rotor->word == "rotor" && static_cast<int32_t>(row.rotor->trail->size()) < ctx->limit.turns) {
        row.rotor->trail->push_back(1);
        row.rotor->phase *= std::complex<float>(0, 1);
        mixed_Tally_turns_sum(ctx->sum.tally.turns, 1);
    }
}
