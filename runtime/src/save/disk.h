/* Replacing a file in one step, on POSIX and on Windows. */
#ifndef WEFT_SAVE_DISK_H
#define WEFT_SAVE_DISK_H

#include "../base/memory.h"
#include "../base/report.h"

/* Writes a new file beside `path`, waits until the disk has it, and renames it. A failure leaves nothing behind. */
INTERNAL weft_status disk_replace(memory *mem, reporter *report, const char *path, const void *bytes, size_t size);

#endif
