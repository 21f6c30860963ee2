/* Check tests that list themselves, so that none can be written and left out. main.c runs them all, a suite per file.
 *
 *     TEST(stale_handle_stays_dead) {
 *         ck_assert(...);
 *     }
 */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include "weft/base.h"

#include <check.h>

/* Both are called before main. */
void register_test(const char *file, const TTest *test, int from, int to);
void register_fixture(const char *file, void (*setup)(void), void (*teardown)(void));

/* A test that runs once for each `_i` from `from` up to, but not including, `to`. */
#define TEST_LOOP(name, from, to)                                                                                      \
    static const TTest *name;                                                                                          \
    __attribute__((constructor)) static void name##_register(void) {                                                   \
        register_test(__FILE__, name, (int)(from), (int)(to));                                                         \
    }                                                                                                                  \
    START_TEST(name)

#define TEST(name) TEST_LOOP(name, 0, 1)

/* Runs two functions around every test of this file. Either may be NULL. */
#define FIXTURE(setup, teardown)                                                                                       \
    __attribute__((constructor)) static void fixture_register(void) {                                                  \
        register_fixture(__FILE__, setup, teardown);                                                                   \
    }

#define assert_ok(call) ck_assert_int_eq(call, WEFT_OK)

#define assert_same_entity(a, b) ck_assert_msg(weft_entity_equal(a, b), "%s is not %s", #a, #b)

/* One field of a component in a WEFT_EACH row, where the schema says `storage: VARIANT`. */
#ifdef VARIANT_FIELDS
#define FIELD(component, field) (*(component).field)
#else
#define FIELD(component, field) ((component)->field)
#endif

#endif
