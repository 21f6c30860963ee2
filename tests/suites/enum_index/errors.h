#ifndef ENUM_INDEX_ERRORS_H
#define ENUM_INDEX_ERRORS_H

#include "support/test.h"
#include "weft.h"

#include <string.h>

static inline void assert_error(const weft_world *world, const char *words) {
    ck_assert_msg(strstr(weft_world_error(world), words), "the error was: %s", weft_world_error(world));
}

#endif
