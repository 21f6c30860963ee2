/* Flecs, through its C API: cached queries in systems under ecs_progress, with `restrict` columns.
 * The alternative spawns from an immediate system straight into the final table, looks up through cached references,
 * and makes a component that comes and goes non-fragmenting. */
#include "components.h"

#include <flecs.h>
#include <stdlib.h>

typedef struct Target {
    ecs_entity_t entity;
    int32_t seen;
} Target;

typedef struct Link {
    ecs_ref_t health;
} Link;

static ECS_COMPONENT_DECLARE(Position);
static ECS_COMPONENT_DECLARE(Velocity);
static ECS_COMPONENT_DECLARE(Health);
static ECS_COMPONENT_DECLARE(Damage);
static ECS_COMPONENT_DECLARE(Sprite);
static ECS_COMPONENT_DECLARE(Brain);
static ECS_COMPONENT_DECLARE(Lifetime);
static ECS_COMPONENT_DECLARE(Key);
static ECS_COMPONENT_DECLARE(Target);
static ECS_COMPONENT_DECLARE(Link);
static ecs_entity_t marked;
static trial options;
static uint32_t frame_now;

/* Defines a system that runs `statement` for each `i` of its first two fields, `a` and `b`. */
#define SYSTEM(name, First, Second, second_field, statement)                                                           \
    static void name##_rows(ecs_iter_t *it, First *restrict a, Second *restrict b, int count, float dt) {              \
        (void)it, (void)b, (void)dt;                                                                                   \
        for (int i = 0; i < count; i++) {                                                                              \
            statement;                                                                                                 \
        }                                                                                                              \
    }                                                                                                                  \
    static void name(ecs_iter_t *it) {                                                                                 \
        name##_rows(it, ecs_field(it, First, 0), (second_field) ? ecs_field(it, Second, 1) : NULL, it->count,          \
                    it->delta_time);                                                                                   \
    }

static void add_health(const ecs_world_t *world, Target *target) {
    const Health *health = ecs_get(world, target->entity, Health);
    target->seen += health ? health->hp : 0;
}

static void add_linked_health(const ecs_world_t *world, Target *target, Link *link) {
    const Health *health = ecs_ref_get(world, &link->health, Health);
    target->seen += health ? health->hp : 0;
}

static void flip_health(ecs_world_t *world, ecs_entity_t e) {
    if (frame_now % 2 == 0) {
        ecs_set(world, e, Health, {7, 7});
    } else {
        ecs_remove(world, e, Health);
    }
}

static void flip_mark(ecs_world_t *world, ecs_entity_t e) {
    (frame_now % 2 == 0 ? ecs_add_id : ecs_remove_id)(world, e, marked);
}

SYSTEM(fall_all, Velocity, Velocity, false, fall(&a[i]))
SYSTEM(move_all, Position, Velocity, true, advance(&a[i], &b[i], dt))
SYSTEM(bounce_all, Velocity, Position, true, bounce(&a[i], &b[i]))
SYSTEM(think_all, Brain, Brain, false, think(&a[i], dt))
SYSTEM(hurt_all, Health, Damage, true, hurt(&a[i], &b[i]))
SYSTEM(revive_all, Health, Health, false, revive(&a[i]))
SYSTEM(draw_all, Sprite, Health, true, draw(&a[i], &b[i]))
SYSTEM(ponder_all, Brain, Brain, false, a[i].rng = scramble(a[i].rng))
SYSTEM(look_all, Target, Target, false, add_health(it->real_world, &a[i]))
SYSTEM(look_linked, Target, Link, true, add_linked_health(it->real_world, &a[i], &b[i]))
SYSTEM(cull_all, Key, Key, false, if (a[i].value % 2 != 0) ecs_delete(it->world, it->entities[i]))
SYSTEM(age_all, Lifetime, Lifetime, false, if (--a[i].frames == 0) ecs_delete(it->world, it->entities[i]))
SYSTEM(flip_healths, Key, Key, false, if (a[i].value % 2 != 0) flip_health(it->world, it->entities[i]))
SYSTEM(flip_marks, Key, Key, false, if (a[i].value % 2 != 0) flip_mark(it->world, it->entities[i]))

static void dress(ecs_world_t *world, ecs_entity_t e, uint32_t i) {
    Velocity velocity = velocity_of(i);
    ecs_set(world, e, Position, {0, 0, 0});
    ecs_set_ptr(world, e, Velocity, &velocity);
}

