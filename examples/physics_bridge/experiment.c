#include "experiment.h"

enum { CRATES = 8, SECOND = 60 };

typedef struct places {
    cpVect of[CRATES];
} places;

weft_entity throw_crate(weft_world *world, cpVect position, cpVect velocity) {
    game_Crate crate = game_Crate_default();
    crate.motion.position = position;
    crate.motion.velocity = velocity;
    return game_Crate_spawn(world, &crate);
}

static bool set_up(weft_world *world, scenario which) {
    game_Floor_spawn(world, NULL);
    for (int i = 0; i < CRATES; i++) {
        const cpVect positions[SCENARIOS] = {{3.0 * i, 50}, {0, 0.5 + i}, {0.3 * i, 0.5 + 1.2 * i}};
        throw_crate(world, positions[which], cpv(0, which == IN_FLIGHT ? i : 0));
    }
    return game_Crate_count(world) == CRATES;
}

static bool play_a_second(weft_world *world, places *out) {
    for (int step = 0; step < SECOND; step++) {
        if (weft_step(world) != WEFT_OK) {
            return false;
        }
    }
    weft_entity crate = game_Crate_first(world);
    for (int i = 0; i < CRATES; i++, crate = game_Crate_next(world, crate)) {
        out->of[i] = game_Motion_pointer(world, crate)->position;
    }
    return true;
}

static double furthest_apart(const places *a, const places *b) {
    double most = 0;
    for (int i = 0; i < CRATES; i++) {
        most = fmax(most, cpvdist(a->of[i], b->of[i]));
    }
    return most;
}

static bool compare_runs(weft_world *world, weft_snapshot *snapshot, weft_world *loaded, outcome *out) {
    uint64_t hash = weft_world_hash(world);
    places first;
    places restored;
    places again;
    places from_save;
    if (!play_a_second(world, &first) || weft_snapshot_restore(snapshot, world) != WEFT_OK) {
        return false;
    }
    bool same_hash = weft_world_hash(world) == hash && weft_world_hash(loaded) == hash;
    if (!play_a_second(world, &restored) || weft_snapshot_restore(snapshot, world) != WEFT_OK ||
        !play_a_second(world, &again) || !play_a_second(loaded, &from_save)) {
        return false;
    }
    *out = (outcome){same_hash, furthest_apart(&restored, &first), furthest_apart(&restored, &again),
                     furthest_apart(&restored, &from_save)};
    return true;
}

bool measure_rollback(scenario which, outcome *out) {
    weft_world *world = game_world_create(NULL);
    weft_world *loaded = game_world_create(NULL);
    weft_save_buffer save = {0};
    places before;
    bool ready = world && loaded && set_up(world, which) && play_a_second(world, &before) &&
                 weft_save_memory(world, &save) == WEFT_OK &&
                 weft_load_memory(loaded, save.bytes, save.size) == WEFT_OK;
    weft_snapshot *snapshot = ready ? weft_snapshot_create(world) : NULL;
    bool ok = snapshot && compare_runs(world, snapshot, loaded, out);
    weft_snapshot_destroy(snapshot);
    weft_save_buffer_free(&save);
    weft_world_destroy(loaded);
    weft_world_destroy(world);
    return ok;
}
