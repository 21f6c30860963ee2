#include "game.h"
#include "support/test.h"

static const double RADIANS = 0.017453292519943295;

static bool within_a_float(float got, double expected) {
    float rounded = (float)expected;
    return got >= nextafterf(rounded, -INFINITY) && got <= nextafterf(rounded, INFINITY);
}

TEST(functions_agree_with_the_c_library_to_one_float) {
    weft_math_Random random = weft_random(1);
    int wrong[5] = {0};
    for (int i = 0; i < 50000; i++) {
        float angle = weft_random_between(&random, -720, 720);
        float x = weft_random_between(&random, -50, 50);
        float y = weft_random_between(&random, -8, 8);
        bool right = fmodf(angle, 90) == 0; /* where the reference misses zero */
        wrong[0] += !right && !within_a_float(weft_sin(angle), sin(angle * RADIANS));
        wrong[1] += !right && !within_a_float(weft_cos(angle), cos(angle * RADIANS));
        wrong[2] += !within_a_float(weft_atan2(y, x), atan2(y, x) / RADIANS);
        wrong[3] += !within_a_float(weft_exp(x), exp(x));
        wrong[4] += !within_a_float(weft_pow(fabsf(x), y), pow(fabsf(x), y));
    }
    for (int i = 0; i < 5; i++) {
        ck_assert_msg(wrong[i] == 0, "function %d was wrong %d times", i, wrong[i]);
    }
}

TEST(right_angles_and_extremes_are_exact) {
    ck_assert(weft_sin(180) == 0 && weft_cos(-90) == 0 && weft_sin(-90) == -1 && weft_cos(3.6e8F) == 1);
    ck_assert(weft_atan2(0, 0) == 0 && weft_atan2(1, 0) == 90 && weft_atan2(0, -1) == 180 && weft_atan2(-2, 2) == -45);
    ck_assert(weft_pow(0, 0.5F) == 0 && weft_pow(0, 0) == 1 && weft_pow(1, 9) == 1 && weft_pow(0.1F, 1) == 0.1F);
    ck_assert(weft_exp(-1e9) == 0 && isinf(weft_exp(1e9)) && isnan(weft_exp(NAN)) && isnan(weft_sin(INFINITY)));
    ck_assert(weft_angle_wrap(-90) == 270 && weft_angle_wrap(720) == 0 && weft_angle_wrap(-1e-9F) == 0);
    ck_assert(weft_angle_between(170, -170) == 20 && weft_angle_between(10, 350) == -20);
}

TEST(random_numbers_are_splitmix64) {
    weft_math_Random random = weft_random(0);
    ck_assert_uint_eq(weft_random_bits(&random), UINT64_C(0xE220A8397B1DCDAF));
    weft_math_Random copy = random;
    ck_assert_uint_eq(weft_random_bits(&random), UINT64_C(0x6E789E6AA1B965F4));
    ck_assert_uint_eq(weft_random_bits(&copy), UINT64_C(0x6E789E6AA1B965F4));
}

TEST(random_numbers_fill_their_range_evenly) {
    weft_math_Random random = weft_random(7);
    int whole[6] = {0};
    int fractions[6] = {0};
    for (int i = 0; i < 60000; i++) {
        whole[weft_random_below(&random, 6)]++;
        fractions[(int)weft_random_in_range(&random, (weft_math_Range){10, 16}) - 10]++;
    }
    for (int i = 0; i < 6; i++) {
        ck_assert(whole[i] > 9600 && whole[i] < 10400 && fractions[i] > 9600 && fractions[i] < 10400);
    }
    ck_assert_uint_eq(weft_random_below(&random, 0), 0);
}

TEST(timer_keeps_step_with_intervals_that_floats_cannot_hold) {
    weft_math_Timer timer = weft_timer(0.1F);
    int late = 0;
    for (int step = 1; step <= 50000; step++) {
        late += weft_timer_advance(&timer, 1.0F / 50) != (step % 5 == 0 ? 1U : 0U);
    }
    ck_assert_int_eq(late, 0);
}

TEST(timer_keeps_the_remainder_and_bounds_its_count) {
    weft_math_Timer timer = weft_timer(2);
    ck_assert_uint_eq(weft_timer_advance(&timer, 4.5F), 2);
    ck_assert_float_eq(weft_timer_progress(timer), 0.25F);
    ck_assert_uint_eq(weft_timer_advance(&timer, 1e30F), 65535);
    ck_assert_uint_eq(weft_timer_advance(&timer, 1), 0);
    timer = weft_timer(0);
    ck_assert_uint_eq(weft_timer_advance(&timer, 9), 1);
    ck_assert_uint_eq(weft_timer_advance(&timer, 0), 0);
}
