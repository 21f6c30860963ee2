/* Measures how closely a world plays on after it has been rolled back. */
#ifndef EXPERIMENT_H
#define EXPERIMENT_H

#include "game.h"

typedef enum scenario { IN_FLIGHT, RESTING_STACK, TUMBLING_PILE, SCENARIOS } scenario;

/* Each figure is the greatest distance between two runs' crates, in metres. */
typedef struct outcome {
    bool same_hash_at_once;  /* directly after the restore */
    double from_first_run;   /* a second later, against the run that was never interrupted */
    double between_restores; /* against another restore of the same snapshot */
    double from_load;        /* against a new world that loaded a save of the same moment */
} outcome;

weft_entity throw_crate(weft_world *world, cpVect position, cpVect velocity);

/* False if memory ran out. */
bool measure_rollback(scenario which, outcome *out);

#endif
