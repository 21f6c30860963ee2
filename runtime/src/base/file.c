#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: the C library's own switch, for fsync and fchmod */
#endif

#include "file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <fcntl.h>
#include <io.h>
#include <windows.h>

static FILE *file_create(const char *path, const struct stat *old) {
    (void)old;
    int descriptor = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
    if (descriptor >= 0 && !file) {
        (void)_close(descriptor);
        (void)remove(path);
    }
    return file;
}

static bool file_flush(FILE *file) {
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

static bool file_rename(char *from, const char *to) {
    bool moved = MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
    errno = moved ? 0 : EACCES;
    return moved;
}
#else
#include <unistd.h>

static FILE *file_create(const char *path, const struct stat *old) {
    FILE *file = fopen(path, "wbx");
    if (file && old) {
        (void)fchmod(fileno(file), old->st_mode & 0777); /* not every file system has permissions */
    }
    return file;
}

static bool file_flush(FILE *file) {
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

/* The new name survives a power cut once the folder is flushed. Not every system can; the save is whole either way. */
static bool file_rename(char *from, const char *to) {
    if (rename(from, to) != 0) {
        return false;
    }
    char *slash = strrchr(from, '/');
    if (slash) {
        slash[1] = 0;
    }
    FILE *folder = fopen(slash ? from : ".", "rb");
    if (folder) {
        (void)fsync(fileno(folder));
        (void)fclose(folder);
    }
    return true;
}
#endif

/* A name is taken while another thread or process saves to the same path, and after one has crashed doing so. */
enum { TEMPORARY_NAMES = 10000, TEMPORARY_SUFFIX_SIZE = sizeof ".9999.tmp" };

static int file_error(void) {
    return errno != 0 ? errno : EIO;
}

/* Returns zero or an errno. */
static int file_write_beside(const char *path, const struct stat *old, char *temporary, const void *bytes,
                             size_t size) {
    FILE *file = NULL;
    errno = EEXIST;
    for (unsigned n = 0; !file && errno == EEXIST && n < TEMPORARY_NAMES; n++) {
        (void)snprintf(temporary, strlen(path) + TEMPORARY_SUFFIX_SIZE, "%s.%u.tmp", path, n);
        errno = 0;
        file = file_create(temporary, old);
    }
    if (!file) {
        return file_error();
    }
    int error = fwrite(bytes, 1, size, file) == size && file_flush(file) ? 0 : file_error();
    if (fclose(file) != 0 && error == 0) {
        error = file_error();
    }
    if (error == 0 && !file_rename(temporary, path)) {
        error = file_error();
    }
    if (error != 0) {
        (void)remove(temporary);
    }
    return error;
}

FILE *file_open(memory *mem, const char *path, const char *mode) {
    (void)mem;
    return fopen(path, mode);
}

weft_status file_replace(memory *mem, reporter *report, const char *path, const void *bytes, size_t size) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    bool regular = !exists || (old.st_mode & S_IFMT) == S_IFREG;
    size_t room = strlen(path) + TEMPORARY_SUFFIX_SIZE;
    char *temporary = regular ? memory_alloc(mem, room, 1) : NULL;
    int error = temporary ? file_write_beside(path, exists ? &old : NULL, temporary, bytes, size) : ENOMEM;
    memory_free(mem, temporary, room, 1);
    weft_status status = WEFT_OK;
    if (!regular) {
        status = report_error(report, WEFT_IO_ERROR, "%s: cannot save: it is not a regular file", path);
        error = (old.st_mode & S_IFMT) == S_IFDIR ? EISDIR : ENOTSUP;
    } else if (!temporary) {
        status = report_error(report, WEFT_NO_MEMORY, "%s: no memory to save", path);
    } else if (error != 0) {
        status = report_error(report, WEFT_IO_ERROR, "%s: cannot save: %s", path, strerror(error));
    }
    errno = error;
    return status;
}
