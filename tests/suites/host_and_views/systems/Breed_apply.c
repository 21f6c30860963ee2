#include "game/systems/Breed_apply.h"

static inline weft_status game_Breed_apply(weft_world *world, const game_Breed *command) {
    if (command->left != 0) {
        game_Unit_queue_spawn(game_host(world)->spawn.unit, NULL);
        game_Breed_queue_run(game_host(world)->run.breed, (game_Breed){command->left - 1, command->flush});
    }
    return command->flush ? weft_world_flush(world) : WEFT_OK;
}
