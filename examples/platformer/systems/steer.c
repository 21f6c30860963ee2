#include "platformer/systems/steer.h"

#include "weft_math_scalar.h"

/* A jump still works this long after running off an edge. */
static const float GRACE_SECONDS = 0.1F;

static inline void platformer_steer(const platformer_steer_ctx *ctx, platformer_steer_row row) {
    const platformer_Controls *controls = ctx->res.controls;
    platformer_Runner *runner = row.runner;
    row.footing->pace = weft_clamp(controls->run, -1, 1) * runner->speed;
    if (controls->run != 0) {
        row.transform2d->scale.x = controls->run < 0 ? -1 : 1;
    }
    float *rise = &row.velocity2d->linear.y;
    if (!controls->jump) {
        runner->jump_used = false;
        *rise = weft_min(*rise, runner->jump_speed / 2);
    } else if (!runner->jump_used && row.footing->airborne < GRACE_SECONDS) {
        runner->jump_used = true;
        row.footing->airborne = GRACE_SECONDS;
        *rise = runner->jump_speed;
    }
}
