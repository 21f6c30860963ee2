/* Checks of the code that differs between platforms. Each prints only what went wrong, to stderr. */
#ifndef TESTS_PORTABILITY_PLATFORM_CHECKS_H
#define TESTS_PORTABILITY_PLATFORM_CHECKS_H

#include "weft.h"

bool atomics_work(weft_world *world);
bool float_modes_are_carried(weft_world *world);
/* It writes files whose names start with `stem`, which is ASCII. */
bool paths_are_utf8(weft_world *world, const char *stem);

#endif
