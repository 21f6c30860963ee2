/* A stand-in for a physics engine, which knows each of its objects that is alive. */
#ifndef LOAD_HOOKS_ENGINE_H
#define LOAD_HOOKS_ENGINE_H

#include <stdbool.h>
#include <stddef.h>

struct object {
    bool alive;
};

typedef struct engine {
    struct object objects[4096]; /* none is used twice */
    size_t made;
    size_t alive;
    size_t faults; /* uses of objects that are not alive, and other broken expectations */
    char log[256]; /* a letter for each hook, in capitals if it builds */
} engine;

extern engine the_engine;

struct object *engine_make(char letter);
void engine_free(char letter, struct object *object);
void engine_note(char letter);
void engine_expect(bool holds);

#endif
