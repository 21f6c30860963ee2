/* Does in C what test_world.py does in Python, prints the hash, and saves the world. */
#include "game.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    weft_world *world = game_world_create(NULL);
    for (int i = 0; i < 1000; i++) {
        game_Wolf wolf = game_Wolf_default();
        wolf.speed.x = (float)i / 7;
        game_Wolf_spawn(world, &wolf);
    }
    game_Screen_enter(world, GAME_SCREEN_PLAYING);
    for (int frame = 0; frame < 50; frame++) {
        weft_update(world, 0.02F);
    }
    printf("%" PRIu64 "\n", weft_world_hash(world));
    weft_status status = weft_save_file(world, "from_c.save");
    weft_world_destroy(world);
    return status != WEFT_OK;
}
