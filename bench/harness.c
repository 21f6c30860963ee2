/* The main of every contender: `PROGRAM WORKLOAD ENTITIES FRAMES THREADS [alternative]` prints a figure and a checksum.
 * A timed figure is nanoseconds per entity per frame, over the first frames of a fresh world. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's own switch */
#include "harness.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Small worlds are timed again and again, for this long or this often. A large one is timed once, since the next would
 * find pages already mapped, or not, at the whim of malloc. */
#define ENOUGH_SECONDS 0.03
enum { MOST_REPEATS = 301, LARGE_WORLD = 1000000 };

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count / 2];
}

static void time_workload(const workload *w, trial t, uint32_t frames) {
    double times[MOST_REPEATS];
    size_t count = 0;
    uint64_t checksum = 0;
    bool steady = true;
    double end = seconds_now() + ENOUGH_SECONDS;
    while (count == 0 || (t.entities < LARGE_WORLD && count < MOST_REPEATS && seconds_now() < end)) {
        void *state = w->set_up(t);
        double start = seconds_now();
        for (uint32_t frame = 0; frame < frames; frame++) {
            w->run_frame(state, frame);
        }
        times[count] = (seconds_now() - start) * 1e9 / t.entities / frames;
        uint64_t sum = w->finish(state);
        steady = steady && (count == 0 || sum == checksum);
        count++;
        checksum = sum;
    }
    printf("%.6g %" PRIu64 "\n", median(times, count), steady ? checksum : 0);
}

static uint32_t number(const char *text) {
    return (uint32_t)strtoul(text, NULL, 10);
}

int main(int argc, char **argv) {
    const workload *w = workloads;
    while (argc >= 5 && w->name && strcmp(w->name, argv[1]) != 0) {
        w++;
    }
    if (argc < 5 || !w->name) {
        (void)fprintf(stderr, "usage: %s WORKLOAD ENTITIES FRAMES THREADS [alternative]\n", argv[0]);
        return 2;
    }
    trial t = {.entities = number(argv[2]), .threads = number(argv[4]), .alternative = argc > 5};
    if (w->measure) {
        printf("%.6g 0\n", w->measure(t));
    } else {
        time_workload(w, t, number(argv[3]));
    }
    return 0;
}
