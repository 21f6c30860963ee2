/* Makes every kind of command and lookup, a few for each value of the script's `act`. */
#include "game/Act.h"
#include "game/systems/act.h"

static void answer_with(weft_world *world, const void *data) {
    game_Script_resource(world)->answer = *(const int32_t *)data;
}

static void change_components(const game_act_ctx *ctx, game_Script *script) {
    game_Health_add_handle add_health = ctx->add.health;
    game_Health_remove_handle remove_health = ctx->remove.health;
    game_Unit_add_handle add_unit = ctx->add.unit;
    game_Unit_remove_handle remove_unit = ctx->remove.unit;
    game_Health_lookup_handle lookup = ctx->lookup.health;
    game_Health_store_handle store = ctx->store.health;
    game_Shield_enable_handle enable = ctx->enable.shield;
    game_Health health;
    if (script->act == GAME_ACT_ADD) {
        game_Health_queue_add(add_health, script->target, (game_Health){.points = 1});
        game_Health_queue_add_if_absent(add_health, script->target, (game_Health){.points = 2});
        game_Unit_queue_add_if_absent(add_unit, script->target, NULL);
        game_Unit_queue_add(add_unit, script->other, &(game_Unit){.health = {.points = 4}});
    } else if (script->act == GAME_ACT_REMOVE) {
        game_Health_queue_remove(remove_health, script->target);
        game_Unit_queue_remove(remove_unit, script->other);
    } else if (game_Health_lookup(lookup, script->target, &health)) {
        game_Health_store(store, script->target, (game_Health){.points = health.points * 2});
        game_Shield_queue_enable(enable, script->target,
                                 !game_Shield_lookup_enabled(ctx->lookup.shield, script->target));
    }
}

static void make_entities(const game_act_ctx *ctx, game_Script *script) {
    game_Raider_spawn_handle spawn = ctx->spawn.raider;
    game_agents_acquire_handle acquire = ctx->acquire.agents;
    game_agents_release_handle release = ctx->release.agents;
    weft_create_handle create = ctx->create;
    weft_clone_handle clone = ctx->clone;
    if (script->act == GAME_ACT_SPAWN) {
        game_Raider_queue_reserve(spawn, 3);
        script->made = game_Raider_queue_spawn(spawn, NULL);
        game_Raider_queue_spawn_many(spawn, NULL, 2, NULL);
    } else if (script->act == GAME_ACT_POOL) {
        script->made = game_agents_queue_acquire(acquire, NULL);
        script->answer = (int64_t)game_agents_queue_available(acquire);
        game_agents_queue_release(release, script->target);
    } else {
        script->made = weft_queue_clone(clone, script->target);
        script->other = weft_queue_create(create);
    }
}

static void change_entities(const game_act_ctx *ctx, const game_Script *script) {
    weft_rename_handle rename_entity = ctx->rename;
    weft_reparent_handle reparent = ctx->reparent;
    weft_activate_handle activate = ctx->activate;
    weft_clear_handle clear = ctx->clear;
    weft_destroy_handle destroy = ctx->destroy;
    weft_clear_world_handle clear_world = ctx->clear_world;
    weft_trim_handle trim = ctx->trim;
    if (script->act == GAME_ACT_ARRANGE) {
        weft_queue_set_name(rename_entity, script->made, "copy");
        weft_queue_set_parent(reparent, script->made, script->target);
        weft_queue_set_parent(reparent, script->other, script->target);
        weft_queue_set_active(activate, script->other, false);
        weft_queue_clear(clear, script->target);
    } else if (script->act == GAME_ACT_ERASE) {
        weft_queue_destroy_many(destroy, (weft_entity[]){script->made, script->other}, 2);
        weft_queue_destroy(destroy, script->made);
    } else {
        weft_queue_clear_world(clear_world);
        weft_queue_trim(trim);
    }
}

/* Whether the entities stand as `arrange` leaves them. */
static bool is_arranged(weft_entities entities, const game_Script *script) {
    weft_entity copy = weft_find(entities, "copy");
    return weft_count(entities) == 3 && weft_alive(entities, script->other) && !weft_active(entities, script->other) &&
           weft_name(entities, copy)[0] == 'c' && weft_entity_equal(weft_parent(entities, copy), script->target) &&
           weft_entity_equal(weft_first_child(entities, script->target), copy) &&
           weft_entity_equal(weft_next_sibling(entities, copy), script->other) &&
           weft_entity_equal(weft_next_descendant(entities, script->target, copy), script->other);
}

static void change_world(const game_act_ctx *ctx, game_Script *script) {
    static int32_t hidden; /* state outside the world, for the sync test to find */
    game_Boss_insert_handle insert = ctx->insert.boss;
    game_Boss_remove_handle remove_boss = ctx->remove.boss;
    game_Hit_emit_handle emit = ctx->emit.hit;
    game_Alarm_clear_handle clear_events = ctx->clear_events.alarm;
    weft_call_handle call = ctx->call;
    weft_exit_handle exit_loop = ctx->exit;
    if (script->act == GAME_ACT_RESOURCES) {
        game_Boss_queue_insert(insert, (game_Boss){.level = 9});
    } else if (script->act == GAME_ACT_FORGET) {
        game_Boss_queue_remove(remove_boss);
        game_Alarm_queue_clear(clear_events);
    } else if (script->act == GAME_ACT_EVENTS) {
        game_Hit_emit(emit, (game_Hit){.damage = 6});
        game_Hit_emit_many(emit, (game_Hit[]){{.damage = 7}, {.damage = 8}}, 2);
        game_Alarm_emit(ctx->emit.alarm);
    } else if (script->act == GAME_ACT_ASK) {
        script->answer = is_arranged(ctx->entities, script);
    } else if (script->act == GAME_ACT_FINISH) {
        weft_queue_call(call, answer_with, &(int32_t){42}, sizeof(int32_t));
        weft_queue_exit(exit_loop, 3);
    } else if (script->act == GAME_ACT_WOBBLE) {
        game_Health_queue_add(ctx->add.health, script->target, (game_Health){.points = ++hidden});
    }
}

static inline void game_act(const game_act_ctx *ctx) {
    switch (ctx->res.script->act) {
    case GAME_ACT_ADD:
    case GAME_ACT_REMOVE:
    case GAME_ACT_STORE:
        change_components(ctx, ctx->res.script);
        break;
    case GAME_ACT_SPAWN:
    case GAME_ACT_POOL:
    case GAME_ACT_COPY:
        make_entities(ctx, ctx->res.script);
        break;
    case GAME_ACT_ARRANGE:
    case GAME_ACT_ERASE:
    case GAME_ACT_WIPE:
        change_entities(ctx, ctx->res.script);
        break;
    default:
        change_world(ctx, ctx->res.script);
    }
}
