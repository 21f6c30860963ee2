#include "callback.h"

static callback_site waiting_at;
static void (*callback)(weft_world *world);
static weft_world *callback_world;

void arm_callback(callback_site place, void (*function)(weft_world *world), weft_world *world) {
    waiting_at = place;
    callback = function;
    callback_world = world;
}

void fire_callback(callback_site place, weft_world *world) {
    if (place == waiting_at) {
        waiting_at = NOWHERE;
        callback(callback_world ? callback_world : world);
    }
}

bool callback_has_fired(void) {
    return waiting_at == NOWHERE;
}
