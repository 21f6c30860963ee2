/* One game that uses every feature, as a list of steps. Each step is one call, or calls that stop at the first failure,
 * and is safe to run whatever became of the steps before it. */
#ifndef FAULTS_SCENARIO_H
#define FAULTS_SCENARIO_H

#include "game.h"

/* What a step guarantees when memory runs out. */
typedef enum guarantee {
    WHOLE,  /* the state is as it was, so the step can be run again */
    PARTLY, /* hooks or several calls are involved, so some of it may have happened */
    FRAME   /* the same, and the failure of an overlapping sub-app is reported by the next such step */
} guarantee;

/* The state that the steps share. It starts zeroed, except for the first three members. */
typedef struct scenario_state {
    weft_world *world;
    const weft_save_buffer *old_save;
    const char *path; /* of a file that steps may write */
    weft_entity hero, squire, spark, scene;
    weft_snapshot *snapshot;
    weft_history *history;
    weft_save_buffer save;
    uint32_t outside;
} scenario_state;

typedef struct step {
    const char *name;
    weft_status (*run)(scenario_state *s);
    guarantee guarantee;
} step;

extern const step steps[];
extern const size_t step_count;

/* Frees the world and everything else that the steps made. */
void scenario_free(scenario_state *s);

#endif
