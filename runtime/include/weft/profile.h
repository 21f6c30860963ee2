/* Seeing what a world does: counters, time per system, hooks for a profiler, and trace files. */
#ifndef WEFT_PROFILE_H
#define WEFT_PROFILE_H

#include "base.h"
#include "reflect.h"

WEFT_BEGIN_C

/* Totals since a world was made. */
typedef struct weft_world_stats {
    size_t tables;             /* how many there are now */
    double dropped_seconds;    /* time beyond max_fixed_steps */
    uint64_t missed_events;    /* over all systems */
    uint64_t ignored_commands; /* over all systems and hooks */
} weft_world_stats;

/* A world's totals. */
weft_world_stats weft_world_get_stats(const weft_world *world);

/* Totals for one system. */
typedef struct weft_system_stats {
    uint64_t runs;
    uint64_t ignored_commands; /* their entity was dead, or they could not apply to it */
    uint64_t missed_events;    /* they fell out of its backlog */
    double seconds;            /* summed over threads, while a profile was on */
} weft_system_stats;

/* A system's totals. */
weft_system_stats weft_system_get_stats(const weft_world *world, const weft_system *system);

/* Called around each schedule, commit and share of a system, on the thread that runs it, so on several at once.
 * `name` lives as long as the program. Fill it in by member name; any member may be NULL. */
typedef struct weft_profiler {
    void (*begin)(void *user, const char *name);
    void (*end)(void *user, const char *name);
    void *user;
} weft_profiler;

/* Starts timing systems, and calling `profiler` unless it is NULL. Systems are not tiled while they are timed. */
weft_status weft_profile_start(weft_world *world, const weft_profiler *profiler);

/* Stops timing. The totals stay. */
weft_status weft_profile_stop(weft_world *world);

/* The world's copy of the profiler that it has been started with, or NULL while nothing is timed. */
const weft_profiler *weft_profile_current(const weft_world *world);

/* Starts a profile that writes a trace file, in the JSON format that Perfetto opens. */
weft_status weft_trace_start(weft_world *world, const char *path);

/* Stops the profile and finishes the file. Destroying the world does so too. */
weft_status weft_trace_stop(weft_world *world);

WEFT_END_C

#endif
