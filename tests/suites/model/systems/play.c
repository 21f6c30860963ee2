#include "game/systems/play.h"

#include "edits.h"
#include "support/float_modes.h"

#ifdef VARIANT_FIELDS
#define FIELD_POINTER(component, field) ((component).field)
#else
#define FIELD_POINTER(component, field) ((component) ? &(component)->field : NULL)
#endif

static weft_status queue_set(const game_play_ctx *ctx, const operation *op) {
    switch (op->component) {
    case PLAIN:
        return (op->kind == SET ? game_Plain_queue_add : game_Plain_queue_add_if_absent)(ctx->add.plain, op->entity,
                                                                                         plain_of(op->number));
    case NOTE:
        return (op->kind == SET ? game_Note_queue_add : game_Note_queue_add_if_absent)(ctx->add.note, op->entity,
                                                                                       note_of(op->number));
    case BAG:
        return (op->kind == SET ? game_Bag_queue_add : game_Bag_queue_add_if_absent)(ctx->add.bag, op->entity,
                                                                                     bag_of(op->number));
    case TAG:
        return (op->kind == SET ? game_Tag_queue_add : game_Tag_queue_add_if_absent)(ctx->add.tag, op->entity);
    default:
        return (op->kind == SET ? game_Mark_queue_add : game_Mark_queue_add_if_absent)(ctx->add.mark, op->entity);
    }
}

static weft_status queue_remove(const game_play_ctx *ctx, const operation *op) {
    switch (op->component) {
    case PLAIN:
        return game_Plain_queue_remove(ctx->remove.plain, op->entity);
    case NOTE:
        return game_Note_queue_remove(ctx->remove.note, op->entity);
    case BAG:
        return game_Bag_queue_remove(ctx->remove.bag, op->entity);
    case TAG:
        return game_Tag_queue_remove(ctx->remove.tag, op->entity);
    default:
        return game_Mark_queue_remove(ctx->remove.mark, op->entity);
    }
}

static void list_queued_tree(weft_world *world, const void *data) {
    list_cloned_tree(world, &the_scenario.operations[*(const size_t *)data]);
}

static void queue_spawn(const game_play_ctx *ctx, operation *op) {
    game_Letter letters[MAX_BATCH];
    for (size_t i = 0; i < op->count; i++) {
        letters[i] = letter_of(op->number);
    }
    if (op->kind == SPAWN_ROCKS) {
        game_Rock_queue_spawn_many(ctx->spawn.rock, NULL, op->count, op->spawned);
    } else if (op->kind == SPAWN_LETTERS) {
        game_Letter_queue_spawn_many(ctx->spawn.letter, letters, op->count, op->spawned);
    } else if (op->kind == ACQUIRE) {
        op->spawned[0] = game_letters_queue_acquire(ctx->acquire.letters, letters);
    } else if (op->kind == CLONE_TREE) {
        size_t index = (size_t)(op - the_scenario.operations);
        op->spawned[0] = weft_queue_clone_tree(ctx->clone, op->entity);
        weft_queue_call(ctx->call, list_queued_tree, &index, sizeof index);
    } else {
        op->spawned[0] = op->kind == CLONE ? weft_queue_clone(ctx->clone, op->entity) : weft_queue_create(ctx->create);
    }
}

static weft_status queue_change(const game_play_ctx *ctx, const operation *op) {
    game_Letter letter = letter_of(op->number);
    switch (op->kind) {
    case SET:
    case SET_IF_ABSENT:
        return queue_set(ctx, op);
    case SET_LETTER:
        return game_Letter_queue_add(ctx->add.letter, op->entity, &letter);
    case REMOVE:
        return queue_remove(ctx, op);
    case REMOVE_LETTER:
        return game_Letter_queue_remove(ctx->remove.letter, op->entity);
    case CLEAR:
        return weft_queue_clear(ctx->clear, op->entity);
    case ENABLE:
        return game_Note_queue_enable(ctx->enable.note, op->entity, op->on);
    case ACTIVATE:
        return weft_queue_set_active(ctx->activate, op->entity, op->on);
    case RENAME:
        return weft_queue_set_name(ctx->rename, op->entity, text_of(op->number));
    case RENAME_LOCAL:
        return weft_queue_set_local_name(ctx->rename, op->entity, text_of(op->number));
    case REPARENT:
        return weft_queue_set_parent(ctx->reparent, op->entity, op->parent);
    case LINK:
        return op->link == WATCH ? game_Watch_queue_add(ctx->add.watch, op->entity, (game_Watch){op->parent})
               : op->link == AIM ? game_Aim_queue_add(ctx->add.aim, op->entity, (game_Aim){op->parent})
                                 : game_Tie_queue_add(ctx->add.tie, op->entity, (game_Tie){op->parent});
    case RELEASE:
        return game_letters_queue_release(ctx->release.letters, op->entity);
    case DESTROY:
        return weft_queue_destroy(ctx->destroy, op->entity);
    case CLEAR_WORLD:
        return weft_queue_clear_world(ctx->clear_world);
    default:
        return weft_queue_trim(ctx->trim);
    }
}

