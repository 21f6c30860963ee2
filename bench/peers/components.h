/* The peers' components, with their starting values and the arithmetic of each system. */
#ifndef BENCH_PEERS_COMPONENTS_H
#define BENCH_PEERS_COMPONENTS_H

#include "../harness.h"

typedef struct Position {
    float x, y, z;
} Position;

typedef struct Velocity {
    float x, y, z;
} Velocity;

typedef struct Health {
    int32_t hp, max;
} Health;

typedef struct Damage {
    int32_t attack, defence;
} Damage;

typedef struct Sprite {
    int32_t glyph;
} Sprite;

typedef struct Brain {
    uint32_t rng;
    float timer;
} Brain;

typedef struct Lifetime {
    int32_t frames;
} Lifetime;

typedef struct Key {
    uint32_t value;
} Key;

static inline Velocity velocity_of(uint32_t i) {
    Velocity v = {start_speed(i, 7), start_speed(i, 5), start_speed(i, 3)};
    return v;
}

static inline Health health_of(uint32_t i) {
    Health h = {start_health(i), start_health(i)};
    return h;
}

static inline Damage damage_of(uint32_t i) {
    Damage d = {(int32_t)(i % 11), (int32_t)(i % 4)};
    return d;
}

static inline void fall(Velocity *v) {
    v->y -= 0.125F;
}

static inline void advance(Position *p, const Velocity *v, float dt) {
    p->x += v->x * dt;
    p->y += v->y * dt;
    p->z += v->z * dt;
}

static inline void bounce(Velocity *v, const Position *p) {
    v->y = p->y < -2 ? 4 : v->y;
}

static inline void think(Brain *b, float dt) {
    b->rng = b->rng * 1664525 + 1013904223;
    b->timer += dt;
}

static inline void hurt(Health *h, const Damage *d) {
    int32_t harm = d->attack - d->defence;
    h->hp -= harm > 0 ? harm : 0;
}

static inline void revive(Health *h) {
    h->hp = h->hp <= 0 ? h->max : h->hp;
}

static inline void draw(Sprite *s, const Health *h) {
    s->glyph = 2 * h->hp > h->max ? '@' : 'o';
}

#endif
