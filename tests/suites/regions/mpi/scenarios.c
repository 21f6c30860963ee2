/* What check_ranks.py runs on several ranks: `FOLDER SCENARIO...`. Rank 0 prints, and any rank may fail a requirement.
 */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's own switch, for SIGKILL */

#include "../../../../runtime/regions/ranks.h"
#include "model.h"
#include "systems/draw.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#define REQUIRE(condition) require(condition, #condition, __LINE__)

static int rank;
static int rank_count;
static const char *folder;

static void require(bool holds, const char *text, int line) {
    if (!holds) {
        (void)fprintf(stderr, "scenarios.c:%d: on rank %d, this is false: %s\n", line, rank, text);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}

static weft_regions *create(weft_regions_config config, uint32_t agents) {
    char error[256];
    weft_regions *regions = weft_regions_create(&game_schema, &config, error, sizeof error);
    require(regions != NULL, error, __LINE__);
    model_populate(regions, config.periodic[0], agents, false);
    return regions;
}

static void step(weft_regions *regions, int count) {
    for (int i = 0; i < count; i++) {
        require(weft_regions_step(regions) == WEFT_OK, weft_regions_error(regions), __LINE__);
    }
}

static void print_hash(weft_regions *regions) {
    uint64_t hash = weft_regions_hash(regions);
    if (rank == 0) {
        printf("%016" PRIx64 "\n", hash);
    }
}

/* ---- One result ---- */

static double shifting_cost(void *round, const weft_region *region) {
    return draw(region->number, *(const uint64_t *)round) % 4 == 0 ? 50 : region->number % 2;
}

/* The smallest grid leaves most ranks idle, and in the largest, agents jump over several regions. */
static void hashes(void) {
    static const uint32_t grids[][3] = {{1, 1, 1}, {2, 1, 1}, {3, 2, 2}, {8, 2, 1}};
    for (size_t i = 0; i < 2 * sizeof grids / sizeof *grids; i++) {
        const uint32_t *grid = grids[i / 2];
        weft_regions *regions = create(model_config(grid[0], grid[1], grid[2], i % 2), 200);
        for (uint64_t round = 0; round < 3; round++) {
            step(regions, 2);
            REQUIRE(weft_regions_balance(regions, shifting_cost, &round) == WEFT_OK);
        }
        print_hash(regions);
        weft_regions_destroy(regions);
    }
}

static uint64_t count_entities(const weft_regions *regions) {
    uint64_t count = 0;
    for (size_t i = 0; i < weft_regions_count(regions); i++) {
        count += weft_entity_count(weft_regions_at(regions, i)->world);
    }
    return count;
}

/* All the agents start in the eight regions of the lowest numbers, which rank 0 has. */
static void balance(void) {
    weft_regions *regions = create(model_config(8, 4, 2, false), 0);
    for (size_t i = 0; rank == 0 && i < 8; i++) {
        REQUIRE(game_Agent_spawn_many(weft_regions_at(regions, i)->world, NULL, 600, NULL) == WEFT_OK);
    }
    uint64_t before = weft_regions_hash(regions);
    REQUIRE(weft_regions_balance(regions, NULL, NULL) == WEFT_OK);
    REQUIRE(weft_regions_hash(regions) == before);
    uint64_t fair = 8 * 600 / (uint64_t)rank_count;
    REQUIRE(count_entities(regions) + 600 > fair && count_entities(regions) < fair + 600);
    weft_regions_destroy(regions);
}

static uint32_t ranks_sent_to;

/* MPI's profiling interface lets a program stand in for any of its functions. */
int MPI_Isend(const void *bytes, int count, MPI_Datatype type, int to, int tag, MPI_Comm among, MPI_Request *request) {
    ranks_sent_to |= (uint32_t)1 << to;
    return PMPI_Isend(bytes, count, type, to, tag, among, request);
}

/* One region each, in a line. */
static void neighbours(void) {
    ranks_sent_to = 0;
    weft_regions *regions = create(model_config((uint32_t)rank_count, 1, 1, false), 200);
    step(regions, 4);
    REQUIRE(ranks_sent_to == ((uint32_t)5 << rank >> 1 & (((uint32_t)1 << rank_count) - 1)));
    REQUIRE(weft_regions_get_stats(regions).bytes > 1000);
    weft_regions_destroy(regions);
}

/* The odd and the even ranks each run a simulation of their own. */
static void halves(void) {
    MPI_Comm half;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
    weft_regions_config config = model_config(4, 1, 1, false);
    config.communicator = &half;
    weft_regions *regions = create(config, 100);
    step(regions, 1 + rank % 2);
    REQUIRE(weft_regions_rank_count(regions) == (uint32_t)(rank_count + 1 - rank % 2) / 2);
    print_hash(regions);
    weft_regions_destroy(regions);
    MPI_Comm_free(&half);
}

/* ---- Failures ---- */

static long calls_until_refusal;

static void *allocate_or_refuse(void *user, size_t size, size_t align) {
    (void)user;
    return --calls_until_refusal == 0 ? NULL : aligned_alloc(align, (size + align - 1) / align * align);
}

static void release_block(void *user, void *block, size_t size, size_t align) {
    (void)user, (void)size, (void)align;
    free(block);
}

/* Requires that all the ranks have the last rank's failure, or that none has any. Returns whether they have. */
static bool failed_alike(weft_regions *regions, weft_status status) {
    uint64_t refused = rank == rank_count - 1 && calls_until_refusal <= 0;
    uint64_t text = 0;
    for (const char *letter = weft_regions_error(regions); *letter; letter++) {
        text = draw(text, (unsigned char)*letter);
    }
    uint64_t sums[3] = {refused, status, text};
    calls_until_refusal = 0;
    weft_regions_sum(regions, sums, 3);
    REQUIRE(sums[1] == (uint64_t)rank_count * status && sums[2] == (uint64_t)rank_count * text);
    REQUIRE(status == WEFT_OK ||
            (status == WEFT_NO_MEMORY && sums[0] == 1 && strstr(weft_regions_error(regions), "memory")));
    return sums[0] != 0;
}

static double only_the_first(void *user, const weft_region *region) {
    (void)user;
    return region->number < 2;
}

/* The last rank is refused memory at ever later calls of a step, a save and a balance. */
static void starve(void) {
    weft_regions_config config = model_config(3, 2, 1, true);
    config.world.allocator = (weft_allocator){allocate_or_refuse, release_block, NULL};
    weft_regions *regions = create(config, 40);
    REQUIRE(weft_regions_save(regions, folder, NULL) == WEFT_OK);
    for (int call = 0; call < 3; call++) {
        long nth = 1;
        for (bool refused = true; refused; nth += 1 + nth / 3) {
            REQUIRE(weft_regions_load(regions, folder, NULL) == WEFT_OK);
            uint64_t before = weft_regions_hash(regions);
            calls_until_refusal = rank == rank_count - 1 ? nth : 0;
            refused = failed_alike(regions, call == 0   ? weft_regions_step(regions)
                                            : call == 1 ? weft_regions_save(regions, folder, NULL)
                                                        : weft_regions_balance(regions, only_the_first, NULL));
            REQUIRE(call == 0 || weft_regions_hash(regions) == before);
        }
        REQUIRE(nth > 3);
    }
    weft_regions_destroy(regions);
}

static void disagree(void) {
    char error[256];
    weft_regions_config config = model_config(rank == 1 ? 3 : 2, 1, 1, false);
    REQUIRE(!weft_regions_create(&game_schema, &config, error, sizeof error));
    REQUIRE(strstr(error, "the ranks differ in their grid") != NULL);
}

/* ---- Checkpoints ---- */

static void die_now(int signal) {
    (void)signal;
    (void)raise(SIGKILL);
}

/* Starts afresh or resumes, and prints the hash before and after three steps. With `fatal`, the last rank is killed 100
 * bytes into its first file. */
static void go_on(bool fatal) {
    weft_regions *regions = create(model_config(3, 2, 2, true), 200);
    weft_status status = weft_regions_load(regions, folder, NULL);
    REQUIRE(status == WEFT_OK || status == WEFT_NOT_FOUND);
    print_hash(regions);
    step(regions, 3);
    print_hash(regions);
    if (fatal && rank == rank_count - 1) {
        (void)signal(SIGXFSZ, die_now);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100});
    }
    REQUIRE(weft_regions_save(regions, folder, NULL) == WEFT_OK);
    weft_regions_destroy(regions);
}

