#include "colony/systems/make.h"

#include "places.h"

static void post_jobs(const colony_make_ctx *ctx, colony_make_row row) {
    for (colony_Kind kind = 0; kind < colony_Kind_count; kind++) {
        for (uint32_t i = 0; i < row.maker->needs[kind]; i++) {
            weft_math_Vec2 at = somewhere_near(&ctx->res.dice->generator, row.position->at, 0.5F);
            colony_Job job = colony_Job_with(.position.at = at, .delivery.to = row.entity, .claim.wants = {{kind}, 1});
            colony_Job_queue_spawn(ctx->spawn.job, &job);
        }
    }
}

static void make_next(const colony_make_ctx *ctx, colony_make_row row) {
    colony_Maker *maker = row.maker;
    const char *next = maker->makes.items[maker->made++ % maker->makes.count];
    colony_Produce order = {weft_string_of(next), row.position->at, maker->scatter, row.entity};
    colony_Produce_queue_run(ctx->run.produce, order);
}

static inline void colony_make(const colony_make_ctx *ctx, colony_make_row row) {
    colony_Maker *maker = row.maker;
    if (maker->makes.count == 0 || colony_belongings_lookup(ctx->index.belongings, row.entity).count >= maker->room) {
        return;
    }
    if (maker->made < maker->ready) {
        make_next(ctx, row);
    } else if (maker->wait > 0) {
        maker->wait -= ctx->time.dt;
    } else if (!maker->ordered) {
        post_jobs(ctx, row);
        maker->ordered = true;
    } else if (colony_deliveries_lookup(ctx->index.deliveries, row.entity).count == 0) {
        make_next(ctx, row);
        maker->ordered = false;
        maker->wait = maker->seconds;
    }
}
