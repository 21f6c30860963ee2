#include "race/systems/draw.h"

#include <stdio.h>
#include <string.h>

static inline void race_draw(const race_draw_ctx *ctx) {
    char track[RACE_TRACK_LENGTH + 1] = "";
    memset(track, '.', RACE_TRACK_LENGTH);
    const race_Glyph_list *glyphs = &ctx->res.draw_list->glyphs;
    for (size_t i = 0; i < glyphs->count; i++) {
        track[glyphs->items[i].column] = (char)glyphs->items[i].letter;
    }
    printf("frame %u |%s|\n", (unsigned)ctx->time.frame, track);
}
