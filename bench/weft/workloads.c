/* Weft's side: a frame is one weft_update. */
#include "worlds.h"

#define SET_UP(name, kind)                                                                                             \
    static void *name(trial t) {                                                                                       \
        return populated_world(t, kind, NULL);                                                                         \
    }

SET_UP(nobody, NOBODY)
SET_UP(movers, MOVERS)
SET_UP(tagged, TAGGED)
SET_UP(mixed, MIXED)
SET_UP(fragmented, FRAGMENTED)
SET_UP(aiming, AIMING)
SET_UP(keyed, KEYED)
SET_UP(mortal, MORTAL)
SET_UP(thinkers, THINKERS)

/* The movers, beside 1,023 tables that no system matches. */
static void *crowded(trial t) {
    weft_world *world = movers(t);
    for (uint32_t bits = 1; bits < 1024; bits++) {
        add_fragments(world, weft_entity_create(world), bits);
    }
    return world;
}

static void update(void *world, uint32_t frame) {
    (void)frame;
    must(weft_update(world, BENCH_DT));
}

static uint64_t entity_sum(const weft_world *world, weft_entity e) {
    bench_Position p;
    bench_Velocity v;
    bench_Health health;
    bench_Sprite sprite;
    bench_Brain brain;
    bench_Lifetime lifetime;
    bench_Target target;
    bench_Key key;
    return (bench_Position_get(world, e, &p) ? position_sum(p.x, p.y, p.z) : 0) +
           (bench_Velocity_get(world, e, &v) ? velocity_sum(v.x) : 0) +
           (bench_Health_get(world, e, &health) ? (uint64_t)health.hp : 0) +
           (bench_Sprite_get(world, e, &sprite) ? (uint64_t)sprite.glyph : 0) +
           (bench_Brain_get(world, e, &brain) ? brain.rng : 0) +
           (bench_Lifetime_get(world, e, &lifetime) ? (uint64_t)lifetime.frames : 0) +
           (bench_Target_get(world, e, &target) ? (uint64_t)target.seen : 0) +
           (bench_Key_get(world, e, &key) ? key.value : 0) + (bench_Marked_has(world, e) ? 1 : 0);
}

static uint64_t finish(void *world) {
    uint64_t sum = 0;
    for (weft_entity e = weft_entity_first(world); !weft_entity_is_null(e); e = weft_entity_next(world, e)) {
        sum += entity_sum(world, e);
    }
    weft_world_destroy(world);
    return sum;
}

const workload workloads[] = {
    {"iterate", movers, update, finish, NULL},
    {"tagged", tagged, update, finish, NULL},
    {"crowded", crowded, update, finish, NULL},
    {"frame", mixed, update, finish, NULL},
    {"fragmented", fragmented, update, finish, NULL},
    {"lookup", aiming, update, finish, NULL},
    {"spawn", nobody, update, finish, NULL},
    {"destroy", keyed, update, finish, NULL},
    {"churn", mortal, update, finish, NULL},
    {"add_remove", keyed, update, finish, NULL},
    {"toggle", keyed, update, finish, NULL},
    {"heavy", thinkers, update, finish, NULL},
    {.name = "memory", .measure = bytes_beyond_components},
    {.name = "allocations", .measure = warm_allocations},
    {.name = "snapshot", .measure = snapshot_over_memcpy},
    {.name = "restore", .measure = restore_over_memcpy},
    {.name = "growth", .measure = worst_growing_frame_ms},
    {.name = "idle", .measure = idle_cpu_percent},
    {0},
};
