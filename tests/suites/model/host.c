/* Makes a move at once, through the host's functions. */
#include "host.h"

#include "game.h"

static weft_status set_part(weft_world *world, const move *m) {
    switch (m->part) {
    case PLAIN:
        return (m->verb == SET ? game_Plain_set : game_Plain_add_if_absent)(world, m->entity, plain_of(m->number));
    case NOTE:
        return (m->verb == SET ? game_Note_set : game_Note_add_if_absent)(world, m->entity, note_of(m->number));
    case BAG:
        return (m->verb == SET ? game_Bag_set : game_Bag_add_if_absent)(world, m->entity, bag_of(m->number));
    case TAG:
        return (m->verb == SET ? game_Tag_set : game_Tag_add_if_absent)(world, m->entity);
    default:
        return (m->verb == SET ? game_Mark_set : game_Mark_add_if_absent)(world, m->entity);
    }
}

static weft_status remove_part(weft_world *world, const move *m) {
    switch (m->part) {
    case PLAIN:
        return game_Plain_remove(world, m->entity);
    case NOTE:
        return game_Note_remove(world, m->entity);
    case BAG:
        return game_Bag_remove(world, m->entity);
    case TAG:
        return game_Tag_remove(world, m->entity);
    default:
        return game_Mark_remove(world, m->entity);
    }
}

static weft_status give_birth(weft_world *world, move *m) {
    game_Letter letters[MAX_BATCH];
    for (size_t i = 0; i < m->count; i++) {
        letters[i] = letter_of(m->number);
    }
    weft_status refusal = WEFT_NO_MEMORY;
    if (m->verb == SPAWN_ROCKS) {
        return game_Rock_spawn_many(world, NULL, m->count, m->born);
    }
    if (m->verb == SPAWN_LETTERS && m->count > 1) {
        return game_Letter_spawn_many(world, letters, m->count, m->born);
    }
    if (m->verb == SPAWN_LETTERS) {
        m->born[0] = game_Letter_spawn(world, letters);
    } else if (m->verb == ACQUIRE) {
        refusal = game_letters_available(world) == 0 ? WEFT_NOT_FOUND : refusal;
        m->born[0] = game_letters_acquire(world, letters);
    } else if (m->verb == CLONE) {
        refusal = weft_entity_alive(world, m->entity) ? refusal : WEFT_STALE_ENTITY;
        m->born[0] = weft_entity_clone(world, m->entity);
    } else {
        m->born[0] = weft_entity_create(world);
    }
    return weft_entity_is_null(m->born[0]) ? refusal : WEFT_OK;
}

weft_status host_make(weft_world *world, move *m) {
    game_Letter letter = letter_of(m->number);
    switch (m->verb) {
    case SET:
    case SET_IF_ABSENT:
        return set_part(world, m);
    case SET_LETTER:
        return game_Letter_set(world, m->entity, &letter);
    case REMOVE:
        return remove_part(world, m);
    case REMOVE_LETTER:
        return game_Letter_remove(world, m->entity);
    case CLEAR:
        return weft_entity_clear(world, m->entity);
    case ENABLE:
        return game_Note_enable(world, m->entity, m->on);
    case ACTIVATE:
        return weft_entity_set_active(world, m->entity, m->on);
    case RENAME:
        return weft_entity_set_name(world, m->entity, text_of(m->number));
    case REPARENT:
        return weft_entity_set_parent(world, m->entity, m->parent);
    case LINK:
        return m->link == WATCH ? game_Watch_set(world, m->entity, (game_Watch){m->parent})
               : m->link == AIM ? game_Aim_set(world, m->entity, (game_Aim){m->parent})
                                : game_Tie_set(world, m->entity, (game_Tie){m->parent});
    case RELEASE:
        return game_letters_release(world, m->entity);
    case DESTROY:
        return m->on                                 ? weft_entity_destroy(world, m->entity)
               : weft_entity_alive(world, m->entity) ? weft_entity_destroy_many(world, &m->entity, 1)
                                                     : WEFT_STALE_ENTITY;
    case CLEAR_WORLD:
        return weft_world_clear(world);
    case TRIM:
        return weft_world_trim(world);
    default:
        return give_birth(world, m);
    }
}
