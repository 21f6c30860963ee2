#include "pause.h"

#include "dispatch.h"

void answer_for_a_slice(weft_inspector *inspector) {
    channel *c = &inspector->channel;
    channel_receive(c);
    double deadline = monotonic_seconds() + SLICE_SECONDS;
    while (dispatch_next(inspector) && monotonic_seconds() < deadline) {
    }
    if (!channel_flush(c)) {
        inspector->run.leaving = true;
        watches_clear(&inspector->watches);
    }
}

/* Requests on the game's own channel can only come from its callbacks, so those are called as fast as they feed it. */
void pause_let_draw(weft_inspector *inspector) {
    const weft_inspector_options *options = &inspector->options;
    double now = monotonic_seconds();
    inspector->waited = true;
    if (now < inspector->next_draw && !options->send) {
        return;
    }
    inspector->next_draw = now + DRAW_SECONDS;
    if (options->while_paused ? !options->while_paused(options->user)
                              : options->send && !inspector->trace.active && !channel_has_input(&inspector->channel)) {
        inspector->run.leaving = true;
    }
}

static bool must_wait(const weft_inspector *inspector) {
    return inspector_is_held(inspector) && !inspector->run.leaving && !inspector->trace.active;
}

void pause_wait(weft_inspector *inspector) {
    while (must_wait(inspector)) {
        pause_let_draw(inspector);
        if (!inspector->run.leaving) {
            channel_wait(&inspector->channel, inspector->next_draw - monotonic_seconds());
            answer_for_a_slice(inspector);
        }
    }
}
