/* A ready main loop, and the request that ends it. */
#include "../threads/platform.h"
#include "world.h"

void weft_request_exit(weft_world *world, int code) {
    world_apply(world, __func__, &(command){WEFT_COMMAND_EXIT, .values = &code});
}

bool weft_exit_requested(const weft_world *world, int *code) {
    if (code && world->commit.context.exit_requested) {
        *code = world->commit.context.exit_code;
    }
    return world->commit.context.exit_requested;
}

/* Sleeps until the next frame is due. A frame that ran late is not made up for by hurrying the later ones. */
static uint64_t wait_for_frame(uint64_t due, uint64_t period) {
    uint64_t now = clock_ns();
    if (now < due) {
        sleep_ns(due - now);
    }
    return (now < due ? due : now) + period;
}

int weft_run(weft_world *world, const weft_loop *loop) {
    weft_loop options = loop ? *loop : (weft_loop){0};
    uint64_t period = options.frames_per_second > 1e-6F ? (uint64_t)(1e9 / (double)options.frames_per_second) : 0;
    weft_status status = weft_start(world);
    if (status == WEFT_MISTAKE) {
        return 1;
    }
    uint64_t last = clock_ns();
    uint64_t due = last;
    for (uint64_t frame = 0; status == WEFT_OK && !world->commit.context.exit_requested; frame++) {
        if (options.max_frames != 0 && frame == options.max_frames) {
            break;
        }
        due = wait_for_frame(due, period);
        uint64_t now = clock_ns();
        status = weft_update(world, options.dt != 0 ? options.dt : (float)((double)(now - last) / 1e9));
        last = now;
    }
    weft_status stopped = weft_stop(world);
    status = status != WEFT_OK ? status : stopped;
    if (status == WEFT_NO_MEMORY) {
        report_error(&world->report, status, "%s: no memory", __func__);
    }
    return status != WEFT_OK ? 1 : world->commit.context.exit_code;
}
