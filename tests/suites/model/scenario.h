/* What the test tells the bodies to do, and what they tell it back. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include "game/Aim.h"
#include "game/Bag.h"
#include "game/Letter.h"
#include "game/Rock.h"
#include "game/Tie.h"
#include "game/Watch.h"
#include "weft/entity.h"

enum { MAX_SLOTS = 1024, MAX_BATCH = 70, MAX_OPERATIONS = 12, POOL_SIZE = 6, DEFAULT_CACHE = -1 };

typedef enum component_id { PLAIN, NOTE, BAG, TAG, MARK, COMPONENT_COUNT } component_id;

/* A component for each policy, from the mildest. */
typedef enum link_kind { WATCH, AIM, TIE, LINK_COUNT } link_kind;

typedef enum operation_kind {
    CREATE,
    SPAWN_ROCKS,
    SPAWN_LETTERS,
    ACQUIRE,
    CLONE,
    CLONE_TREE,
    SET,
    SET_IF_ABSENT,
    SET_LETTER,
    REMOVE,
    REMOVE_LETTER,
    CLEAR,
    ENABLE,
    ACTIVATE,
    RENAME,
    RENAME_LOCAL,
    REPARENT,
    LINK,
    RELEASE,
    DESTROY,
    CLEAR_WORLD,
    TRIM
} operation_kind;

typedef struct operation {
    operation_kind kind;
    weft_entity entity;
    weft_entity parent; /* or the target of a link */
    link_kind link;
    component_id component;
    int number; /* stands for a whole value, or a name */
    bool on;
    size_t count;
    weft_entity spawned[MAX_SLOTS]; /* filled in by whoever applies the operation */
} operation;

typedef enum edit_method {
    EDIT_AT_ONCE,
    EDIT_BIT_BY_BIT,
    EDIT_AFTER_ZEROING,
    EDIT_A_COPY,
    EDIT_METHOD_COUNT
} edit_method;

/* How `play` writes a note and a bag. The last two take the values of the operation's parent, and not its number. */
typedef enum store_method {
    STORE_A_VIEW,
    STORE_A_COPY,
    STORE_IN_PLACE,
    STORE_BY_ASSIGNING,
    STORE_BY_SWAPPING,
    STORE_METHOD_COUNT
} store_method;

typedef struct entity_list {
    weft_entity items[MAX_SLOTS];
    size_t count;
} entity_list;

/* Two lists of handles have the same checksum if they hold the same handles, in any order. */
typedef struct checksum {
    size_t count;
    uint64_t sum;
} checksum;

typedef enum observation {
    QUERY_CHANGED,
    QUERY_ADDED,
    QUERY_EITHER,
    QUERY_ENTERED,
    QUERY_LEFT,
    EVENT_CREATED,
    EVENT_DESTROYED,
    EVENT_BAG_ADDED,
    EVENT_BAG_REMOVED,
    HOOK_ADD,
    HOOK_REMOVE,
    OBSERVATION_COUNT
} observation;

typedef struct scenario {
    operation operations[MAX_OPERATIONS]; /* for `play` to queue */
    size_t operation_count;
    operation store; /* for `play` to store */
    store_method store_method;
    edit_method edit_method;
    int rewritten;           /* `rewrite` turns this number into the next */
    int cache;               /* `rewrite` writes it to the transient field */
    int float_modes[2];      /* that `play` ran in on the host's thread, and `listen` on the background thread */
    bool mute_hooks;         /* they queue nothing */
    entity_list hook_spawns; /* what Bag's remove hook has created */
    checksum observed[OBSERVATION_COUNT];
} scenario;

extern scenario the_scenario;

static inline void checksum_add(checksum *total, weft_entity entity, int number) {
    uint64_t mixed = ((uint64_t)entity.generation << 32 | entity.index << 8 | (uint32_t)number) * 0x9E3779B97F4A7C15U;
    total->count++;
    total->sum += (mixed ^ mixed >> 29) * mixed;
}

static inline void observe_all(observation kind, weft_entity_span entities) {
    for (size_t i = 0; i < entities.count; i++) {
        checksum_add(&the_scenario.observed[kind], entities.items[i], 0);
    }
}

/* Lists the rest of a tree that has just been cloned, parents first. */
static inline void list_cloned_tree(const weft_world *world, operation *op) {
    weft_entity root = op->spawned[0];
    for (weft_entity e = weft_entity_next_descendant(world, root, root);
         !weft_entity_is_null(e) && op->count < MAX_SLOTS; e = weft_entity_next_descendant(world, root, e)) {
        op->spawned[op->count++] = e;
    }
}

/* The values that a number from 0 to 3 stands for. Zero gives zeros. */

static inline const char *text_of(int number) {
    static const char *const texts[] = {"", "one", "two", "a third, and longer than the others"};
    return texts[number];
}

static inline game_Plain plain_of(int number) {
    return (game_Plain){number, (uint8_t)(number * 3)};
}

static inline game_Note note_of(int number) {
    return (game_Note){.number = number, .text = weft_string_of(text_of(number))};
}

static inline game_Bag bag_of(int number) {
    static const int32_t items[] = {10, 20, 30};
    return (game_Bag){number, game_i32_list_of(items, (size_t)number)};
}

static inline game_Letter letter_of(int number) {
    return (game_Letter){.plain = plain_of(number), .note = note_of(number)};
}

#endif
