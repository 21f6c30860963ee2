/* What the test wants each body to do. A body does nothing while its entry is NULL. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "game/Bag.h"
#include "game/Fuel.h"
#include "game/Said.h"
#include "game/Score.h"
#include "game/Shelf.h"
#include "game/Sign.h"

/* The context of the system `reach`. */
typedef struct reach {
    weft_heap heap;
    weft_tasks tasks;
    game_Bag_lookup_handle lookup;
    game_Bag_store_handle store;
    game_Bag_add_handle add;
    game_Score_lookup_handle lookup_score;
    game_Score_store_handle store_score;
    game_Fuel_store_handle store_fuel;
    game_Shelf *shelf;
    weft_string *note;
    game_Said_span heard;
    game_Said_emit_handle emit;
} reach;

typedef void bag_edit(weft_heap heap, weft_entity entity, game_Bag *bag);

typedef struct script {
    bool copy_label;
    bag_edit *row;
    bag_edit *optional_row;
    bag_edit *hook;
    void (*sign)(weft_heap heap, weft_entity entity, game_Sign *sign);
    void (*reach)(const reach *ctx);
    void (*walk)(weft_heap heap, weft_string *first, weft_string *last); /* the labels of the first and last bags */
    void (*alone)(void);
    int idle_walks;      /* how often `walk` first asks for a row that it does not use */
    size_t changed_bags; /* in the last frame */
    size_t changed_scores;
} script;

extern script the_script;

#endif
