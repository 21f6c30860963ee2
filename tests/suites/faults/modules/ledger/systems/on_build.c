#include "ledger/systems/on_build.h"

#include "callback.h"

static inline weft_status ledger_on_build(weft_world *world) {
    fire_callback(AT_BUILD, world);
    return weft_string_set(weft_world_heap(world), &ledger_Book_resource(world)->title, "accounts");
}
