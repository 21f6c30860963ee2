#include "loads/systems/Atlas_on_load.h"

static inline void loads_Atlas_on_load(const loads_Atlas_on_load_ctx *ctx, loads_Atlas *value) {
    (void)ctx;
    value->pages = value->size;
}
