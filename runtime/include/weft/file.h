/* Files, opened and written as Weft does its own. Paths are UTF-8 on every platform. */
#ifndef WEFT_FILE_H
#define WEFT_FILE_H

#include "base.h"

#include <stdio.h>

WEFT_BEGIN_C

/* As fopen: the file is yours to fclose. NULL on failure, with the cause in errno. */
FILE *weft_file_open(const weft_world *world, const char *path, const char *mode);

/* Replaces a file atomically: whatever happens, `path` holds all of its old bytes or all of the new ones. After
 * WEFT_IO_ERROR or WEFT_NO_MEMORY, weft_world_error names the cause, and errno holds it for a message of your own. */
weft_status weft_file_replace(const weft_world *world, const char *path, const void *bytes, size_t size);

WEFT_END_C

#endif
