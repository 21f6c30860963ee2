/* Plays, saves to the first argument, loads the second into a new world, and plays on in both. It prints hashes. */
#include "hive.h"
#include "platform_checks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void require(weft_world *world, weft_status status) {
    if (status != WEFT_OK) {
        fprintf(stderr, "hive: %s: %s\n", weft_status_text(status), world ? weft_world_error(world) : "no world");
        exit(EXIT_FAILURE);
    }
}

static weft_world *create(uint32_t threads) {
    weft_world *world = hive_world_create(&(weft_config){.threads = threads, .min_handoff_ns = 1});
    require(world, world ? WEFT_OK : WEFT_NO_MEMORY);
    return world;
}

/* Frames of these lengths run from none to three fixed steps. */
static uint64_t play(weft_world *world, int frames, const char *what) {
    for (int frame = 0; frame < frames; frame++) {
        require(world, weft_update(world, 0.004F + 0.009F * (float)(frame % 5)));
    }
    uint64_t hash = weft_world_hash(world);
    printf("%s: hash %016" PRIx64 ", %u entities, %u barbs, %u deliveries\n", what, hash,
           (unsigned)weft_entity_count(world), (unsigned)weft_spawn_Lifetime_count(world),
           (unsigned)hive_Season_resource(world)->deliveries);
    return hash;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: hive SAVE_TO LOAD_FROM\n", stderr);
        return EXIT_FAILURE;
    }
    weft_world *world = create(4);
    hive_Season_resource(world)->queen = weft_entity_create(world);
    hive_Nest nest = hive_Nest_default();
    hive_Nest_spawn(world, &nest);
    hive_Lookout lookout = hive_Lookout_default();
    hive_Lookout_spawn(world, &lookout);
    play(world, 50, "saved");
    require(world, weft_save_file(world, argv[1]));

    weft_world *loaded = create(1);
    require(loaded, weft_load_file(loaded, argv[2]));
    play(loaded, 0, "loaded");
    uint64_t stayed = play(world, 20, "played on");
    uint64_t returned = play(loaded, 20, "played on from the save");
    bool platform_works = atomics_work(world) && float_modes_are_carried(world) && paths_are_utf8(loaded, argv[1]);
    weft_world_destroy(loaded);
    weft_world_destroy(world);
    return stayed == returned && platform_works ? EXIT_SUCCESS : EXIT_FAILURE;
}
