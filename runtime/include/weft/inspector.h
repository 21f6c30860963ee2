/* The game's side of the inspector, which answers the requests of docs/inspector-protocol.md between updates. This is
 * an optional library. Unless WEFT_INSPECTOR is defined, every call here compiles to nothing and needs no library.
 *
 * Every function accepts a NULL inspector, and belongs to the thread that updates the world. */
#ifndef WEFT_INSPECTOR_H
#define WEFT_INSPECTOR_H

#include "../weft.h"

WEFT_BEGIN_C

/* The longest request in bytes, without its line end. */
#define WEFT_INSPECTOR_MAX_REQUEST 1048576

/* One world's connection to a tool. */
typedef struct weft_inspector weft_inspector;

/* Options for weft_inspector_attach. Fill it in by member name; zero always means the default. */
typedef struct weft_inspector_options {
    /* Called about 60 times a second during a pause, to draw and to keep a window alive. It may only read the world,
     * which can be in the middle of a frame. If it returns false, the pause ends. */
    bool (*while_paused)(void *user);
    /* For a channel of your own, in place of the socket: it gets each reply, and weft_inspector_feed the requests. */
    void (*send)(void *user, const char *bytes, size_t size);
    void *user;
    /* For a loop that nothing else slows down, such as one with no window: a poll lasts until a frame is due. */
    float frames_per_second;
} weft_inspector_options;

#ifdef WEFT_INSPECTOR

/* Attaches to a world until that is destroyed. `options` may be NULL. NULL if the environment names no socket and there
 * is no `send`, and after a failure, whose cause is in weft_world_error. */
weft_inspector *weft_inspector_attach(weft_world *world, const weft_inspector_options *options);

/* Answers the requests that have arrived, between updates. It waits while the game is paused, and returns whether it
 * has been. */
bool weft_inspector_poll(weft_inspector *inspector);

/* Takes any part of the stream of requests, for the next poll or the present pause to answer. False if it has taken
 * nothing, for lack of memory or since too much is waiting. */
bool weft_inspector_feed(weft_inspector *inspector, const void *bytes, size_t size);

/* Ends the recording and frees the inspector before its world is destroyed, between updates and outside any pause. */
void weft_inspector_detach(weft_inspector *inspector);

/* Takes the place of weft_run, and attaches and polls. While attached, a loop with only a `dt` runs in real time. */
int weft_inspector_run(weft_world *world, const weft_loop *loop);

#else

/* In a release build, nothing is attached. */
WEFT_INLINE weft_inspector *weft_inspector_attach(weft_world *world, const weft_inspector_options *options) {
    (void)world, (void)options;
    return NULL;
}

/* It never waits. */
WEFT_INLINE bool weft_inspector_poll(weft_inspector *inspector) {
    (void)inspector;
    return false;
}

/* It takes nothing. */
WEFT_INLINE bool weft_inspector_feed(weft_inspector *inspector, const void *bytes, size_t size) {
    (void)inspector, (void)bytes, (void)size;
    return false;
}

/* It does nothing. */
WEFT_INLINE void weft_inspector_detach(weft_inspector *inspector) {
    (void)inspector;
}

/* It is weft_run. */
WEFT_INLINE int weft_inspector_run(weft_world *world, const weft_loop *loop) {
    return weft_run(world, loop);
}

#endif

WEFT_END_C

#endif
