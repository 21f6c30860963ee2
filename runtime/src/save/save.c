/* Saves that survive changes to the schema. A save is written in one pass, and loaded in three: the bytes are checked
 * and indexed as an archive, the archive is restored into a twin of the world, and the twin is copied over the world.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: for when this file is compiled alone */
#endif

/* clang-format off */
#include "format.c"
#include "encode.c"
#include "archive.c"
#include "saved.c"
#include "match.c"
#include "route.c"
#include "restore.c"
#include "calls.c"
#include "disk.c" /* last, so that no other file sees the macros of <windows.h> */
/* clang-format on */
