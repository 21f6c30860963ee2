#include "script.h"

typedef struct move {
    uint32_t steps;
    platformer_Controls controls;
} move;

static const move MOVES[] = {
    {22, {1, false}},       /* up to the mound */
    {32, {1, true}},        /* over it, through a coin */
    {96, {1, false}},       /* push the crate to the cliff */
    {44, {0.4F, true}},     /* onto the crate */
    {2, {0, false}},        /* let go, to jump again */
    {30, {1, true}},        /* onto the cliff, which is too high from the ground */
    {48, {1, false}},       /* through a coin, and down to the shore */
    {76, {0, false}},       /* wait for the ferry */
    {26, {1, false}},       /* board it */
    {64, {0, false}},       /* ride */
    {48, {3.0F / 7, true}}, /* jump for the last coin, keeping pace with the ferry */
    {48, {0, false}},       /* ride on */
    {84, {1, false}},       /* ashore, past the flag and into the stack */
    {60, {0, false}},       /* watch it settle */
};

enum { MOVE_COUNT = sizeof MOVES / sizeof MOVES[0] };

uint64_t script_length(void) {
    uint64_t steps = 0;
    for (size_t i = 0; i < MOVE_COUNT; i++) {
        steps += MOVES[i].steps;
    }
    return steps;
}

void script_press(weft_world *world) {
    uint64_t step = weft_world_time(world).tick;
    size_t i = 0;
    for (; i < MOVE_COUNT && step >= MOVES[i].steps; i++) {
        step -= MOVES[i].steps;
    }
    *platformer_Controls_resource(world) = i < MOVE_COUNT ? MOVES[i].controls : platformer_Controls_default();
}

weft_status script_play(weft_world *world, uint64_t steps) {
    weft_status status = WEFT_OK;
    while (status == WEFT_OK && weft_world_time(world).tick < steps) {
        script_press(world);
        status = weft_update(world, 1.0F / 60);
    }
    return status;
}
