#include "mixed/systems/limit_compute.h"

static inline void mixed_limit_compute(mixed_limit_param *param) {
    param->turns = 3;
}