static void spawn(ecs_world_t *world, uint32_t count, bool mortal) {
    ecs_table_t *home = NULL;
    if (options.alternative) {
        ecs_defer_suspend(world);
        home = ecs_table_add_id(world, ecs_table_add_id(world, NULL, ecs_id(Position)), ecs_id(Velocity));
        home = mortal ? ecs_table_add_id(world, home, ecs_id(Lifetime)) : home;
    }
    for (uint32_t i = 0; i < count; i++) {
        ecs_entity_t e = home ? ecs_new_w_table(world, home) : ecs_new(world);
        dress(world, e, i);
        if (mortal) {
            ecs_set(world, e, Lifetime, {20});
        }
    }
    if (options.alternative) {
        ecs_defer_resume(world);
    }
}

static void spawn_all(ecs_iter_t *it) {
    spawn(it->world, options.entities, false);
}

static void replenish(ecs_iter_t *it) {
    spawn(it->world, options.entities / 20, true);
}

static void add_system(ecs_world_t *world, ecs_iter_action_t callback, const char *query) {
    ecs_entity_t system = ecs_new_w_pair(world, EcsDependsOn, EcsOnUpdate);
    ecs_system(
        world,
        {.entity = system, .query.expr = query, .callback = callback, .immediate = !query && options.alternative});
}

static ecs_world_t *empty(trial t) {
    options = t;
    ecs_world_t *world = ecs_mini();
    ECS_IMPORT(world, FlecsPipeline);
    ECS_COMPONENT_DEFINE(world, Position);
    ECS_COMPONENT_DEFINE(world, Velocity);
    ECS_COMPONENT_DEFINE(world, Health);
    ECS_COMPONENT_DEFINE(world, Damage);
    ECS_COMPONENT_DEFINE(world, Sprite);
    ECS_COMPONENT_DEFINE(world, Brain);
    ECS_COMPONENT_DEFINE(world, Lifetime);
    ECS_COMPONENT_DEFINE(world, Key);
    ECS_COMPONENT_DEFINE(world, Target);
    ECS_COMPONENT_DEFINE(world, Link);
    marked = ecs_new_low_id(world);
    return world;
}

static ecs_entity_t create(ecs_world_t *world, uint32_t i) {
    ecs_entity_t e = ecs_new(world);
    dress(world, e, i);
    return e;
}

static void *set_up_iterate(trial t) {
    ecs_world_t *world = empty(t);
    for (uint32_t i = 0; i < t.entities; i++) {
        create(world, i);
    }
    add_system(world, move_all, "Position, [in] Velocity");
    return world;
}

static void *set_up_frame(trial t) {
    ecs_world_t *world = empty(t);
    for (uint32_t i = 0; i < t.entities; i++) {
        ecs_entity_t e = create(world, i);
        Health health = health_of(i);
        Damage damage = damage_of(i);
        if (i % 2 == 0) {
            ecs_set_ptr(world, e, Health, &health);
            ecs_set_ptr(world, e, Damage, &damage);
            ecs_set(world, e, Sprite, {0});
        }
        if (i % 3 == 0) {
            ecs_set(world, e, Brain, {i + 1, 0});
        }
    }
    add_system(world, fall_all, "Velocity");
    add_system(world, move_all, "Position, [in] Velocity");
    add_system(world, bounce_all, "Velocity, [in] Position");
    add_system(world, think_all, "Brain");
    add_system(world, hurt_all, "Health, [in] Damage");
    add_system(world, revive_all, "Health");
    add_system(world, draw_all, "Sprite, [in] Health");
    return world;
}

static void *set_up_fragmented(trial t) {
    ecs_world_t *world = empty(t);
    ecs_entity_t fragments[10];
    for (int bit = 0; bit < 10; bit++) {
        fragments[bit] = ecs_component(world, {.type = {.size = 4, .alignment = 4}});
    }
    for (uint32_t i = 0; i < t.entities; i++) {
        ecs_entity_t e = create(world, i);
        for (int bit = 0; bit < 10; bit++) {
            if ((i >> bit & 1) != 0) {
                ecs_add_id(world, e, fragments[bit]);
            }
        }
    }
    add_system(world, move_all, "Position, [in] Velocity");
    return world;
}

