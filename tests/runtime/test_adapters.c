/* Sequences: their sources, adapters and terminals. */
#include "base/adapters.c"
#include "base/sort.c"

#include "support/test.h"

static const int digits[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

static weft_seq up_to(size_t count) {
    return WEFT_SEQ_OF(digits, count);
}

/* What is left of a sequence of digits, as text. */
static const char *spell(weft_seq *seq) {
    static char text[32];
    size_t length = 0;
    for (int digit = 0; weft_seq_next(seq, sizeof digit, &digit);) {
        text[length++] = (char)('0' + digit);
    }
    text[length] = '\0';
    return text;
}

static bool is_odd(const void *item, void *calls) {
    if (calls) {
        ++*(int *)calls;
    }
    return *(const int *)item % 2 != 0;
}

static void halve(const void *item, void *out, void *user) {
    (void)user;
    *(double *)out += *(const int *)item / 2.0;
}

static void add_double(const void *item, void *total) {
    *(double *)total += *(const double *)item;
}

TEST(stages_draw_only_what_is_asked_for) {
    int calls = 0;
    weft_seq all = up_to(10);
    weft_seq odd = weft_seq_filter(&all, sizeof(int), is_odd, &calls);
    weft_seq later = weft_seq_skip(&odd, 1);
    weft_seq two = weft_seq_take(&later, 2);
    ck_assert_int_eq(calls, 0);
    ck_assert_str_eq(spell(&two), "35");
    ck_assert_int_eq(calls, 6);
    ck_assert_str_eq(spell(&all), "6789");
    assert_ok(weft_seq_status(&two));
}

TEST_LOOP(take_and_skip_split_at_any_count, 0, 6) {
    size_t count = _i == 5 ? SIZE_MAX : (size_t)_i;
    weft_seq sources[2] = {up_to(3), up_to(3)};
    weft_seq head = weft_seq_take(&sources[0], count);
    weft_seq tail = weft_seq_skip(&sources[1], count);
    weft_seq whole = weft_seq_chain(&head, &tail);
    ck_assert_str_eq(spell(&whole), "012");
    ck_assert_str_eq(spell(&whole), "");
}

TEST(map_starts_each_item_from_zeros_and_fold_sees_them_all) {
    weft_seq all = up_to(4);
    weft_seq halves = weft_seq_map(&all, sizeof(int), sizeof(double), halve, NULL);
    double total = 10;
    assert_ok(weft_seq_fold(&halves, sizeof(double), add_double, &total));
    ck_assert_double_eq(total, 13);
}

typedef struct wide {
    _Alignas(WEFT_SEQ_MAX_ITEM) size_t number;
    char rest[WEFT_SEQ_MAX_ITEM - sizeof(size_t)];
} wide;

static bool next_wide_row(weft_cursor *cursor, void *row) {
    *(wide *)row = (wide){.number = cursor->next_row};
    return (uintptr_t)row % _Alignof(wide) == 0 && cursor->next_row++ < 3;
}

TEST(largest_rows_are_aligned_wherever_the_sequence_lies) {
    weft_seq places[64];
    for (size_t i = 0; i < LENGTH_OF(places); i++) {
        wide row;
        places[i] = weft_seq_of_rows((weft_cursor){.next_row = 1}, next_wide_row, sizeof row);
        ck_assert(weft_seq_next(&places[i], sizeof row, &row) && row.number == 1);
        ck_assert_uint_eq(weft_seq_count(&places[i]), 1);
    }
}

typedef struct lettered {
    char first;
    int second;
} lettered;

typedef struct numbered {
    size_t index;
    lettered item;
} numbered;

TEST_LOOP(zip_ends_with_the_shorter_and_enumerate_counts_from_zero, 0, 6) {
    weft_seq letters = WEFT_SEQ_OF("abc", 3);
    weft_seq numbers = WEFT_SEQ_OF(digits + 4, (size_t)_i);
    weft_seq pairs = WEFT_SEQ_ZIP(&letters, &numbers, lettered);
    weft_seq counted = WEFT_SEQ_ENUMERATE(&pairs, numbered);
    numbered out[8];
    size_t count = weft_seq_collect(&counted, WEFT_SEQ_INTO(out, 8));
    ck_assert_uint_eq(count, min_size(3, (size_t)_i));
    for (size_t i = 0; i < count; i++) {
        ck_assert(out[i].index == i && out[i].item.first == "abc"[i] && out[i].item.second == digits[4 + i]);
    }
}

TEST(any_all_and_none_on_no_odd_mixed_and_even_items) {
    static const struct {
        size_t first, count;
        bool any, all;
    } cases[] = {
        {0, 0, false, true}, {1, 1, true, true}, {0, 2, true, false}, {1, 2, true, false}, {0, 1, false, false}};
    for (size_t c = 0; c < LENGTH_OF(cases); c++) {
        weft_seq source = WEFT_SEQ_OF(digits + cases[c].first, cases[c].count);
        weft_seq copies[3] = {source, source, source};
        ck_assert(weft_seq_any(&copies[0], sizeof(int), is_odd, NULL) == cases[c].any);
        ck_assert(weft_seq_all(&copies[1], sizeof(int), is_odd, NULL) == cases[c].all);
        ck_assert(weft_seq_none(&copies[2], sizeof(int), is_odd, NULL) != cases[c].any);
    }
}

TEST(find_and_collect_leave_the_rest) {
    weft_seq all = up_to(7);
    int found = -1;
    int three[3];
    ck_assert(weft_seq_find(&all, sizeof found, is_odd, NULL, &found) && found == 1);
    ck_assert_uint_eq(weft_seq_collect(&all, WEFT_SEQ_INTO(three, 3)), 3);
    ck_assert(three[0] == 2 && three[2] == 4);
    ck_assert(weft_seq_find(&all, sizeof found, is_odd, NULL, &found) && found == 5);
    ck_assert(!weft_seq_find(&all, sizeof found, is_odd, NULL, &found) && found == 5);
}

typedef struct keyed {
    uint32_t key;
    uint32_t origin;
    uint32_t load[100];
} keyed;

static int by_key(const void *a, const void *b, void *user) {
    (void)user;
    return (int)((const keyed *)a)->key - (int)((const keyed *)b)->key;
}

TEST_LOOP(sort_is_stable_at_every_length, 0, 3) {
    static const uint32_t distinct_keys[] = {2, 7, 1000};
    static keyed items[200];
    static keyed sorted[200];
    uint32_t random = 1;
    for (uint32_t length = 0; length <= 200; length++) {
        for (uint32_t i = 0; i < length; i++) {
            random = random * 1664525 + 1013904223;
            items[i] = (keyed){.key = (random >> 16) % distinct_keys[_i], .origin = i, .load = {[99] = i}};
        }
        weft_seq all = WEFT_SEQ_OF(items, length);
        size_t count = 0;
        size_t faults = 0;
        assert_ok(weft_seq_sort_by(&all, WEFT_SEQ_INTO(sorted, length), by_key, NULL, &count));
        for (const keyed *item = sorted; item < sorted + count; item++) {
            int order = item == sorted ? -1 : by_key(item - 1, item, NULL);
            faults += order > 0 || (order == 0 && item[-1].origin >= item->origin);
            faults += memcmp(item, &items[item->origin], sizeof *item) != 0;
        }
        ck_assert(count == length && faults == 0);
    }
}

static int64_t extreme_key(const void *item, void *user) {
    (void)user;
    static const int64_t keys[] = {INT64_MAX, 0, INT64_MIN};
    return keys[*(const int *)item % 3];
}

static weft_status group_digits(size_t count, weft_seq_buffer into, weft_seq_group *groups, size_t *in_out) {
    weft_seq all = up_to(count);
    return weft_seq_group_by(&all, into, extreme_key, NULL, groups, *in_out, in_out);
}

TEST(groups_come_by_key_and_keep_their_items_in_order) {
    int items[10];
    weft_seq_group groups[3];
    size_t count = 3;
    assert_ok(group_digits(10, WEFT_SEQ_INTO(items, 10), groups, &count));
    weft_seq grouped = WEFT_SEQ_OF(items, 10);
    ck_assert_str_eq(spell(&grouped), "2581470369");
    ck_assert_uint_eq(count, 3);
    ck_assert(groups[0].key == INT64_MIN && groups[0].first == 0 && groups[0].count == 3);
    ck_assert(groups[2].key == INT64_MAX && groups[2].first == 6 && groups[2].count == 4);
    assert_ok(group_digits(0, WEFT_SEQ_INTO((int *)NULL, 0), groups, &count));
    ck_assert_uint_eq(count, 0);
}

TEST_LOOP(too_small_a_buffer_for_items_or_groups_is_reported, 0, 2) {
    int items[9];
    weft_seq_group groups[3];
    size_t count = _i == 0 ? 3 : 2;
    ck_assert_int_eq(group_digits(_i == 0 ? 10 : 9, WEFT_SEQ_INTO(items, 9), groups, &count), WEFT_NO_MEMORY);
    ck_assert_uint_eq(count, 0);
}

TEST(wrongly_built_stage_is_refused_with_all_built_on_it) {
    weft_seq in[12];
    for (size_t i = 0; i < LENGTH_OF(in); i++) {
        in[i] = up_to(10);
    }
    weft_seq letters = WEFT_SEQ_OF("abc", 3);
    weft_seq wrong[] = {
        weft_seq_of_items(NULL, 1, sizeof(int)),
        weft_seq_of_items(digits, 1, 0),
        weft_seq_of_rows((weft_cursor){0}, next_wide_row, WEFT_SEQ_MAX_ITEM + 1),
        weft_seq_take(NULL, 1),
        {0},
        weft_seq_filter(&in[0], sizeof(double), is_odd, NULL),
        weft_seq_filter(&in[1], sizeof(int), NULL, NULL),
        weft_seq_map(&in[2], 1, sizeof(double), halve, NULL),
        weft_seq_map(&in[3], sizeof(int), WEFT_SEQ_MAX_ITEM + 1, halve, NULL),
        weft_seq_chain(&in[4], &letters),
        weft_seq_chain(&in[5], NULL),
        WEFT_SEQ_ZIP(&in[6], &in[7], lettered),
        weft_seq_zip(&in[8], &in[9], weft_seq_pair_of(6, 0, sizeof(int), 4, sizeof(int))),
        WEFT_SEQ_ENUMERATE(&in[10], numbered),
        weft_seq_enumerate(&in[11], WEFT_SEQ_PAIR(lettered, first, second)),
    };
    for (size_t i = 0; i < LENGTH_OF(wrong); i++) {
        weft_seq built = weft_seq_skip(&wrong[i], 0);
        ck_assert_msg(weft_seq_count(&built) == 0 && weft_seq_status(&built) == WEFT_BAD_VALUE, "stage %zu", i);
    }
}

TEST(terminal_with_the_wrong_size_refuses_and_writes_nothing) {
    weft_seq in[9];
    for (size_t i = 0; i < LENGTH_OF(in); i++) {
        in[i] = up_to(10);
    }
    double out = 7;
    size_t count = 1;
    weft_seq_group group;
    ck_assert(!weft_seq_next(&in[0], sizeof out, &out));
    ck_assert(!weft_seq_find(&in[1], sizeof out, is_odd, NULL, &out));
    ck_assert(!weft_seq_any(&in[2], sizeof out, is_odd, NULL));
    ck_assert(!weft_seq_all(&in[3], sizeof out, is_odd, NULL));
    ck_assert(!weft_seq_none(&in[4], sizeof out, is_odd, NULL));
    ck_assert_int_eq(weft_seq_fold(&in[5], sizeof out, add_double, &out), WEFT_BAD_VALUE);
    ck_assert_uint_eq(weft_seq_collect(&in[6], WEFT_SEQ_INTO(&out, 1)), 0);
    ck_assert_int_eq(weft_seq_sort_by(&in[7], WEFT_SEQ_INTO(&out, 1), by_key, NULL, &count), WEFT_BAD_VALUE);
    weft_status grouped = weft_seq_group_by(&in[8], WEFT_SEQ_INTO(&out, 1), extreme_key, NULL, &group, 1, &count);
    ck_assert(grouped == WEFT_BAD_VALUE && out == 7 && count == 0);
    for (size_t i = 0; i < LENGTH_OF(in); i++) {
        ck_assert_int_eq(weft_seq_status(&in[i]), WEFT_BAD_VALUE);
    }
}

TEST(stage_assigned_over_its_own_input_is_refused) {
    weft_seq seq = up_to(10);
    seq = weft_seq_take(&seq, 3);
    ck_assert_str_eq(spell(&seq), "");
    ck_assert_int_eq(weft_seq_status(&seq), WEFT_BAD_VALUE);
}

static bool is_below_three(const void *item, void *calls) {
    ++*(int *)calls;
    return *(const int *)item < 3;
}

TEST(take_while_ends_for_good_at_the_first_failure) {
    static const int wave[] = {1, 2, 5, 0, 1};
    int calls = 0;
    weft_seq all = WEFT_SEQ_OF(wave, 5);
    weft_seq start = weft_seq_take_while(&all, sizeof(int), is_below_three, &calls);
    ck_assert_str_eq(spell(&start), "12");
    ck_assert_str_eq(spell(&start), "");
    ck_assert_int_eq(calls, 3);
    ck_assert_str_eq(spell(&all), "01");
}

TEST(skip_while_stops_testing_at_the_first_failure) {
    static const int wave[] = {1, 2, 5, 0, 1};
    int calls = 0;
    weft_seq all = WEFT_SEQ_OF(wave, 5);
    weft_seq rest = weft_seq_skip_while(&all, sizeof(int), is_below_three, &calls);
    ck_assert_str_eq(spell(&rest), "501");
    ck_assert_int_eq(calls, 3);
}

static void count_call(const void *item, void *calls) {
    (void)item;
    ++*(int *)calls;
}

TEST(step_by_draws_nothing_ahead) {
    int drawn = 0;
    weft_seq all = up_to(10);
    weft_seq watched = weft_seq_inspect(&all, sizeof(int), count_call, &drawn);
    weft_seq thirds = weft_seq_step_by(&watched, 3);
    weft_seq two = weft_seq_take(&thirds, 2);
    ck_assert_int_eq(drawn, 0);
    ck_assert_str_eq(spell(&two), "03");
    ck_assert_int_eq(drawn, 4);
    ck_assert_str_eq(spell(&thirds), "69");
    ck_assert_int_eq(drawn, 10);

    all = up_to(10);
    weft_seq first = weft_seq_step_by(&all, SIZE_MAX);
    ck_assert_str_eq(spell(&first), "0");
}

TEST_LOOP(reverse_needs_room_for_every_item, 0, 6) {
    static const char *const expected[] = {"", "0", "10", "210", "3210", ""};
    int room[4];
    weft_seq all = up_to((size_t)_i);
    weft_seq backwards = weft_seq_reverse(&all, WEFT_SEQ_INTO(room, 4));
    ck_assert_str_eq(spell(&backwards), expected[_i]);
    ck_assert_int_eq(weft_seq_status(&backwards), _i <= 4 ? WEFT_OK : WEFT_BAD_VALUE);
}

TEST_LOOP(slide_yields_each_full_window, 0, 7) {
    int room[3];
    int window[3];
    int count = 0;
    weft_seq all = up_to((size_t)_i);
    weft_seq windows = weft_seq_slide(&all, WEFT_SEQ_INTO(room, 3));
    for (; weft_seq_next(&windows, sizeof window, window); count++) {
        ck_assert_mem_eq(window, digits + count, sizeof window);
    }
    ck_assert_int_eq(count, _i < 3 ? 0 : _i - 2);
    ck_assert(!weft_seq_next(&windows, sizeof window, window));
    assert_ok(weft_seq_status(&windows));
}

static int compare_tens(const void *a, const void *b, void *user) {
    (void)user;
    return *(const int *)a / 10 < *(const int *)b / 10 ? -1 : 0;
}

TEST(min_by_and_max_by_choose_the_first_of_equal_items) {
    static const int numbers[] = {25, 13, 41, 11, 47};
    int found = -1;
    weft_seq all = WEFT_SEQ_OF(numbers, 5);
    ck_assert(weft_seq_min_by(&all, sizeof(int), compare_tens, NULL, &found));
    ck_assert_int_eq(found, 13);
    all = WEFT_SEQ_OF(numbers, 5);
    ck_assert(weft_seq_max_by(&all, sizeof(int), compare_tens, NULL, &found));
    ck_assert(!weft_seq_min_by(&all, sizeof(int), compare_tens, NULL, &found));
    ck_assert_int_eq(found, 41);
}

TEST(partition_keeps_the_order_and_tests_each_item_once) {
    int odd[3];
    int even[4];
    int calls = 0;
    size_t odds = 0;
    size_t evens = 0;
    weft_seq all = up_to(7);
    assert_ok(weft_seq_partition(&all, is_odd, &calls, WEFT_SEQ_INTO(odd, 3), &odds, WEFT_SEQ_INTO(even, 4), &evens));
    ck_assert(odds == 3 && evens == 4 && calls == 7);
    ck_assert_mem_eq(odd, ((int[]){1, 3, 5}), sizeof odd);
    ck_assert_mem_eq(even, ((int[]){0, 2, 4, 6}), sizeof even);

    all = up_to(8);
    weft_status full =
        weft_seq_partition(&all, is_odd, NULL, WEFT_SEQ_INTO(odd, 3), &odds, WEFT_SEQ_INTO(even, 4), &evens);
    ck_assert(full == WEFT_NO_MEMORY && odds == 0 && evens == 0);
}

TEST(windows_steps_and_cuts_refuse_bad_arguments) {
    int room[2];
    char bytes[2];
    size_t count = 1;
    weft_seq in[12];
    for (size_t i = 0; i < LENGTH_OF(in); i++) {
        in[i] = up_to(2);
    }
    weft_seq stages[] = {
        weft_seq_take_while(&in[0], 1, is_odd, NULL),
        weft_seq_skip_while(&in[1], sizeof(int), NULL, NULL),
        weft_seq_step_by(&in[2], 0),
        weft_seq_inspect(&in[3], sizeof(int), NULL, NULL),
        weft_seq_reverse(&in[4], WEFT_SEQ_INTO(bytes, 2)),
        weft_seq_reverse(&in[5], WEFT_SEQ_INTO((int *)NULL, 2)),
        weft_seq_slide(&in[6], WEFT_SEQ_INTO(room, 0)),
        weft_seq_slide(NULL, WEFT_SEQ_INTO(room, 2)),
    };
    for (size_t i = 0; i < LENGTH_OF(stages); i++) {
        ck_assert_uint_eq(weft_seq_count(&stages[i]), 0);
        ck_assert_int_eq(weft_seq_status(&stages[i]), WEFT_BAD_VALUE);
    }
    ck_assert(!weft_seq_min_by(&in[7], sizeof(int), NULL, NULL, room));
    ck_assert(!weft_seq_max_by(&in[8], 1, compare_tens, NULL, room));
    weft_seq_buffer ints = WEFT_SEQ_INTO(room, 2);
    ck_assert_int_eq(weft_seq_partition(&in[9], is_odd, NULL, ints, &count, WEFT_SEQ_INTO(bytes, 2), &count),
                     WEFT_BAD_VALUE);
    ck_assert_int_eq(weft_seq_partition(&in[10], is_odd, NULL, ints, NULL, ints, &count), WEFT_BAD_VALUE);
    ck_assert_uint_eq(count, 0);

    in[11] = weft_seq_reverse(&in[11], ints);
    ck_assert_uint_eq(weft_seq_count(&in[11]), 0);
    ck_assert_int_eq(weft_seq_status(&in[11]), WEFT_BAD_VALUE);
}
