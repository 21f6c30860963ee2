/* The recording through which the world can go back in time: one that is being made, or one that has been opened.
 *
 * The present holds more than its last frame has recorded, such as edits and transient fields. So a snapshot keeps it
 * for as long as the world is in the past. */
#ifndef WEFT_INSPECTOR_TIMELINE_H
#define WEFT_INSPECTOR_TIMELINE_H

#include "internal.h"
#include "weft/record.h"

typedef struct timeline {
    weft_world *world;
    weft_recorder *recorder; /* or NULL */
    weft_replay *replay;     /* the recorder's, an opened one, or NULL */
    char *path;              /* that it records to, or will again once an opened recording is left; or NULL */
    weft_snapshot *present;  /* NULL unless the world is in the past */
    uint64_t last;           /* the position of that */
    uint64_t polls;          /* which count as positions without a recording */
    uint64_t swapped;        /* the first position that the latest swap's code has made, or will make; or zero */
    bool replaying;          /* what runs now has run before */
} timeline;

INTERNAL uint64_t timeline_position(const timeline *t);
/* The position of the present. */
INTERNAL uint64_t timeline_last(const timeline *t);
/* The member of the status. */
INTERNAL json_t *timeline_json(const timeline *t);

/* Notes that other code runs from now on, and sees to it that what follows replays as it ran. */
INTERNAL void timeline_note_swap(timeline *t);

/* Only sets `path`. */
INTERNAL weft_status timeline_plan(timeline *t, const char *path);
/* Replace the recording, unless they fail. The world's position becomes the present. A NULL path records nothing.
 * The host's queue has been flushed before an opening. */
INTERNAL weft_status timeline_record(timeline *t, const char *path);
INTERNAL weft_status timeline_open(timeline *t, const char *path, weft_load_options load);

/* Goes to a position in the recording's range. After a failure the world is in the present. */
INTERNAL weft_status timeline_seek(timeline *t, uint64_t position);
/* Plays the next frame of the past, and reports to `acted` as weft_replay_observe does. */
INTERNAL weft_status timeline_play(timeline *t, void (*acted)(void *user, weft_actor actor, const char *name),
                                   void *user);
/* Makes the world's position the present. An opened recording ends, since it cannot be added to. */
INTERNAL weft_status timeline_branch(timeline *t);

#endif
