/* The adapters that came after release 1.0. */
#include "support/test.h"
#include "weft/adapters.h"

static const int numbers[] = {1, 2, 7, 8, 9, 10, 11, 3, 12};

static bool is_small(const void *item, void *user) {
    (void)user;
    return *(const int *)item < 5;
}

static bool is_large(const void *item, void *user) {
    return !is_small(item, user);
}

static void add_to(const void *item, void *total) {
    *(int *)total += *(const int *)item;
}

static int compare_numbers(const void *a, const void *b, void *user) {
    (void)user;
    return *(const int *)a - *(const int *)b;
}

TEST(sequence_is_cut_thinned_watched_reversed_and_windowed) {
    int total = 0;
    int reversed[3];
    int window[2];
    int pairs[2][2];
    weft_seq all = WEFT_SEQ_OF(numbers, 9);
    weft_seq rest = weft_seq_skip_while(&all, sizeof(int), is_small, NULL);
    weft_seq large = weft_seq_take_while(&rest, sizeof(int), is_large, NULL);
    weft_seq thinned = weft_seq_step_by(&large, 2);
    weft_seq watched = weft_seq_inspect(&thinned, sizeof(int), add_to, &total);
    weft_seq backwards = weft_seq_reverse(&watched, WEFT_SEQ_INTO(reversed, 3));
    weft_seq windows = weft_seq_slide(&backwards, WEFT_SEQ_INTO(window, 2));
    ck_assert_uint_eq(weft_seq_collect(&windows, WEFT_SEQ_INTO(pairs, 2)), 2);
    ck_assert_mem_eq(pairs, ((int[]){11, 9, 9, 7}), sizeof pairs);
    ck_assert_int_eq(total, 27);
}

TEST(sequence_gives_its_extremes_and_is_partitioned) {
    weft_seq_compare compare = compare_numbers;
    int least = 0;
    int greatest = 0;
    weft_seq all = WEFT_SEQ_OF(numbers, 9);
    ck_assert(weft_seq_min_by(&all, sizeof(int), compare, NULL, &least) && least == 1);
    all = WEFT_SEQ_OF(numbers, 9);
    ck_assert(weft_seq_max_by(&all, sizeof(int), compare, NULL, &greatest) && greatest == 12);

    int low[9];
    int high[9];
    size_t lows = 0;
    size_t highs = 0;
    all = WEFT_SEQ_OF(numbers, 9);
    assert_ok(weft_seq_partition(&all, is_small, NULL, WEFT_SEQ_INTO(low, 9), &lows, WEFT_SEQ_INTO(high, 9), &highs));
    ck_assert(lows == 3 && highs == 6 && low[2] == 3 && high[5] == 12);
}
