#include "game/systems/take_notes.h"

/* Inserts the default in the first frame, and a value of its own after that. */
static inline void game_take_notes(const game_take_notes_ctx *ctx) {
    static game_Notes own;
    own.title = weft_string_of("own");
    own.bytes[sizeof own.bytes - 1] = 2;
    game_Notes_queue_insert(ctx->insert.notes, ctx->time.frame == 0 ? NULL : &own);
}
