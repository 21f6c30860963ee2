#include "content/systems/launch.h"

static inline void content_launch(const content_launch_ctx *ctx) {
    weft_spawn_template_handle handle = ctx->spawn_template;
    weft_queue_spawn_template(handle, "Raft");
}
