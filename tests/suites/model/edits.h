/* The ways in which a program can bring a growable field, or a copy of one, to the value that a number stands for. */
#ifndef EDITS_H
#define EDITS_H

#include "scenario.h"

static inline void edit_text(weft_heap heap, weft_string *text, int number, edit_method method) {
    weft_string copy = *text;
    if (method == EDIT_AFTER_ZEROING) {
        *text = (weft_string){0};
    }
    weft_string *edited = method == EDIT_A_COPY ? &copy : text;
    if (method == EDIT_AT_ONCE) {
        weft_string_set(heap, edited, text_of(number));
        return;
    }
    weft_string_set(heap, edited, "");
    for (const char *letter = text_of(number); *letter; letter++) {
        weft_string_append(heap, edited, (char[]){*letter, 0});
    }
    *text = *edited;
}

static inline void edit_items(weft_heap heap, game_i32_list *items, int number, edit_method method) {
    game_i32_list copy = *items;
    if (method == EDIT_AFTER_ZEROING) {
        *items = game_Bag_default().items;
    }
    game_i32_list *edited = method == EDIT_A_COPY ? &copy : items;
    if (method == EDIT_AT_ONCE) {
        game_i32_list_assign(heap, edited, bag_of(number).items.items, (size_t)number);
        return;
    }
    game_i32_list_insert(heap, edited, 0, -1);
    game_i32_list_resize(heap, edited, 1 + 4 * (size_t)number);
    for (int i = 1; i <= number; i++) {
        game_i32_list_put(heap, edited, (size_t)i, 10 * i);
    }
    game_i32_list_resize(heap, edited, 1 + (size_t)number);
    game_i32_list_erase(heap, edited, 0);
    *items = *edited;
}

#endif