static void *set_up_lookup(trial t) {
    ecs_world_t *world = empty(t);
    ecs_entity_t *all = malloc(t.entities * sizeof *all);
    for (uint32_t i = 0; i < t.entities; i++) {
        Health health = health_of(i);
        all[i] = create(world, i);
        ecs_set_ptr(world, all[i], Health, &health);
    }
    for (uint32_t i = 0; i < t.entities; i++) {
        ecs_set(world, all[i], Target, {all[mix(i) % t.entities], 0});
        if (t.alternative) {
            ecs_add(world, all[i], Link);
        }
    }
    /* References are taken once no row will move. One taken earlier would be refreshed in the first timed frame, or
     * stay stale if its table's 16-bit version had wrapped. */
    for (uint32_t i = 0; t.alternative && i < t.entities; i++) {
        ecs_set(world, all[i], Link, {ecs_ref_init(world, all[mix(i) % t.entities], Health)});
    }
    free(all);
    add_system(world, t.alternative ? look_linked : look_all, t.alternative ? "Target, Link" : "Target");
    return world;
}

static void *set_up_spawn(trial t) {
    ecs_world_t *world = empty(t);
    add_system(world, spawn_all, NULL);
    return world;
}

static void *with_keys(ecs_world_t *world, ecs_entity_t passing, ecs_iter_action_t system) {
    if (options.alternative && passing != 0) {
        ecs_add_id(world, passing, EcsDontFragment);
    }
    for (uint32_t i = 0; i < options.entities; i++) {
        ecs_set(world, create(world, i), Key, {mix(i)});
    }
    add_system(world, system, "[in] Key");
    return world;
}

static void *set_up_destroy(trial t) {
    return with_keys(empty(t), 0, cull_all);
}

static void *set_up_add_remove(trial t) {
    ecs_world_t *world = empty(t);
    return with_keys(world, ecs_id(Health), flip_healths);
}

static void *set_up_toggle(trial t) {
    ecs_world_t *world = empty(t);
    return with_keys(world, marked, flip_marks);
}

static void *set_up_churn(trial t) {
    ecs_world_t *world = empty(t);
    for (uint32_t i = 0; i < t.entities; i++) {
        ecs_set(world, create(world, i), Lifetime, {start_lifetime(i)});
    }
    add_system(world, move_all, "Position, [in] Velocity");
    add_system(world, age_all, "Lifetime");
    add_system(world, replenish, NULL);
    return world;
}

static void *set_up_heavy(trial t) {
    ecs_world_t *world = empty(t);
    for (uint32_t i = 0; i < t.entities; i++) {
        ecs_set(world, ecs_new(world), Brain, {i + 1, 0});
    }
    add_system(world, ponder_all, "Brain");
    return world;
}

static void progress(void *world, uint32_t frame) {
    frame_now = frame;
    ecs_progress(world, BENCH_DT);
}

static uint64_t entity_sum(const ecs_world_t *world, ecs_entity_t e) {
    const Position *p = ecs_get(world, e, Position);
    const Velocity *v = ecs_get(world, e, Velocity);
    const Health *health = ecs_get(world, e, Health);
    const Sprite *sprite = ecs_get(world, e, Sprite);
    const Brain *brain = ecs_get(world, e, Brain);
    const Lifetime *lifetime = ecs_get(world, e, Lifetime);
    const Target *target = ecs_get(world, e, Target);
    const Key *key = ecs_get(world, e, Key);
    return (p ? position_sum(p->x, p->y, p->z) + velocity_sum(v->x) : 0) + (health ? (uint64_t)health->hp : 0) +
           (sprite ? (uint64_t)sprite->glyph : 0) + (brain ? brain->rng : 0) +
           (lifetime ? (uint64_t)lifetime->frames : 0) + (target ? (uint64_t)target->seen : 0) +
           (key ? key->value : 0) + (ecs_has_id(world, e, marked) ? 1 : 0);
}

static uint64_t finish(void *world) {
    uint64_t sum = 0;
    ecs_entity_t common = ecs_count(world, Position) != 0 ? ecs_id(Position) : ecs_id(Brain);
    for (ecs_iter_t it = ecs_each_id(world, common); ecs_each_next(&it);) {
        for (int i = 0; i < it.count; i++) {
            sum += entity_sum(world, it.entities[i]);
        }
    }
    ecs_fini(world);
    return sum;
}

const workload workloads[] = {
    {"iterate", set_up_iterate, progress, finish, NULL},
    {"frame", set_up_frame, progress, finish, NULL},
    {"fragmented", set_up_fragmented, progress, finish, NULL},
    {"lookup", set_up_lookup, progress, finish, NULL},
    {"spawn", set_up_spawn, progress, finish, NULL},
    {"destroy", set_up_destroy, progress, finish, NULL},
    {"churn", set_up_churn, progress, finish, NULL},
    {"add_remove", set_up_add_remove, progress, finish, NULL},
    {"toggle", set_up_toggle, progress, finish, NULL},
    {"heavy", set_up_heavy, progress, finish, NULL},
    {0},
};
