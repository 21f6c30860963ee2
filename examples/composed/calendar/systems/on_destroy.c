#include "calendar/systems/on_destroy.h"

#include <stdio.h>

static inline void calendar_on_destroy(weft_world *world) {
    printf("calendar: ends on day %u\n", (unsigned)calendar_Date_read(world)->day);
}
