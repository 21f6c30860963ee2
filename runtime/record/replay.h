/* A replay is a place in a recording. It counts frames as the file does, and shows them to the program less `base`. */
#ifndef WEFT_RECORD_REPLAY_H
#define WEFT_RECORD_REPLAY_H

#include "steps.h"

struct weft_replay {
    record_file file;
    step_player player;
    weft_observer observer; /* hears of the world's end, unless a recorder does */
    void (*acted)(void *user, weft_actor actor, const char *name);
    bool of_recorder;
    bool compares;
    bool playing; /* what happens to the world is its own doing */
    uint64_t base;
    uint64_t present;
    uint64_t first_desync;

    /* While it is `placed`, it has itself brought the world to `present`, and these say how to go on. */
    bool placed;
    size_t segment;
    uint64_t offset;
    uint64_t hash; /* the world's when it last moved, if that is known to be the recorded one; or NO_HASH */
};

/* After a failure, replay_free still works. */
INTERNAL weft_status replay_init(weft_replay *replay, weft_world *world, const char *path, uint64_t max_bytes);
/* False if closing the file has failed. */
INTERNAL bool replay_free(weft_replay *replay);

#endif
