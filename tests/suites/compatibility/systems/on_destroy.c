#include "game/systems/on_destroy.h"

static inline void game_on_destroy(weft_world *world) {
    int *farewells = weft_world_user(world);
    if (farewells) {
        ++*farewells;
    }
}
