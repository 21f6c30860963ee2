/* Recording a world as it runs, and playing the recording. This is an optional library: link weft_record, or compile
 * record/weft_record.c. A frame is one weft_update or weft_step, with all that the host did since the one before.
 * Call these functions between updates. After a failure, weft_world_error names the file and the cause. A NULL
 * recorder records nothing, and a NULL replay has no frames. */
#ifndef WEFT_RECORD_H
#define WEFT_RECORD_H

#include "observe.h"
#include "save.h"

WEFT_BEGIN_C

/* Writes what happens to one world into a file. */
typedef struct weft_recorder weft_recorder;

/* A recording, and a place in it to which it has brought a world. */
typedef struct weft_replay weft_replay;

/* Options for weft_record_start. Fill it in by member name; zero always means the default. */
typedef struct weft_record_options {
    float max_seconds;      /* keep this much of the latest play, and at most about twice as much; default: all */
    uint32_t save_interval; /* frames from one save to the next, and so the most that a seek plays; default 300 */
    uint32_t hash_interval; /* frames from one hash to the next, and so how late a desync may show; default 1 */
    uint32_t game_version;  /* for its saves */
    uint64_t max_bytes;     /* the recording fails before its file passes this size; default 4 GiB */
    /* Called once if the recording fails, at the end of that update. It may stop the recorder. The game goes on. */
    void (*on_error)(void *user, weft_status status, const char *message);
    void *user;
} weft_record_options;

/* Replaces the file with a recording that begins now, or returns NULL and leaves it as it was. It flushes the host's
 * queue. `options` may be NULL. */
weft_recorder *weft_record_start(weft_world *world, const char *path, const weft_record_options *options);

/* WEFT_OK, or the failure that has ended the recording, whose earlier frames still play. */
weft_status weft_record_status(const weft_recorder *recorder);

/* Has the next frame begin with the whole state. Call it when the bodies' code has changed, so that the frames from
 * then on replay as they ran, whatever the new code makes of the earlier ones. */
void weft_record_checkpoint(weft_recorder *recorder);

/* Closes the file, frees the recorder and returns its status. NULL is fine, and so is one whose world has gone. */
weft_status weft_record_stop(weft_recorder *recorder);

/* The recorder's own replay, which moves the running world through what has been recorded so far. The world's next
 * update plays on from where it then is, and cuts off the later frames. It lasts as long as the recorder does. */
weft_replay *weft_record_replay(weft_recorder *recorder);

/* Options for weft_replay_open. Fill it in by member name; zero always means the default. */
typedef struct weft_replay_options {
    weft_load_options load; /* for each of its saves that is loaded */
    uint64_t max_bytes;     /* a larger file is refused; default 4 GiB */
} weft_replay_options;

/* Gives the world the state, `fixed_dt` and `max_fixed_steps` with which the recording begins. If it fails, it returns
 * NULL and the world is untouched. `options` may be NULL. */
weft_replay *weft_replay_open(weft_world *world, const char *path, const weft_replay_options *options);

/* Plays one frame. WEFT_NOT_FOUND past the last, and WEFT_BAD_FILE where the file is damaged. After WEFT_DESYNC the
 * frame has been played with another result than was recorded, and the replay can go on. */
weft_status weft_replay_next(weft_replay *replay);

/* Goes to after `frame` frames, by loading the last save before there and playing on. WEFT_NOT_FOUND if that is out of
 * range. After WEFT_DESYNC it has arrived, but a frame on the way differed and no later one agreed. */
weft_status weft_replay_seek(weft_replay *replay, uint64_t frame);

/* Where a replay can go, and where it is. Each is a number of frames, as weft_replay_seek takes. */
typedef struct weft_replay_range {
    uint64_t first; /* zero, unless a recorder's `max_seconds` has dropped frames */
    uint64_t last;
    uint64_t present;
    uint64_t first_desync; /* the earliest frame that has differed, counted from 1; or zero */
    bool compares;         /* the recording is of this release and schema, so its hashes are compared */
} weft_replay_range;

/* A replay's range. */
weft_replay_range weft_replay_get_range(const weft_replay *replay);

/* Has `acted` called while weft_replay_next plays, after each step of the host's, each system, each hook and each
 * commit. It may read the world. `name` is never NULL; the host's are such as "write Health". NULL ends the calls. */
void weft_replay_observe(weft_replay *replay, void (*acted)(void *user, weft_actor actor, const char *name),
                         void *user);

/* Frees the replay, and leaves the world as it is. NULL is fine, and so are a recorder's own replay, which stays, and
 * one whose world has gone. */
void weft_replay_close(weft_replay *replay);

WEFT_END_C

#endif
