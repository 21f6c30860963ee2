/* The public functions of weft/file.h. */
#include "weft/file.h"

#include "../base/file.h"
#include "world.h"

#include <errno.h>

FILE *weft_file_open(const weft_world *world, const char *path, const char *mode) {
    if (!path || !mode) {
        report_mistake(world_reporter(world), "weft_file_open: the path or the mode is NULL");
        errno = EINVAL;
        return NULL;
    }
    return file_open(world->state.mem, path, mode);
}

weft_status weft_file_replace(const weft_world *world, const char *path, const void *bytes, size_t size) {
    if (!path || (!bytes && size != 0)) {
        return report_mistake(world_reporter(world), "weft_file_replace: the path or the bytes are NULL");
    }
    return file_replace(world->state.mem, world_reporter(world), path, bytes ? bytes : "", size);
}
