#include "weft_spawn/systems/spawn.h"

#include "weft_math_timer.h"
#include "weft_spawn_placer.h"
#include "weft_spawn_source.h"
#include "weft_transform_live.h"

/* This is exclusive because a module cannot declare its importer's prefabs. It fills in a prefab's struct by
 * reflection, so each entity arrives whole and its hooks see where it is. A hook may change anything, so no pointer to
 * a component is kept across a spawn. */

/* A prefab's struct. It lies in a list of bytes, which need not be aligned, so members are copied in and out. */
typedef struct weft_spawn_draft {
    const weft_prefab *prefab;
    uint8_t *bytes;
} weft_spawn_draft;

static uint8_t *weft_spawn_member_of(weft_spawn_draft d, const weft_component *component) {
    for (size_t i = 0; i < d.prefab->member_count; i++) {
        if (d.prefab->members[i].component == component) {
            return d.bytes + d.prefab->members[i].offset;
        }
    }
    return NULL;
}

static bool weft_spawn_get_member(weft_spawn_draft d, const weft_component *component, void *out) {
    const uint8_t *member = weft_spawn_member_of(d, component);
    if (member) {
        memcpy(out, member, component->type->size);
    }
    return member != NULL;
}

static bool weft_spawn_put_member(weft_spawn_draft d, const weft_component *component, const void *value) {
    uint8_t *member = weft_spawn_member_of(d, component);
    if (member) {
        memcpy(member, value, component->type->size);
    }
    return member != NULL;
}

/* `place` and `angle` are in the emitter's space. Its scale stretches places and mirrors angles, but a spawn keeps its
 * own size and speed. */
static void weft_spawn_initialise(weft_spawn_draft d, const weft_spawn_SpawnRequest *request, weft_math_Vec2 place,
                                  float angle, weft_math_Random *random) {
    bool scaled = request->scale.x != 0 || request->scale.y != 0;
    weft_transform_Pose2D emitter = {request->position, request->rotation, scaled ? request->scale : weft_vec2(1, 1)};
    angle = emitter.rotation + (weft_pose_is_mirrored(emitter) ? -angle : angle) + (emitter.scale.x < 0 ? 180.0F : 0);
    const weft_spawn_Initialiser *initialiser = &request->profile.initialiser;
    weft_transform_Transform2D transform;
    if (weft_spawn_get_member(d, &weft_transform_Transform2D_component, &transform)) {
        transform.position = weft_pose_apply(emitter, place);
        transform.rotation += angle;
        weft_spawn_put_member(d, &weft_transform_Transform2D_component, &transform);
        weft_spawn_put_member(d, &weft_transform_World2D_component,
                              &(weft_transform_World2D){.pose = weft_pose_of(&transform)});
    }
    weft_motion_Velocity2D velocity;
    if (weft_spawn_get_member(d, &weft_motion_Velocity2D_component, &velocity)) {
        velocity.linear =
            weft_vec2_add_scaled(weft_vec2_add(velocity.linear, request->velocity), weft_vec2_from_angle(angle),
                                 weft_random_in_range(random, initialiser->speed));
        weft_spawn_put_member(d, &weft_motion_Velocity2D_component, &velocity);
    }
    float duration = weft_random_in_range(random, initialiser->lifetime);
    if (duration > 0) {
        weft_spawn_put_member(d, &weft_spawn_Lifetime_component, &(weft_spawn_Lifetime){.duration = duration});
    }
}

/* Spawns number `index` of a batch; false if the pool is empty or memory is short. */
static bool weft_spawn_spawn_one(const weft_spawn_spawn_ctx *ctx, weft_spawn_source source,
                                 const weft_spawn_SpawnRequest *request, uint32_t earlier, uint32_t index) {
    const weft_type *type = source.prefab->type;
    weft_spawn_u8_list *scratch = &ctx->local->scratch;
    weft_spawn_u8_list_clear(ctx->heap, scratch);
    if (type && weft_spawn_u8_list_resize(ctx->heap, scratch, type->size) != WEFT_OK) {
        return false;
    }
    weft_spawn_draft d = {source.prefab, type ? weft_spawn_u8_list_edit(ctx->heap, scratch) : NULL};
    if (type && type->initial) {
        memcpy(d.bytes, type->initial, type->size);
    }
    const weft_spawn_Profile *profile = &request->profile;
    weft_math_Random *random = &ctx->res.spawn_random->random;
    weft_math_Vec2 place = weft_spawn_place(&profile->placer, earlier, index, random);
    float angle = weft_spawn_angle(&profile->initialiser, index, request->amount, random);
    weft_spawn_initialise(d, request, place, angle, random);
    weft_spawn_SpawnedBy by = {.spawner = request->spawner, .tied = profile->initialiser.tied};
    snprintf(by.profile, sizeof by.profile, "%s", profile->name[0] != 0 ? profile->name : profile->source);
    bool marked = weft_spawn_put_member(d, &weft_spawn_SpawnedBy_component, &by);
    weft_entity entity = source.pool ? weft_pool_acquire(ctx->world, source.pool, d.bytes)
                                     : weft_prefab_spawn(ctx->world, source.prefab, d.bytes);
    if (!marked && weft_entity_alive(ctx->world, entity) &&
        weft_spawn_SpawnedBy_set(ctx->world, entity, by) != WEFT_OK) {
        weft_entity_destroy(ctx->world, entity);
        return false;
    }
    return !weft_entity_is_null(entity);
}

