/* Playing the steps of one frame: each is a call of the host's, or a state that replaces the world's. */
#ifndef WEFT_RECORD_STEPS_H
#define WEFT_RECORD_STEPS_H

#include "chunks.h"
#include "decode.h"

typedef struct step_player {
    record_file *file;
    step_reader reader;
    weft_load_options load;
    weft_bytes handles; /* that queued spawns have reserved, oldest first */
    size_t handles_used;
    bool starved; /* a call has been refused memory, and no state has been loaded since */
    void (*acted)(void *user, weft_actor actor, const char *name); /* NULL while nobody is to hear */
    void *user;
    char step_name[128]; /* of the step under way, if somebody is */
} step_player;

/* Gives the world a recorded fixed step and save. */
INTERNAL weft_status steps_load_state(step_player *p, byte_reader state);
/* Plays what is left in the reader. If the reader fails, the caller is to report that. */
INTERNAL weft_status steps_play(step_player *p);

#endif
