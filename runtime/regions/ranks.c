#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: the C library's own switch, for nanosleep */
#endif

#include "ranks.h"

#ifdef WEFT_MPI

#include <sched.h>
#include <stdlib.h>
#include <time.h>

/* MPI counts in an int, so anything longer goes in pieces. */
enum { PIECE_BYTES = 1 << 30, PIECE_NUMBERS = PIECE_BYTES / 8 };
enum { YIELDS_BEFORE_SLEEP = 2000, SLEEP_NS = 50000 };

static int open_rank_sets;

/* A rank that exits in the middle of a simulation would wait here for ever. If it does not finalise, MPI ends the job.
 */
static void finalise_mpi(void) {
    int finalised = 0;
    MPI_Finalized(&finalised);
    if (!finalised && open_rank_sets == 0) {
        MPI_Finalize();
    }
}

static void start_mpi(void) {
    int started = 0;
    MPI_Initialized(&started);
    if (!started) {
        MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &(int){0});
        (void)atexit(finalise_mpi);
    }
}

uint32_t ranks_number_in_job(void) {
    int rank = 0;
    start_mpi();
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return (uint32_t)rank;
}

/* MPI's own wait spins, and where ranks outnumber cores that starves the very rank that is waited for. */
static void await_request(MPI_Request *request) {
    int done = 0;
    for (unsigned tries = 0; MPI_Test(request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done; tries++) {
        if (tries < YIELDS_BEFORE_SLEEP) {
            sched_yield();
        } else {
            nanosleep(&(struct timespec){.tv_nsec = SLEEP_NS}, NULL);
        }
    }
}

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not know that MPI_Test ends a request */
void ranks_open(rank_set *ranks, const void *communicator) {
    start_mpi();
    open_rank_sets++;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Comm_idup(communicator ? *(const MPI_Comm *)communicator : MPI_COMM_WORLD, &ranks->communicator, &request);
    await_request(&request);
    MPI_Comm_set_errhandler(ranks->communicator, MPI_ERRORS_ARE_FATAL);
    int rank = 0;
    int count = 0;
    MPI_Comm_rank(ranks->communicator, &rank);
    MPI_Comm_size(ranks->communicator, &count);
    ranks->rank = (uint32_t)rank;
    ranks->count = (uint32_t)count;
}

void ranks_close(rank_set *ranks) {
    MPI_Comm_free(&ranks->communicator);
    open_rank_sets--;
}

static int piece_length(uint64_t total, uint64_t done, int most) {
    return total <= done ? 0 : total - done < (uint64_t)most ? (int)(total - done) : most;
}

static void reduce_over_ranks(rank_set *ranks, char *numbers, size_t count, MPI_Datatype type, MPI_Op op) {
    for (size_t done = 0; ranks->count > 1 && done < count; done += PIECE_NUMBERS) {
        MPI_Request request = MPI_REQUEST_NULL;
        MPI_Iallreduce(MPI_IN_PLACE, numbers + 8 * done, piece_length(count, done, PIECE_NUMBERS), type, op,
                       ranks->communicator, &request);
        await_request(&request);
        ranks->stats.collectives++;
    }
}

void ranks_max(rank_set *ranks, int64_t *numbers, size_t count) {
    reduce_over_ranks(ranks, (char *)numbers, count, MPI_INT64_T, MPI_MAX);
}

void ranks_sum(rank_set *ranks, uint64_t *numbers, size_t count) {
    reduce_over_ranks(ranks, (char *)numbers, count, MPI_UINT64_T, MPI_SUM);
}

/* Starts the piece of each direction that begins at `done`, where there is one. */
static void start_pieces(rank_set *ranks, rank_peer *peer, weft_bytes in, weft_bytes out, uint64_t done) {
    int received = piece_length(in.count, done, PIECE_BYTES);
    int sent = piece_length(out.count, done, PIECE_BYTES);
    peer->requests[0] = peer->requests[1] = MPI_REQUEST_NULL;
    if (received != 0) {
        MPI_Irecv(in.items + done, received, MPI_BYTE, (int)peer->rank, 0, ranks->communicator, &peer->requests[0]);
    }
    if (sent != 0) {
        MPI_Isend(out.items + done, sent, MPI_BYTE, (int)peer->rank, 0, ranks->communicator, &peer->requests[1]);
        ranks->stats.messages++;
        ranks->stats.bytes += (uint64_t)sent;
    }
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

static void await_peers(rank_peer *peers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        await_request(&peers[i].requests[0]);
        await_request(&peers[i].requests[1]);
    }
}

void ranks_exchange_sizes(rank_set *ranks, rank_peer *peers, size_t count) {
    for (rank_peer *peer = peers; peer != peers + count; peer++) {
        peer->out_size = peer->out.count;
        start_pieces(ranks, peer, (weft_bytes){.items = (char *)&peer->in_size, .count = sizeof peer->in_size},
                     (weft_bytes){.items = (char *)&peer->out_size, .count = sizeof peer->out_size}, 0);
    }
    await_peers(peers, count);
}

void ranks_exchange_bytes(rank_set *ranks, rank_peer *peers, size_t count) {
    bool more = true;
    for (uint64_t done = 0; more; done += PIECE_BYTES) {
        more = false;
        for (rank_peer *peer = peers; peer != peers + count; peer++) {
            start_pieces(ranks, peer, peer->in, peer->out, done);
            more = more || peer->in.count > done + PIECE_BYTES || peer->out.count > done + PIECE_BYTES;
        }
        await_peers(peers, count);
    }
}

#else

uint32_t ranks_number_in_job(void) {
    return 0;
}

void ranks_open(rank_set *ranks, const void *communicator) {
    (void)communicator;
    ranks->count = 1;
}

void ranks_close(rank_set *ranks) {
    (void)ranks;
}

/* NOLINTBEGIN(readability-non-const-parameter): with MPI they are written */
void ranks_max(rank_set *ranks, int64_t *numbers, size_t count) {
    (void)ranks, (void)numbers, (void)count;
}

void ranks_sum(rank_set *ranks, uint64_t *numbers, size_t count) {
    (void)ranks, (void)numbers, (void)count;
}
/* NOLINTEND(readability-non-const-parameter) */

void ranks_exchange_sizes(rank_set *ranks, rank_peer *peers, size_t count) {
    (void)ranks, (void)peers;
    ASSERT(count == 0);
}

void ranks_exchange_bytes(rank_set *ranks, rank_peer *peers, size_t count) {
    (void)ranks, (void)peers;
    ASSERT(count == 0);
}

#endif
