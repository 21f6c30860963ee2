/* A mistake handler that records and returns.
 *
 *     mistake_log log = {0};
 *     weft_config config = {.on_mistake = record_mistake, .user = &log};
 *     ...
 *     assert_mistake(&log, "another schema");
 */
#ifndef SUPPORT_MISTAKES_H
#define SUPPORT_MISTAKES_H

#include <check.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

typedef struct mistake_log {
    atomic_size_t count;
    char first[512];
} mistake_log;

static inline void record_mistake(void *user, const char *message) {
    mistake_log *log = user;
    if (log->count++ == 0) {
        snprintf(log->first, sizeof log->first, "%s", message);
    }
}

/* Passes if there was a mistake and the first one's message holds `words`; then empties the log. */
#define assert_mistake(log, words)                                                                                     \
    do {                                                                                                               \
        ck_assert_msg((log)->count > 0, "no mistake was reported");                                                    \
        ck_assert_msg(strstr((log)->first, words), "the mistake was \"%s\"", (log)->first);                            \
        (log)->count = 0;                                                                                              \
    } while (0)

#define assert_no_mistake(log) ck_assert_msg((log)->count == 0, "a mistake was reported: %s", (log)->first)

#endif
