/* regions FIGURE N STEPS THREADS runs the flock of examples/regions on the ranks that it is started on. It prints the
 * figure and the checksum. The figures are:
 *
 *     processor, wall                   nanoseconds per bird per step
 *     kilobytes, messages, collectives  for one rank in one step, on average
 *     memory                            megabytes that a rank has allocated at most, on average */
#include "model.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ACROSS = 4 };

static atomic_size_t allocated;
static atomic_size_t most_allocated;

static void *allocate_counted(void *user, size_t size, size_t align) {
    (void)user;
    size_t now = atomic_fetch_add(&allocated, size) + size;
    most_allocated = now > most_allocated ? now : most_allocated;
    return aligned_alloc(align, (size + align - 1) / align * align);
}

static void release_counted(void *user, void *block, size_t size, size_t align) {
    (void)user, (void)align;
    allocated -= size;
    free(block);
}

static double wall_seconds(void) {
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int measure(weft_regions *regions, const char *name, uint32_t birds, long steps) {
    uint64_t failures = !flock_model.populate(regions, birds);
    weft_regions_sum(regions, &failures, 1); /* so the ranks also start together */
    weft_regions_stats before = weft_regions_get_stats(regions);
    double wall = wall_seconds();
    clock_t processor = clock();
    for (long step = 0; failures == 0 && step < steps; step++) {
        failures = weft_regions_step(regions) != WEFT_OK;
    }
    processor = clock() - processor;
    wall = wall_seconds() - wall;
    weft_regions_stats after = weft_regions_get_stats(regions);
    uint64_t sums[] = {after.bytes, after.messages, after.collectives - before.collectives, most_allocated};
    weft_regions_sum(regions, sums, sizeof sums / sizeof *sums);
    uint64_t checksum = model_checksum(&flock_model, regions);

    double ranks = weft_regions_rank_count(regions);
    double turns = (double)birds * (double)steps;
    const struct {
        const char *name;
        double value;
    } figures[] = {
        {"processor", (double)processor / CLOCKS_PER_SEC * 1e9 / turns},
        {"wall", wall * 1e9 / turns},
        {"kilobytes", (double)sums[0] / ranks / (double)steps / 1e3},
        {"messages", (double)sums[1] / ranks / (double)steps},
        {"collectives", (double)sums[2] / ranks / (double)steps},
        {"memory", (double)sums[3] / ranks / 1e6},
    };
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
        if (failures == 0 && weft_regions_rank(regions) == 0 && strcmp(figures[i].name, name) == 0) {
            printf("%.2f %" PRIu64 "\n", figures[i].value, checksum);
        }
    }
    return failures != 0;
}

int main(int argc, char **argv) {
    long birds = argc == 5 ? strtol(argv[2], NULL, 10) : 0;
    long steps = argc == 5 ? strtol(argv[3], NULL, 10) : 0;
    long threads = argc == 5 ? strtol(argv[4], NULL, 10) : 0;
    if (birds < 1 || birds > 100000000 || steps < 1 || threads < 1 || threads > 1024) {
        (void)fprintf(stderr, "usage: regions FIGURE N STEPS THREADS\n");
        return 2;
    }
    char error[256];
    weft_regions_config config = model_grid(&flock_model, (uint32_t)birds, ACROSS);
    config.world.threads = (uint32_t)threads;
    if (strcmp(argv[1], "memory") == 0) {
        config.world.allocator = (weft_allocator){allocate_counted, release_counted, NULL};
    }
    weft_regions *regions = weft_regions_create(flock_model.schema, &config, error, sizeof error);
    int failed = !regions || measure(regions, argv[1], (uint32_t)birds, steps);
    if (failed) {
        (void)fprintf(stderr, "regions: %s\n", regions ? weft_regions_error(regions) : error);
    }
    weft_regions_destroy(regions);
    return failed;
}