static uint32_t weft_spawn_least(size_t a, uint32_t b) {
    return a < b ? (uint32_t)a : b;
}

/* How many more entities a source can give. */
static uint32_t weft_spawn_free_in(const weft_world *world, weft_spawn_source source, uint32_t max_alive) {
    if (!source.prefab) {
        return 0;
    }
    uint32_t count = source.pool ? weft_spawn_least(weft_pool_available(world, source.pool), UINT32_MAX) : UINT32_MAX;
    if (max_alive != 0) {
        size_t alive = weft_component_count(world, source.pool ? &source.pool->mark : &source.prefab->mark);
        count = weft_spawn_least(max_alive - weft_spawn_least(alive, max_alive), count);
    }
    return count;
}

static void weft_spawn_serve_request(const weft_spawn_spawn_ctx *ctx, weft_spawn_SpawnRequest request) {
    weft_spawn_source source = weft_spawn_resolve(ctx->world, &request.profile, "a SpawnRequest");
    request.amount = weft_spawn_least(request.amount, weft_spawn_free_in(ctx->world, source, 0));
    for (uint32_t i = 0; i < request.amount && weft_spawn_spawn_one(ctx, source, &request, 0, i);) {
        i++;
    }
}

/* Spawns one batch of a rule; false if it has to wait for room. */
static bool weft_spawn_serve_batch(const weft_spawn_spawn_ctx *ctx, weft_entity entity) {
    weft_spawn_Spawner spawner;
    if (!weft_spawn_Spawner_get(ctx->world, entity, &spawner)) {
        return true;
    }
    weft_spawn_source source = weft_spawn_resolve(ctx->world, &spawner.profile, "a Spawner");
    uint32_t room = weft_spawn_free_in(ctx->world, source, spawner.rule.max_alive);
    if (room < spawner.rule.min_free) {
        return false;
    }
    uint32_t left =
        spawner.rule.total != 0 ? spawner.rule.total - weft_spawn_least(spawner.spawned, spawner.rule.total) : room;
    bool placed = weft_transform_World2D_has(ctx->world, entity);
    weft_transform_Pose2D emitter = weft_entity_pose_2d(ctx->world, placed ? entity : weft_entity_null());
    weft_spawn_SpawnRequest request = {
        .amount = weft_spawn_least(spawner.rule.amount, weft_spawn_least(left, room)),
        .position = emitter.position,
        .rotation = emitter.rotation,
        .scale = emitter.scale,
        .spawner = entity,
    };
    weft_spawn_Spawner *now = weft_spawn_Spawner_pointer(ctx->world, entity);
    for (uint32_t i = 0; now && i < request.amount; i++) {
        request.profile = now->profile;
        bool spawned = weft_spawn_spawn_one(ctx, source, &request, spawner.spawned, i);
        now = spawned ? weft_spawn_Spawner_pointer(ctx->world, entity) : NULL;
        if (now) {
            now->spawned++;
        }
    }
    return true;
}

static void weft_spawn_serve_spawner(const weft_spawn_spawn_ctx *ctx, weft_entity entity) {
    weft_spawn_Spawner *spawner = weft_spawn_Spawner_pointer(ctx->world, entity);
    uint32_t batches = spawner ? weft_timer_advance(&spawner->rule.timer, 0) : 0;
    while (batches != 0 && weft_spawn_serve_batch(ctx, entity)) {
        batches--;
    }
    spawner = batches != 0 ? weft_spawn_Spawner_pointer(ctx->world, entity) : NULL;
    if (spawner) {
        spawner->rule.timer.elapsed = spawner->rule.timer.interval; /* one batch waits; more do not pile up */
    }
}

static inline void weft_spawn_spawn(const weft_spawn_spawn_ctx *ctx) {
    weft_spawn_entity_list *due = &ctx->local->due;
    WEFT_EACH(weft_spawn_spawn_spawners, row, ctx) {
        weft_spawn_Rule *rule = &row.spawner->rule;
        if (rule->total == 0 || row.spawner->spawned < rule->total) {
            rule->timer.elapsed += (double)ctx->time.dt;
            if (weft_timer_due(rule->timer) != 0) {
                weft_spawn_entity_list_push(ctx->heap, due, row.entity);
            }
        }
    }
    for (size_t i = 0; i < ctx->events.spawn_request.count; i++) {
        weft_spawn_serve_request(ctx, ctx->events.spawn_request.items[i]);
    }
    for (uint32_t i = 0; i < due->count; i++) {
        weft_spawn_serve_spawner(ctx, due->items[i]);
    }
    weft_spawn_entity_list_clear(ctx->heap, due);
    weft_spawn_u8_list_clear(ctx->heap, &ctx->local->scratch);
}
