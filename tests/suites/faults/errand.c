#include "errand.h"

static errand_place waiting_at;
static void (*errand)(weft_world *world);
static weft_world *errand_world;

void leave_errand(errand_place place, void (*function)(weft_world *world), weft_world *world) {
    waiting_at = place;
    errand = function;
    errand_world = world;
}

void run_errand(errand_place place, weft_world *world) {
    if (place == waiting_at) {
        waiting_at = NOWHERE;
        errand(errand_world ? errand_world : world);
    }
}

bool errand_is_done(void) {
    return waiting_at == NOWHERE;
}
