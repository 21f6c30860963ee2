#include "fuzz/systems/Aim_apply.h"

static inline weft_status fuzz_Aim_apply(weft_world *world, const fuzz_Aim *command) {
    return fuzz_Target_set(world, command->who, (fuzz_Target){.who = command->at});
}
