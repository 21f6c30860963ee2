/* The inspector's state, and the changes of time that concern several of its parts.
 *
 * Methods only say what should happen next, such as a step. poll.c makes it happen. */
#ifndef WEFT_INSPECTOR_INSPECTOR_H
#define WEFT_INSPECTOR_INSPECTOR_H

#include "channel.h"
#include "event_log.h"
#include "timeline.h"
#include "undo.h"
#include "watches.h"

/* Events are collected and systems timed for this long after a request for them. */
#define INTEREST_SECONDS 5.0

/* Whether the game runs. */
typedef struct run_control {
    bool paused;         /* once it has taken its steps */
    uint64_t steps;      /* that are left */
    bool by_system;      /* or else by frame */
    uint64_t stopped_by; /* the id of a watch, or zero */
    bool inside;         /* it is held in the middle of a frame, */
    const char *after;   /* after this system */
    bool leaving;        /* the client has gone or the game will exit, so it must return to the present */
    bool exiting;
} run_control;

/* A replay that fills in the watches. */
typedef struct trace_progress {
    bool active;
    uint64_t from;
    uint64_t to;
} trace_progress;

/* A call of the host's that the inspector has made. A recording does not say who made a call. */
typedef struct own_call {
    uint64_t position; /* at which it first shows */
    const char *verb;
    const weft_label *target;
    weft_entity entity;
} own_call;

struct weft_inspector {
    weft_world *world;
    weft_inspector_options options;
    channel channel;
    timeline timeline;
    undo_stack edits;
    watch_list watches;
    event_log events;
    run_control run;
    trace_progress trace;
    const char *editing;  /* the method that is changing the world, or NULL */
    weft_bytes own_calls; /* by position */
    double events_until;
    double timing_until;
    json_t *losses; /* of the last load, by kind and path; or NULL */
    char problem[INSPECTOR_MESSAGE_SIZE];

    /* No method uses these. */
    weft_observer frames; /* always there */
    weft_observer turns;  /* only while something needs it, since it makes systems run one by one */
    bool hears_turns;
    char call[160]; /* the host's that is under way, in words; or "" */
    bool replays_own_call;
    bool started;
    bool polling;
    bool waited; /* since the last poll returned */
    double next_read;
    double next_draw;
    double next_frame;
};

INTERNAL json_t *inspector_status(weft_inspector *inspector);
/* Keeps the world's message as the `problem`, unless the status is WEFT_OK. */
INTERNAL void inspector_report(weft_inspector *inspector, weft_status status);

/* Whether the game stands still with nothing left to do. */
INTERNAL bool inspector_is_held(const weft_inspector *inspector);

/* Takes in a world that has been replaced, which nobody is blamed for. */
INTERNAL void inspector_refresh(weft_inspector *inspector);
/* The same, after positions have got a new meaning. */
INTERNAL void inspector_restart(weft_inspector *inspector);

/* As the timeline's functions. */
INTERNAL weft_status inspector_seek(weft_inspector *inspector, uint64_t position);
INTERNAL weft_status inspector_open(weft_inspector *inspector, const char *path);
INTERNAL void inspector_branch(weft_inspector *inspector);
/* Loads a save, and keeps its losses. */
INTERNAL weft_status inspector_load(weft_inspector *inspector, const char *path);

#endif
