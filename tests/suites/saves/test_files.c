/* Saves on disk: a file is replaced whole or not at all, and another process can take over from it. */
#define _POSIX_C_SOURCE 200809L

#include "midgame.h"
#include "support/allocator.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define FUTURE_VARIABLE "WEFT_TEST_FUTURE_OF"

enum { FUTURE_FRAMES = 500 };

static char folder[] = "/tmp/weft saves XXXXXX";
static char path[64];
static test_heap heap;
static weft_world *world;

/* Counts the folder's files, and deletes them if told to. */
static size_t sweep_folder(bool deleting) {
    size_t count = 0;
    DIR *listing = opendir(folder);
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (entry->d_name[0] != '.') {
            count += !deleting || unlinkat(dirfd(listing), entry->d_name, 0) == 0;
        }
    }
    closedir(listing);
    return count;
}

static void set_up(void) {
    memset(folder + sizeof folder - sizeof "XXXXXX", 'X', strlen("XXXXXX"));
    ck_assert_ptr_nonnull(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/slot", folder);
    world = midgame_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
}

static void tear_down(void) {
    weft_world_destroy(world);
    sweep_folder(true);
    ck_assert_int_eq(rmdir(folder), 0);
    assert_no_leaks(&heap);
}

FIXTURE(set_up, tear_down)

static uint64_t hash_on_disk(void) {
    weft_world *loaded = empty_world();
    assert_ok(weft_load_file(loaded, path));
    uint64_t hash = weft_world_hash(loaded);
    weft_world_destroy(loaded);
    return hash;
}

/* With the variable set, this program loads that save in place of running tests, and writes each frame's hash. */
__attribute__((constructor)) static void tell_future(void) {
    const char *save = getenv(FUTURE_VARIABLE);
    if (save) {
        weft_world *loaded = keep_world_create(&(weft_config){.threads = 2});
        bool ok = weft_load_file(loaded, save) == WEFT_OK;
        for (int frame = 0; ok && frame < FUTURE_FRAMES; frame++) {
            ok = weft_update(loaded, FRAME_SECONDS) == WEFT_OK &&
                 write(STDOUT_FILENO, &(uint64_t){weft_world_hash(loaded)}, sizeof(uint64_t)) > 0;
        }
        _exit(ok ? EXIT_SUCCESS : EXIT_FAILURE);
    }
}

TEST(new_process_matches_the_original_on_each_of_500_further_frames) {
    assert_ok(weft_save_file(world, path));
    FILE *future = tmpfile();
    pid_t child = fork();
    if (child == 0) {
        dup2(fileno(future), STDOUT_FILENO);
        setenv(FUTURE_VARIABLE, path, 1);
        _exit(execl("/proc/self/exe", "tests", (char *)NULL));
    }
    int outcome = -1;
    ck_assert(waitpid(child, &outcome, 0) == child && outcome == 0);
    uint64_t hashes[FUTURE_FRAMES];
    rewind(future);
    ck_assert_uint_eq(fread(hashes, sizeof *hashes, FUTURE_FRAMES, future), FUTURE_FRAMES);
    ck_assert_int_eq(fclose(future), 0);
    for (int frame = 0; frame < FUTURE_FRAMES; frame++) {
        assert_ok(weft_update(world, FRAME_SECONDS));
        ck_assert_msg(weft_world_hash(world) == hashes[frame], "frame %d differs", frame);
    }
}

TEST(save_replaces_the_file_and_keeps_its_permissions) {
    assert_ok(weft_save_file(world, path));
    ck_assert_int_eq(chmod(path, 0600), 0);
    assert_ok(weft_update(world, 1));
    assert_ok(weft_save_file(world, path));
    struct stat file;
    ck_assert(stat(path, &file) == 0 && (file.st_mode & 0777) == 0600);
    ck_assert_uint_eq(hash_on_disk(), weft_world_hash(world));
    ck_assert_uint_eq(sweep_folder(false), 1);
}

/* A limit on the size of files makes writes fail as a full disk does. */
TEST_LOOP(full_disk_leaves_the_previous_save_and_nothing_else, 0, 3) {
    assert_ok(weft_save_file(world, path));
    uint64_t saved = weft_world_hash(world);
    assert_ok(weft_update(world, 1));
    struct rlimit usual;
    ck_assert(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)_i * 2500, usual.rlim_max});
    weft_status status = weft_save_file(world, path);
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert_int_eq(status, WEFT_IO_ERROR);
    assert_error(world, "slot: cannot save: File too large");
    ck_assert_uint_eq(hash_on_disk(), saved);
    ck_assert_uint_eq(sweep_folder(false), 1);
}

TEST(process_killed_while_saving_leaves_the_previous_save_and_blocks_no_later_one) {
    assert_ok(weft_save_file(world, path));
    uint64_t saved = weft_world_hash(world);
    assert_ok(weft_update(world, 1));
    pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, 1000});
        _exit((int)weft_save_file(world, path));
    }
    int outcome = 0;
    ck_assert(waitpid(child, &outcome, 0) == child && WIFSIGNALED(outcome));
    ck_assert_uint_eq(hash_on_disk(), saved);
    assert_ok(weft_save_file(world, path));
    ck_assert_uint_eq(hash_on_disk(), weft_world_hash(world));
}

TEST(unusable_path_is_named_with_the_cause) {
    ck_assert_int_eq(weft_load_file(world, path), WEFT_IO_ERROR);
    assert_error(world, "slot: cannot load: No such file");
    ck_assert_int_eq(weft_load_file(world, folder), WEFT_IO_ERROR);
    assert_error(world, "Is a directory");
    ck_assert_int_eq(weft_save_file(world, folder), WEFT_IO_ERROR);
    assert_error(world, "not a regular file");
    (void)snprintf(path, sizeof path, "%s/missing/slot", folder);
    ck_assert_int_eq(weft_save_file(world, path), WEFT_IO_ERROR);
    assert_error(world, "missing/slot: cannot save: No such file");
    ck_assert_uint_eq(sweep_folder(false), 0);
}

TEST(large_file_of_another_kind_is_refused) {
    FILE *file = fopen(path, "wb");
    ck_assert(file && ftruncate(fileno(file), 1 << 30) == 0 && fclose(file) == 0);
    ck_assert_int_eq(weft_load_file(world, path), WEFT_BAD_FILE);
    assert_error(world, "slot: not a Weft save");
}

TEST(save_fails_whole_at_every_allocation) {
    assert_ok(weft_save_file(world, path));
    uint64_t saved = weft_world_hash(world);
    assert_ok(weft_update(world, 1));
    for (size_t nth = 1;; nth++) {
        test_heap_fail_at(&heap, nth);
        weft_status status = weft_save_file(world, path);
        test_heap_recover(&heap);
        if (heap.refusals < nth) {
            ck_assert(status == WEFT_OK && nth > 10);
            break;
        }
        ck_assert(status == WEFT_NO_MEMORY && hash_on_disk() == saved && sweep_folder(false) == 1);
    }
    ck_assert_uint_eq(hash_on_disk(), weft_world_hash(world));
    assert_ok(weft_update(world, 1));
}
