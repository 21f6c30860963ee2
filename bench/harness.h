/* What every contender shares: the workloads' data and arithmetic, and the interface to the timing in harness.c. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BENCH_DT (1.0F / 64)

typedef struct trial {
    uint32_t entities;
    uint32_t threads;
    bool alternative; /* a peer's second way of writing the workload */
} trial;

/* Either timed frames of a fresh world, or a `measure` of its own kind. */
typedef struct workload {
    const char *name;
    void *(*set_up)(trial);
    void (*run_frame)(void *state, uint32_t frame);
    uint64_t (*finish)(void *state); /* returns the checksum, and frees the state */
    double (*measure)(trial);
} workload;

/* Each contender defines this, ending it with a workload that has no name. */
extern const workload workloads[];

double seconds_now(void);
/* Sorts `values`. */
double median(double *values, size_t count);

static inline uint32_t mix(uint32_t i) {
    i *= 2654435761U;
    i ^= i >> 15;
    i *= 2246822519U;
    return i ^ (i >> 13);
}

/* A velocity's starting value along one axis: `period` is 7, 5 and 3 for x, y and z. */
static inline float start_speed(uint32_t i, int period) {
    int half = period / 2;
    return (float)((int)(i % (uint32_t)period) - half);
}

static inline int32_t start_health(uint32_t i) {
    return (int32_t)(100 + i % 50);
}

static inline int32_t start_lifetime(uint32_t i) {
    return (int32_t)(1 + mix(i) % 20);
}

static inline uint32_t scramble(uint32_t rng) {
    for (int round = 0; round < 200; round++) {
        rng ^= rng << 13;
        rng ^= rng >> 17;
        rng ^= rng << 5;
    }
    return rng;
}

static inline uint64_t position_sum(float x, float y, float z) {
    return 1 + (uint64_t)(512 * ((double)fabsf(x) + (double)fabsf(y) + (double)fabsf(z)));
}

static inline uint64_t velocity_sum(float x) {
    return (uint64_t)(x + 3);
}

#ifdef __cplusplus
}
#endif

#endif
