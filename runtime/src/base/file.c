/* Each platform gives the same few steps, on paths in its own characters, and file_replace joins them. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: the C library's own switch, for fsync and fchmod */
#endif

#include "file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <fcntl.h>
#include <io.h>
#include <windows.h>

typedef wchar_t native_char;
typedef struct _stat64 native_stat;
#define NATIVE_STAT _wstat64
#define NATIVE_REMOVE _wremove

/* `out` has room for a character for each byte. Text that is not UTF-8, as from `argv`, is in the ANSI code page. */
static void native_text(native_char *out, const char *text) {
    int room = (int)strlen(text) + 1;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, out, room) &&
        !MultiByteToWideChar(CP_ACP, 0, text, -1, out, room)) {
        out[0] = 0;
    }
}

static FILE *native_create(const native_char *path, const native_stat *old) {
    (void)old;
    int descriptor = _wopen(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
    if (descriptor >= 0 && !file) {
        (void)_close(descriptor);
        (void)_wremove(path);
    }
    return file;
}

static bool native_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

static bool native_rename(native_char *from, const native_char *to) {
    bool moved = MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
    errno = moved ? 0 : EACCES;
    return moved;
}

FILE *file_open(memory *mem, const char *path, const char *mode) {
    size_t path_room = strlen(path) + 1;
    size_t room = path_room + strlen(mode) + 1;
    native_char *both = NEW(mem, native_char, room);
    if (!both) {
        errno = ENOMEM;
        return NULL;
    }
    native_text(both, path);
    native_text(both + path_room, mode);
    FILE *file = _wfopen(both, both + path_room);
    int error = errno;
    FREE(mem, native_char, both, room);
    errno = error;
    return file;
}

#else

#include <unistd.h>
#ifdef __APPLE__
#include <fcntl.h>
#endif

typedef char native_char;
typedef struct stat native_stat;
#define NATIVE_STAT stat
#define NATIVE_REMOVE remove

static void native_text(native_char *out, const char *text) {
    memcpy(out, text, strlen(text) + 1);
}

static FILE *native_create(const native_char *path, const native_stat *old) {
    FILE *file = fopen(path, "wbx");
    if (file && old) {
        (void)fchmod(fileno(file), old->st_mode & 0777); /* not every file system has permissions */
    }
    return file;
}

/* On Apple's systems fsync leaves the bytes in the drive's cache. F_FULLFSYNC does not, but not every file system has
 * it, and some have neither. */
static bool native_sync(FILE *file) {
#ifdef F_FULLFSYNC
    if (fcntl(fileno(file), F_FULLFSYNC) == 0) {
        return true;
    }
    if (errno == EIO || errno == ENOSPC) {
        return false;
    }
#endif
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

/* The new name survives a power cut once the folder is synced. Not every system can; the file is whole either way. */
static bool native_rename(native_char *from, const native_char *to) {
    if (rename(from, to) != 0) {
        return false;
    }
    char *slash = strrchr(from, '/');
    if (slash) {
        slash[1] = 0;
    }
    FILE *folder = fopen(slash ? from : ".", "rb");
    if (folder) {
        (void)native_sync(folder);
        (void)fclose(folder);
    }
    return true;
}

FILE *file_open(memory *mem, const char *path, const char *mode) {
    (void)mem;
    return fopen(path, mode);
}

#endif

/* A name is taken while another thread or process saves to the same path, and after one has crashed doing so. */
enum { TEMPORARY_NAMES = 10000, TEMPORARY_SUFFIX_SIZE = sizeof ".9999.tmp" };

static int file_last_error(void) {
    return errno != 0 ? errno : EIO;
}

/* `temporary` holds a copy of `path`, and has room for a suffix. Returns zero or an errno. */
static int file_write_beside(const native_char *path, const native_stat *old, native_char *temporary, const void *bytes,
                             size_t size) {
    native_char *end = temporary;
    while (*end) {
        end++;
    }
    FILE *file = NULL;
    errno = EEXIST;
    for (unsigned n = 0; !file && errno == EEXIST && n < TEMPORARY_NAMES; n++) {
        char suffix[TEMPORARY_SUFFIX_SIZE];
        (void)snprintf(suffix, sizeof suffix, ".%u.tmp", n);
        native_text(end, suffix);
        errno = 0;
        file = native_create(temporary, old);
    }
    if (!file) {
        return file_last_error();
    }
    int error = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && native_sync(file) ? 0 : file_last_error();
    if (fclose(file) != 0 && error == 0) {
        error = file_last_error();
    }
    if (error == 0 && !native_rename(temporary, path)) {
        error = file_last_error();
    }
    if (error != 0) {
        (void)NATIVE_REMOVE(temporary);
    }
    return error;
}

weft_status file_replace(memory *mem, reporter *report, const char *path, const void *bytes, size_t size) {
    size_t room = strlen(path) + TEMPORARY_SUFFIX_SIZE;
    native_char *target = NEW(mem, native_char, 2 * room);
    if (!target) {
        report_error(report, WEFT_NO_MEMORY, "%s: no memory to save", path);
        errno = ENOMEM;
        return WEFT_NO_MEMORY;
    }
    native_char *temporary = target + room;
    native_text(target, path);
    native_text(temporary, path);
    native_stat old;
    bool exists = NATIVE_STAT(target, &old) == 0;
    bool regular = !exists || (old.st_mode & S_IFMT) == S_IFREG;
    int error = 0;
    if (regular) {
        error = file_write_beside(target, exists ? &old : NULL, temporary, bytes, size);
    } else {
        error = (old.st_mode & S_IFMT) == S_IFDIR ? EISDIR : ENOTSUP;
    }
    FREE(mem, native_char, target, 2 * room);
    if (error == 0) {
        return WEFT_OK;
    }
    report_error(report, WEFT_IO_ERROR, "%s: cannot save: %s", path,
                 regular ? strerror(error) : "it is not a regular file");
    errno = error;
    return WEFT_IO_ERROR;
}
