/* Applies an operation at once, through the host's functions. */
#include "host.h"

#include "game.h"

static weft_status set_component(weft_world *world, const operation *op) {
    switch (op->component) {
    case PLAIN:
        return (op->kind == SET ? game_Plain_set : game_Plain_add_if_absent)(world, op->entity, plain_of(op->number));
    case NOTE:
        return (op->kind == SET ? game_Note_set : game_Note_add_if_absent)(world, op->entity, note_of(op->number));
    case BAG:
        return (op->kind == SET ? game_Bag_set : game_Bag_add_if_absent)(world, op->entity, bag_of(op->number));
    case TAG:
        return (op->kind == SET ? game_Tag_set : game_Tag_add_if_absent)(world, op->entity);
    default:
        return (op->kind == SET ? game_Mark_set : game_Mark_add_if_absent)(world, op->entity);
    }
}

static weft_status remove_component(weft_world *world, const operation *op) {
    switch (op->component) {
    case PLAIN:
        return game_Plain_remove(world, op->entity);
    case NOTE:
        return game_Note_remove(world, op->entity);
    case BAG:
        return game_Bag_remove(world, op->entity);
    case TAG:
        return game_Tag_remove(world, op->entity);
    default:
        return game_Mark_remove(world, op->entity);
    }
}

static weft_status spawn_entities(weft_world *world, operation *op) {
    game_Letter letters[MAX_BATCH];
    for (size_t i = 0; i < op->count; i++) {
        letters[i] = letter_of(op->number);
    }
    weft_status refusal = WEFT_NO_MEMORY;
    if (op->kind == SPAWN_ROCKS) {
        return game_Rock_spawn_many(world, NULL, op->count, op->spawned);
    }
    if (op->kind == SPAWN_LETTERS && op->count > 1) {
        return game_Letter_spawn_many(world, letters, op->count, op->spawned);
    }
    if (op->kind == SPAWN_LETTERS) {
        op->spawned[0] = game_Letter_spawn(world, letters);
    } else if (op->kind == ACQUIRE) {
        refusal = game_letters_available(world) == 0 ? WEFT_NOT_FOUND : refusal;
        op->spawned[0] = game_letters_acquire(world, letters);
    } else if (op->kind == CLONE || op->kind == CLONE_TREE) {
        refusal = weft_entity_alive(world, op->entity) ? refusal : WEFT_STALE_ENTITY;
        op->spawned[0] = (op->kind == CLONE ? weft_entity_clone : weft_entity_clone_tree)(world, op->entity);
        list_cloned_tree(world, op);
    } else {
        op->spawned[0] = weft_entity_create(world);
    }
    return weft_entity_is_null(op->spawned[0]) ? refusal : WEFT_OK;
}

weft_status host_apply(weft_world *world, operation *op) {
    game_Letter letter = letter_of(op->number);
    switch (op->kind) {
    case SET:
    case SET_IF_ABSENT:
        return set_component(world, op);
    case SET_LETTER:
        return game_Letter_set(world, op->entity, &letter);
    case REMOVE:
        return remove_component(world, op);
    case REMOVE_LETTER:
        return game_Letter_remove(world, op->entity);
    case CLEAR:
        return weft_entity_clear(world, op->entity);
    case ENABLE:
        return game_Note_enable(world, op->entity, op->on);
    case ACTIVATE:
        return weft_entity_set_active(world, op->entity, op->on);
    case RENAME:
        return weft_entity_set_name(world, op->entity, text_of(op->number));
    case RENAME_LOCAL:
        return weft_entity_set_local_name(world, op->entity, text_of(op->number));
    case REPARENT:
        return weft_entity_set_parent(world, op->entity, op->parent);
    case LINK:
        return op->link == WATCH ? game_Watch_set(world, op->entity, (game_Watch){op->parent})
               : op->link == AIM ? game_Aim_set(world, op->entity, (game_Aim){op->parent})
                                 : game_Tie_set(world, op->entity, (game_Tie){op->parent});
    case RELEASE:
        return game_letters_release(world, op->entity);
    case DESTROY:
        return op->on                                 ? weft_entity_destroy(world, op->entity)
               : weft_entity_alive(world, op->entity) ? weft_entity_destroy_many(world, &op->entity, 1)
                                                      : WEFT_STALE_ENTITY;
    case CLEAR_WORLD:
        return weft_world_clear(world);
    case TRIM:
        return weft_world_trim(world);
    default:
        return spawn_entities(world, op);
    }
}
