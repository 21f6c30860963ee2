#include "arena/systems/burn_overdrive.h"

#include "arena/Ship.h"

static inline void arena_burn_overdrive(const arena_burn_overdrive_ctx *ctx, arena_burn_overdrive_row row) {
    weft_spawn_Initialiser *launch = &row.shoot->projectile.initialiser;
    row.overdrive->seconds -= ctx->time.dt;
    if (row.overdrive->seconds > 0) {
        row.shoot->pellets = 3;
        launch->spread = 18;
        launch->fan = true;
    } else {
        row.shoot->pellets = 1;
        *launch = arena_Ship_default().shoot.projectile.initialiser;
        arena_Overdrive_queue_remove(ctx->remove.overdrive, row.entity);
    }
}
