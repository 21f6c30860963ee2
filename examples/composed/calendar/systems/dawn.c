#include "calendar/systems/dawn.h"

static inline void calendar_dawn(const calendar_dawn_ctx *ctx) {
    ctx->res.date->day++;
}
