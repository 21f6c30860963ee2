#include "content/systems/has_parts.h"

static inline bool content_has_parts(const content_has_parts_ctx *ctx) {
    return content_has_parts_parts_count(ctx) != 0;
}
