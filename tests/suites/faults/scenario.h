/* One game that uses every feature, as a list of steps. Each step is one call, or calls that stop at the first failure,
 * and is safe to take whatever became of the steps before it. */
#ifndef FAULTS_SCENARIO_H
#define FAULTS_SCENARIO_H

#include "game.h"

/* What a step promises when memory runs out. */
typedef enum promise {
    WHOLE,  /* the state is as it was, so the step can be taken again */
    PARTLY, /* hooks or several calls are involved, so some of it may have happened */
    FRAME   /* the same, and the failure of an overlapping sub-app is told by the next such step */
} promise;

/* All that the steps hold. It starts zeroed, but for the first three. */
typedef struct stage {
    weft_world *world;
    const weft_save_buffer *old_save;
    const char *path; /* of a file that steps may write */
    weft_entity hero, squire, spark, scene;
    weft_snapshot *snapshot;
    weft_history *history;
    weft_save_buffer save;
    uint32_t outside;
} stage;

typedef struct step {
    const char *name;
    weft_status (*take)(stage *s);
    promise promise;
} step;

extern const step steps[];
extern const size_t step_count;

/* Frees the world and all else. */
void strike_stage(stage *s);

#endif
