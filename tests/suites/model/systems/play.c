#include "game/systems/play.h"

#include "edits.h"

#ifdef VARIANT_FIELDS
#define FIELD_POINTER(component, field) ((component).field)
#else
#define FIELD_POINTER(component, field) ((component) ? &(component)->field : NULL)
#endif

static weft_status queue_set(const game_play_ctx *ctx, const move *m) {
    switch (m->part) {
    case PLAIN:
        return (m->verb == SET ? game_Plain_queue_add : game_Plain_queue_add_if_absent)(ctx->add.plain, m->entity,
                                                                                        plain_of(m->number));
    case NOTE:
        return (m->verb == SET ? game_Note_queue_add : game_Note_queue_add_if_absent)(ctx->add.note, m->entity,
                                                                                      note_of(m->number));
    case BAG:
        return (m->verb == SET ? game_Bag_queue_add : game_Bag_queue_add_if_absent)(ctx->add.bag, m->entity,
                                                                                    bag_of(m->number));
    case TAG:
        return (m->verb == SET ? game_Tag_queue_add : game_Tag_queue_add_if_absent)(ctx->add.tag, m->entity);
    default:
        return (m->verb == SET ? game_Mark_queue_add : game_Mark_queue_add_if_absent)(ctx->add.mark, m->entity);
    }
}

static weft_status queue_remove(const game_play_ctx *ctx, const move *m) {
    switch (m->part) {
    case PLAIN:
        return game_Plain_queue_remove(ctx->remove.plain, m->entity);
    case NOTE:
        return game_Note_queue_remove(ctx->remove.note, m->entity);
    case BAG:
        return game_Bag_queue_remove(ctx->remove.bag, m->entity);
    case TAG:
        return game_Tag_queue_remove(ctx->remove.tag, m->entity);
    default:
        return game_Mark_queue_remove(ctx->remove.mark, m->entity);
    }
}

static void queue_birth(const game_play_ctx *ctx, move *m) {
    game_Letter letters[MAX_BATCH];
    for (size_t i = 0; i < m->count; i++) {
        letters[i] = letter_of(m->number);
    }
    if (m->verb == SPAWN_ROCKS) {
        game_Rock_queue_spawn_many(ctx->spawn.rock, NULL, m->count, m->born);
    } else if (m->verb == SPAWN_LETTERS) {
        game_Letter_queue_spawn_many(ctx->spawn.letter, letters, m->count, m->born);
    } else if (m->verb == ACQUIRE) {
        m->born[0] = game_letters_queue_acquire(ctx->acquire.letters, letters);
    } else {
        m->born[0] = m->verb == CLONE ? weft_queue_clone(ctx->clone, m->entity) : weft_queue_create(ctx->create);
    }
}

static weft_status queue_change(const game_play_ctx *ctx, const move *m) {
    game_Letter letter = letter_of(m->number);
    switch (m->verb) {
    case SET:
    case SET_IF_ABSENT:
        return queue_set(ctx, m);
    case SET_LETTER:
        return game_Letter_queue_add(ctx->add.letter, m->entity, &letter);
    case REMOVE:
        return queue_remove(ctx, m);
    case REMOVE_LETTER:
        return game_Letter_queue_remove(ctx->remove.letter, m->entity);
    case CLEAR:
        return weft_queue_clear(ctx->clear, m->entity);
    case ENABLE:
        return game_Note_queue_enable(ctx->enable.note, m->entity, m->on);
    case ACTIVATE:
        return weft_queue_set_active(ctx->activate, m->entity, m->on);
    case RENAME:
        return weft_queue_set_name(ctx->rename, m->entity, text_of(m->number));
    case REPARENT:
        return weft_queue_set_parent(ctx->reparent, m->entity, m->parent);
    case LINK:
        return m->link == WATCH ? game_Watch_queue_add(ctx->add.watch, m->entity, (game_Watch){m->parent})
               : m->link == AIM ? game_Aim_queue_add(ctx->add.aim, m->entity, (game_Aim){m->parent})
                                : game_Tie_queue_add(ctx->add.tie, m->entity, (game_Tie){m->parent});
    case RELEASE:
        return game_letters_queue_release(ctx->release.letters, m->entity);
    case DESTROY:
        return weft_queue_destroy(ctx->destroy, m->entity);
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

static void store_note(const game_play_ctx *ctx, const move *m, store_way way) {
    game_Note own;
    game_Note other;
    if (way == STORE_A_VIEW || !game_Note_lookup(ctx->lookup.note, m->entity, &own)) {
        game_Note_store(ctx->store.note, m->entity, note_of(m->number));
    } else if (way == STORE_A_COPY) {
        edit_text(ctx->heap, &own.text, own.number = m->number, the_script.edit_way);
        game_Note_store(ctx->store.note, m->entity, own);
    } else if (way == STORE_IN_PLACE) {
        *FIELD_POINTER(game_Note_store_pointer(ctx->store.note, m->entity), number) = m->number;
        edit_text(ctx->heap, FIELD_POINTER(game_Note_store_pointer(ctx->store.note, m->entity), text), m->number,
                  the_script.edit_way);
    } else if (game_Note_lookup(ctx->lookup.note, m->parent, &other)) {
        assign_note(ctx, m->entity, other);
        assign_note(ctx, m->parent, way == STORE_BY_SWAPPING ? own : other);
    }
}

static void store_bag(const game_play_ctx *ctx, const move *m, store_way way) {
    game_Bag own;
    game_Bag other;
    if (way == STORE_A_VIEW || !game_Bag_lookup(ctx->lookup.bag, m->entity, &own)) {
        game_Bag_store(ctx->store.bag, m->entity, bag_of(m->number));
    } else if (way == STORE_A_COPY) {
        edit_items(ctx->heap, &own.items, own.number = m->number, the_script.edit_way);
        game_Bag_store(ctx->store.bag, m->entity, own);
    } else if (way == STORE_IN_PLACE) {
        *FIELD_POINTER(game_Bag_store_pointer(ctx->store.bag, m->entity), number) = m->number;
        edit_items(ctx->heap, FIELD_POINTER(game_Bag_store_pointer(ctx->store.bag, m->entity), items), m->number,
                   the_script.edit_way);
    } else if (game_Bag_lookup(ctx->lookup.bag, m->parent, &other)) {
        assign_bag(ctx, m->entity, other);
        game_Bag_store(ctx->store.bag, m->parent, way == STORE_BY_SWAPPING ? own : other);
    }
}

static inline void game_play(const game_play_ctx *ctx) {
    store_note(ctx, &the_script.store, the_script.store_way);
    store_bag(ctx, &the_script.store, the_script.store_way);
    weft_entity unborn = weft_entity_null();
    for (move *m = the_script.moves; m < the_script.moves + the_script.move_count; m++) {
        m->entity = weft_entity_is_null(m->entity) ? unborn : m->entity;
        if (m->verb == LINK && m->number == 0) {
            m->parent = unborn;
        }
        if (m->verb <= CLONE) {
            queue_birth(ctx, m);
            unborn = m->born[0];
        } else {
            queue_change(ctx, m);
        }
    }
}
