/* Asks each index for every key, and compares the answer with a scan of the model. */
#include "game.h"
#include "model.h"

typedef enum which_index { ROCKS, TEXTS, HIDDEN_NOTES, ITEMS, WATCHERS, INDEX_COUNT } which_index;

/* A key is a number from 0 to 3, or for `watchers` the last owner of that slot. */
static weft_status search(const model *world, weft_world *real, which_index index, int key, weft_entity_span *found) {
    switch (index) {
    case ROCKS:
        return game_rocks_find(real, key, found);
    case TEXTS:
        return game_texts_find(real, text_of(key), found);
    case HIDDEN_NOTES:
        return game_hidden_notes_find(real, key, text_of(key), found);
    case ITEMS:
        return game_items_find(real, 10 * key, found);
    default:
        return game_watchers_find(real, world->records[key].handle, found);
    }
}

static bool has_key(const model *world, const record *r, which_index index, int key) {
    switch (index) {
    case ROCKS:
        return !r->inactive && r->has[PLAIN] && r->has[MARK] && !r->has[TAG] && r->number[PLAIN] == key;
    case TEXTS:
        return record_shows_note(r) && r->number[NOTE] == key;
    case HIDDEN_NOTES:
        return r->note_off && r->number[NOTE] == key;
    case ITEMS:
        return !r->inactive && r->has[BAG] && !r->pooled && key != 0 && key <= r->number[BAG];
    default:
        return r->linked[WATCH] && !weft_entity_is_null(r->target[WATCH]) &&
               weft_entity_equal(r->target[WATCH], world->records[key].handle);
    }
}

static bool same_as_scan(const model *world, weft_world *real, which_index index, int key) {
    weft_entity_span found;
    bool same = search(world, real, index, key, &found) == WEFT_OK;
    size_t count = 0;
    for (const record *r = world->records; same && r < world->records + world->extent; r++) {
        if (r->alive && has_key(world, r, index, key)) {
            same = count < found.count && weft_entity_equal(found.items[count++], r->handle);
        }
    }
    return same && count == found.count;
}

/* A slot that nobody watches needs no scan. */
const char *model_compare_indexes(const model *world, weft_world *real) {
    bool watched[MAX_SLOTS] = {false};
    for (const record *r = world->records; r < world->records + world->extent; r++) {
        watched[r->target[WATCH].index] |= r->alive && r->linked[WATCH];
    }
    bool same = true;
    for (which_index index = 0; index < INDEX_COUNT; index++) {
        for (int key = 0; same && key < (index == WATCHERS ? (int)world->extent : 4); key++) {
            weft_entity_span found;
            same = index != WATCHERS || watched[key]
                       ? same_as_scan(world, real, index, key)
                       : search(world, real, index, key, &found) == WEFT_OK && found.count == 0;
        }
    }
    return same ? NULL : "an index";
}
