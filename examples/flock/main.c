/* A flock of any size, in a window or without one, and what each system costs. */
#include "flock.h"
#include "weft/inspector.h"
#include "window.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SQUARE_METRES_PER_BIRD = 3, BIRDS_PER_HAWK = 2000 };

static const char USAGE[] =
    "usage: flock [BIRDS] [--headless STEPS] [--threads COUNT] [--no-times]\n"
    "BIRDS is 10000 unless given, and at most 10000000. All cores are used unless COUNT is given.\n";

typedef struct options {
    uint32_t birds;
    uint32_t steps; /* zero opens a window */
    uint32_t threads;
    bool no_times;
} options;

static bool parse_count(const char *text, uint32_t most, uint32_t *out) {
    char *end = NULL;
    long long count = text ? strtoll(text, &end, 10) : 0;
    if (count < 1 || count > most || *end != 0) {
        fprintf(stderr, "flock: expected a number from 1 to %" PRIu32 ", not '%s'\n%s", most, text ? text : "", USAGE);
        return false;
    }
    *out = (uint32_t)count;
    return true;
}

static bool parse_options(char **words, options *chosen) {
    bool ok = true;
    for (; ok && *words; words++) {
        if (strcmp(*words, "--headless") == 0) {
            ok = parse_count(*++words, UINT32_MAX, &chosen->steps);
        } else if (strcmp(*words, "--threads") == 0) {
            ok = parse_count(*++words, 256, &chosen->threads);
        } else if (strcmp(*words, "--no-times") == 0) {
            chosen->no_times = true;
        } else {
            ok = parse_count(*words, 10000000, &chosen->birds);
        }
    }
    return ok;
}

static flock_Velocity random_velocity(weft_math_Random *random, float speed) {
    weft_math_Vec2 way = weft_random_direction(random);
    return (flock_Velocity){way.x * speed, way.y * speed};
}

/* The sky grows with the flock, so that a bird has as many neighbours at any size. */
static bool populate(weft_world *world, uint32_t birds) {
    float unit = sqrtf((float)birds * SQUARE_METRES_PER_BIRD / (16 * 9));
    weft_math_Rect sky = weft_rect_around(weft_vec2(0, 0), weft_vec2(8 * unit, 4.5F * unit));
    flock_Sky_resource(world)->size = weft_rect_size(sky);

    weft_math_Random random = weft_random(1);
    bool ok = flock_Bird_reserve(world, birds) == WEFT_OK;
    flock_Bird bird = flock_Bird_default();
    for (uint32_t i = 0; ok && i < birds; i++) {
        bird.position.at = weft_random_in_rect(&random, sky);
        bird.velocity = random_velocity(&random, flock_Temper_read(world)->cruise);
        ok = !weft_entity_is_null(flock_Bird_spawn(world, &bird));
    }
    flock_Hawk hawk = flock_Hawk_default();
    for (uint32_t i = 0; ok && i <= birds / BIRDS_PER_HAWK; i++) {
        hawk.position.at = weft_random_in_rect(&random, sky);
        hawk.velocity = random_velocity(&random, FLOCK_HAWK_SPEED);
        hawk.whim.random = weft_random(weft_random_bits(&random));
        ok = !weft_entity_is_null(flock_Hawk_spawn(world, &hawk));
    }
    return ok;
}

/* Agreement is the mean cosine between neighbours' headings: 0 in a crowd, 1 in a flock. */
static weft_status describe(weft_world *world) {
    flock_mates_index_handle mates;
    weft_status status = flock_mates_view(world, &mates);
    if (status != WEFT_OK) {
        return status;
    }
    double pairs = 0;
    double agreement = 0;
    WEFT_EACH(flock_birds, bird, world) {
        weft_math_Vec2 way = weft_vec2_normalize(weft_vec2(*bird.velocity.x, *bird.velocity.y));
        WEFT_EACH_WITHIN(flock_mates, mate, mates, FLOCK_SIGHT, bird.position->at.x, bird.position->at.y) {
            if (!weft_entity_equal(mate.entity, bird.entity)) {
                weft_math_Vec2 other_way = weft_vec2_normalize(weft_vec2(mate.velocity->x, mate.velocity->y));
                agreement += (double)weft_vec2_dot(way, other_way);
                pairs++;
            }
        }
    }
    size_t birds = flock_birds_count(world);
    printf("step %" PRIu64 ": %zu birds, %.3f neighbours each, agreement %.4f\n", weft_world_time(world).tick, birds,
           pairs / (double)birds, pairs > 0 ? agreement / pairs : 0);
    return WEFT_OK;
}

static double seconds_now(void) {
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool fly_headless(weft_world *world, options chosen) {
    weft_inspector *inspector = weft_inspector_attach(world, &(weft_inspector_options){.frames_per_second = 60});
    double seconds = 0;
    for (uint32_t step = 1; step <= chosen.steps; step++) {
        weft_inspector_poll(inspector);
        double began = seconds_now();
        weft_status status = weft_step(world);
        seconds += seconds_now() - began;
        if (status == WEFT_OK && (step == 1 || step == chosen.steps)) {
            status = describe(world);
        }
        if (status != WEFT_OK) {
            fprintf(stderr, "flock: %s\n", weft_status_text(status));
            return false;
        }
    }
    if (!chosen.no_times) {
        printf("%.3f ms a step\n", seconds * 1000 / chosen.steps);
    }
    return true;
}

/* Leaves out the systems that had next to nothing to do. */
static void print_times(const weft_world *world) {
    double steps = (double)weft_world_time(world).tick;
    printf("%-32s ms a step, summed over threads\n", "system");
    for (size_t i = 0; steps > 0 && weft_system_at(world, i); i++) {
        weft_label label = weft_system_label(weft_system_at(world, i));
        double each = weft_system_get_stats(world, weft_system_at(world, i)).seconds * 1000 / steps;
        if (each >= 0.005) {
            printf("%-16s%-16s%9.3f\n", label.module, label.name, each);
        }
    }
}

int main(int argc, char **argv) {
    options chosen = {.birds = 10000};
    if (argc > 1 && !parse_options(argv + 1, &chosen)) {
        return 2;
    }
    weft_world *world = flock_world_create(&(weft_config){.threads = chosen.threads});
    bool ok = world && populate(world, chosen.birds) && (chosen.no_times || weft_profile_start(world, NULL) == WEFT_OK);
    if (!ok) {
        fprintf(stderr, "flock: no memory for %" PRIu32 " birds\n", chosen.birds);
    }
    ok = ok && (chosen.steps != 0 ? fly_headless(world, chosen) : fly_in_window(world));
    if (ok && !chosen.no_times) {
        print_times(world);
    }
    weft_world_destroy(world);
    return ok ? 0 : 1;
}
