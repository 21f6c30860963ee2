/* What is measured of Weft alone: memory, allocations, snapshots, the worst frame, and idle threads. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's own switch */
#include "worlds.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* For worlds with one thread. */
typedef struct ledger {
    size_t bytes;
    size_t calls;
} ledger;

static void *allocate(void *user, size_t size, size_t align) {
    ((ledger *)user)->bytes += size;
    ((ledger *)user)->calls++;
    align = align < sizeof(void *) ? sizeof(void *) : align;
    return aligned_alloc(align, (size + align - 1) / align * align);
}

static void release(void *user, void *block, size_t size, size_t align) {
    (void)align;
    ((ledger *)user)->bytes -= size;
    free(block);
}

static weft_world *counted_world(trial t, population kind, ledger *counts) {
    return populated_world(t, kind, &(weft_config){.threads = 1, .allocator = {allocate, release, counts}});
}

static void run_frames(weft_world *world, int count) {
    for (int frame = 0; frame < count; frame++) {
        must(weft_update(world, BENCH_DT));
    }
}

static size_t component_bytes(const weft_world *world) {
    size_t bytes = 0;
    for (size_t i = 0; i < bench_module.component_count; i++) {
        const weft_component *component = bench_module.components[i];
        bytes += component->type ? component->type->size * weft_component_count(world, component) : 0;
    }
    return bytes;
}

double bytes_beyond_components(trial t) {
    ledger counts = {0};
    weft_world *world = counted_world(t, MIXED, &counts);
    run_frames(world, 1);
    must(weft_world_trim(world));
    double beyond = (double)(counts.bytes - component_bytes(world)) / t.entities;
    weft_world_destroy(world);
    return beyond;
}

double warm_allocations(trial t) {
    ledger counts = {0};
    weft_world *world = counted_world(t, MORTAL, &counts);
    run_frames(world, 63);
    counts.calls = 0;
    run_frames(world, 200);
    weft_world_destroy(world);
    return (double)counts.calls / 200;
}

/* The two take turns. In the alternative each is repeated on its own, which keeps more of the smaller in cache. */
static double over_memcpy(trial t, bool restoring) {
    enum { REPEATS = 21 };
    weft_world *world = populated_world(t, MIXED, NULL);
    run_frames(world, 1);
    size_t size = component_bytes(world);
    char *volatile from = memset(malloc(size), 1, size);
    char *volatile to = memset(malloc(size), 2, size);
    weft_snapshot *snapshot = weft_snapshot_create(world);
    must(snapshot ? WEFT_OK : WEFT_NO_MEMORY);
    double copies[REPEATS];
    double ours[REPEATS];
    for (int turn = 0; turn < 2 * REPEATS; turn++) {
        bool copying = t.alternative ? turn < REPEATS : turn % 2 == 0;
        double start = seconds_now();
        if (copying) {
            memcpy(to, from, size);
        } else {
            must(restoring ? weft_snapshot_restore(snapshot, world) : weft_snapshot_take(snapshot, world));
        }
        (copying ? copies : ours)[t.alternative ? turn % REPEATS : turn / 2] = seconds_now() - start;
    }
    free(from);
    free(to);
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(world);
    return median(ours, REPEATS) / median(copies, REPEATS);
}

double snapshot_over_memcpy(trial t) {
    return over_memcpy(t, false);
}

double restore_over_memcpy(trial t) {
    return over_memcpy(t, true);
}

/* The world grows by a thousand entities a frame. */
double worst_growing_frame_ms(trial t) {
    weft_world *world = populated_world((trial){.entities = 1000, .threads = t.threads}, NOBODY, NULL);
    double worst = 0;
    while (weft_entity_count(world) < t.entities) {
        double start = seconds_now();
        run_frames(world, 1);
        worst = fmax(worst, seconds_now() - start);
    }
    weft_world_destroy(world);
    return worst * 1e3;
}

/* The processor time that the whole process uses while its host sleeps after busy frames. */
double idle_cpu_percent(trial t) {
    weft_world *world = populated_world(t, THINKERS, NULL);
    run_frames(world, 4);
    clock_t before = clock();
    double start = seconds_now();
    nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
    double percent = 100.0 * (double)(clock() - before) / CLOCKS_PER_SEC / (seconds_now() - start);
    weft_world_destroy(world);
    return percent;
}
