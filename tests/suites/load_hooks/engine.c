#include "engine.h"

#include <string.h>

engine the_engine;

void engine_note(char letter) {
    size_t used = strlen(the_engine.log);
    if (used + 1 < sizeof the_engine.log) {
        the_engine.log[used] = letter;
        the_engine.log[used + 1] = 0;
    }
}

void engine_expect(bool holds) {
    the_engine.faults += !holds;
}

struct object *engine_make(char letter) {
    engine_note(letter);
    struct object *object = &the_engine.objects[the_engine.made++];
    object->alive = true;
    the_engine.alive++;
    return object;
}

void engine_free(char letter, struct object *object) {
    engine_note(letter);
    if (object) {
        engine_expect(object->alive);
        object->alive = false;
        the_engine.alive--;
    }
}
