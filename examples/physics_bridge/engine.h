/* A stand-in for a physics library: balls that fall and bounce on a floor. It knows nothing of Weft. */
#ifndef ENGINE_H
#define ENGINE_H

#include <stddef.h>
#include <stdint.h>

typedef struct engine_vec {
    float x, y;
} engine_vec;

/* Zero is no ball. */
typedef struct engine_ball {
    uint32_t id;
} engine_ball;

typedef struct engine engine;

engine *engine_create(void);
void engine_destroy(engine *e);

/* No ball if the engine is full. The other functions take that as a ball at rest at the origin. */
engine_ball engine_add(engine *e, engine_vec position, engine_vec velocity);
void engine_remove(engine *e, engine_ball ball);
engine_vec engine_position(const engine *e, engine_ball ball);
size_t engine_count(const engine *e);

void engine_step(engine *e, float dt);

/* All of its state, as bytes. */
size_t engine_state_size(const engine *e);
void engine_save(const engine *e, void *bytes);
void engine_restore(engine *e, const void *bytes);

#endif
