/* Running a world: whole frames, or one schedule or system at a time. */
#ifndef WEFT_SCHEDULE_H
#define WEFT_SCHEDULE_H

#include "base.h"
#include "reflect.h"

WEFT_BEGIN_C

/* A schedule: `&game_physics_schedule`, or from weft_schedule_find(). */
typedef struct weft_schedule weft_schedule;

/* Runs the startup schedules, unless they have run. */
weft_status weft_start(weft_world *world);

/* Runs one frame of `dt` seconds, starting the world first if need be. A negative, infinite or NaN `dt` is refused.
 * After WEFT_NO_MEMORY or WEFT_ENDLESS_HOOKS the frame has finished without the changes that failed. */
weft_status weft_update(weft_world *world, float dt);

/* Runs exactly one fixed step, and no other schedule. */
weft_status weft_step(weft_world *world);

/* Runs the cleanup schedules of a started world, once. It cannot be updated again until a load or a restore. */
weft_status weft_stop(weft_world *world);

/* The world's clock, with the `dt` of the last frame. */
weft_time weft_world_time(const weft_world *world);

/* Options for weft_run. Fill it in by member name; zero always means the default. */
typedef struct weft_loop {
    float frames_per_second; /* sleep so as not to run faster; default: never sleep */
    float dt;                /* pass this to every frame; default: the time that really passed */
    uint64_t max_frames;     /* default: until an exit is requested */
} weft_loop;

/* Starts the world, updates it until an exit is requested, and stops it. Returns the requested exit code: 0 when the
 * frames ran out, 1 when a frame failed (weft_world_error says why). `loop` may be NULL. */
int weft_run(weft_world *world, const weft_loop *loop);

/* Ends weft_run after the present frame. The first request's code stands. */
void weft_request_exit(weft_world *world, int code);

/* Whether an exit was requested, for a host with a loop of its own. `code` may be NULL. */
bool weft_exit_requested(const weft_world *world, int *code);

/* The functions that find by name take "move" or "game.move", and return NULL if there is no such thing.
 * The functions that take what they find return WEFT_NOT_FOUND for NULL. */

/* Finds a schedule, built-in or custom. */
const weft_schedule *weft_schedule_find(const weft_world *world, const char *name);

/* Runs one schedule now, with the `dt` of the last frame, and commits it. */
weft_status weft_schedule_run(weft_world *world, const weft_schedule *schedule);

/* A schedule's name and module; zeros for NULL. */
weft_label weft_schedule_label(const weft_schedule *schedule);

/* The innermost schedule that is running or committing. NULL if there is none, and under weft_system_run. */
const weft_schedule *weft_schedule_current(const weft_world *world);

/* Finds a system. Those of a sub-app are found, run and switched in the sub-app's own world. */
const weft_system *weft_system_find(const weft_world *world, const char *name);

/* The world's systems, from index 0 until NULL. */
const weft_system *weft_system_at(const weft_world *world, size_t index);

/* A system's name and module; zeros for NULL. */
weft_label weft_system_label(const weft_system *system);

/* Runs one system now, whatever its conditions say, and commits it. Events sent before reach it. */
weft_status weft_system_run(weft_world *world, const weft_system *system, float dt);

/* Turns a system on or off, and its subsystems with it. */
weft_status weft_system_enable(weft_world *world, const weft_system *system, bool enabled);

/* Whether a system's own switch is on. */
bool weft_system_enabled(const weft_world *world, const weft_system *system);

/* The seconds between a system's runs; 0 if it has no interval. */
float weft_system_interval(const weft_world *world, const weft_system *system);

/* Changes that, as part of the world's state. With 0 the system has no interval; otherwise it keeps the time that it
 * has accumulated. A negative, infinite or NaN value is refused. */
weft_status weft_system_set_interval(weft_world *world, const weft_system *system, float seconds);

/* A system's locals by its table, for tools. `param` is NULL for its own, or else a param's path in its context, such
 * as "rig.camera". */

/* Their type, or NULL if there are none. */
const weft_type *weft_system_local_type(const weft_system *system, const char *param);

/* Their value, or NULL if there are none. The address holds as long as the world does. */
const void *weft_system_local_read(const weft_world *world, const weft_system *system, const char *param);

/* Overwrites them with a copy of `value`, or with their defaults for NULL. WEFT_NOT_FOUND if there are none. */
weft_status weft_system_local_set(weft_world *world, const weft_system *system, const char *param, const void *value);

/* Finds a set. */
const weft_set *weft_set_find(const weft_world *world, const char *name);

/* Turns all the systems of a set on or off, leaving their own switches alone. */
weft_status weft_set_enable(weft_world *world, const weft_set *set, bool enabled);

/* Whether a set's own switch is on. */
bool weft_set_enabled(const weft_world *world, const weft_set *set);

/* A sub-app's world, once the frame that it may be running has finished; usable until the next update. */
weft_world *weft_subapp_find(weft_world *world, const char *name);

WEFT_END_C

#endif
