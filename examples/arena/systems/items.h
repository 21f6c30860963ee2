/* How each item looks, on the floor and in the inventory. */
#ifndef ARENA_ITEMS_H
#define ARENA_ITEMS_H

#include "arena/Item.h"
#include "arena/Look.h"

static inline arena_Shape item_shape(arena_Item item) {
    static const arena_Shape shapes[] = {[ARENA_ITEM_NOVA] = ARENA_SHAPE_NOVA,
                                         [ARENA_ITEM_REPAIR] = ARENA_SHAPE_REPAIR,
                                         [ARENA_ITEM_OVERDRIVE] = ARENA_SHAPE_OVERDRIVE};
    return shapes[item];
}

static inline arena_Colour item_colour(arena_Item item) {
    static const arena_Colour colours[] = {[ARENA_ITEM_NOVA] = {170, 210, 255},
                                           [ARENA_ITEM_REPAIR] = {110, 255, 190},
                                           [ARENA_ITEM_OVERDRIVE] = {255, 225, 110}};
    return colours[item];
}

#endif
