/* Weft's side of rules.h, and what it costs to keep an index up to date. */
#include "bench.h"
#include "rules.h"

#include <stdlib.h>

typedef struct linked_world {
    weft_world *world;
    const weft_component *link;
    weft_entity *targets;
    weft_entity *holders;
    uint32_t target_count;
    uint32_t holder_count;
} linked_world;

/* The first run builds the indexes, as setting up builds the peer's tables. */
static linked_world *link_holders(trial t, uint32_t targets, const weft_component *link) {
    linked_world *w = malloc(sizeof *w);
    weft_entity *entities = calloc((size_t)targets + t.entities, sizeof *entities);
    *w = (linked_world){bench_world_create(&(weft_config){.threads = t.threads}),
                        link,
                        entities,
                        entities + targets,
                        targets,
                        t.entities};
    for (uint32_t i = 0; i < targets; i++) {
        w->targets[i] = weft_entity_create(w->world);
        bench_Listed_set(w->world, w->targets[i]);
    }
    for (uint32_t i = 0; i < t.entities; i++) {
        w->holders[i] = weft_entity_create(w->world);
        weft_component_set(w->world, link, w->holders[i], &w->targets[first_target(i, targets)]);
    }
    weft_system_run(w->world, &bench_ask_targets_system, 0);
    bench_Round_insert(w->world, (bench_Round){.targets = targets});
    return w;
}

static void *few_targets(trial t) {
    return link_holders(t, FEW_TARGETS, &bench_Target_component);
}

static void *many_targets(trial t) {
    return link_holders(t, t.entities / HOLDERS_PER_TARGET, &bench_Target_component);
}

static void *many_aimed_at(trial t) {
    return link_holders(t, t.entities / HOLDERS_PER_TARGET, &bench_Aim_component);
}

static void *many_carriers(trial t) {
    return link_holders(t, t.entities / HOLDERS_PER_TARGET, &bench_Carried_component);
}

static void ask_all(void *state, uint32_t frame) {
    (void)frame;
    weft_system_run(((linked_world *)state)->world, &bench_ask_all_system, 0);
}

static void set_some(const linked_world *w, uint32_t frame) {
    for (uint32_t i = 0; i < w->holder_count / PERCENT; i++) {
        weft_component_set(w->world, w->link, w->holders[turned_holder(frame, i, w->holder_count)],
                           &w->targets[next_target(frame, i, w->target_count)]);
    }
}

static void retarget(void *state, uint32_t frame) {
    set_some(state, frame);
    weft_system_run(((linked_world *)state)->world, &bench_ask_targets_system, 0);
}

static void destroy_some(void *state, uint32_t frame) {
    const linked_world *w = state;
    for (uint32_t i = 0; i < w->target_count / PERCENT; i++) {
        weft_entity_destroy(w->world, w->targets[doomed_target(frame, i)]);
    }
}

static uint64_t finish_with_sum(void *state) {
    linked_world *w = state;
    uint64_t sum = bench_Round_read(w->world)->sum;
    weft_world_destroy(w->world);
    free(w->targets);
    free(w);
    return sum;
}

static uint64_t count_links(void *state) {
    const linked_world *w = state;
    uint64_t count = 0;
    for (uint32_t i = 0; i < w->holder_count; i++) {
        weft_entity target;
        count += weft_component_get(w->world, w->link, w->holders[i], &target) && !weft_entity_is_null(target);
    }
    finish_with_sum(state);
    return count;
}

static void read_column(weft_world *world) {
    uint64_t sum = 0;
    WEFT_EACH_BATCH(bench_column, batch, world) {
        for (size_t i = 0; i < batch.count; i++) {
            sum += batch.plain[i].who.index;
        }
    }
    bench_Round_resource(world)->sum += sum;
}

/* The time to bring an index up to date after 1% of its keys have changed, over that of adding up the column. The keys
 * change by `_set`, or in the alternative by a system that could write every row. */
static double upkeep(trial t, uint32_t targets) {
    enum { TURNS = 41 };
    linked_world *w = link_holders(t, targets, &bench_Plain_component);
    double upkeeps[TURNS];
    double reads[TURNS];
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        bench_Round_resource(w->world)->frame = turn;
        if (t.alternative) {
            weft_system_run(w->world, &bench_turn_system, 0);
        } else {
            set_some(w, turn);
        }
        double start = seconds_now();
        weft_system_run(w->world, &bench_glance_system, 0);
        double middle = seconds_now();
        read_column(w->world);
        upkeeps[turn] = middle - start;
        reads[turn] = seconds_now() - middle;
    }
    finish_with_sum(w);
    return median(upkeeps, TURNS) / median(reads, TURNS);
}

static double upkeep_of_few(trial t) {
    return upkeep(t, FEW_TARGETS);
}

static double upkeep_of_many(trial t) {
    return upkeep(t, t.entities / HOLDERS_PER_TARGET);
}

const workload workloads[] = {
    {"holders_few", few_targets, ask_all, finish_with_sum, NULL},
    {"holders_many", many_targets, ask_all, finish_with_sum, NULL},
    {"retarget_few", few_targets, retarget, finish_with_sum, NULL},
    {"retarget_many", many_targets, retarget, finish_with_sum, NULL},
    {"death_clear", many_targets, destroy_some, count_links, NULL},
    {"death_remove", many_aimed_at, destroy_some, count_links, NULL},
    {"death_destroy", many_carriers, destroy_some, count_links, NULL},
    {"upkeep_few", NULL, NULL, NULL, upkeep_of_few},
    {"upkeep_many", NULL, NULL, NULL, upkeep_of_many},
    {0},
};
