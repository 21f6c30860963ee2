/* Runs the tests that test.h registered. Each is a Check case of its own, so CK_RUN_CASE=name picks one. */
#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The timeout ends a hang; it is far above what any test takes under a sanitizer on a busy machine. */
enum { MAX_FILES = 256, MAX_TESTS = 4096, TIMEOUT_SECONDS = 180 };

typedef struct test_file {
    const char *path;
    void (*setup)(void);
    void (*teardown)(void);
    Suite *suite;
} test_file;

typedef struct registered_test {
    test_file *file;
    const TTest *test;
    int from;
    int to;
} registered_test;

static test_file files[MAX_FILES];
static size_t file_count;
static registered_test tests[MAX_TESTS];
static size_t test_count;

static void need_room(size_t count, size_t limit) {
    if (count == limit) {
        fprintf(stderr, "%s: too many tests in one program\n", __FILE__);
        abort();
    }
}

static test_file *file_at(const char *path) {
    for (size_t i = 0; i < file_count; i++) {
        if (strcmp(files[i].path, path) == 0) {
            return &files[i];
        }
    }
    need_room(file_count, MAX_FILES);
    files[file_count].path = path;
    return &files[file_count++];
}

void register_test(const char *file, const TTest *test, int from, int to) {
    need_room(test_count, MAX_TESTS);
    tests[test_count++] = (registered_test){file_at(file), test, from, to};
}

void register_fixture(const char *file, void (*setup)(void), void (*teardown)(void)) {
    file_at(file)->setup = setup;
    file_at(file)->teardown = teardown;
}

int main(void) {
    SRunner *runner = srunner_create(NULL);
    for (size_t i = 0; i < file_count; i++) {
        const char *slash = strrchr(files[i].path, '/');
        files[i].suite = suite_create(slash ? slash + 1 : files[i].path);
        srunner_add_suite(runner, files[i].suite);
    }
    for (const registered_test *entry = tests; entry < tests + test_count; entry++) {
        TCase *test_case = tcase_create(entry->test->name);
        tcase_set_timeout(test_case, TIMEOUT_SECONDS);
        tcase_add_checked_fixture(test_case, entry->file->setup, entry->file->teardown);
        tcase_add_loop_test(test_case, entry->test, entry->from, entry->to);
        suite_add_tcase(entry->file->suite, test_case);
    }
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
