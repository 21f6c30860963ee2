#include "ledger/systems/on_destroy.h"

#include "callback.h"

static inline void ledger_on_destroy(weft_world *world) {
    fire_callback(AT_DESTROY, world);
}
