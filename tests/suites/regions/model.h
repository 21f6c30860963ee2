/* Setting up and reading the suite's model. It does not use Check, so that mpi/scenarios.c can link it too. */
#ifndef MODEL_H
#define MODEL_H

#include "game.h"
#include "weft/regions.h"

enum { SIDE = 32, LOWER = -8 };

/* A cube of SIDE from LOWER on. */
weft_regions_config model_config(uint32_t x, uint32_t y, uint32_t z, bool periodic);
game_Rules model_rules(bool periodic);
/* Gives every region the rules. */
void model_set_rules(const weft_regions *regions, game_Rules rules);

/* Spawns agent `id` in a world, wherever its place is. Some have a shield, a name or descendants, or are inactive. */
void model_spawn(weft_world *world, uint32_t id);
/* Sets the rules, and spawns each agent in the region of its place, or with `in_first` all in region 0. */
void model_populate(const weft_regions *regions, bool periodic, uint32_t count, bool in_first);

uint64_t model_checksum(const weft_world *world, bool with_shared);
uint64_t model_regions_checksum(weft_regions *regions);

#endif
