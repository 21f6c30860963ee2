#include "race/systems/gather.h"

static inline void race_gather(const race_gather_ctx *ctx) {
    race_Glyph_list *glyphs = &ctx->res.draw_list->glyphs;
    race_Glyph_list_clear(ctx->heap, glyphs);
    WEFT_EACH(race_gather_runners, row, ctx) {
        race_Glyph_list_push(ctx->heap, glyphs,
                             (race_Glyph){.column = row.runner->place, .letter = row.runner->letter});
    }
}
