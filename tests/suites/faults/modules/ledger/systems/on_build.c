#include "ledger/systems/on_build.h"

#include "errand.h"

static inline weft_status ledger_on_build(weft_world *world) {
    run_errand(AT_BUILD, world);
    return weft_string_set(weft_world_heap(world), &ledger_Book_resource(world)->title, "accounts");
}
