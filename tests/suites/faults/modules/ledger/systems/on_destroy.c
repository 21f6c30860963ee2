#include "ledger/systems/on_destroy.h"

#include "errand.h"

static inline void ledger_on_destroy(weft_world *world) {
    run_errand(AT_DESTROY, world);
}
