/* What the test tells the bodies to do, and what they tell it back. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "game/Aim.h"
#include "game/Bag.h"
#include "game/Letter.h"
#include "game/Rock.h"
#include "game/Tie.h"
#include "game/Watch.h"

enum { MAX_SLOTS = 1024, MAX_BATCH = 70, MAX_MOVES = 12, POOL_SIZE = 6 };

typedef enum part { PLAIN, NOTE, BAG, TAG, MARK, PART_COUNT } part;

/* A component for each policy, from the mildest. */
typedef enum link_kind { WATCH, AIM, TIE, LINK_COUNT } link_kind;

typedef enum verb {
    CREATE,
    SPAWN_ROCKS,
    SPAWN_LETTERS,
    ACQUIRE,
    CLONE,
    SET,
    SET_IF_ABSENT,
    SET_LETTER,
    REMOVE,
    REMOVE_LETTER,
    CLEAR,
    ENABLE,
    ACTIVATE,
    RENAME,
    REPARENT,
    LINK,
    RELEASE,
    DESTROY,
    CLEAR_WORLD,
    TRIM
} verb;

typedef struct move {
    verb verb;
    weft_entity entity;
    weft_entity parent; /* or the target of a link */
    link_kind link;
    part part;
    int number; /* stands for a whole value, or a name */
    bool on;
    size_t count;
    weft_entity born[MAX_BATCH]; /* filled in by whoever makes the move */
} move;

typedef enum edit_way { EDIT_AT_ONCE, EDIT_BIT_BY_BIT, EDIT_AFTER_ZEROING, EDIT_A_COPY, EDIT_WAYS } edit_way;

/* How `play` writes a note and a bag. The last two take the values of the move's parent, and not its number. */
typedef enum store_way {
    STORE_A_VIEW,
    STORE_A_COPY,
    STORE_IN_PLACE,
    STORE_BY_ASSIGNING,
    STORE_BY_SWAPPING,
    STORE_WAYS
} store_way;

typedef struct handles {
    weft_entity items[MAX_SLOTS];
    size_t count;
} handles;

/* Two lists of handles have the same tally if they hold the same handles, in any order. */
typedef struct tally {
    size_t count;
    uint64_t sum;
} tally;

typedef enum report {
    SAW_CHANGED,
    SAW_ADDED,
    SAW_EITHER,
    SAW_ENTERED,
    SAW_LEFT,
    HEARD_CREATED,
    HEARD_DESTROYED,
    HEARD_BAG_ADDED,
    HEARD_BAG_REMOVED,
    HOOKED_ADD,
    HOOKED_REMOVE,
    REPORT_COUNT
} report;

typedef struct script {
    move moves[MAX_MOVES]; /* for `play` to queue */
    size_t move_count;
    move store; /* for `play` to store */
    store_way store_way;
    edit_way edit_way;
    int rewritten;    /* `rewrite` turns this number into the next */
    bool quiet_hooks; /* they queue nothing */
    handles heirs;    /* what Bag's remove hook has created */
    tally reports[REPORT_COUNT];
} script;

extern script the_script;

static inline void tally_add(tally *total, weft_entity entity, int number) {
    uint64_t mixed = ((uint64_t)entity.generation << 32 | entity.index << 8 | (uint32_t)number) * 0x9E3779B97F4A7C15U;
    total->count++;
    total->sum += (mixed ^ mixed >> 29) * mixed;
}

static inline void report_all(report kind, weft_entity_span entities) {
    for (size_t i = 0; i < entities.count; i++) {
        tally_add(&the_script.reports[kind], entities.items[i], 0);
    }
}

/* The values that a number from 0 to 3 stands for. Zero gives the defaults. */

static inline const char *text_of(int number) {
    static const char *const texts[] = {"", "one", "two", "a third, and longer than the others"};
    return texts[number];
}

static inline game_Plain plain_of(int number) {
    return (game_Plain){number, (uint8_t)(number * 3)};
}

static inline game_Note note_of(int number) {
    return (game_Note){number, weft_string_of(text_of(number))};
}

static inline game_Bag bag_of(int number) {
    static const int32_t items[] = {10, 20, 30};
    return (game_Bag){number, game_i32_list_of(items, (size_t)number)};
}

static inline game_Letter letter_of(int number) {
    return (game_Letter){.plain = plain_of(number), .note = note_of(number)};
}

#endif
