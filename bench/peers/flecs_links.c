/* Flecs's side of links/rules.h: an exclusive relationship. It has no policy that only clears, so removing the pair
 * stands for that too. */
#include "../links/rules.h"

#include <flecs.h>
#include <stdlib.h>

typedef struct linked_world {
    ecs_world_t *world;
    ecs_entity_t relationship;
    ecs_entity_t *targets;
    ecs_entity_t *holders;
    uint32_t target_count;
    uint32_t holder_count;
    uint64_t sum;
} linked_world;

/* A new world gives out consecutive ids, so an entity's number is its distance from the first target. */
static linked_world *link_holders(trial t, uint32_t targets, ecs_entity_t policy) {
    linked_world *w = malloc(sizeof *w);
    ecs_entity_t *entities = calloc((size_t)targets + t.entities, sizeof *entities);
    ecs_world_t *world = ecs_mini();
    *w = (linked_world){world, ecs_new(world), entities, entities + targets, targets, t.entities, 0};
    ecs_add_id(world, w->relationship, EcsExclusive);
    ecs_add_pair(world, w->relationship, EcsOnDeleteTarget, policy);
    for (uint32_t i = 0; i < targets + t.entities; i++) {
        entities[i] = ecs_new(world);
    }
    for (uint32_t i = 0; i < t.entities; i++) {
        ecs_add_pair(world, w->holders[i], w->relationship, w->targets[first_target(i, targets)]);
    }
    return w;
}

static void *few_targets(trial t) {
    return link_holders(t, FEW_TARGETS, EcsRemove);
}

static void *many_targets(trial t) {
    return link_holders(t, t.entities / HOLDERS_PER_TARGET, EcsRemove);
}

static void *many_carriers(trial t) {
    return link_holders(t, t.entities / HOLDERS_PER_TARGET, EcsDelete);
}

static void ask_first(linked_world *w, uint32_t count) {
    ecs_entity_t before = w->targets[0] - 1;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t sum = 0;
        for (ecs_iter_t it = ecs_each_pair(w->world, w->relationship, w->targets[i]); ecs_each_next(&it);) {
            for (int k = 0; k < it.count; k++) {
                sum += it.entities[k] - before;
            }
        }
        w->sum += sum * (i + 1);
    }
}

static void ask_all(void *state, uint32_t frame) {
    (void)frame;
    linked_world *w = state;
    ask_first(w, w->target_count + w->holder_count);
}

static void retarget(void *state, uint32_t frame) {
    linked_world *w = state;
    for (uint32_t i = 0; i < w->holder_count / PERCENT; i++) {
        ecs_add_pair(w->world, w->holders[turned_holder(frame, i, w->holder_count)], w->relationship,
                     w->targets[next_target(frame, i, w->target_count)]);
    }
    ask_first(w, w->target_count);
}

static void destroy_some(void *state, uint32_t frame) {
    const linked_world *w = state;
    for (uint32_t i = 0; i < w->target_count / PERCENT; i++) {
        ecs_delete(w->world, w->targets[doomed_target(frame, i)]);
    }
}

static uint64_t finish_with_sum(void *state) {
    linked_world *w = state;
    uint64_t sum = w->sum;
    ecs_fini(w->world);
    free(w->targets);
    free(w);
    return sum;
}

static uint64_t count_links(void *state) {
    linked_world *w = state;
    w->sum = (uint64_t)ecs_count_id(w->world, ecs_pair(w->relationship, EcsWildcard));
    return finish_with_sum(state);
}

const workload workloads[] = {
    {"holders_few", few_targets, ask_all, finish_with_sum, NULL},
    {"holders_many", many_targets, ask_all, finish_with_sum, NULL},
    {"retarget_few", few_targets, retarget, finish_with_sum, NULL},
    {"retarget_many", many_targets, retarget, finish_with_sum, NULL},
    {"death_clear", many_targets, destroy_some, count_links, NULL},
    {"death_remove", many_targets, destroy_some, count_links, NULL},
    {"death_destroy", many_carriers, destroy_some, count_links, NULL},
    {0},
};
