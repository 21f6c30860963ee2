/* The operations that a step of the script can have, and the values that they use. */
#ifndef OPERATIONS_H
#define OPERATIONS_H

#include "game/Thing.h"
#include "game/Wide.h"

enum {
    SPAWN,
    SPAWN_DEFAULT,
    SPAWN_OTHER,
    ACQUIRE,
    ADD_BYTE,
    ADD_WIDE,
    ADD_WIDE_IF_ABSENT,
    ADD_MARK,
    ADD_ROOTED,
    REMOVE_BYTE,
    REMOVE_WIDE,
    REMOVE_MARK,
    REMOVE_ROOTED,
    DESTROY,
    OPERATION_COUNT
};

static inline game_Thing thing_for(int32_t number) {
    return (game_Thing){.place = {(float)number, 1, 2}, .shield = {number}};
}

static inline game_Wide wide_for(int32_t number) {
    return (game_Wide){number, number, {1, 2, 3, 4, number}};
}

#endif
