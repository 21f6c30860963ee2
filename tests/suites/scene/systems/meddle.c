#include "game/systems/meddle.h"

#include "fixture.h"

/* Breaks the rule that only an exclusive system may load a scene. */
static inline void game_meddle(const game_meddle_ctx *ctx) {
    (void)ctx;
    ck_assert_int_eq(weft_scene_load(world, level(SCENE("{}")), NULL), WEFT_MISTAKE);
}
