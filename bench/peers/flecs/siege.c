/* The siege in Flecs, which has no index by value, so arrays find a unit or a leader by its number. Links are handles
 * in components. Deaths are deferred, and each step's births are made in bulk. */
#define main plain_main
#include "../plain/siege.c"
#undef main

#include <flecs.h>

typedef struct Number {
    uint32_t value;
} Number;

typedef struct Health {
    int32_t points;
} Health;

typedef struct Links {
    ecs_entity_t target, leader;
} Links;

typedef struct Strength {
    int32_t total;
} Strength;

static ECS_COMPONENT_DECLARE(Number);
static ECS_COMPONENT_DECLARE(Health);
static ECS_COMPONENT_DECLARE(Links);
static ECS_COMPONENT_DECLARE(Strength);

static uint32_t unit_count, leader_count, tick;
static ecs_entity_t *units, *leaders;

static struct {
    Number *number;
    Health *health;
    Links *links;
    int32_t count;
} fallen;

static void note_fallen(uint32_t i, uint32_t salt) {
    fallen.number[fallen.count] = (Number){i};
    fallen.health[fallen.count] = (Health){100 + (int32_t)(mix(i, salt) % 100)};
    fallen.links[fallen.count++] = (Links){0, leaders[pick(mix(i, salt + 1), leader_count)]};
}

static void raise_fallen(ecs_world_t *world) {
    ecs_bulk_desc_t desc = {.count = fallen.count,
                            .ids = {ecs_id(Number), ecs_id(Health), ecs_id(Links)},
                            .data = (void *[]){fallen.number, fallen.health, fallen.links}};
    const ecs_entity_t *raised = fallen.count != 0 ? ecs_bulk_init(world, &desc) : NULL;
    for (int32_t i = 0; i < fallen.count; i++) {
        units[fallen.number[i].value] = raised[i];
    }
    fallen.count = 0;
}

static void strike(ecs_iter_t *it) {
    const Number *number = ecs_field(it, Number, 0);
    Links *links = ecs_field(it, Links, 1);
    ecs_world_t *world = it->real_world;
    for (int i = 0; i < it->count; i++) {
        if (links[i].target == 0 || !ecs_is_alive(world, links[i].target)) {
            links[i].target = units[pick(mix(number[i].value, 3 * tick + 2), unit_count)];
        }
        int32_t strength = ecs_get(world, links[i].leader, Strength)->total;
        ecs_get_mut(world, links[i].target, Health)->points -= 1 + (number[i].value + tick) % 4 + (strength >> 10);
    }
}

static void bury(ecs_iter_t *it) {
    const Number *number = ecs_field(it, Number, 0);
    const Health *health = ecs_field(it, Health, 1);
    for (int i = 0; i < it->count; i++) {
        if (health[i].points <= 0) {
            ecs_delete(it->world, it->entities[i]);
            note_fallen(number[i].value, 3 * tick + 3);
        }
    }
}

static void dismiss(ecs_iter_t *it) {
    memset(ecs_field(it, Strength, 0), 0, it->count * sizeof(Strength));
}

static void muster(ecs_iter_t *it) {
    const Health *health = ecs_field(it, Health, 0);
    const Links *links = ecs_field(it, Links, 1);
    for (int i = 0; i < it->count; i++) {
        ecs_get_mut(it->real_world, links[i].leader, Strength)->total += health[i].points;
    }
}

static uint32_t number_of(const ecs_world_t *world, ecs_entity_t e) {
    return e != 0 && ecs_is_alive(world, e) ? ecs_get(world, e, Number)->value : unit_count;
}

int main(int argc, char **argv) {
    unit_count = argc > 1 ? atoi(argv[1]) : 2000;
    leader_count = (unit_count + 15) / 16;
    uint32_t steps = argc > 2 ? atoi(argv[2]) : 50;
    if (unit_count < 1 || unit_count > 100000000 || steps < 1) {
        return 2;
    }
    units = zeroed(unit_count, sizeof *units);
    leaders = zeroed(leader_count, sizeof *leaders);
    fallen.number = zeroed(unit_count, sizeof(Number));
    fallen.health = zeroed(unit_count, sizeof(Health));
    fallen.links = zeroed(unit_count, sizeof(Links));

    ecs_world_t *world = ecs_init();
    ECS_COMPONENT_DEFINE(world, Number);
    ECS_COMPONENT_DEFINE(world, Health);
    ECS_COMPONENT_DEFINE(world, Links);
    ECS_COMPONENT_DEFINE(world, Strength);
    ECS_SYSTEM(world, strike, EcsOnUpdate, [in] Number, Links);
    ECS_SYSTEM(world, bury, EcsOnUpdate, [in] Number, [in] Health);
    ECS_SYSTEM(world, dismiss, EcsOnUpdate, [out] Strength);
    ECS_SYSTEM(world, muster, 0, [in] Health, [in] Links);
    for (uint32_t i = 0; i < leader_count; i++) {
        leaders[i] = ecs_new(world);
        ecs_set(world, leaders[i], Number, {i});
        ecs_set(world, leaders[i], Strength, {0});
    }
    for (uint32_t i = 0; i < unit_count; i++) {
        note_fallen(i, 0);
    }
    raise_fallen(world);

    clock_t began = clock();
    for (tick = 0; tick < steps; tick++) {
        ecs_progress(world, 1);
        raise_fallen(world);
        ecs_run(world, ecs_id(muster), 1, NULL);
    }
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;

    uint64_t checksum = 0;
    for (uint32_t i = 0; i < unit_count; i++) {
        const Links *links = ecs_get(world, units[i], Links);
        uint32_t own = mix(i, ecs_get(world, units[i], Health)->points);
        checksum += mix(mix(own, number_of(world, links->leader)), number_of(world, links->target));
    }
    for (uint32_t i = 0; i < leader_count; i++) {
        checksum += mix(i, ecs_get(world, leaders[i], Strength)->total);
    }
    printf("%.2f %" PRIu64 "\n", seconds * 1e9 / unit_count / steps, checksum);
    return ecs_fini(world);
}
