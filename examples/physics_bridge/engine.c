#include "engine.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 16 };

typedef struct slot {
    engine_vec position, velocity;
    bool used;
} slot;

/* Slot 0 is never used. */
struct engine {
    slot slots[SLOTS];
};

engine *engine_create(void) {
    return calloc(1, sizeof(engine));
}

void engine_destroy(engine *e) {
    free(e);
}

engine_ball engine_add(engine *e, engine_vec position, engine_vec velocity) {
    for (uint32_t id = 1; id < SLOTS; id++) {
        if (!e->slots[id].used) {
            e->slots[id] = (slot){position, velocity, true};
            return (engine_ball){id};
        }
    }
    return (engine_ball){0};
}

void engine_remove(engine *e, engine_ball ball) {
    e->slots[ball.id].used = false;
}

engine_vec engine_position(const engine *e, engine_ball ball) {
    return e->slots[ball.id].position;
}

size_t engine_count(const engine *e) {
    size_t count = 0;
    for (size_t i = 0; i < SLOTS; i++) {
        count += e->slots[i].used;
    }
    return count;
}

void engine_step(engine *e, float dt) {
    for (slot *s = e->slots; s < e->slots + SLOTS; s++) {
        if (s->used) {
            s->velocity.y -= 8 * dt;
            s->position = (engine_vec){s->position.x + s->velocity.x * dt, s->position.y + s->velocity.y * dt};
            if (s->position.y < 0) {
                s->position.y = 0;
                s->velocity.y *= -0.5F;
            }
        }
    }
}

size_t engine_state_size(const engine *e) {
    return sizeof *e;
}

void engine_save(const engine *e, void *bytes) {
    memcpy(bytes, e, sizeof *e);
}

void engine_restore(engine *e, const void *bytes) {
    memcpy(e, bytes, sizeof *e);
}
