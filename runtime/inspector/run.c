/* The loop of weft_run, with a poll before each frame. */
#include "channel.h"

/* The `dt` that stands in for the time that a pause took. */
#define USUAL_DT (1.0F / 60)

static weft_status run_polled_frames(weft_world *world, weft_inspector *inspector, weft_loop loop) {
    weft_status status = WEFT_OK;
    double last = monotonic_seconds();
    for (uint64_t frame = 0; status == WEFT_OK && (loop.max_frames == 0 || frame < loop.max_frames); frame++) {
        bool waited = weft_inspector_poll(inspector);
        if (weft_exit_requested(world, NULL)) {
            break;
        }
        double now = monotonic_seconds();
        status = weft_update(world, loop.dt != 0 ? loop.dt : waited ? USUAL_DT : (float)(now - last));
        last = now;
    }
    return status;
}

int weft_inspector_run(weft_world *world, const weft_loop *loop) {
    weft_loop chosen = loop ? *loop : (weft_loop){0};
    float pace = chosen.frames_per_second > 0 || !(chosen.dt > 0) ? chosen.frames_per_second : 1 / chosen.dt;
    weft_inspector *inspector = weft_inspector_attach(world, &(weft_inspector_options){.frames_per_second = pace});
    if (!inspector) {
        return weft_run(world, loop);
    }
    weft_status status = weft_start(world);
    status = status == WEFT_OK ? run_polled_frames(world, inspector, chosen) : status;
    weft_inspector_detach(inspector);
    weft_status stopped = status == WEFT_MISTAKE ? status : weft_stop(world);
    int code = 0;
    weft_exit_requested(world, &code);
    return status == WEFT_OK && stopped == WEFT_OK ? code : 1;
}
