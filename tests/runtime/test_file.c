/* Replacing a file on a system that has F_FULLFSYNC, as Apple's do. The two calls that sync are stand-ins. */
#define _GNU_SOURCE

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef F_FULLFSYNC
#define F_FULLFSYNC 51
#endif

/* A letter for each sync: F or f for a file, D or d for a folder, in capitals if it was a full one. */
static char syncs[8];
static size_t sync_count;
static int full_sync_error;
static int plain_sync_error;

static int note_sync(int descriptor, const char *letters, int error) {
    struct stat about;
    syncs[sync_count++] = letters[fstat(descriptor, &about) == 0 && S_ISDIR(about.st_mode)];
    errno = error;
    return error == 0 ? 0 : -1;
}

#define fcntl(descriptor, command) note_sync(descriptor, (command) == F_FULLFSYNC ? "FD" : "??", full_sync_error)
#define fsync(descriptor) note_sync(descriptor, "fd", plain_sync_error)
#include "base/file.c"
#include "base/memory.c"
#include "base/report.c"

#include "support/test.h"

static const struct {
    int full_error;
    int plain_error;
    const char *syncs;
    weft_status status;
} cases[] = {
    {0, 0, "FD", WEFT_OK},
    {ENOTSUP, 0, "FfDd", WEFT_OK},
    {ENOTSUP, EINVAL, "FfDd", WEFT_OK},
    {ENOTSUP, EIO, "Ff", WEFT_IO_ERROR},
    {EIO, 0, "F", WEFT_IO_ERROR},
};

TEST_LOOP(file_and_folder_are_synced_as_fully_as_the_file_system_can, 0, LENGTH_OF(cases)) {
    char folder[] = "/tmp/weft-file-XXXXXX";
    char path[sizeof folder + 8];
    memory mem;
    reporter report = {0};
    ck_assert_ptr_nonnull(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/slot", folder);
    memory_init(&mem, (weft_allocator){0});
    memset(syncs, 0, sizeof syncs);
    sync_count = 0;
    full_sync_error = cases[_i].full_error;
    plain_sync_error = cases[_i].plain_error;

    ck_assert_int_eq(file_replace(&mem, &report, path, "new", 3), cases[_i].status);
    ck_assert_str_eq(syncs, cases[_i].syncs);
    ck_assert_int_eq(remove(path) == 0, cases[_i].status == WEFT_OK);
    ck_assert_int_eq(rmdir(folder), 0);
}
