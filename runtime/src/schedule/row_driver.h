/* The one driver of `each` systems. It walks the tables of a group's systems together, in the order of queries, and
 * gives each block of rows to every system in turn while it is in the cache. A block that all have had is a tile.
 *
 * Rows always run in the same blocks, counted from the start of their table, because a compiler may round the vector
 * part of a loop and its tail differently. So a job takes the blocks that start within its range of rows. */
#ifndef WEFT_SCHEDULE_ROW_DRIVER_H
#define WEFT_SCHEDULE_ROW_DRIVER_H

#include "bound_body.h"

typedef struct row_job {
    const system_group *group;
    bound_body *const *systems;
    size_t system_count;
    const bound_body *only; /* if not NULL, the other systems' tables count towards the range, but they do not run */
    size_t index;           /* of the job_context to use */
    size_t from;            /* the range, among all the rows of the systems' tables */
    size_t to;
} row_job;

/* Returns the number of rows that it went past, which for a range that ends at SIZE_MAX is all. */
INTERNAL size_t drive_rows(const row_job *job);
/* The same for all the rows of one system, which needs no merging of tables. */
INTERNAL void drive_system(const system_group *group, const bound_body *system);
/* The same where the rows are known to be in the cache. */
INTERNAL void drive_small_system(const system_group *group, const bound_body *system);

#endif
