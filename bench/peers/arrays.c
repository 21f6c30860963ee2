/* No ECS at all: an array of structs per component per archetype, and a `restrict` loop per system.
 * It has no handles, so it sits out the workloads that create, destroy or change entities. */
#include "components.h"

#include <stdlib.h>

typedef struct Target {
    uint32_t index;
    int32_t seen;
} Target;

typedef struct archetype {
    size_t count;
    Position *position;
    Velocity *velocity;
    Health *health;
    Damage *damage;
    Sprite *sprite;
    Brain *brain;
    Target *target;
} archetype;

typedef struct arrays {
    size_t count;
    archetype all[1024];
} arrays;

enum { MOVES = 1, FIGHTS = 2, THINKS = 4, AIMS = 8 };

static void *column(bool wanted, size_t count, size_t size) {
    return wanted ? aligned_alloc(64, (count * size + 63) / 64 * 64) : NULL;
}

static void append(archetype *a, size_t capacity, unsigned parts, uint32_t i) {
    if (a->count == 0) {
        *a = (archetype){.position = column(parts & MOVES, capacity, sizeof(Position)),
                         .velocity = column(parts & MOVES, capacity, sizeof(Velocity)),
                         .health = column(parts & (FIGHTS | AIMS), capacity, sizeof(Health)),
                         .damage = column(parts & FIGHTS, capacity, sizeof(Damage)),
                         .sprite = column(parts & FIGHTS, capacity, sizeof(Sprite)),
                         .brain = column(parts & THINKS, capacity, sizeof(Brain)),
                         .target = column(parts & AIMS, capacity, sizeof(Target))};
    }
    size_t row = a->count++;
    if (a->position) {
        a->position[row] = (Position){0};
        a->velocity[row] = velocity_of(i);
    }
    if (a->health) {
        a->health[row] = health_of(i);
    }
    if (a->damage) {
        a->damage[row] = damage_of(i);
        a->sprite[row] = (Sprite){0};
    }
    if (a->brain) {
        a->brain[row] = (Brain){i + 1, 0};
    }
    if (a->target) {
        a->target[row] = (Target){mix(i) % (uint32_t)capacity, 0};
    }
}

static arrays *spread(trial t, uint32_t count, unsigned parts) {
    arrays *world = calloc(1, sizeof *world);
    world->count = count;
    for (uint32_t i = 0; i < t.entities; i++) {
        append(&world->all[i % count], (t.entities + count - 1) / count, parts, i);
    }
    return world;
}

static void *set_up_iterate(trial t) {
    return spread(t, 1, MOVES);
}

static void *set_up_fragmented(trial t) {
    return spread(t, 1024, MOVES);
}

static void *set_up_lookup(trial t) {
    return spread(t, 1, MOVES | AIMS);
}

static void *set_up_heavy(trial t) {
    return spread(t, 1, THINKS);
}

static void *set_up_frame(trial t) {
    arrays *world = calloc(1, sizeof *world);
    world->count = 4;
    for (uint32_t i = 0; i < t.entities; i++) {
        unsigned parts = MOVES | (i % 2 == 0 ? FIGHTS : 0U) | (i % 3 == 0 ? THINKS : 0U);
        append(&world->all[parts / 2], t.entities / 3 + 2, parts, i);
    }
    return world;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): its arguments are types */
/* Defines a system: a loop over two columns, or one that is named twice, and its walk over the archetypes that have
 * both. */
#define SYSTEM(name, First, first, Second, second, statement)                                                          \
    __attribute__((noinline)) static void name##_rows(First *restrict a, const Second *restrict b, size_t count) {     \
        (void)b;                                                                                                       \
        for (size_t i = 0; i < count; i++) {                                                                           \
            statement;                                                                                                 \
        }                                                                                                              \
    }                                                                                                                  \
    static void name(void *state, uint32_t frame) {                                                                    \
        (void)frame;                                                                                                   \
        const arrays *world = state;                                                                                   \
        for (const archetype *at = world->all; at < world->all + world->count; at++) {                                 \
            if (at->first && at->second) {                                                                             \
                name##_rows(at->first, (void *)at->first != at->second ? at->second : NULL, at->count);                \
            }                                                                                                          \
        }                                                                                                              \
    }

SYSTEM(fall_all, Velocity, velocity, Velocity, velocity, fall(&a[i]))
SYSTEM(move_all, Position, position, Velocity, velocity, advance(&a[i], &b[i], BENCH_DT))
SYSTEM(bounce_all, Velocity, velocity, Position, position, bounce(&a[i], &b[i]))
SYSTEM(think_all, Brain, brain, Brain, brain, think(&a[i], BENCH_DT))
SYSTEM(hurt_all, Health, health, Damage, damage, hurt(&a[i], &b[i]))
SYSTEM(revive_all, Health, health, Health, health, revive(&a[i]))
SYSTEM(draw_all, Sprite, sprite, Health, health, draw(&a[i], &b[i]))
SYSTEM(look_all, Target, target, Health, health, a[i].seen += b[a[i].index].hp)
SYSTEM(ponder_all, Brain, brain, Brain, brain, a[i].rng = scramble(a[i].rng))
/* NOLINTEND(bugprone-macro-parentheses) */

static void run_seven(void *state, uint32_t frame) {
    fall_all(state, frame);
    move_all(state, frame);
    bounce_all(state, frame);
    think_all(state, frame);
    hurt_all(state, frame);
    revive_all(state, frame);
    draw_all(state, frame);
}

static uint64_t row_sum(const archetype *a, size_t i) {
    return (a->position ? position_sum(a->position[i].x, a->position[i].y, a->position[i].z) : 0) +
           (a->velocity ? velocity_sum(a->velocity[i].x) : 0) + (a->health ? (uint64_t)a->health[i].hp : 0) +
           (a->sprite ? (uint64_t)a->sprite[i].glyph : 0) + (a->brain ? a->brain[i].rng : 0) +
           (a->target ? (uint64_t)a->target[i].seen : 0);
}

static uint64_t finish(void *state) {
    arrays *world = state;
    uint64_t sum = 0;
    for (archetype *a = world->all; a < world->all + world->count; a++) {
        for (size_t i = 0; i < a->count; i++) {
            sum += row_sum(a, i);
        }
        void *columns[] = {a->position, a->velocity, a->health, a->damage, a->sprite, a->brain, a->target};
        for (size_t c = 0; c < sizeof columns / sizeof *columns; c++) {
            free(columns[c]);
        }
    }
    free(world);
    return sum;
}

const workload workloads[] = {
    {"iterate", set_up_iterate, move_all, finish, NULL},       {"frame", set_up_frame, run_seven, finish, NULL},
    {"fragmented", set_up_fragmented, move_all, finish, NULL}, {"lookup", set_up_lookup, look_all, finish, NULL},
    {"heavy", set_up_heavy, ponder_all, finish, NULL},         {0},
};