static void resume(void) {
    go_on(false);
}

static void die(void) {
    go_on(true);
}

/* ---- A message of more than 2^31 bytes, from rank 0 to rank 1, while a short one goes back ---- */

static void huge(void) {
    const size_t size = ((size_t)1 << 31) + 4097;
    const size_t marks[] = {0, (1 << 30) - 1, 1 << 30, ((size_t)1 << 31) - 1, (size_t)1 << 31, size - 1};
    rank_set ranks = {0};
    ranks_open(&ranks, NULL);
    weft_bytes large = {.items = calloc(size, 1), .count = size};
    weft_bytes small = {.items = (char[]){(char)rank}, .count = 1};
    REQUIRE(large.items && rank_count == 2);
    for (size_t i = 0; rank == 0 && i < sizeof marks / sizeof *marks; i++) {
        large.items[marks[i]] = (char)(i + 1);
    }
    rank_peer peer = {.rank = (uint32_t)!rank, .out = rank == 0 ? large : small, .in = rank == 0 ? small : large};
    ranks_exchange_sizes(&ranks, &peer, 1);
    REQUIRE(peer.in_size == peer.in.count);
    ranks_exchange_bytes(&ranks, &peer, 1);
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        REQUIRE(large.items[marks[i]] == (char)(i + 1) && small.items[0] == 1);
    }
    free(large.items);
    ranks_close(&ranks);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {{"hashes", hashes}, {"balance", balance}, {"neighbours", neighbours},
                     {"halves", halves}, {"starve", starve},   {"disagree", disagree},
                     {"resume", resume}, {"die", die},         {"huge", huge}};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &rank_count);
    folder = argv[1];
    for (int word = 2; word < argc; word++) {
        size_t i = 0;
        while (strcmp(scenarios[i].name, argv[word]) != 0) {
            REQUIRE(++i < sizeof scenarios / sizeof *scenarios);
        }
        scenarios[i].run();
    }
    return MPI_Finalize();
}
