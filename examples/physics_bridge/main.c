/* Throws two crates in Chipmunk2D, and then loads a save and sees them fly again. With --measure, it prints how closely
 * three scenes play on after a rollback. */
#include "experiment.h"
#include "weft/inspector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool show(weft_world *world, weft_inspector *inspector, const char *title) {
    printf("%s:\n", title);
    weft_status status = WEFT_OK;
    for (int frame = 0; frame < 3 && status == WEFT_OK; frame++) {
        weft_inspector_poll(inspector);
        status = weft_update(world, 0.5F);
    }
    return status == WEFT_OK;
}

static bool play(void) {
    weft_world *world = game_world_create(&(weft_config){.fixed_dt = 1.0F / 256, .max_fixed_steps = 128});
    if (!world) {
        return false;
    }
    game_Floor_spawn(world, NULL);
    weft_entity first = throw_crate(world, cpv(1, 4), cpv(1, 0));
    throw_crate(world, cpv(9, 1), cpv(-2, 8));
    weft_inspector *inspector = weft_inspector_attach(world, &(weft_inspector_options){.frames_per_second = 2});
    weft_save_buffer save = {0};
    bool ok = weft_save_memory(world, &save) == WEFT_OK && show(world, inspector, "thrown") &&
              weft_entity_destroy(world, first) == WEFT_OK && show(world, inspector, "one destroyed") &&
              weft_load_memory(world, save.bytes, save.size) == WEFT_OK && show(world, inspector, "loaded");
    weft_save_buffer_free(&save);
    weft_world_destroy(world);
    return ok;
}

static bool measure(void) {
    static const char *const names[SCENARIOS] = {"in flight", "resting stack", "tumbling pile"};
    printf("%-14s %-9s %-15s %-16s %s\n", "scene", "same hash", "from first run", "between restores", "from a load");
    for (scenario which = IN_FLIGHT; which < SCENARIOS; which++) {
        outcome found;
        if (!measure_rollback(which, &found)) {
            return false;
        }
        printf("%-14s %-9s %-15.2g %-16.2g %.2g\n", names[which], found.same_hash_at_once ? "yes" : "no",
               found.from_first_run, found.between_restores, found.from_load);
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc > 2 || (argc == 2 && strcmp(argv[1], "--measure") != 0)) {
        (void)fputs("usage: physics_bridge [--measure]\n", stderr);
        return 2;
    }
    return (argc == 2 ? measure() : play()) ? EXIT_SUCCESS : EXIT_FAILURE;
}
