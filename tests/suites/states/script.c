#include "script.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

orders script;

static char notes[1024];

void script_reset(void) {
    script = (orders){.screen = {NO_REQUEST, NO_REQUEST}, .pause = NO_REQUEST, .ball = NO_REQUEST};
}

void note(const char *format, ...) {
    char word[64];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(word, sizeof word, format, values);
    va_end(values);
    size_t used = strlen(notes);
    (void)snprintf(notes + used, sizeof notes - used, "%s%s", used != 0 ? " " : "", word);
}

const char *take_notes(void) {
    static char taken[sizeof notes];
    memcpy(taken, notes, sizeof notes);
    notes[0] = 0;
    return taken;
}
