#include "calendar/systems/on_build.h"

#include <stdio.h>

static inline weft_status calendar_on_build(weft_world *world) {
    printf("calendar: starts on day %u\n", (unsigned)calendar_Date_read(world)->day);
    return WEFT_OK;
}
