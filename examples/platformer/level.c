#include "level.h"

#include <string.h>

/* @ is the hero, C a crate, o a coin, ~ lava and F the flag. The ferry starts at = and turns round at >. */
static const char MAP[LEVEL_HEIGHT][LEVEL_WIDTH + 1] = {
    "#                                                  #", //
    "#                                                  #", //
    "#                                                  #", //
    "#                                                  #", //
    "#                                                  #", //
    "#                                                  #", //
    "#                    o            o                #", //
    "#      o           #####                       C   #", //
    "#      ##          #####                    F  C   #", //
    "# @   ####    C    ######## =        > #############", //
    "###########################            #############", //
    "###########################~~~~~~~~~~~~#############", //
    "####################################################", //
};

bool level_is_solid(int column, int row) {
    return column < 0 || column >= LEVEL_WIDTH || row < 0 || row >= LEVEL_HEIGHT ||
           MAP[LEVEL_HEIGHT - 1 - row][column] == '#';
}

static const weft_prefab *prefab_for(char symbol) {
    static const char symbols[] = "#@Co~F=";
    static const weft_prefab *const prefabs[] = {
        &platformer_Tile_prefab, &platformer_Hero_prefab, &platformer_Crate_prefab, &platformer_Coin_prefab,
        &platformer_Lava_prefab, &platformer_Flag_prefab, &platformer_Ferry_prefab,
    };
    const char *found = strchr(symbols, symbol);
    return found ? prefabs[found - symbols] : NULL;
}

static bool fill_square(weft_world *world, const char *line, int column, int row) {
    const weft_prefab *prefab = prefab_for(line[column]);
    if (!prefab) {
        return true;
    }
    weft_entity entity = weft_prefab_spawn(world, prefab, NULL);
    if (weft_entity_is_null(entity)) {
        return false;
    }
    weft_math_Vec2 place = weft_vec2((float)column + 0.5F, (float)row + 0.5F);
    if (prefab == &platformer_Hero_prefab) {
        platformer_Runner_pointer(world, entity)->home = place;
    } else if (prefab == &platformer_Ferry_prefab) {
        place.y += 0.25F; /* level with the top of the tiles beside it */
        float reach = (float)strcspn(line + column, ">");
        *platformer_Patrol_pointer(world, entity) = (platformer_Patrol){place.x, place.x + reach};
    }
    weft_transform_Transform2D_pointer(world, entity)->position = place;
    return true;
}

weft_world *level_create(const weft_config *config) {
    weft_world *world = platformer_world_create(config);
    bool ok = world != NULL;
    for (int square = 0; ok && square < LEVEL_WIDTH * LEVEL_HEIGHT; square++) {
        int row = square / LEVEL_WIDTH;
        ok = fill_square(world, MAP[LEVEL_HEIGHT - 1 - row], square % LEVEL_WIDTH, row);
    }
    if (!ok) {
        weft_world_destroy(world);
        return NULL;
    }
    weft_motion_Gravity_resource(world)->acceleration.y = -32;
    return world;
}
