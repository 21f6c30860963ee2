/* The runtime's part of weft_world_check_floats. It only looks: no flag or mode is changed. */
#include "weft/floats.h"

#include "weft/world.h"

#include <float.h>

/* NULL, or how this thread's mode differs from the one that a C program starts with. */
static const char *probe_float_mode(void) {
    volatile float one = 1;
    volatile float tiny = FLT_MIN;
    volatile float above = one + tiny;
    volatile float below = one - tiny;
    if (above > below) {
        return "does not round to the nearest float: call fesetround(FE_TONEAREST)";
    }
    volatile float subnormal = tiny / 2;
    volatile float doubled = subnormal * 2;
    if (doubled < tiny) {
        return "flushes subnormal floats to zero: link without -ffast-math and -Ofast, or call fesetenv(FE_DFL_ENV)";
    }
    return NULL;
}

const char *weft_finish_float_check(const weft_world *world, const char *found) {
    const weft_schema *schema = weft_world_schema(world);
    /* The thread comes last, since linking with fast math also changes its mode. */
    const struct {
        const char *place, *fault;
    } findings[] = {
        {"the calling file", found},
        {"the code of the systems", schema->probe_floats ? schema->probe_floats() : NULL},
        {"Weft's runtime", weft_probe_floats()},
        {"this thread", probe_float_mode()},
    };
    for (size_t i = 0; i < sizeof findings / sizeof findings[0]; i++) {
        if (findings[i].fault) {
            weft_world_fail(world, WEFT_DESYNC, "results may differ from other builds', since %s %s", findings[i].place,
                            findings[i].fault);
            return weft_world_error(world);
        }
    }
    return NULL;
}
