#include "tied/systems/meddle.h"
#include "../../meddling.h"

static inline void tied_meddle(const tied_meddle_ctx *ctx) {
    if (meddle_with) {
        meddle_with(ctx->world);
    }
}
