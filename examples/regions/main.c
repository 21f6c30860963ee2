/* Runs the flock and the herd in regions, on any number of ranks. Only rank 0 prints. */
#include "model.h"
#include "weft.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPORTS = 5, MOST_AGENTS = 100000000, MOST_STEPS = 1000000000 };

typedef struct options {
    const model *only;
    uint32_t agents;
    uint32_t steps;
    uint32_t across;
    const char *checkpoint;
} options;

static bool read_number(const char *text, uint32_t most, uint32_t *out) {
    char *end = NULL;
    long long number = text ? strtoll(text, &end, 10) : 0;
    *out = (uint32_t)number;
    return number >= 1 && number <= most && *end == 0;
}

static bool read_options(char **words, options *o) {
    bool ok = true;
    for (int numbers = 0; ok && *words; words++) {
        if (strcmp(*words, "flock") == 0 || strcmp(*words, "herd") == 0) {
            o->only = **words == 'f' ? &flock_model : &herd_model;
        } else if (strcmp(*words, "--across") == 0) {
            ok = read_number(*++words, 1024, &o->across);
        } else if (strcmp(*words, "--checkpoint") == 0) {
            ok = (o->checkpoint = *++words) != NULL;
        } else {
            numbers++;
            ok = numbers == 1 ? read_number(*words, MOST_AGENTS, &o->agents)
                              : numbers == 2 && read_number(*words, MOST_STEPS, &o->steps);
        }
    }
    uint64_t cells = ok ? (uint64_t)herd_model.side(o->agents) * herd_model.side(o->agents) : 0;
    bool has_enough_ids = o->only == &flock_model || (o->steps + 1) * cells < UINT32_MAX;
    return ok && has_enough_ids && (o->only || !o->checkpoint);
}

/* All the ranks fail alike, so one speaks for them. */
static void complain(const char *text) {
    if (weft_regions_rank(NULL) == 0) {
        (void)fprintf(stderr, "regions: %s\n", text);
    }
}

/* A rank may have no region, so rank 0 tells the others. */
static uint64_t steps_done(weft_regions *regions) {
    uint64_t tick = weft_regions_rank(regions) == 0 ? weft_world_time(weft_regions_at(regions, 0)->world).tick : 0;
    weft_regions_sum(regions, &tick, 1);
    return tick;
}

static void report(const model *m, weft_regions *regions, uint64_t step, uint32_t steps) {
    uint64_t agents = 0;
    for (size_t i = 0; i < weft_regions_count(regions); i++) {
        agents += weft_entity_count(weft_regions_at(regions, i)->world);
    }
    weft_regions_sum(regions, &agents, 1);
    if (weft_regions_rank(regions) == 0) {
        printf("%s: step %" PRIu64 " of %" PRIu32 ", %" PRIu64 " agents\n", m->name, step, steps, agents);
        (void)fflush(stdout);
    }
}

/* Resumes from the checkpoint if there is one. Returns the cause of a failure, or NULL. */
static const char *begin(const model *m, weft_regions *regions, const options *o) {
    weft_status status = o->checkpoint ? weft_regions_load(regions, o->checkpoint, NULL) : WEFT_NOT_FOUND;
    if (status != WEFT_NOT_FOUND) {
        return status == WEFT_OK ? NULL : weft_regions_error(regions);
    }
    uint64_t failures = !m->populate(regions, o->agents);
    weft_regions_sum(regions, &failures, 1);
    return failures == 0 ? NULL : "no memory for the agents";
}

static const char *simulate(const model *m, weft_regions *regions, const options *o) {
    uint32_t between_reports = (o->steps + REPORTS - 1) / REPORTS;
    for (uint64_t step = steps_done(regions) + 1; step <= o->steps; step++) {
        if (weft_regions_step(regions) != WEFT_OK) {
            return weft_regions_error(regions);
        }
        if (step % between_reports != 0 && step != o->steps) {
            continue;
        }
        if (weft_regions_balance(regions, NULL, NULL) != WEFT_OK ||
            (o->checkpoint && weft_regions_save(regions, o->checkpoint, NULL) != WEFT_OK)) {
            return weft_regions_error(regions);
        }
        report(m, regions, step, o->steps);
    }
    return NULL;
}

/* Adds the model's last state to `hash`. */
static bool run(const model *m, const options *o, uint64_t *hash) {
    char error[256];
    weft_regions_config config = model_grid(m, o->agents, o->across);
    weft_regions *regions = weft_regions_create(m->schema, &config, error, sizeof error);
    if (!regions) {
        complain(error);
        return false;
    }
    const char *failure = begin(m, regions, o);
    failure = failure ? failure : simulate(m, regions, o);
    uint64_t checksum = model_checksum(m, regions);
    *hash += weft_regions_hash(regions);
    if (failure) {
        complain(failure);
    } else if (weft_regions_rank(regions) == 0) {
        printf("%s: checksum %" PRIu64 "\n", m->name, checksum);
    }
    weft_regions_destroy(regions);
    return !failure;
}

int main(int argc, char **argv) {
    options o = {.agents = 10000, .steps = 500, .across = 4};
    if (argc < 1 || !read_options(argv + 1, &o)) {
        complain("the arguments are [flock|herd] [AGENTS [STEPS]] [--across REGIONS] [--checkpoint FOLDER]\n"
                 "A checkpoint is of one model. The herd's AGENTS times STEPS must stay below two billion.");
        return 2;
    }
    uint64_t hash = 0;
    bool ok = (o.only == &herd_model || run(&flock_model, &o, &hash)) &&
              (o.only == &flock_model || run(&herd_model, &o, &hash));
    if (ok && weft_regions_rank(NULL) == 0) {
        printf("hash %016" PRIx64 "\n", hash);
    }
    return !ok;
}
