/* Opening a file, and replacing one in a single step, on POSIX and on Windows. Paths are UTF-8 everywhere. */
#ifndef WEFT_BASE_FILE_H
#define WEFT_BASE_FILE_H

#include "memory.h"
#include "report.h"

#include <stdio.h>

/* As fopen: NULL on failure, with the cause in errno. */
INTERNAL FILE *file_open(memory *mem, const char *path, const char *mode);

/* Writes a new file beside `path`, waits until the disk has it, and renames it. A failure leaves nothing behind. Its
 * cause is reported, and is in errno too. */
INTERNAL weft_status file_replace(memory *mem, reporter *report, const char *path, const void *bytes, size_t size);

#endif
