#include "game/systems/camera_compute.h"

static inline void game_camera_compute(game_camera_param *param) {
    param->frame = ++param->local->frames;
    weft_string_append(param->heap, &param->local->log, "click ");
}
