/* All that the library asks of MPI. Without WEFT_MPI there is one rank, and little to do.
 *
 * A failure of MPI itself, such as the death of a rank, is left to MPI, which ends the job. */
#ifndef WEFT_REGIONS_RANKS_H
#define WEFT_REGIONS_RANKS_H

#include "internal.h"

#ifdef WEFT_MPI
#include <mpi.h>
typedef MPI_Comm rank_communicator;
typedef MPI_Request rank_request;
#else
typedef int rank_communicator;
typedef int rank_request;
#endif

typedef struct rank_set {
    rank_communicator communicator; /* the library's own, so that no message meets one of the program's */
    uint32_t rank;
    uint32_t count;
    weft_regions_stats stats;
} rank_set;

/* What goes to one other rank, and what comes from it. */
typedef struct rank_peer {
    uint32_t rank;
    weft_bytes out;
    weft_bytes in;
    uint64_t out_size;
    uint64_t in_size;
    rank_request requests[2];
} rank_peer;

/* `communicator` is as in weft_regions_config. */
INTERNAL void ranks_open(rank_set *ranks, const void *communicator);
INTERNAL void ranks_close(rank_set *ranks);
/* This process's rank in MPI_COMM_WORLD. Like ranks_open, it starts MPI unless the program has. */
INTERNAL uint32_t ranks_number_in_job(void);

/* These replace each number with its greatest value or its sum over the ranks. Where one rank alone has a number that
 * is not zero, a sum is also a broadcast or a gather. */
INTERNAL void ranks_max(rank_set *ranks, int64_t *numbers, size_t count);
INTERNAL void ranks_sum(rank_set *ranks, uint64_t *numbers, size_t count);

/* An exchange has two parts, so that every rank can get its memory between them. The first fills in each `in_size`, and
 * the second each `in`, which must have that size by then. Two ranks list each other or neither does. */
INTERNAL void ranks_exchange_sizes(rank_set *ranks, rank_peer *peers, size_t count);
INTERNAL void ranks_exchange_bytes(rank_set *ranks, rank_peer *peers, size_t count);

#endif