static void assign_note(const game_play_ctx *ctx, weft_entity entity, game_Note note) {
    *FIELD_POINTER(game_Note_store_pointer(ctx->store.note, entity), number) = note.number;
    *FIELD_POINTER(game_Note_store_pointer(ctx->store.note, entity), text) = note.text;
}

static void assign_bag(const game_play_ctx *ctx, weft_entity entity, game_Bag bag) {
    *FIELD_POINTER(game_Bag_store_pointer(ctx->store.bag, entity), number) = bag.number;
    *FIELD_POINTER(game_Bag_store_pointer(ctx->store.bag, entity), items) = bag.items;
}

static void store_note(const game_play_ctx *ctx, const operation *op, store_method method) {
    game_Note own;
    game_Note other;
    if (method == STORE_A_VIEW || !game_Note_lookup(ctx->lookup.note, op->entity, &own)) {
        game_Note_store(ctx->store.note, op->entity, note_of(op->number));
    } else if (method == STORE_A_COPY) {
        edit_text(ctx->heap, &own.text, own.number = op->number, the_scenario.edit_method);
        game_Note_store(ctx->store.note, op->entity, own);
    } else if (method == STORE_IN_PLACE) {
        *FIELD_POINTER(game_Note_store_pointer(ctx->store.note, op->entity), number) = op->number;
        edit_text(ctx->heap, FIELD_POINTER(game_Note_store_pointer(ctx->store.note, op->entity), text), op->number,
                  the_scenario.edit_method);
    } else if (game_Note_lookup(ctx->lookup.note, op->parent, &other)) {
        assign_note(ctx, op->entity, other);
        assign_note(ctx, op->parent, method == STORE_BY_SWAPPING ? own : other);
    }
}

static void store_bag(const game_play_ctx *ctx, const operation *op, store_method method) {
    game_Bag own;
    game_Bag other;
    if (method == STORE_A_VIEW || !game_Bag_lookup(ctx->lookup.bag, op->entity, &own)) {
        game_Bag_store(ctx->store.bag, op->entity, bag_of(op->number));
    } else if (method == STORE_A_COPY) {
        edit_items(ctx->heap, &own.items, own.number = op->number, the_scenario.edit_method);
        game_Bag_store(ctx->store.bag, op->entity, own);
    } else if (method == STORE_IN_PLACE) {
        *FIELD_POINTER(game_Bag_store_pointer(ctx->store.bag, op->entity), number) = op->number;
        edit_items(ctx->heap, FIELD_POINTER(game_Bag_store_pointer(ctx->store.bag, op->entity), items), op->number,
                   the_scenario.edit_method);
    } else if (game_Bag_lookup(ctx->lookup.bag, op->parent, &other)) {
        assign_bag(ctx, op->entity, other);
        game_Bag_store(ctx->store.bag, op->parent, method == STORE_BY_SWAPPING ? own : other);
    }
}

static inline void game_play(const game_play_ctx *ctx) {
    the_scenario.float_modes[0] = observed_float_mode();
    store_note(ctx, &the_scenario.store, the_scenario.store_method);
    store_bag(ctx, &the_scenario.store, the_scenario.store_method);
    weft_entity last_queued = weft_entity_null();
    for (operation *op = the_scenario.operations; op < the_scenario.operations + the_scenario.operation_count; op++) {
        op->entity = weft_entity_is_null(op->entity) ? last_queued : op->entity;
        if (op->kind == LINK && op->number == 0) {
            op->parent = last_queued;
        }
        if (op->kind <= CLONE_TREE) {
            queue_spawn(ctx, op);
            last_queued = op->spawned[0];
        } else {
            queue_change(ctx, op);
        }
    }
}
