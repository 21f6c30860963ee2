/* The workloads' starting worlds. Which systems then run is up to the schema that the program is built with. */
#ifndef BENCH_WEFT_WORLDS_H
#define BENCH_WEFT_WORLDS_H

#include "bench.h"
#include "harness.h"

typedef enum population { NOBODY, MOVERS, TAGGED, MIXED, FRAGMENTED, AIMING, KEYED, MORTAL, THINKERS } population;

/* A started world. `config` may be NULL. */
weft_world *populated_world(trial t, population kind, const weft_config *config);
/* Adds the components that the low ten bits of `bits` pick. */
void add_fragments(weft_world *world, weft_entity entity, uint32_t bits);
/* Ends the program unless a call succeeded. */
void must(weft_status status);

/* The measures that are not a time per entity. */
double bytes_beyond_components(trial t);
double warm_allocations(trial t);
double snapshot_over_memcpy(trial t);
double restore_over_memcpy(trial t);
double worst_growing_frame_ms(trial t);
double idle_cpu_percent(trial t);

#endif
