#include "mixed/systems/Record_apply.h"

static inline weft_status mixed_Record_apply(weft_world *world, const mixed_Record *command) {
    mixed_Tally_resource(world)->rotors += command->rotors;
    return WEFT_OK;
}
