/* Searches of a spatial index. `source` is `ctx->index.NAME` in a body, and a view of the index in the host. The
 * arguments after it are a radius, and then the two or three coordinates of a point. */
#ifndef WEFT_SPATIAL_H
#define WEFT_SPATIAL_H

#include "base.h"
#include "reflect.h"

WEFT_BEGIN_C

/* Loops over the entities at or within a radius of a point. */
#define WEFT_EACH_WITHIN(index, hit, source, ...)                                                                      \
    WEFT_SEARCH(index, hit, source, __VA_ARGS__)                                                                       \
    for (index##_hit hit; index##_next(&hit##_search, &hit##_walk, &(hit));)

/* Loops over the same entities in batches of WEFT_LANES, of which those that have `within` set count. */
#define WEFT_EACH_BATCH_WITHIN(index, batch, source, ...)                                                              \
    WEFT_SEARCH(index, batch, source, __VA_ARGS__)                                                                     \
    for (index##_batch batch; index##_next_batch(&batch##_search, &batch##_walk, &(batch));)

/* The length of every array in such a batch. */
#define WEFT_LANES 16

/* Counts an `int` through a batch, in a loop that compilers vectorise instead of unrolling it. */
#define WEFT_EACH_LANE(lane) WEFT_VECTOR_LOOP for (int lane = 0; lane < WEFT_LANES; lane++) /* NOLINT: a name */

/* Private: declares and begins a search, around the statement that follows. */
#define WEFT_SEARCH(index, name, source, ...)                                                                          \
    for (weft_search name##_search, *name##_open = &name##_search; name##_open; name##_open = NULL)                    \
        for (weft_walk name##_walk = index##_begin(&name##_search, source, __VA_ARGS__); name##_open;                  \
             name##_open = NULL)

/* One of the entities that are nearest to a point. */
typedef struct weft_neighbour {
    weft_entity entity;
    double offset[3]; /* from the point to the entity; the last is zero in two dimensions */
    double distance2; /* the square of the distance */
} weft_neighbour;

/* Searches any spatial index from the host, and first brings it up to date. `point` has a number for each of its
 * fields. It writes up to `most` of the entities within the radius to `nearest`, the nearest first, and their number to
 * `count`.
 */
weft_status weft_index_nearest(weft_world *world, const weft_index *index, weft_neighbour *nearest, size_t most,
                               double radius, const double *point, size_t *count);

WEFT_END_C

#endif
