/* Regions: one simulation over many processes, with one result. Space is cut into a fixed grid of regions, each of
 * which is an ordinary world, and each rank runs some of them. This is an optional library: see docs/regions.md.
 * Compiled with WEFT_MPI it runs on MPI, and otherwise one process runs every region.
 *
 * A function that takes a `const weft_regions *` concerns this rank alone. All the ranks must call every other, in the
 * same order and from the thread that made the regions, and all get the same status and the same weft_regions_error. */
#ifndef WEFT_REGIONS_H
#define WEFT_REGIONS_H

#include "save.h"
#include "world.h"

WEFT_BEGIN_C

/* This rank's part of a simulation. */
typedef struct weft_regions weft_regions;

/* Options for weft_regions_create, which are the same on every rank apart from those of `world` that cannot change a
 * result. Fill it in by member name; zero always means the default. In two dimensions the third items are ignored. */
typedef struct weft_regions_config {
    double lower[3];          /* the box that is cut, which includes its lower edges */
    double upper[3];          /* and not its upper ones */
    uint32_t counts[3];       /* of regions along each axis; default 1 */
    bool periodic[3];         /* along any other axis, the outermost regions also hold all that is beyond the box */
    double reach;             /* how far past its border a region sees; default: the schema's */
    weft_config world;        /* for every region; with several ranks, `threads` is 1 by default */
    const void *communicator; /* the address of an MPI_Comm; default: MPI_COMM_WORLD, and MPI is started if need be */
} weft_regions_config;

/* One region of this rank. It and its world stay where they are until the next load or balance. */
typedef struct weft_region {
    weft_world *world;
    uint32_t number;  /* among all the regions, from 0 */
    uint32_t cell[3]; /* its place in the grid */
    double lower[3];
    double upper[3];
} weft_region;

/* Makes this rank's regions, each with a new world. After a failure on any rank, all get NULL, and the cause is written
 * to `error` as by snprintf. */
weft_regions *weft_regions_create(const weft_schema *schema, const weft_regions_config *config, char *error,
                                  size_t error_size);

/* Destroys the worlds, and frees the rest. NULL is fine. A rank that exits without this ends the whole job. */
void weft_regions_destroy(weft_regions *regions);

/* The cause of the last call's failure, with the region and the rank where it arose; "" if there was none. */
const char *weft_regions_error(const weft_regions *regions);

/* This process's number, from 0. With NULL it is that in MPI_COMM_WORLD, so that one rank alone can report a failure of
 * weft_regions_create or one before it. MPI is then started if need be. */
uint32_t weft_regions_rank(const weft_regions *regions);

/* How many processes take part. */
uint32_t weft_regions_rank_count(const weft_regions *regions);

/* How many regions this rank has, which may be none. */
size_t weft_regions_count(const weft_regions *regions);

/* One of them, in the order of their numbers. NULL past the last. */
const weft_region *weft_regions_at(const weft_regions *regions, size_t index);

/* The region that a point belongs to. NULL if another rank has it, or the point is not finite. */
const weft_region *weft_regions_find(const weft_regions *regions, double x, double y, double z);

/* Runs one fixed step in every region. Afterwards each entity is in the region of its place, and there are no ghosts.
 * A failure leaves the step half done, so the regions then refuse to step, balance or save until a load succeeds. */
weft_status weft_regions_step(weft_regions *regions);

/* A hash of the state of all the regions. It depends on the grid, and not on the ranks or the threads. */
uint64_t weft_regions_hash(weft_regions *regions);

/* Replaces each of `count` numbers with its sum over the ranks, modulo 2^64. */
void weft_regions_sum(weft_regions *regions, uint64_t *numbers, size_t count);

/* Moves whole regions between ranks, so that each has about the same cost. With a NULL `cost`, that of a region is its
 * number of entities. A world moves as by a save and a load. If this fails, nothing has moved. */
weft_status weft_regions_balance(weft_regions *regions, double (*cost)(void *user, const weft_region *region),
                                 void *user);

/* Writes a checkpoint in a folder that every rank can reach, and makes the folder if need be. Whatever happens, the
 * folder holds all of its old checkpoint or all of the new one. `options` may be NULL. */
weft_status weft_regions_save(weft_regions *regions, const char *folder, const weft_save_options *options);

/* Gives every region a new world from a checkpoint of the same grid, which any number of ranks may have written.
 * `options` may be NULL, and apply to each region as to a save. WEFT_NOT_FOUND if the folder has no checkpoint. If this
 * fails, nothing has changed. */
weft_status weft_regions_load(weft_regions *regions, const char *folder, const weft_load_options *options);

/* What one rank has done since its regions were made. */
typedef struct weft_regions_stats {
    uint64_t messages;    /* sent to single ranks */
    uint64_t bytes;       /* in those messages */
    uint64_t collectives; /* operations of all the ranks together */
    uint64_t migrations;  /* of an entity, with its descendants, out of one of this rank's regions */
    uint64_t ghosts;      /* made in this rank's regions */
} weft_regions_stats;

/* This rank's counters. */
weft_regions_stats weft_regions_get_stats(const weft_regions *regions);

WEFT_END_C

#endif
