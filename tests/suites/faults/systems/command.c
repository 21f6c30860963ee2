#include "game/systems/command.h"

static void name_newcomer(weft_world *world, const void *name) {
    weft_entity_set_name(world, weft_entity_create(world), name);
}

static void queue_births(const game_command_ctx *ctx, weft_entity walker) {
    weft_entity child = weft_queue_create(ctx->create);
    weft_queue_set_parent(ctx->reparent, child, game_Bearer_queue_spawn(ctx->spawn.bearer, NULL));
    weft_queue_set_name(ctx->rename, child, "child");
    weft_queue_set_active(ctx->activate, child, false);
    game_Spark_queue_add(ctx->add.spark, child, NULL);
    game_Spark_queue_remove(ctx->remove.spark, child);
    game_Walker_queue_spawn_many(ctx->spawn.walker, NULL, 2, NULL);
    game_Walker_queue_reserve(ctx->spawn.walker, 20);
    game_sparks_queue_release(ctx->release.sparks, game_sparks_queue_acquire(ctx->acquire.sparks, NULL));
    weft_queue_call(ctx->call, name_newcomer, "newcomer", sizeof "newcomer");

    weft_entity copies[] = {weft_queue_clone(ctx->clone, walker), weft_queue_clone(ctx->clone, walker)};
    weft_queue_clear(ctx->clear, copies[0]);
    weft_queue_destroy_many(ctx->destroy, copies, 2);
}

static inline void game_command(const game_command_ctx *ctx) {
    weft_string_append(ctx->heap, &ctx->local->diary, "another day; ");
    game_command_walkers_row first;
    if (!game_command_walkers_first(ctx, &first)) {
        return;
    }
    if (ctx->time.frame % 2 == 0) {
        queue_births(ctx, first.entity);
        game_Marked_queue_add(ctx->add.marked, first.entity);
        game_Note_queue_add_if_absent(ctx->add.note, first.entity, (game_Note){ctx->local->diary});
        game_Boss_queue_insert(ctx->insert.boss, (game_Boss){weft_string_of("ogre")});
    } else {
        game_Note_queue_remove(ctx->remove.note, first.entity);
        game_Health_queue_enable(ctx->enable.health, first.entity, false);
        game_Boss_queue_remove(ctx->remove.boss);
        game_Memo_queue_clear(ctx->clear_events.memo);
        weft_queue_destroy(ctx->destroy, weft_parent(ctx->entities, weft_find(ctx->entities, "child")));
        weft_queue_trim(ctx->trim);
    }
}
