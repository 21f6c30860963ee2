#include "queues/systems/Pay_apply.h"

static inline weft_status queues_Pay_apply(weft_world *world, const queues_Pay *command) {
    queues_Purse *purse = queues_Purse_pointer(world, command->to);
    if (!purse) {
        return WEFT_NOT_FOUND;
    }
    purse->coins += command->coins;
    return WEFT_OK;
}
