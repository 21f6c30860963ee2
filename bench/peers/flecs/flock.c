/* The flock in Flecs, which has no spatial index. Its birds are entities, and each step they are copied into the plain
 * file's cell list and steered by its vectorised scan. */
#define main plain_main
#include "../plain/flock.c"
#undef main

#include <flecs.h>

typedef struct Position {
    int32_t x, y;
} Position;

typedef struct Velocity {
    int32_t x, y;
} Velocity;

typedef struct Bird {
    int32_t id;
    int32_t place; /* its cell, and then its place in the list */
} Bird;

static int32_t bird_count;
static int32_t side = 3; /* in cells */
static uint32_t step;
static birds list;
static int32_t *starts;
static int32_t *steered[2];

static void move(ecs_iter_t *it) {
    Position *restrict position = ecs_field(it, Position, 0);
    const Velocity *restrict velocity = ecs_field(it, Velocity, 1);
    Bird *restrict bird = ecs_field(it, Bird, 2);
    for (int i = 0, count = it->count, cells = side; i < count; i++) {
        position[i].x = wrap(position[i].x + velocity[i].x, cells * R);
        position[i].y = wrap(position[i].y + velocity[i].y, cells * R);
        bird[i].place = position[i].y / R * cells + position[i].x / R;
    }
    for (int i = 0, count = it->count; i < count; i++) {
        starts[bird[i].place + 2]++;
    }
}

static void sum_cells(ecs_iter_t *it) {
    (void)it;
    for (int32_t k = 2, end = side * side + 2; k < end; k++) {
        starts[k] += starts[k - 1];
    }
}

static void fill_cells(ecs_iter_t *it) {
    const Position *position = ecs_field(it, Position, 0);
    const Velocity *velocity = ecs_field(it, Velocity, 1);
    Bird *bird = ecs_field(it, Bird, 2);
    for (int i = 0, count = it->count; i < count; i++) {
        int32_t to = bird[i].place = starts[bird[i].place + 1]++;
        list.x[to] = position[i].x;
        list.y[to] = position[i].y;
        list.vx[to] = velocity[i].x;
        list.vy[to] = velocity[i].y;
        list.id[to] = bird[i].id;
    }
}

static void steer_cells(ecs_iter_t *it) {
    (void)it;
    steer(list, steered[0], steered[1], bird_count, side, starts, step++);
    memset(starts, 0, (size_t)(side * side + 2) * sizeof *starts);
}

static void turn(ecs_iter_t *it) {
    Velocity *restrict velocity = ecs_field(it, Velocity, 0);
    const Bird *restrict bird = ecs_field(it, Bird, 1);
    for (int i = 0, count = it->count; i < count; i++) {
        velocity[i] = (Velocity){steered[0][bird[i].place], steered[1][bird[i].place]};
    }
}

int main(int argc, char **argv) {
    bird_count = argc > 1 ? atoi(argv[1]) : 2000;
    int32_t steps = argc > 2 ? atoi(argv[2]) : 20;
    if (bird_count < 1 || bird_count > 100000000 || steps < 1) {
        return 2;
    }
    while (10 * side * side < 3 * bird_count) {
        side++;
    }
    list = birds_make(bird_count);
    starts = column(side * side + 2);
    steered[0] = column(bird_count);
    steered[1] = column(bird_count);

    ecs_world_t *world = ecs_init();
    ECS_COMPONENT(world, Position);
    ECS_COMPONENT(world, Velocity);
    ECS_COMPONENT(world, Bird);
    ECS_SYSTEM(world, move, EcsOnUpdate, Position, [in] Velocity, Bird);
    ECS_SYSTEM(world, sum_cells, EcsOnUpdate, 0);
    ECS_SYSTEM(world, fill_cells, EcsOnUpdate, [in] Position, [in] Velocity, Bird);
    ECS_SYSTEM(world, steer_cells, EcsOnUpdate, 0);
    ECS_SYSTEM(world, turn, EcsOnUpdate, [out] Velocity, [in] Bird);
    for (int32_t i = 0; i < bird_count; i++) {
        ecs_entity_t e = ecs_new(world);
        ecs_set(world, e, Position, {mix(i, 0) % (side * R), mix(i, 1) % (side * R)});
        ecs_set(world, e, Velocity, {(int32_t)(mix(i, 2) % 65) - TOP, (int32_t)(mix(i, 3) % 65) - TOP});
        ecs_set(world, e, Bird, {i, 0});
    }

    clock_t began = clock();
    for (int32_t t = 0; t < steps; t++) {
        ecs_progress(world, 1);
    }
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;

    uint64_t checksum = 0;
    for (ecs_iter_t it = ecs_each(world, Bird); ecs_each_next(&it);) {
        for (int i = 0; i < it.count; i++) {
            const Position *p = ecs_get(world, it.entities[i], Position);
            const Velocity *v = ecs_get(world, it.entities[i], Velocity);
            checksum += mix(mix(mix(mix(ecs_field(&it, Bird, 0)[i].id, p->x), p->y), v->x), v->y);
        }
    }
    printf("%.2f %" PRIu64 "\n", seconds * 1e9 / bird_count / steps, checksum);
    return ecs_fini(world);
}
