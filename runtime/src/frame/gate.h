/* Whether a system takes its turn: its switches, its parent, its conditions, its interval and its triggers. */
#ifndef WEFT_FRAME_GATE_H
#define WEFT_FRAME_GATE_H

#include "actor.h"

/* A condition bound to a realm. */
typedef struct check {
    const weft_condition *condition;
    const cell *resource;
    actor *body;
    cell *before; /* for a trigger */
} check;

typedef struct system_state {
    double owed;      /* seconds towards its next interval */
    double since;     /* seconds since it last ran, if it has an interval */
    uint64_t counted; /* one more than the last frame whose time it took in, if it has several turns in a frame */
    bool enabled;
} system_state;

/* A system in one world. */
typedef struct unit {
    const weft_system *system;
    actor *actor;
    system_state *state;
    ARRAY(check) triggers;
    ARRAY(struct seat *) seats;
    uint64_t runs;
    uint64_t runs_before_frame;
} unit;

/* A system that is off lets its events pass. One that waits has them held over. */
typedef enum turn { TURN_RUN, TURN_WAIT, TURN_OFF } turn;

/* A unit's place in one schedule. */
typedef struct seat {
    unit *unit;
    bool guarded; /* there is more to ask than its own switch */
    bool forced;  /* not even that */
    bool tiled;   /* the plan has it share tiles with the system before or after it */
    weft_phase phase;
    turn turn; /* its last */
    float dt;  /* what it was given then */
    const struct seat *parent;
    ARRAY(check) conditions;
    ARRAY(const bool *) sets;
} seat;

/* Both start zeroed. `switches` maps each weft_set to its bool. */
INTERNAL bool unit_init(unit *u, realm *r, realm *outer, const weft_system *system);
INTERNAL bool seat_init(seat *s, unit *u, const weft_placement *placement, const ptr_map *switches);
INTERNAL void unit_free(memory *mem, unit *u);
INTERNAL void seat_free(memory *mem, seat *s);

/* Whether its own switch, its sets' and its parents' are all on. */
INTERNAL bool seat_switched_on(const seat *s);
INTERNAL turn seat_ask_guards(seat *s, const weft_time *time);

/* Decides a turn, and sets the seat's `dt`. */
static inline turn seat_take_turn(seat *s, const weft_time *time) {
    s->dt = time->dt;
    s->turn = !s->unit->state->enabled && !s->forced ? TURN_OFF : s->guarded ? seat_ask_guards(s, time) : TURN_RUN;
    return s->turn;
}

/* Floats that should add up to a period can fall short of it by their rounding, so this much of one is forgiven. */
#define PERIOD_SLACK 1e-5

static inline bool period_reached(double owed, double period) {
    return owed >= period * (1 - PERIOD_SLACK);
}

/* Takes the whole periods out of a time that has reached one, and returns how many they were. */
static inline double take_periods(double *owed, double period) {
    double periods = *owed < 1.5 * period ? 1 : *owed / period + PERIOD_SLACK;
    periods = periods < 0x1p53 ? (double)(uint64_t)periods : periods;
    double rest = *owed - periods * period;
    *owed = rest > 0 && rest < period ? rest : 0;
    return periods;
}

#endif
