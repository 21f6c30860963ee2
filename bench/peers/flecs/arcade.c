/* The arcade in Flecs, with a world for each game. The worlds are Flecs's smallest, without add-ons, so the host runs
 * cached queries in place of a pipeline. Deaths under a query are deferred. */
#define main plain_main
#include "../plain/arcade.c"
#undef main

#include <flecs.h>

typedef struct Position {
    int16_t x, y;
} Position;

typedef struct Rock {
    int16_t vx, vy, number;
} Rock;

static ECS_COMPONENT_DECLARE(Position);
static ECS_COMPONENT_DECLARE(Rock);
static ECS_TAG_DECLARE(Shot);

typedef struct arcade {
    ecs_world_t *world;
    ecs_query_t *rocks, *shots;
    ecs_entity_t ship;
    int age, rocks_left;
} arcade;

static int touches(Position a, Position b) {
    return close_by(a.x, b.x) & close_by(a.y, b.y);
}

static void begin_episode(arcade *a, uint32_t w, uint32_t salt) {
    game start;
    begin(&start, w, salt);
    ecs_delete_with(a->world, ecs_id(Rock));
    ecs_delete_with(a->world, Shot);
    for (int16_t k = 0; k < ROCKS; k++) {
        ecs_insert(a->world, ecs_value(Position, {start.x[k], start.y[k]}),
                   ecs_value(Rock, {start.vx[k], start.vy[k], k}));
    }
    ecs_set(a->world, a->ship, Position, {start.ship, 0});
    a->age = 0;
    a->rocks_left = ROCKS;
}

static void open_arcade(arcade *a, uint32_t w) {
    ecs_world_t *world = a->world = ecs_mini();
    ECS_COMPONENT_DEFINE(world, Position);
    ECS_COMPONENT_DEFINE(world, Rock);
    ECS_TAG_DEFINE(world, Shot);
    a->rocks = ecs_query(world, {.terms = {{ecs_id(Position)}, {ecs_id(Rock)}}, .cache_kind = EcsQueryCacheAuto});
    a->shots = ecs_query(world, {.terms = {{ecs_id(Position)}, {Shot}}, .cache_kind = EcsQueryCacheAuto});
    a->ship = ecs_new(world);
    begin_episode(a, w, 0);
}

static void fly(arcade *a) {
    ecs_iter_t rocks = ecs_query_iter(a->world, a->rocks);
    Position *rock = NULL;
    const ecs_entity_t *rock_entities = NULL;
    int rock_count = 0;
    while (ecs_query_next(&rocks)) { /* they are all in one table */
        const Rock *course = ecs_field(&rocks, Rock, 1);
        rock = ecs_field(&rocks, Position, 0);
        rock_entities = rocks.entities;
        rock_count = rocks.count;
        for (int k = 0; k < rock_count; k++) {
            rock[k] = (Position){(rock[k].x + course[k].vx) & MASK, (rock[k].y + course[k].vy) & MASK};
        }
    }
    ecs_defer_begin(a->world);
    for (ecs_iter_t shots = ecs_query_iter(a->world, a->shots); ecs_query_next(&shots);) {
        Position *shot = ecs_field(&shots, Position, 0);
        for (int s = 0; s < shots.count; s++) {
            shot[s].y += 24;
            bool spent = shot[s].y > 768;
            for (int k = 0; shot[s].y <= 768 && k < rock_count; k++) {
                if (touches(shot[s], rock[k])) {
                    ecs_delete(a->world, rock_entities[k]);
                    spent = true;
                }
            }
            if (spent) {
                ecs_delete(a->world, shots.entities[s]);
            }
        }
    }
    ecs_defer_end(a->world);
}

/* Returns how many rocks there are, and notes whether one touches the ship. */
static int observe(const arcade *a, float *seen, int *crashed) {
    Position ship = *ecs_get(a->world, a->ship, Position);
    int count = 0;
    seen[0] = ship.x;
    seen[1] = (float)ecs_count_id(a->world, Shot);
    for (int j = 4; j < SEEN; j++) {
        seen[j] = -1;
    }
    for (ecs_iter_t rocks = ecs_query_iter(a->world, a->rocks); ecs_query_next(&rocks); count += rocks.count) {
        const Position *at = ecs_field(&rocks, Position, 0);
        const Rock *rock = ecs_field(&rocks, Rock, 1);
        for (int k = 0; k < rocks.count; k++) {
            seen[4 + rock[k].number] = at[k].x;
            seen[4 + ROCKS + rock[k].number] = at[k].y;
            *crashed |= touches(ship, at[k]);
        }
    }
    return count;
}

static void step_arcade(arcade *a, uint32_t w, uint32_t t, float *seen) {
    uint32_t action = mix(w, 2 * t + 1);
    Position *ship = ecs_get_mut(a->world, a->ship, Position);
    int16_t x = ship->x = (ship->x + 8 * ((int)(action % 3) - 1)) & MASK;
    if ((action >> 8 & 1) && a->age % 4 == 0) {
        ecs_insert(a->world, ecs_value(Position, {x, -24}), {Shot, NULL});
    }
    fly(a);
    int done = ++a->age == LIFETIME;
    int left = observe(a, seen, &done);
    seen[2] = (float)(a->rocks_left - left);
    seen[3] = (float)done;
    a->rocks_left = left;
    if (done) {
        begin_episode(a, w, 2 * t + 2);
        observe(a, seen, &done);
    }
}

int main(int argc, char **argv) {
    uint32_t n = argc > 1 ? atoi(argv[1]) : 64, steps = argc > 2 ? atoi(argv[2]) : 300;
    if (n < 1 || n > 10000 || steps < 1) {
        return 2;
    }
    arcade *arcades = calloc(n, sizeof *arcades);
    float *seen = calloc((size_t)n * SEEN, sizeof *seen);
    if (!arcades || !seen) {
        return 1;
    }
    for (uint32_t w = 0; w < n; w++) {
        open_arcade(&arcades[w], w);
    }
    uint64_t checksum = 0;
    clock_t spent = 0;
    for (uint32_t t = 0; t < steps; t++) {
        clock_t began = clock();
        for (uint32_t w = 0; w < n; w++) {
            step_arcade(&arcades[w], w, t, seen + (size_t)w * SEEN);
        }
        spent += clock() - began;
        checksum *= 31;
        for (size_t j = 0; j < (size_t)n * SEEN; j++) {
            checksum += (uint64_t)(seen[j] + 1) * (j + 1);
        }
    }
    printf("%.2f %" PRIu64 "\n", (double)spent / CLOCKS_PER_SEC * 1e9 / n / steps, checksum);
    return 0; /* ending thousands of worlds takes longer than their steps did */
}
